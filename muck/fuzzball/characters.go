package fuzzball

import (
	"encoding/binary"
	"unicode/utf8"
)

// MaxString is how many characters a string may hold.
const MaxString = 8191

// asciiPrefix is how many bytes of ASCII s starts with. It goes eight at a time, as most strings hold nothing else.
func asciiPrefix(s string) int {
	const topBits = 0x8080808080808080
	i := 0
	for i+8 <= len(s) && binary.LittleEndian.Uint64([]byte(s[i:i+8]))&topBits == 0 {
		i += 8
	}
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// Length is how many characters s holds.
func Length(s string) int {
	n := asciiPrefix(s)
	if n == len(s) {
		return n
	}
	return n + utf8.RuneCountInString(s[n:])
}

// Offset is how many bytes the first n characters of s take. It may hold fewer, and n may not be negative.
func Offset(s string, n int) int {
	if n >= len(s) {
		return len(s)
	}
	start := asciiPrefix(s[:n])
	n -= start
	for i := range s[start:] {
		if n == 0 {
			return start + i
		}
		n--
	}
	return len(s)
}

// Cut is as much of s as a string may hold.
func Cut(s string) string { return s[:Offset(s, MaxString)] }
