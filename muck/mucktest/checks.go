package mucktest

import (
	"strings"
	"testing"
)

// Equal fails the test unless a reply, without its last line end, is as wanted.
func Equal(t testing.TB, got, want string) {
	t.Helper()
	if got = strings.TrimRight(got, "\n"); got != want {
		t.Errorf("got:\n%.2000s\nwant:\n%s", got, want)
	}
}

// Contains fails the test unless a reply holds each part.
func Contains(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("got:\n%.2000s\nwant it to hold %q", got, part)
		}
	}
}

// Lacks fails the test if a reply holds any of the parts.
func Lacks(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("got:\n%.2000s\nwant it not to hold %q", got, part)
		}
	}
}
