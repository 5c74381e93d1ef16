package world

import (
	"unicode"
	"unicode/utf8"
)

// Initials is a set of first letters and a set of second ones, without regard to case. Outside a to z,
// letters share a member. It spares each typed line the reading of every name in reach.
type Initials struct{ first, second uint32 }

// InitialsOf is the first two letters of s.
func InitialsOf(s string) Initials {
	first, size := utf8.DecodeRuneInString(s)
	second, _ := utf8.DecodeRuneInString(s[size:])
	return Initials{1 << (unicode.ToLower(first) % 32), 1 << (unicode.ToLower(second) % 32)}
}

// MayStart is false only if a line with those initials starts with none of a link's aliases.
func (o *Object) MayStart(line Initials) bool {
	return o.initials.first&line.first != 0 && o.initials.second&line.second != 0
}

func (o *Object) setName(name string) {
	o.name, o.initials = name, Initials{}
	if o.typ != Link {
		return
	}
	for alias := range o.Aliases() {
		its := InitialsOf(alias)
		if utf8.RuneCountInString(alias) == 1 {
			its.second = ^uint32(0) // anything may follow it
		}
		o.initials.first |= its.first
		o.initials.second |= its.second
	}
}
