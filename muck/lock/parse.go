package lock

import (
	"strconv"
	"strings"

	"muckle/muck/match"
	"muckle/muck/world"
)

// The limits of one lock.
const (
	maxNesting = 32
	maxTerms   = 256
)

// Author is who sets a lock, and so what it may name.
type Author struct {
	Find func(name string) (*world.Object, error)
	// IsName, if set, reports whether a term with a colon names an object all the same.
	IsName func(term string) bool
	// FindOfferer is Find for an object that is to have facts. SpellFact gives one of those as its script spells it.
	FindOfferer func(name string) (*world.Object, error)
	SpellFact   func(o *world.Object, name string) (string, error)
	// FindPower gives a power's name as the world spells it.
	FindPower func(name string) (string, error)
	Rights    world.Rights
	MPI       bool // whether {…} terms are allowed
}

// Parse reads a lock as a player types it.
func Parse(typed string, author Author) (*Lock, error) {
	return (&parser{rest: typed, author: &author}).whole()
}

// ParseStored reads a lock in which every object is a number.
func ParseStored(stored string) (*Lock, error) { return (&parser{rest: stored}).whole() }

type parser struct {
	rest         string
	author       *Author // nil for a stored lock
	depth, terms int
}

func (p *parser) whole() (*Lock, error) {
	l, err := p.series(opOr)
	if err == nil && p.rest != "" {
		return nil, world.Refuse("I can't read that lock from %q on. Join terms with & or |, and pair the brackets.", p.rest)
	}
	return l, err
}

func (p *parser) take(symbol string) bool {
	var ok bool
	p.rest, ok = strings.CutPrefix(strings.TrimSpace(p.rest), symbol)
	return ok
}

func (p *parser) series(op operator) (*Lock, error) {
	symbol, operand := "&", p.factor
	if op == opOr {
		symbol, operand = "|", func() (*Lock, error) { return p.series(opAnd) }
	}
	var operands []*Lock
	for more := true; more; more = p.take(symbol) {
		l, err := operand()
		if err != nil {
			return nil, err
		}
		operands = append(operands, l)
	}
	if len(operands) == 1 {
		return operands[0], nil
	}
	return &Lock{op: op, operands: operands}, nil
}

func (p *parser) factor() (*Lock, error) {
	negated := p.take("!")
	if !negated && !p.take("(") {
		return p.term()
	}
	p.depth++
	if p.depth > maxNesting {
		return nil, world.Refuse("A lock may nest at most %d levels deep.", maxNesting)
	}
	defer func() { p.depth-- }()
	if negated {
		l, err := p.factor()
		return &Lock{op: opNot, operands: []*Lock{l}}, err
	}
	l, err := p.series(opOr)
	if err == nil && !p.take(")") {
		return nil, world.Refusal("That lock opens a bracket and never closes it.")
	}
	return l, err
}

func (p *parser) term() (*Lock, error) {
	p.terms++
	if p.terms > maxTerms {
		return nil, world.Refuse("A lock may have at most %d terms.", maxTerms)
	}
	end, balanced := termEnd(p.rest)
	term := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end:]
	path, pattern, isProperty := strings.Cut(term, ":")
	switch {
	case term == "":
		return nil, world.Refusal("That lock lacks a term. A term is an object or a name:value pair, as in me|(key&!rank:novice).")
	case !balanced:
		return nil, world.Refuse("The term %q opens a bracket and never closes it.", term)
	case term[0] == '{':
		if p.author != nil && !p.author.MPI {
			return nil, world.Refusal("MPI is off in this world, so a lock cannot use {…}. A lock can name a Lua script instead.")
		}
		return &Lock{op: opMPI, text: term}, nil
	case isPowerTerm(term):
		return p.power(term)
	case isProperty && (p.author == nil || p.author.IsName == nil || !p.author.IsName(term)):
		return p.property(strings.TrimSpace(path), strings.TrimSpace(pattern))
	default:
		return p.object(term)
	}
}

// termEnd finds the operator or closing bracket that ends a term. Brackets
// that open inside it, as in "ball (red)" or MPI, belong to it.
func termEnd(s string) (end int, balanced bool) {
	brackets, braces := 0, 0
	for i := range len(s) {
		switch c := s[i]; {
		case c == '{' && s[0] == '{':
			braces++
		case c == '}' && braces > 0:
			braces--
		case braces > 0:
		case c == '(':
			brackets++
		case c == ')' && brackets > 0:
			brackets--
		case c == ')' || c == '&' || c == '|':
			return i, brackets == 0
		}
	}
	return len(s), brackets+braces == 0
}

func (p *parser) property(path, pattern string) (*Lock, error) {
	if strings.Trim(path, "/") == "" || pattern == "" {
		return nil, world.Refusal("A property term needs a name and a value, as in trade:smith. Use * for any value.")
	}
	if a := p.author; a != nil && !mayNameProperty(a.Rights, path) {
		return nil, world.Refusal("Only wizards may name @ properties in a lock, and nobody the server's own.")
	}
	return &Lock{op: opProperty, text: path, pattern: pattern}, nil
}

// object reads a term that is an object's name, as any was before there were facts, or else a question.
func (p *parser) object(name string) (*Lock, error) {
	if p.author == nil {
		id, err := storedID(name)
		if err != nil {
			return p.question(name, err)
		}
		return &Lock{op: opObject, object: id}, nil
	}
	o, err := p.author.Find(name)
	switch {
	case match.IsAmbiguous(err):
		return nil, err
	case err != nil:
		return p.question(name, err)
	case !mayNameObject(p.author.Rights, o):
		return nil, world.Refuse("A lock can't ask %s: that script is not yours, and not LINK_OK.", o.Name())
	}
	return &Lock{op: opObject, object: o.ID()}, nil
}

func storedID(name string) (world.ID, error) {
	n, err := strconv.ParseInt(strings.TrimPrefix(name, "#"), 10, 32)
	if err != nil || name[0] != '#' {
		return world.Nothing, world.Refuse("%q is not an object number.", name)
	}
	return world.ID(n), nil
}
