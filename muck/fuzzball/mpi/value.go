package mpi

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"muckle/muck/world"
)

// Every value is text. These functions read it as a number, a truth or a list.

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutNumber splits a value after its leading whole number, which is empty if there is none.
func cutNumber(s string) (number, rest string) {
	s = strings.TrimLeft(s, spaces)
	start := 0
	if s != "" && (s[0] == '-' || s[0] == '+') {
		start = 1
	}
	end := start
	for end < len(s) && isDigit(s[end]) {
		end++
	}
	if end == start {
		return "", s
	}
	return s[:end], s[end:]
}

func isNumber(s string) bool {
	number, rest := cutNumber(s)
	return number != "" && rest == ""
}

// toLong reads times, which outgrow 32 bits.
func toLong(s string) int64 {
	number, _ := cutNumber(s)
	n, _ := strconv.ParseInt(number, 10, 64) // 0 for none, and the nearest for one too large
	return n
}

func toInt(s string) int32 { return int32(toLong(s)) } // numbers wrap, as in C

func fromInt[N int | int32 | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

func isTrue(s string) bool { return trim(s) != "" && (!isNumber(s) || toInt(s) != 0) }

func fromBool(b bool) string {
	if b {
		return "1"
	}
	return "0"
}

// compare orders two values as numbers if both are, and else as text without case.
func compare(a, b string) int {
	if isNumber(a) && isNumber(b) {
		return cmp.Compare(toInt(a), toInt(b))
	}
	return world.CompareFold(unshield(a), unshield(b))
}

// split cuts a list at a separator, shielded or not. The empty text has no items.
func split(list, separator string) []string {
	if list == "" {
		return nil
	}
	items := strings.Split(unshield(list), unshield(separator))
	at := 0
	for i, item := range items {
		items[i] = list[at : at+len(item)]
		at += len(item) + len(separator)
	}
	return items
}

// span takes items by position. They count from 1, or from the end if
// negative, and run backwards if from is beyond to.
func span[T any](items []T, from, to int32) []T {
	if from == 0 || to == 0 || len(items) == 0 {
		return nil
	}
	index := func(position int32) int {
		if position < 0 {
			return max(len(items)+int(position), 0)
		}
		return min(int(position), len(items)) - 1
	}
	first, last := index(from), index(to)
	if first <= last {
		return items[first : last+1]
	}
	var backwards []T
	for i := first; i >= last; i-- {
		backwards = append(backwards, items[i])
	}
	return backwards
}

// cutBuilder builds a result, and drops what lies beyond maxResult.
type cutBuilder struct{ b []byte }

func (c *cutBuilder) add(s string) {
	c.b = append(c.b, s[:min(len(s), maxResult+1-len(c.b))]...)
}

func (c *cutBuilder) full() bool { return len(c.b) > maxResult }

func (c *cutBuilder) String() string { return cut(string(c.b)) }

// cut shortens a result to maxResult bytes, at the end of a character.
func cut(s string) string {
	if len(s) <= maxResult {
		return s
	}
	end := maxResult
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end]
}

func join(items []string, separator string) string {
	var joined cutBuilder
	for i, item := range items {
		if i > 0 {
			joined.add(separator)
		}
		joined.add(item)
	}
	return joined.String()
}
