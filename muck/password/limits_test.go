package password

import (
	"strings"
	"testing"
)

func TestAHashThatCostsTooMuchIsNotTried(t *testing.T) {
	hash := Hasher{Fast: true}.Hash("secret")
	for cost, want := range map[string]bool{"m=262144,t=16": true, "m=4000000000,t=1": false, "m=8,t=4000000000": false} {
		if _, _, _, ok := parse(strings.Replace(hash, "m=8,t=1", cost, 1)); ok != want {
			t.Errorf("%s: usable = %t, want %t", cost, ok, want)
		}
	}
}
