package mpi

import (
	"cmp"
	"slices"
	"strings"

	"muckle/muck/world"
)

func (c *call) separator(s string) string {
	if s == "" {
		c.fail("The separator is empty.")
	}
	return s
}

// items is the first argument as a list, whose separator may be the argument at i.
func (c *call) items(i int) []string {
	items := split(c.args[0], c.separator(c.argOr(i, "\n")))
	c.spend(len(items) * stepCost)
	return items
}

func fnMklist(c *call) string { return join(c.args, "\n") }

func fnCount(c *call) string { return fromInt(len(c.items(1))) }

func fnSublist(c *call) string {
	if len(c.args) == 1 {
		return c.args[0]
	}
	return join(span(c.items(3), toInt(c.args[1]), toInt(c.argOr(2, c.args[1]))), c.argOr(3, "\n"))
}

func fnLmember(c *call) string {
	wanted := unshield(c.args[1])
	return fromInt(1 + slices.IndexFunc(c.items(2), func(item string) bool { return strings.EqualFold(unshield(item), wanted) }))
}

func fnLrand(c *call) string {
	items := c.items(1)
	if len(items) == 0 {
		return ""
	}
	return items[c.random().IntN(len(items))]
}

// fnLsort sorts by a test of two variables, if given, which is true when the first belongs after the second.
func fnLsort(c *call) string {
	if len(c.args) != 1 && len(c.args) != 4 {
		c.fail("It takes 1 or 4 arguments.")
	}
	items := split(strings.TrimSuffix(c.run(0), "\n"), "\n")
	if len(items) > maxTurns {
		c.fail("More than %d lines.", maxTurns)
	}
	order := func(a, b string) int {
		c.spend(stepCost + len(a) + len(b))
		return compareNaturally(unshield(a), unshield(b))
	}
	if len(c.args) > 1 {
		first, second := c.declare(c.run(1), ""), c.declare(c.run(2), "")
		order = func(a, b string) int {
			if first.value, second.value = b, a; isTrue(c.run(3)) {
				return -1
			}
			return 1
		}
	}
	slices.SortStableFunc(items, order)
	return join(items, "\n")
}

// compareNaturally ignores case, and reads a run of digits as a number.
func compareNaturally(a, b string) int {
	for a != "" && b != "" {
		var x, y string
		x, a = cutRun(a)
		y, b = cutRun(b)
		if isDigit(x[0]) && isDigit(y[0]) {
			x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
			if len(x) != len(y) {
				return cmp.Compare(len(x), len(y))
			}
		}
		if order := world.CompareFold(x, y); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}

// cutRun takes the leading digits, or all up to the first digit.
func cutRun(s string) (run, rest string) {
	end := 1
	for end < len(s) && isDigit(s[end]) == isDigit(s[0]) {
		end++
	}
	return s[:end], s[end:]
}

func fnCommas(c *call) string {
	if len(c.args) == 3 {
		c.fail("It takes 1, 2 or 4 arguments.")
	}
	items := split(c.run(0), "\n")
	if len(items) == 0 {
		return ""
	}
	c.spend(len(items) * stepCost)
	and := c.runOr(1, " and ")
	if len(c.args) == 4 {
		v := c.declare(c.run(2), "")
		for i := range items {
			c.loop()
			v.value = items[i]
			items[i] = c.run(3)
		}
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return join(items[:last], ", ") + and + items[last]
}
