package password

import (
	"crypto/md5" // old worlds hold such hashes; each is replaced at its first login
	"crypto/pbkdf2"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Fuzzball's salted hash is "$1$SALT$HEX": PBKDF2-HMAC-SHA512, cut to as many bytes as HEX holds.
const (
	saltedPrefix   = "$1$"
	saltedRounds   = 1000
	shortestSalted = 32  // bytes; a shorter one would be easy to collide with
	longestSalted  = 128 // bytes; each 64 more cost as much again to check
)

// legacyHash is a hash from an imported world. Without a salt it is an MD5.
type legacyHash struct {
	salt string
	sum  []byte
}

func parseLegacy(hash string) (legacyHash, bool) {
	if rest, salted := strings.CutPrefix(hash, saltedPrefix); salted {
		salt, digits, _ := strings.Cut(rest, "$")
		sum, err := hex.DecodeString(digits)
		return legacyHash{salt, sum}, err == nil && salt != "" && len(sum) >= shortestSalted && len(sum) <= longestSalted
	}
	sum, err := base64.StdEncoding.DecodeString(hash)
	return legacyHash{sum: sum}, err == nil && len(sum) == md5.Size
}

func (h legacyHash) matches(password string) bool {
	if h.salt == "" {
		sum := md5.Sum([]byte(password))
		return subtle.ConstantTimeCompare(sum[:], h.sum) == 1
	}
	sum, err := pbkdf2.Key(sha512.New, password, []byte(h.salt), saltedRounds, len(h.sum))
	return err == nil && subtle.ConstantTimeCompare(sum, h.sum) == 1
}

// IsLegacy reports whether a hash is one of Fuzzball's that a password can be checked against.
func IsLegacy(hash string) bool {
	_, ok := parseLegacy(hash)
	return ok
}

// verifyLegacy checks a password against one of Fuzzball's hashes. The old
// client may have sent it as Latin-1, so that spelling is tried too.
func verifyLegacy(hash, password string) bool {
	h, ok := parseLegacy(hash)
	if !ok || password == "" {
		return false
	}
	if h.matches(password) {
		return true
	}
	latin1, err := charmap.ISO8859_1.NewEncoder().String(password)
	return err == nil && latin1 != password && h.matches(latin1)
}

// IsFuzzballDefault reports whether a hash is of the password that every new Fuzzball world gives its wizard.
func IsFuzzballDefault(hash string) bool { return verifyLegacy(hash, "potrzebie") }
