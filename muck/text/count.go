package text

import "strconv"

// Count is a number with its noun, such as "1 room" or "2 rooms".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
