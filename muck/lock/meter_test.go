package lock

import (
	"strings"
	"testing"
)

type counter int

func (c *counter) Charge(work int) { *c += counter(work) }

func TestAWildcardPaysForItsSteps(t *testing.T) {
	pattern := "*" + strings.Repeat("a", 1000) + "b" // a thousand steps for each letter that it starts from
	var short, long counter
	if !Wildcard(&short, pattern, strings.Repeat("a", 2000)+"b") || !Wildcard(&long, pattern, strings.Repeat("a", 11_000)+"b") {
		t.Error("it does not match")
	}
	if short < 50_000 || long < 9*short {
		t.Errorf("a million steps cost %d, and ten million %d", short, long)
	}
}
