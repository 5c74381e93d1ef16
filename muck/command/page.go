package command

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"muckle/muck/act"
	"muckle/muck/world"
)

// medium is page or whisper: what differs between them, and who has lately spoken with whom.
type medium struct {
	name, past string
	// local is set if only those at hand can hear.
	local    bool
	send     func(a *act.Actor, to []*world.Object, aside act.Aside) (act.Delivery, error)
	priority string // the property that lists who always gets through
	options  []option
	partners
}

func pageCommands() []Command {
	page := &medium{name: "page", past: "paged", send: (*act.Actor).Page, priority: act.PropPagePriority}
	whisper := &medium{name: "whisper", past: "whispered to", local: true, send: (*act.Actor).Whisper, priority: act.PropWhisperPriority}
	page.options = slices.Concat(page.sharedOptions(), page.pageOptions())
	whisper.options = slices.Concat(whisper.sharedOptions(), whisperOptions())
	return []Command{{
		Name: "whisper", Aliases: []string{"w", "wh", "whi", "whis", "whisp"}, Group: Talking, Private: true, Run: whisper.run,
		Syntax: "whisper PLAYER=TEXT\nwhisper PLAYERS=:POSE\nwhisper =TEXT\nwhisper #r=TEXT",
		Help: "Says something to one player in the room, or to several.\n" +
			"With no name it goes to those you last whispered to. #r answers the last whisper, and #R all who got it. " +
			`%r starts a new line. "whisper #help" lists the other options.`,
		Examples: []string{"whisper Bob=The butler did it.", "whisper =:winks."},
	}, {
		Name: "page", Aliases: []string{"p", "pa", "pag"}, Group: Talking, Private: true, Run: page.run,
		Syntax: "page PLAYER=TEXT\npage PLAYERS=:POSE\npage =TEXT\npage #r=TEXT\npage PLAYER",
		Help: "Says something to connected players anywhere.\n" +
			"With no name it goes to those you last paged. #r answers the last page, and #R all who got it. " +
			"With no text it tells them where you are. %r starts a new line.\n" +
			`"page #hide" keeps your place out of your pages, and "page #haven" or "@set me=HAVEN" turns away pages to you. ` +
			`"page #help" lists the other options: aliases for groups, away and idle messages, and more.`,
		Examples: []string{"page Bob=Supper is ready.", "page =:bangs a pot.", "page #alias crew=Bob Wizard", "page crew=Hello, all."},
	}}
}

func (m *medium) run(c *Call) error {
	word, _ := cutAtSpace(c.Left)
	if name, keeps := strings.CutPrefix(word, "&"); keeps && !c.HasEquals && c.World.Player(word) == nil {
		return m.aliasLast(c, name)
	}
	if namesOption(word) {
		return m.runOption(c, word, strings.TrimSpace(c.Arg[len(word):]))
	}
	if !c.HasEquals && (c.Left == "" || m.local) {
		return c.usage()
	}
	var aside act.Aside
	if c.HasEquals {
		typed, posed := cutPose(c.Right)
		words, err := c.spoken(typed)
		if err != nil {
			return err
		}
		aside = act.Aside{Words: words, Posed: posed}
	}
	to, err := m.addressees(c, c.Left, !c.HasEquals)
	if err != nil {
		return err
	}
	delivery, err := m.send(c.Actor, m.withinReach(c, to), aside)
	// Clients whisper to themselves to mark a place in the output, which must not redirect the next "whisper =TEXT".
	if toSelf := m.local && len(to) == 1 && to[0] == c.Self; err == nil && !toSelf {
		m.remember(c, to, delivery)
	}
	return err
}

// namesOption tells #help from #12, and from #r and #R, which stand for names.
func namesOption(word string) bool {
	name, marked := strings.CutPrefix(word, "#")
	first, _ := utf8.DecodeRuneInString(name)
	return marked && !unicode.IsDigit(first) && !isReply(strings.Split(word, ",")[0])
}

func isReply(word string) bool {
	return word == "#r" || word == "#R" || strings.EqualFold(word, "#reply")
}

// cutPose takes the colon or semicolon off a pose. That of a smiley, such as ;) or :D, stays, whatever follows it.
func cutPose(typed string) (words string, posed bool) {
	if !strings.HasPrefix(typed, ":") && !strings.HasPrefix(typed, ";") {
		return typed, false
	}
	action := typed[1:]
	first, size := utf8.DecodeRuneInString(action)
	isSmiley := len(action) == size || strings.ContainsRune("DPpOoSsXx", first) && action[size] == ' '
	if !isSmiley && (unicode.IsLetter(first) || strings.ContainsRune(` ,'’"*%`, first)) {
		return strings.TrimSpace(action), true
	}
	return typed, false
}

// withinReach warns of those who have gone out of earshot, and leaves them out.
func (m *medium) withinReach(c *Call, to []*world.Object) []*world.Object {
	return slices.DeleteFunc(slices.Clone(to), func(o *world.Object) bool {
		if !m.local || c.Seeker().Near(o) {
			return false
		}
		if c.Rights.Wizard {
			c.UsedWizardPower = true
			return false
		}
		c.Warn(world.Refuse("%s is not here.", o.Name()))
		return true
	})
}
