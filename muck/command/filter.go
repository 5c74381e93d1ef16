package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

const filterHelp = `FILTER is letters, all of which must fit. A ! before a letter means not.
  R T E P F  a room, thing, link (exit), player or script; any one named
  A B C D …  has the flag with that first letter
  U          unlinked: a link with no destination, a room with no drop-to
  @          neither used nor changed for 90 days
  ~2000      holds at least that many bytes; ^2000 is the same
  I          a player who is in an editor, or has a question to answer
  0 to 4, M  has that mucker level, or any
The whole name of a type or a flag works too, as in: rooms !dark
OUTPUT is owners, links, locations or size, to show beside each; or count, for the number alone.`

const (
	oldAge = 90 * 24 * time.Hour
	// maxFilterTerms is more than there are different terms.
	maxFilterTerms = 64
)

// output is what a search shows of each object.
type output uint8

const (
	showNames output = iota
	showOwners
	showLocations
	showLinks
	showCount
	showSizes
)

// filter is what may follow the subject of a search: FILTER=OUTPUT.
type filter struct {
	types  []world.Type // any of which fits; with none, all do
	terms  []filterTerm
	output output
}

type filterTerm struct {
	holds   func(c *Call, o *world.Object) bool
	negated bool
	// private marks what takes control to examine. Another's object fits it neither way.
	private bool
}

func parseFilter(typed string) (f filter, err error) {
	letters, outputName, _ := strings.Cut(typed, "=")
	if f.output, err = parseOutput(strings.TrimSpace(outputName)); err != nil {
		return f, err
	}
	negated, terms := false, 0
	for rest := strings.ToUpper(strings.TrimSpace(letters)); rest != ""; rest = strings.TrimSpace(rest) {
		if rest[0] == '!' {
			negated, rest = !negated, rest[1:]
			continue
		}
		terms++
		if terms > maxFilterTerms {
			return f, world.Refuse("A filter may have at most %d terms.", maxFilterTerms)
		}
		if rest, err = f.addTerm(rest, negated); err != nil {
			return f, err
		}
		negated = false
	}
	if negated {
		return f, world.Refusal("A ! in a filter needs a letter after it, as in R!L.")
	}
	return f, nil
}

func parseOutput(name string) (output, error) {
	for i, known := range []string{"", "owners", "locations", "links", "count", "size"} {
		if strings.HasPrefix(known, strings.ToLower(name)) {
			return output(i), nil
		}
	}
	return 0, world.Refuse("There is no output %q. Use owners, links, locations, size or count.", text.Shorten(name, 40))
}

// cutLetter takes a filter's first letter, or the whole name of a type or flag, for which it gives the letter.
func cutLetter(s string) (letter rune, rest string) {
	end := strings.IndexFunc(s+" ", func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	word := s[:end]
	types := map[string]rune{"ROOM": 'R', "THING": 'T', "EXIT": 'E', "LINK": 'E', "PLAYER": 'P', "SCRIPT": 'F', "PROGRAM": 'F', "UNLINKED": 'U'}
	if letter, ok := types[strings.TrimSuffix(word, "S")]; ok {
		return letter, s[end:]
	}
	if flag, ok := world.ParseFlag(word); ok && flag.String() == word && flag != world.SMucker {
		return rune(word[0]), s[end:]
	}
	letter, size := utf8.DecodeRuneInString(s)
	return letter, s[size:]
}

// addTerm reads the first term of some letters, and gives the rest.
func (f *filter) addTerm(letters string, negated bool) (rest string, err error) {
	letter, rest := cutLetter(letters)
	term := filterTerm{negated: negated}
	typ, isType := map[rune]world.Type{'R': world.Room, 'T': world.Thing, 'E': world.Link, 'P': world.Player, 'F': world.Script}[letter]
	flag, isFlag := world.ParseFlag(string(letter))
	switch {
	case isType && !negated:
		f.types = append(f.types, typ)
		return rest, nil
	case isType:
		term.holds = func(_ *Call, o *world.Object) bool { return o.Is(typ) }
	case letter == 'M':
		term.holds = func(_ *Call, o *world.Object) bool { return o.MuckerLevel() > 0 }
	case letter >= '0' && letter <= '4':
		term.holds = func(_ *Call, o *world.Object) bool {
			return o.MuckerLevel() == int(letter-'0') || letter == '4' && o.MuckerLevel() > 0 && o.Has(world.Wizard)
		}
	case isFlag:
		term.holds = func(c *Call, o *world.Object) bool {
			return o.Has(flag) && (flag != world.Dark || !c.Rights.Overlooks(o))
		}
	case letter == 'U':
		term.holds, term.private = isUnlinked, true
	case letter == '@':
		term.holds, term.private = isOld, true
	case letter == 'I':
		term.holds, term.private = (*Call).Interactive, true
	case letter == '~' || letter == '^':
		after := strings.TrimLeft(rest, "0123456789")
		least, err := strconv.ParseInt(rest[:len(rest)-len(after)], 10, 64)
		if err != nil {
			return "", world.Refuse("%c needs a number of bytes, as in %[1]c2000.", letter)
		}
		rest, term.private = after, true
		term.holds = func(c *Call, o *world.Object) bool { return c.sizeOf(o) >= least }
	default:
		return "", world.Refuse(`There is no filter letter %q. An output takes a second =, as in "@owned ==count". "help @find" lists both.`, letter)
	}
	f.terms = append(f.terms, term)
	return rest, nil
}

func isUnlinked(_ *Call, o *world.Object) bool {
	return o.Is(world.Script) || o.Is(world.Link) && len(o.Destinations()) == 0 || o.Is(world.Room) && o.Home() == world.Nothing
}

func isOld(c *Call, o *world.Object) bool {
	used, _ := o.Used()
	return c.Now.Sub(used) >= oldAge && c.Now.Sub(o.Modified()) >= oldAge
}

// sizeOf is an object's name, and its properties as they count against its owner's storage.
func (c *Call) sizeOf(o *world.Object) int64 {
	size := int64(len(o.Name())) + o.Stored()
	c.Meter.Charge(int(size >> 8))
	return size
}

func (f filter) fits(c *Call, o *world.Object) bool {
	c.Meter.Charge(len(f.terms))
	if len(f.types) > 0 && !slices.Contains(f.types, o.Type()) {
		return false
	}
	return !slices.ContainsFunc(f.terms, func(t filterTerm) bool { return t.private && !c.Rights.Controls(o) || t.holds(c, o) == t.negated })
}

// detail is what follows an object's name. Where another's object is and leads, and its size, take control to examine.
func (f filter) detail(c *Call, o *world.Object) string {
	switch {
	case f.output == showNames || f.output == showCount:
		return ""
	case f.output == showOwners || !c.Rights.Controls(o):
		return "  Owner: " + o.Owner().Name()
	case f.output == showSizes:
		return "  " + text.Count(int(c.sizeOf(o)), "byte")
	case f.output == showLocations:
		return "  Location: " + act.ShowID(c.World, c.Rights, o.Location().ID())
	case o.Is(world.Script):
		return "  Home: " + c.Show(o.Owner())
	case isUnlinked(c, o):
		return "  *UNLINKED*"
	case o.Is(world.Room):
		return "  Drop-to: " + act.ShowID(c.World, c.Rights, o.Home())
	case !o.Is(world.Link):
		return "  Home: " + act.ShowID(c.World, c.Rights, o.Home())
	}
	const mostNamed = 3
	var names []string
	for i, id := range o.Destinations() {
		if i == mostNamed {
			names = append(names, fmt.Sprintf("and %d more", len(o.Destinations())-i))
			break
		}
		names = append(names, act.Brief(c.World, c.Rights, id))
	}
	return "  Leads to: " + strings.Join(names, ", ")
}
