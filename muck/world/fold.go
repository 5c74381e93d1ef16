package world

import (
	"cmp"
	"encoding/binary"
	"unicode"
	"unicode/utf8"
)

// CompareFold orders two names without regard to case.
func CompareFold(a, b string) int {
	for len(a) >= 8 && len(b) >= 8 && sameASCII(a, b) { // names in one folder may differ only at the end
		a, b = a[8:], b[8:]
	}
	for a != "" && b != "" {
		x, y, xSize, ySize := rune(a[0]), rune(b[0]), 1, 1
		if x|y >= utf8.RuneSelf {
			x, xSize = firstRune(a)
			y, ySize = firstRune(b)
			if x != y { // lowering searches a table
				x, y = unicode.ToLower(x), unicode.ToLower(y)
			}
		} else if x != y {
			x, y = lowerASCII(x), lowerASCII(y)
		}
		if x != y {
			return cmp.Compare(x, y)
		}
		a, b = a[xSize:], b[ySize:]
	}
	return cmp.Compare(len(a), len(b))
}

// sameASCII reports whether the first eight bytes of both are ASCII, and the same but for case.
func sameASCII(a, b string) bool {
	const each, high = 0x0101010101010101, 0x8080808080808080
	lower := func(x uint64) uint64 { return x | (x+(0x80-'A')*each)&^(x+(0x7f-'Z')*each)&high>>2 }
	x, y := binary.LittleEndian.Uint64([]byte(a[:8])), binary.LittleEndian.Uint64([]byte(b[:8]))
	return (x|y)&high == 0 && lower(x) == lower(y)
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

// firstRune keeps bytes that are not UTF-8 apart from each other.
func firstRune(s string) (rune, int) {
	r, size := utf8.DecodeRuneInString(s)
	if r == utf8.RuneError && size == 1 {
		return unicode.MaxRune + rune(s[0]), 1
	}
	return r, size
}
