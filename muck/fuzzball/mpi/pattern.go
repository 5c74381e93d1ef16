package mpi

import (
	"strings"

	"muckle/muck/match"
)

func fnSmatch(c *call) string {
	return fromBool(match.Matcher{Spend: c.spend, Literal: markFor}.Matches(c.args[1], unshield(c.args[0])))
}

// markFor is the mark that a character stands in for, or else itself.
func markFor(r rune) rune {
	if n := strings.IndexRune(standIns, r); n >= 0 {
		return rune(marks[n])
	}
	return r
}
