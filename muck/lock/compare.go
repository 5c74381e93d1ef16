package lock

import (
	"regexp"
	"strconv"
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// This file has the terms that ask a fact or compare a number: idol.level>=20, idol.alignment=good, idol.idling and age>=18.

// maxNumberBytes is more than any number needs that a script can count to.
const maxNumberBytes = 40

// Commas count only between thousands, so that 1,5 is never read as 15.
var (
	numberForm   = regexp.MustCompile(`^[-+]?((\d+|\d{1,3}(,\d{3})+)(\.\d+)?|\.\d+)$`)
	factNameForm = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,39}$`)
)

// IsFactName reports whether a word can name a fact or a signal.
func IsFactName(name string) bool { return factNameForm.MatchString(name) }

// CutFact splits OBJECT.NAME, as facts and signals are written. A property's path is not one.
func CutFact(s string) (object, name string, ok bool) {
	dot := strings.LastIndexByte(s, '.')
	if dot <= 0 {
		return "", "", false
	}
	object, name = s[:dot], s[dot+1:]
	return object, name, IsFactName(name) && (object[0] == '$' || !strings.Contains(object, "/"))
}

// cutComparison splits a term at its last run of operators. The operator is empty if there is none.
func cutComparison(term string) (left, operator, right string) {
	end := strings.LastIndexAny(term, "<>=") + 1
	if end == 0 {
		return term, "", ""
	}
	left = strings.TrimRight(term[:end], "<>=!")
	return strings.TrimSpace(left), term[len(left):end], strings.TrimSpace(term[end:])
}

func parseNumber(s string) (n float64, ok bool) {
	if len(s) > maxNumberBytes || !numberForm.MatchString(s) {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.ReplaceAll(s, ",", ""), 64)
	return n, err == nil
}

// numberIn reads text too, as that is what @set stores.
func numberIn(v world.Value) (n float64, ok bool) {
	if v.Kind() == world.IntKind || v.Kind() == world.FloatKind {
		return v.Float(), true
	}
	return parseNumber(strings.TrimSpace(v.Text()))
}

// question reads a term that names no object. NotFound is why it does not.
func (p *parser) question(term string, notFound error) (*Lock, error) {
	left, operator, right := cutComparison(term)
	object, name, isFact := CutFact(left)
	if isFact && p.author == nil {
		_, err := storedID(object)
		isFact = err == nil
	}
	_, isNumber := parseNumber(right)
	switch {
	case left == "" || operator == "" && !isFact:
		return nil, notFound
	case operator == "!=":
		return nil, world.Refuse("A lock has no !=. Put the ! in front: !%s=%s", left, right)
	case len(operator) > 1 && operator != ">=" && operator != "<=":
		return nil, world.Refuse("A lock has no %s. It compares with >=, >, <=, < and =.", operator)
	case operator == "=" && right == "":
		return nil, world.Refuse("%s needs a value after its =. Use * for any value.", left)
	case operator != "" && operator != "=" && !isNumber:
		return nil, world.Refuse("%v And %s compares only with a number, as in %s%[2]s10.", notFound, operator, left)
	case isFact:
		return p.fact(object, &Lock{op: opFact, text: name, operator: operator, pattern: right}, notFound)
	}
	l, err := p.property(left, right)
	if err == nil && operator != "=" {
		l.operator = operator
	}
	return l, err
}

func (p *parser) fact(object string, l *Lock, notFound error) (_ *Lock, err error) {
	if p.author == nil {
		l.object, err = storedID(object)
		return l, err
	}
	o, err := p.author.FindOfferer(object)
	switch {
	case err != nil && l.operator == "":
		return nil, notFound
	case err != nil:
		return nil, world.Refuse("%v To ask its fact from afar, write its #number for %q. A property with a dot in its name takes a / in front.", err, object)
	}
	l.object = o.ID()
	l.text, err = p.author.SpellFact(o, l.text)
	return l, err
}

// fits reports whether a fact or a property is as a term asks.
func (l *Lock) fits(meter world.Meter, v world.Value) bool {
	const numberWork = 10
	if l.op == opProperty && l.operator == "" {
		return Wildcard(meter, l.pattern, v.String())
	}
	meter.Charge(numberWork)
	have, isNumber := numberIn(v)
	want, wantsNumber := parseNumber(l.pattern)
	switch l.operator {
	case ">=":
		return isNumber && have >= want
	case ">":
		return isNumber && have > want
	case "<=":
		return isNumber && have <= want
	case "<":
		return isNumber && have < want
	case "":
		return v.Text() != "" || v.Float() != 0
	}
	if isNumber && wantsNumber {
		return have == want
	}
	return v.IsSet() && (Wildcard(meter, l.pattern, v.String()) || Wildcard(meter, l.pattern, ShowFact(v)))
}

// ShowFact is a fact's value as a builder reads it, and may write it in a lock.
func ShowFact(v world.Value) string {
	const longest = 60
	switch {
	case !v.IsSet():
		return "none"
	case v.Kind() != world.BoolKind:
		return text.FirstLine(v.String(), longest)
	case v.Bool():
		return "yes"
	}
	return "no"
}
