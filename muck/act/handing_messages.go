package act

import (
	"regexp"
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// A giver's own words for handing something over, where Fuzzball's hand reads them.
const (
	PropHandTo        = "_prefs/hand/hand/to"    // for everyone
	PropQuietHandFrom = "_prefs/hand/qhand/from" // for the giver
	PropQuietHandTo   = "_prefs/hand/qhand/to"   // for the receiver
)

// MaxHandingLength is how many characters of such a message are read.
const MaxHandingLength = 200

// handingMessage is the actor's message at a path, as a pose of theirs, or nil.
// One that leaves out the thing is not used, so that nobody is given something unawares.
func (a *Actor) handingMessage(path string, o, to *world.Object) *text.Message {
	format := text.FirstLine(a.World.Value(a.Self, path).Text(), MaxHandingLength)
	if !strings.Contains(format, "[o]") || a.Muted(a.Self) {
		return nil
	}
	a.Meter.Charge(len(format) + strings.Count(format, "[")*(len(o.Name())+len(to.Name())+len(a.Self.Name()))/8)
	action := strings.TrimSpace(fillHanding(strings.TrimPrefix(format, "[m]N"), o.Name(), a.PronounsOf(a.Self), a.PronounsOf(to)))
	return text.New(Name(a.Self), text.Plain(a.PoseGap(a.Self, action)+action))
}

var handingCode = regexp.MustCompile(`\[o]|\[[mt]][A-Za-z]`)

// fillHanding puts in the thing for [o], and a word for the giver or the taker for [m] or [t] with a pronoun's letter.
func fillHanding(format, thing string, giver, taker func(letter byte) string) string {
	return handingCode.ReplaceAllStringFunc(format, func(code string) string {
		if code == "[o]" {
			return thing
		}
		who := giver
		if code[1] == 't' {
			who = taker
		}
		if code[3] == 'N' { // a name keeps its case
			return who('n')
		}
		return text.Pronouns("%"+code[3:], who)
	})
}
