package text

import (
	"strconv"
	"strings"
)

// Count is a number with its noun, such as "1 room" or "2 rooms".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// List joins items as a sentence does: "A", "A and B", "A, B or C".
func List(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return strings.Join(items, "")
}
