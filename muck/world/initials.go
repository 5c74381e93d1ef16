package world

import (
	"unicode"
	"unicode/utf8"
)

// Initials is a set of first letters, without regard to case. Some letters share
// a member. It spares each typed line the reading of every name in reach.
type Initials uint16

// InitialOf is the set of the first letter of s.
func InitialOf(s string) Initials {
	const letterBits = 15
	if s == "" {
		return 0
	}
	first := lowerASCII(rune(s[0]))
	if first >= utf8.RuneSelf {
		first, _ = firstRune(s)
		first = unicode.ToLower(first)
	}
	if first == '@' || first == '+' { // as the long lists of aliases start
		return 1 << letterBits
	}
	return 1 << (first % letterBits)
}

// MayStartWith is false only if none of a link's aliases has that initial.
func (o *Object) MayStartWith(initial Initials) bool { return o.initials&initial != 0 }

func (o *Object) setName(name string) {
	o.name, o.initials = name, 0
	if o.typ == Link {
		for alias := range o.Aliases() {
			o.initials |= InitialOf(alias)
		}
	}
}
