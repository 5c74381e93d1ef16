package mpi

import (
	"slices"
	"strings"
)

func fnIf(c *call) string {
	if isTrue(c.run(0)) {
		return c.run(1)
	}
	return c.runOr(2, "")
}

func fnDefault(c *call) string {
	if first := c.run(0); isTrue(first) {
		return first
	}
	return c.run(1)
}

// stopAt is {and}, which stops at the first false, or {or}, at the first true.
func stopAt(truth bool) func(*call) string {
	return func(c *call) string {
		for i := range c.args {
			if isTrue(c.run(i)) == truth {
				return fromBool(truth)
			}
		}
		return fromBool(!truth)
	}
}

func fnNot(c *call) string { return fromBool(!isTrue(c.args[0])) }

// comparing tests whether two values stand in one of the orders.
func comparing(orders ...int) func(*call) string {
	return func(c *call) string { return fromBool(slices.Contains(orders, compare(c.args[0], c.args[1]))) }
}

// choosing is {min} or {max}: the second value only if it lies that way from the first.
func choosing(order int) func(*call) string {
	return func(c *call) string {
		if compare(c.args[1], c.args[0]) == order {
			return c.args[1]
		}
		return c.args[0]
	}
}

type variable struct{ name, value string }

// declare makes a variable that lasts until the call returns.
func (c *call) declare(name, value string) *variable {
	if len(name) > maxName {
		c.fail("A variable's name has at most %d characters.", maxName)
	}
	if len(c.variables) >= maxVariables+presetVariables {
		c.fail("More than %d variables.", maxVariables)
	}
	v := &variable{name, value}
	c.variables = append(c.variables, v)
	return v
}

func (c *call) variable(name string) *variable {
	for _, v := range slices.Backward(c.variables) {
		if strings.EqualFold(v.name, name) {
			return v
		}
	}
	c.fail("There is no variable %q.", name)
	return nil
}

func fnWith(c *call) (last string) {
	c.declare(c.run(0), c.run(1))
	for i := 2; i < len(c.args); i++ {
		last = c.run(i)
	}
	return last
}

func fnV(c *call) string { return c.variable(c.args[0]).value }

func fnSet(c *call) string {
	c.variable(c.args[0]).value = c.args[1]
	return c.args[1]
}

// stepping is {inc} or {dec}.
func stepping(sign int32) func(*call) string {
	return func(c *call) string {
		v := c.variable(c.args[0])
		v.value = fromInt(toInt(v.value) + sign*toInt(c.argOr(1, "1")))
		return v.value
	}
}

func fnFunc(c *call) string {
	last := len(c.args) - 1
	m := macro{name: c.run(0), body: c.args[last]}
	for i := 1; i < last; i++ {
		m.parameters = append(m.parameters, c.run(i))
	}
	if len(m.name) > maxName {
		c.fail("A function's name has at most %d characters.", maxName)
	}
	if len(c.macros) >= maxFuncs {
		c.fail("More than %d functions.", maxFuncs)
	}
	c.macros = append(c.macros, m)
	return ""
}

// loop counts one turn of this call's loop.
func (c *call) loop() {
	c.turns++
	if c.turns > maxTurns {
		c.fail("More than %d turns of a loop.", maxTurns)
	}
}

func fnFor(c *call) (last string) {
	v := c.declare(c.run(0), "")
	from, to, step := int64(toInt(c.run(1))), int64(toInt(c.run(2))), int64(toInt(c.run(3)))
	for i := from; step >= 0 && i <= to || step < 0 && i >= to; i += step {
		c.loop()
		v.value = fromInt(i)
		last = c.run(4)
	}
	return last
}

func fnWhile(c *call) (last string) {
	for isTrue(c.run(0)) {
		c.loop()
		last = c.run(1)
	}
	return last
}

// overList runs a call of the form var,list,body[,sep] once for each item.
func (c *call) overList() (items, results []string, separator string) {
	name, list := c.run(0), c.run(1)
	separator = c.separator(c.runOr(3, "\n"))
	if items = split(list, separator); len(items) > 0 && items[len(items)-1] == "" {
		items = items[:len(items)-1]
	}
	v := c.declare(name, "")
	for _, v.value = range items {
		c.loop()
		results = append(results, c.run(2))
	}
	return items, results, separator
}

func fnForeach(c *call) string {
	if _, results, _ := c.overList(); len(results) > 0 {
		return results[len(results)-1]
	}
	return ""
}

func fnParse(c *call) string {
	_, results, separator := c.overList()
	return join(results, c.runOr(4, separator))
}

func fnFilter(c *call) string {
	items, results, separator := c.overList()
	var kept []string
	for i, item := range items {
		if isTrue(results[i]) {
			kept = append(kept, item)
		}
	}
	return join(kept, c.runOr(4, separator))
}

func fnEval(c *call) string {
	plain := c.frame
	plain.blessed = false
	return c.nested(plain, c.args[0])
}
