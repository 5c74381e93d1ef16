package mucktest

import "os"

// Long reports whether MUCKLE_TEST_LONG asks for the seeded rounds in full.
func Long() bool { return os.Getenv("MUCKLE_TEST_LONG") != "" }

// Rounds is how many seeds or rounds a test plays: few as a rule, and many with MUCKLE_TEST_LONG=1, which CI sets.
func Rounds(few, many int) int {
	if Long() {
		return many
	}
	return few
}

// AnyWorld is the value of --world for a test that holds in any world and starts many servers.
// The starter world takes twenty times as long to start, so it is for MUCKLE_TEST_LONG=1.
func AnyWorld() string {
	if Long() {
		return "starter"
	}
	return "minimal"
}
