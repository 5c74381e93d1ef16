package mucktest

import "os"

// Rounds is how many seeds or rounds a test plays: few as a rule, and many with MUCKLE_TEST_LONG=1, which CI sets.
func Rounds(few, many int) int {
	if os.Getenv("MUCKLE_TEST_LONG") != "" {
		return many
	}
	return few
}
