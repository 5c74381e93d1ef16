package act

import (
	"iter"
	"strconv"
	"strings"

	"muckle/muck/world"
)

// ListLines yields a list that is stored as Fuzzball does: its length at a path such as "x#", and its lines at "x#/1",
// "x#/2" and so on. With no length it ends at the first gap. A length may be anything, so the caller must stop at a limit.
func ListLines(o *world.Object, path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		stored := o.Get(path)
		length, _ := strconv.Atoi(strings.TrimSpace(stored.String()))
		for n := 1; n <= length || !stored.IsSet(); n++ {
			line := o.Get(path + "/" + strconv.Itoa(n))
			if !line.IsSet() && !stored.IsSet() || !yield(line.String()) {
				return
			}
		}
	}
}
