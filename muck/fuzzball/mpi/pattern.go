package mpi

import (
	"slices"
	"strings"
)

func fnSmatch(c *call) string {
	fold := func(s string) []rune { return []rune(strings.ToLower(s)) }
	return fromBool(c.matches(fold(c.args[1]), fold(unshield(c.args[0]))))
}

// matches tests s against a pattern of *, ?, [a-c] and {one|two}. Only the
// latest star is ever tried again, so no pattern takes exponential time.
func (c *call) matches(pattern, s []rune) bool {
	var afterStar []rune
	starEnd := -1
	for at := 0; len(pattern) > 0 || at < len(s); {
		c.spend(patternCost)
		if len(pattern) > 0 && pattern[0] == '*' {
			pattern, afterStar, starEnd = pattern[1:], pattern[1:], at
		} else if rest, end, ok := c.matchOne(pattern, s, at); ok {
			pattern, at = rest, end
		} else if starEnd >= 0 && starEnd < len(s) {
			starEnd++
			pattern, at = afterStar, starEnd
		} else {
			return false
		}
	}
	return true
}

// matchOne matches the pattern's first element at a position of s.
func (c *call) matchOne(pattern, s []rune, at int) (rest []rune, end int, ok bool) {
	switch {
	case len(pattern) == 0:
		return nil, 0, false
	case pattern[0] == '{':
		words, rest, closed := c.cutPattern(pattern[1:], '}')
		word := c.firstWord(s[at:])
		startsWord := at == 0 || s[at-1] == ' '
		return rest, at + len(word), closed && startsWord && c.isOneOf(words, word)
	case at == len(s):
		return nil, 0, false
	case pattern[0] == '[':
		class, rest, closed := c.cutPattern(pattern[1:], ']')
		return rest, at + 1, closed && inClass(class, s[at])
	case pattern[0] == '?':
		return pattern[1:], at + 1, true
	}
	wanted, rest := cutCharacter(pattern)
	return rest, at + 1, wanted == s[at]
}

// cutPattern cuts at the first mark that has no backslash before it.
func (c *call) cutPattern(pattern []rune, mark rune) (before, after []rune, found bool) {
	for after = pattern; len(after) > 0; _, after = cutCharacter(after) {
		c.spend(patternCost)
		if after[0] == mark {
			return pattern[:len(pattern)-len(after)], after[1:], true
		}
	}
	return pattern, nil, false
}

func (c *call) firstWord(s []rune) []rune {
	if space := slices.Index(s, ' '); space >= 0 {
		s = s[:space]
	}
	c.spend(len(s))
	return s
}

// cutCharacter reads one character of a pattern that stands for itself.
func cutCharacter(pattern []rune) (rune, []rune) {
	if pattern[0] == '\\' && len(pattern) > 1 {
		pattern = pattern[1:]
	}
	if pattern[0] >= ' ' { // no stand-in
		return pattern[0], pattern[1:]
	}
	if n := strings.IndexRune(standIns, pattern[0]); n >= 0 {
		return rune(marks[n]), pattern[1:]
	}
	return pattern[0], pattern[1:]
}

func cutNegation(pattern []rune) ([]rune, bool) {
	if len(pattern) > 0 && pattern[0] == '^' {
		return pattern[1:], true
	}
	return pattern, false
}

func (c *call) isOneOf(words, word []rune) bool {
	words, negated := cutNegation(words)
	for more := true; more; {
		var choice []rune
		if choice, words, more = c.cutPattern(words, '|'); c.matches(choice, word) {
			return !negated
		}
	}
	return negated
}

func inClass(class []rune, r rune) bool {
	class, negated := cutNegation(class)
	for len(class) > 0 {
		var low, high rune
		low, class = cutCharacter(class)
		if high = low; len(class) > 1 && class[0] == '-' {
			high, class = cutCharacter(class[1:])
		}
		if low <= r && r <= high {
			return !negated
		}
	}
	return negated
}
