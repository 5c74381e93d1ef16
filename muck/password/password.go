// Package password hashes and checks passwords. Both are slow on purpose, so neither runs on the engine.
package password

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/crypto/argon2"

	"muckle/muck/world"
)

// MaxLength is the longest password, in bytes.
const MaxLength = 256

const (
	saltSize, keySize = 16, 32
	costFormat        = "m=%d,t=%d,p=1"
	prefix            = "$argon2id$v=19$"
)

type cost struct{ kibibytes, passes uint32 }

// Hasher makes argon2id hashes in the PHC string format.
type Hasher struct {
	// Fast makes hashes that are cheap to compute, and to crack. It is for tests and benchmarks.
	Fast bool
}

func (h Hasher) cost() cost {
	if h.Fast {
		return cost{8, 1}
	}
	return cost{19 << 10, 2}
}

// Check says why a new password will not do.
func Check(password string) error {
	switch {
	case password == "":
		return world.Refusal("A password cannot be empty.")
	case len(password) > MaxLength:
		return world.Refuse("A password may be at most %d bytes long.", MaxLength)
	case password != strings.TrimSpace(password) || strings.ContainsFunc(password, unicode.IsControl):
		return world.Refusal("A password cannot start or end with a space, or hold control characters.")
	}
	return nil
}

// Hash hashes a password with a new salt.
func (h Hasher) Hash(password string) string {
	salt, c := make([]byte, saltSize), h.cost()
	_, _ = rand.Read(salt) // documented never to fail
	key := argon2.IDKey([]byte(password), salt, c.passes, c.kibibytes, 1, keySize)
	encode := base64.RawStdEncoding.EncodeToString
	return prefix + fmt.Sprintf(costFormat, c.kibibytes, c.passes) + "$" + encode(salt) + "$" + encode(key)
}

// verify checks a password against a stored hash, which may be Fuzzball's or
// empty. If it is right but the hash is weaker than ours, upgrade replaces it.
// A wrong password takes as long whether or not there is a hash.
func (h Hasher) verify(hash, password string) (ok bool, upgrade string) {
	if password == "" {
		return false, ""
	}
	c, salt, key, isArgon := parse(hash)
	if isArgon {
		ok = subtle.ConstantTimeCompare(argon2.IDKey([]byte(password), salt, c.passes, c.kibibytes, 1, keySize), key) == 1
		if c.kibibytes >= h.cost().kibibytes {
			return ok, ""
		}
	} else {
		ok = hash != "" && verifyLegacy(hash, password)
	}
	if upgrade = h.Hash(password); !ok {
		return false, ""
	}
	return true, upgrade
}

func parse(hash string) (c cost, salt, key []byte, ok bool) {
	const mostKibibytes, mostPasses = 1 << 18, 16
	rest, isArgon := strings.CutPrefix(hash, prefix)
	parts := strings.Split(rest, "$")
	if !isArgon || len(parts) != 3 {
		return c, nil, nil, false
	}
	_, costErr := fmt.Sscanf(parts[0], costFormat, &c.kibibytes, &c.passes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[1])
	key, keyErr := base64.RawStdEncoding.DecodeString(parts[2])
	ok = costErr == nil && saltErr == nil && keyErr == nil
	return c, salt, key, ok && c.kibibytes <= mostKibibytes && c.passes >= 1 && c.passes <= mostPasses
}
