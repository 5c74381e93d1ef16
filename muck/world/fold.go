package world

import (
	"cmp"
	"unicode"
	"unicode/utf8"
)

// CompareFold orders two names without regard to case.
func CompareFold(a, b string) int {
	for a != "" && b != "" {
		x, y, xSize, ySize := rune(a[0]), rune(b[0]), 1, 1
		if x|y >= utf8.RuneSelf {
			x, xSize = foldFirst(a)
			y, ySize = foldFirst(b)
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

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

// foldFirst keeps bytes that are not UTF-8 apart from each other.
func foldFirst(s string) (rune, int) {
	r, size := utf8.DecodeRuneInString(s)
	if r == utf8.RuneError && size == 1 {
		return unicode.MaxRune + rune(s[0]), 1
	}
	return unicode.ToLower(r), size
}
