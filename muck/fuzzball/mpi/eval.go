package mpi

import (
	"fmt"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

// Limits for one text.
const (
	maxName      = 16
	maxCalls     = 2048
	maxDepth     = 26
	maxArguments = 9
	maxVariables = 32
	maxFuncs     = 32
	maxTurns     = 512
	maxResult    = 8191

	presetVariables = 3 // how, cmd and arg
)

// What work costs, where a byte read or written costs 1.
const (
	costPerWork  = 6 // in one unit of the meter
	nameByteCost = 4 // to match a name
	stepCost     = 16
	lookupCost   = 64
	effectCost   = 2048 // to store, say or delay something
	keptByteCost = 8    // for each byte of that
)

// failure ends a text. It is raised with panic, and caught where the text began.
type failure struct{ function, why string }

func (f failure) String() string {
	if f.function == "" {
		return f.why
	}
	return "{" + strings.ToUpper(unshield(f.function)) + "}: " + f.why
}

// frame is whose text is running.
type frame struct {
	this    *world.Object
	acting  *world.Object // its owner's permissions apply
	author  *world.Object // its macros apply
	blessed bool
	// firstFunc hides the caller's {func}s from text that is trusted with more than the caller is.
	firstFunc int
}

// call is one function at work.
type call struct {
	*evaluation
	frame
	name  string
	args  []string // still to be run, for a lazy function
	turns int
}

func (c *call) fail(format string, args ...any) {
	panic(failure{c.name, fmt.Sprintf(format, args...)})
}

// spend charges the turn's meter. A text fails a little before that is spent, so that it can say in which function.
func (c *call) spend(cost int) {
	const roomToSaySo, errorWork = 5000, 200
	c.unpaid += cost
	work := c.unpaid / costPerWork
	if work == 0 {
		return
	}
	if c.turn.Meter.Left() < int64(work+roomToSaySo) {
		c.turn.Meter.Count(int(max(c.turn.Meter.Left()-errorWork, 0))) // or every later text would say so too
		c.fail("This does too much work at once.")
	}
	c.unpaid -= work * costPerWork
	c.turn.Meter.Charge(work)
}

func (c *call) argOr(i int, absent string) string {
	if i < len(c.args) {
		return c.args[i]
	}
	return absent
}

// run gives the value of a lazy function's argument.
func (c *call) run(i int) string { return c.nested(c.frame, c.args[i]) }

func (c *call) runOr(i int, absent string) string {
	if i < len(c.args) {
		return c.run(i)
	}
	return absent
}

// nested runs a text one level further in.
func (c *call) nested(f frame, source string) string {
	c.depth++
	if c.depth > maxDepth {
		c.fail("More than %d levels of nesting.", maxDepth)
	}
	result := c.expand(f, source)
	c.depth--
	return result
}

func (c *call) expand(f frame, source string) string {
	c.spend(stepCost + len(source))
	if !strings.ContainsAny(source, special) {
		return cut(source)
	}
	var result cutBuilder
	for t := range tokens(source) {
		if t.isCall {
			inner := call{evaluation: c.evaluation, frame: f, name: t.text}
			t.text = inner.perform(t)
		}
		if result.add(t.text); result.full() {
			break
		}
	}
	return result.String()
}

func (c *call) perform(t token) string {
	c.calls++
	if c.calls > maxCalls {
		c.fail("More than %d calls.", maxCalls)
	}
	if t.unclosed {
		c.fail("The closing brace is missing.")
	}
	declared := len(c.variables)
	var result string
	if name, isVariable := strings.CutPrefix(c.name, "&"); isVariable {
		result = c.readVariable(name, t)
	} else if f, ok := c.functions[strings.ToLower(c.name)]; ok {
		result = c.apply(f, t)
	} else {
		result = c.useMacro(t)
	}
	c.variables = c.variables[:declared]
	c.spend(len(result))
	return result
}

func (c *call) apply(f function, t token) string {
	if f.style&keepsCommas != 0 {
		c.args = t.split(f.most)
	} else {
		c.args = t.split(f.most + 1)
	}
	switch {
	case len(c.args) < f.least:
		c.fail("Too few arguments.")
	case len(c.args) > f.most:
		c.fail(`Too many arguments. A comma in text is written \, to keep it.`)
	}
	for i := range c.args {
		if f.style&untrimmed == 0 {
			c.args[i] = trim(c.args[i])
		}
		if f.style&lazy == 0 {
			c.args[i] = c.run(i)
		}
	}
	return f.do(c)
}

// readVariable is {&x}, or {&x:from,to,sep}, which takes a sublist of it.
func (c *call) readVariable(name string, t token) string {
	const sublistArguments = 3
	c.args = append([]string{c.variable(name).value}, t.split(sublistArguments)...)
	for i := 1; i < len(c.args); i++ {
		c.args[i] = c.run(i)
	}
	return fnSublist(c)
}

// macro is a {func}, or a property under _msgmacs.
type macro struct {
	name, body string
	parameters []string
}

func (c *call) useMacro(t token) string {
	c.args = t.split(maxArguments)
	for _, m := range slices.Backward(c.macros[c.firstFunc:]) {
		if strings.EqualFold(m.name, c.name) {
			return c.useFunc(m)
		}
	}
	stored, steps := findMacro(c.world, c.author, c.name)
	c.spend(steps * lookupCost)
	if stored.holder == nil {
		c.fail("This server has no such function.")
	}
	// Whoever may rewrite a macro must not gain the blessing of the texts that use it.
	f := c.frame
	f.blessed = f.blessed && (stored.value.Blessed() || stored.holder.StandsForWizard())
	return c.expand(f, fillMacro(stored.text(), c.args))
}

func (c *call) useFunc(m macro) string {
	values := make([]string, len(m.parameters))
	for i := range values {
		values[i] = c.runOr(i, "")
	}
	for i, name := range m.parameters {
		c.declare(name, values[i])
	}
	return c.nested(c.frame, fillMacro(m.body, c.args))
}

// findMacro looks on the owner of an object, on it and what that owner has around it, and on the root.
func findMacro(w *world.World, o *world.Object, name string) (found property, steps int) {
	path := macroFolder + "/" + name
	has := func(holder *world.Object) bool {
		steps++
		value, from := w.Inherited(holder, path)
		found = property{holder: from, path: path, value: value}
		// A macro runs with the rights of the text that uses it, which a stranger's kind must not have.
		return name != "" && value.Kind() == world.TextKind && act.SameAuthor(from, holder)
	}
	if has(o.Owner()) || has(o) {
		return found, steps
	}
	for around := range w.Environment(o) {
		if has(around) && (around.Owner() == o.Owner() && (o.Unreviewed() || !around.Unreviewed()) || found.value.Blessed() || around.ID() == world.Root) {
			return found, steps
		}
	}
	return property{}, steps
}
