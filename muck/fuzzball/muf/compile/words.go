package compile

import (
	"regexp"
	"strconv"
	"strings"

	"muckle/muck/text"
)

const variableLimit = "Variable limit exceeded."

// variables is those of one kind. A name that is declared again means the later one.
type variables struct {
	names   []string
	numbers map[string]int32
}

// add reports whether there was room.
func (v *variables) add(name string) bool {
	if len(v.names) == MaxVariables {
		return false
	}
	if v.numbers == nil {
		v.numbers = map[string]int32{}
	}
	v.numbers[strings.ToLower(name)] = int32(len(v.names))
	v.names = append(v.names, strings.Clone(name))
	return true
}

// compileToken tries each meaning of a token in turn, so that a program's own names hide the language's.
func (c *compiler) compileToken(token string) {
	name := strings.ToLower(token)
	if !c.compileOwnName(name) && !c.compileDeclaration(name) && !c.compileControl(name) &&
		!c.compilePrimitive(name) && !c.compileLiteral(token) {
		c.fail("Unrecognized word " + token + ".")
	}
}

// inWord fails outside a definition.
func (c *compiler) inWord(what string) {
	if !c.defining {
		c.fail(what + " outside procedure.")
	}
}

func (c *compiler) emitInWord(what string, op Op, arg int32) {
	c.inWord(what)
	c.emit(op, arg)
}

func (c *compiler) compileOwnName(name string) bool {
	if start, found := c.words[name]; found {
		c.emitInWord("Procedure call", Call, start)
	} else if n, found := c.scoped.numbers[name]; found {
		c.emit(PushScoped, n)
	} else if n, found := c.locals.numbers[name]; found {
		c.emitInWord("Local variable", PushLocal, n)
	} else if n, found := c.globals.numbers[name]; found {
		c.emitInWord("Local variable", PushGlobal, n)
	} else {
		return false
	}
	return true
}

func (c *compiler) compilePrimitive(name string) bool {
	index, found := c.host.Primitive(name)
	if !found && name != "exit" {
		return false
	}
	if name == "call" {
		c.inWord("CALL")
	}
	c.inWord("Primitive")
	if name == "exit" || name == "jmp" {
		c.emitTimes(TryPop, c.tries)
		c.emitTimes(ForPop, c.fors)
	}
	if name == "exit" {
		c.emit(Return, 0)
	} else {
		at := c.emit(Primitive, index)
		c.steps[at].primitive = name
	}
	return true
}

func (c *compiler) compileLiteral(token string) bool {
	if token[0] == '"' {
		c.emitInWord("String", PushString, c.textIndex(token[1:]))
	} else if n, ok := parseInt(token); ok {
		c.emitInWord("Number", PushInt, n)
	} else if n, ok := parseInt(token[1:]); ok && token[0] == '#' {
		c.emitInWord("DBRef constant", PushRef, n)
	} else if f, ok := parseFloat(token); ok {
		c.emitInWord("Floating point number", PushFloat, int32(len(c.code.Floats)))
		c.code.Floats = append(c.code.Floats, f)
	} else if start, ok := c.words[strings.ToLower(token[1:])]; ok && token[0] == '\'' {
		c.emitInWord("Address", PushAddress, start)
	} else {
		return false
	}
	return true
}

func (c *compiler) textIndex(text string) int32 {
	index, found := c.texts[text]
	if !found {
		text, index = strings.Clone(text), int32(len(c.code.Strings))
		c.texts[text], c.code.Strings = index, append(c.code.Strings, text)
	}
	return index
}

// parseInt keeps the low 32 bits of a number that is too large.
func parseInt(s string) (int32, bool) {
	digits := s
	if strings.IndexAny(s, "+-") == 0 {
		digits = s[1:]
	}
	if !text.IsDigits(digits) {
		return 0, false
	}
	n, _ := strconv.ParseInt(s, 10, 64) // out of range, it gives the nearest that fits
	return int32(n), true
}

var floatPattern = regexp.MustCompile(`^[+-]?\d+\.\d+([eE][+-]?\d+)?$`)

func parseFloat(s string) (float64, bool) {
	if !floatPattern.MatchString(s) {
		return 0, false
	}
	f, _ := strconv.ParseFloat(s, 64) // out of range, it gives an infinity
	return f, true
}

func (c *compiler) compileDeclaration(name string) bool {
	switch name {
	case ":":
		c.beginWord()
	case ";":
		c.endWord()
	case "public", "wizcall":
		c.declarePublic(name == "wizcall")
	case "var":
		c.declareVariable()
	case "var!":
		if !c.defining {
			c.fail("VAR! used outside of procedure.")
		}
		c.declareVariable()
		c.emit(SetScoped, int32(len(c.scoped.names)-1))
	case "lvar":
		if c.defining {
			c.fail("Local variable declared within procedure.")
		}
		if name := c.token(); name == "" || !c.locals.add(name) {
			c.fail("Local variable limit exceeded.")
		}
	default:
		return false
	}
	return true
}

// needToken fails with a message at the end of the source.
func (c *compiler) needToken(otherwise string) string {
	token := c.token()
	if token == "" {
		c.fail(otherwise)
	}
	return token
}

func (c *compiler) declareVariable() {
	kind := &c.globals
	if c.defining {
		kind = &c.scoped
	}
	if !kind.add(c.needToken("Unexpected end of program.")) {
		c.fail(variableLimit)
	}
}

func (c *compiler) beginWord() {
	if c.defining {
		c.fail("Definition within definition.")
	}
	name, hasArguments := strings.CutSuffix(c.needToken("Unexpected end of file within procedure."), "[")
	if name == "" {
		c.fail("Bad procedure name.")
	}
	if len(c.code.Words) == maxWords {
		c.failf("Too many procedures (more than %d).", maxWords)
	}
	start := c.emit(Enter, int32(len(c.code.Words)))
	c.defining = true
	if hasArguments {
		c.declareArguments()
	}
	c.code.Words = append(c.code.Words, Word{Name: strings.Clone(name), Start: start, Args: len(c.scoped.names)})
	c.words[strings.ToLower(name)] = start
	if !c.hasEntryPoint {
		c.code.Start = start
	}
}

// declareArguments reads "type:name name -- results ]", of which only the names count.
func (c *compiler) declareArguments() {
	for atResults := false; ; {
		name := c.needToken("Unexpected end of file within procedure arguments declaration.")
		if name == "]" {
			return
		}
		atResults = atResults || name == "--"
		name = name[strings.IndexByte(name, ':')+1:]
		if !atResults && name != "" && !c.scoped.add(name) {
			c.fail(variableLimit)
		}
	}
}

func (c *compiler) endWord() {
	if len(c.open) > 0 {
		c.fail("Unexpected end of procedure definition.")
	}
	if !c.defining {
		c.fail("Procedure end without body.")
	}
	c.emit(Return, 0)
	c.code.Words[len(c.code.Words)-1].Variables = c.scoped.names
	c.scoped, c.defining = variables{}, false
}

func (c *compiler) declarePublic(wizardsOnly bool) {
	if c.defining {
		c.fail("PUBLIC  or WIZCALL declaration within procedure.")
	}
	name := c.token()
	start, found := c.words[strings.ToLower(name)]
	if !found {
		c.fail("Subroutine unknown in PUBLIC or WIZCALL declaration.")
	}
	c.host.Charge(len(c.code.Publics) * (1 + len(name)/bytesPerWork) / 4)
	if _, declared := c.code.Public(name); declared {
		c.fail("Function already declared public.")
	}
	c.code.Publics = append(c.code.Publics, Public{Name: strings.Clone(name), Start: start, WizardsOnly: wizardsOnly})
}
