package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// maxAddressees is how many players one page or whisper may go to, and so how many an alias may hold.
const maxAddressees = 20

var errTooManyNames = world.Refuse("That names over %d players, which is the most at once.", maxAddressees)

// nameList is a typed list of players, as it is being read.
type nameList struct {
	*Call
	medium *medium
	// local is set if a name means someone at hand.
	local bool

	found   []*world.Object
	unknown []error
	// guessed is set once part of a name has stood for someone.
	guessed bool
	online  []*act.Conn
}

// addressees reads whom a page or whisper is for. Names that mean nobody are warned of, and the rest are given, unless
// the list looks like a sentence: then words that merely start someone's name must not send it to strangers.
func (m *medium) addressees(c *Call, typed string, summons bool) ([]*world.Object, error) {
	if typed == "" {
		return m.lastNamed(c)
	}
	list := nameList{Call: c, medium: m, local: m.local}
	words, err := list.read(typed)
	switch {
	case err != nil:
		return nil, err
	case summons && words > 1 && (list.guessed || list.unknown != nil):
		return nil, world.Refusal(`Nothing was sent. A message needs an "=", as in: page PLAYER=TEXT`)
	case list.unknown != nil && words > 1 && (list.guessed || list.found == nil):
		return nil, world.Refuse("%v Nothing was sent.", list.unknown[0])
	case list.unknown != nil && words == 1:
		return nil, list.unknown[0]
	}
	for _, err := range list.unknown {
		c.Warn(err)
	}
	return list.found, nil
}

// players reads a list for a setting, in which every name must mean a player.
func (m *medium) players(c *Call, typed string) ([]*world.Object, error) {
	list := nameList{Call: c, medium: m}
	if _, err := list.read(typed); err != nil {
		return nil, err
	}
	if list.unknown != nil {
		return nil, list.unknown[0]
	}
	return list.found, nil
}

func (m *medium) lastNamed(c *Call) ([]*world.Object, error) {
	if to := stillThere(c.World, m.own(c).named); to != nil {
		return to, nil
	}
	return nil, world.Refuse("You have not %s anyone lately. Usage: %s PLAYER=TEXT", m.past, m.name)
}

// read fills the list, and gives the number of names that were typed.
func (l *nameList) read(typed string) (int, error) {
	names := l.split(typed)
	if len(names) == 0 {
		return 0, l.usage()
	}
	if len(names) > 1 && slices.ContainsFunc(names, func(name string) bool { return l.World.Player(name) == nil }) {
		// A puppet's name may have several words, and so may that of an imported player.
		if o, err := l.find(typed); err == nil || match.IsAmbiguous(err) {
			l.found = []*world.Object{o}
			return 1, err
		}
	}
	if len(names) > maxAddressees {
		return 0, errTooManyNames
	}
	for _, name := range names {
		meant, err := l.meaning(name)
		if err != nil {
			l.unknown = append(l.unknown, err)
		}
		for _, o := range meant {
			if !slices.Contains(l.found, o) {
				l.found = append(l.found, o)
			}
		}
		if len(l.found) > maxAddressees {
			return 0, errTooManyNames
		}
	}
	return len(names), nil
}

// split cuts at spaces and commas, though a player of an older world may have a comma in their name. It stops past the limit.
func (l *nameList) split(typed string) (names []string) {
	for word := range strings.FieldsSeq(typed) {
		l.Meter.Charge(2 + len(word)/8)
		switch bare := strings.TrimSuffix(word, ","); {
		case len(names) > maxAddressees:
			return names
		case names != nil && strings.EqualFold(word, "and"): // or a player called And would get such pages
		case l.World.PlayerCalled(word) != nil:
			names = append(names, word)
		case l.World.PlayerCalled(bare) != nil:
			names = append(names, bare)
		default:
			names = append(names, strings.FieldsFunc(word, func(r rune) bool { return r == ',' })...)
		}
	}
	return names
}

// meaning is whom one name stands for.
func (l *nameList) meaning(name string) ([]*world.Object, error) {
	if isReply(name) {
		return l.repliedTo(name == "#R")
	}
	bare, starred := strings.CutPrefix(name, "*")
	player := l.World.Player(bare)
	switch members, personal := l.alias(bare); {
	case !members.IsSet(), player != nil && !personal:
	case player != nil && !starred: // or whoever took the name would get the group's pages
		return nil, world.Refuse("%s is a player, and an alias of yours. Type %v for the player, or *%s for the alias.", player.Name(), player.ID(), bare)
	default:
		if players := l.PlayersIn(members); players != nil {
			return players, nil
		}
		return nil, world.Refuse("Nobody is left in the alias %s.", bare)
	}
	o, err := l.find(name)
	if err != nil && !l.local && l.MaySeeWho(l.Rights) == nil {
		o, err = l.onlineByPrefix(name, err)
	}
	if err != nil {
		return nil, err
	}
	l.guessed = l.guessed || !strings.EqualFold(o.Name(), bare) && !strings.EqualFold(name, "me") && name != o.ID().String()
	return []*world.Object{o}, nil
}

func (l *nameList) find(name string) (*world.Object, error) {
	if !l.local {
		return l.matchPlayer(name)
	}
	return l.matchNearPlayer(name, func(o *world.Object) bool { return o.Is(world.Player) || o.Is(world.Thing) && o.Has(world.Zombie) })
}

// onlineByPrefix is the one connected player whose name starts so.
func (l *nameList) onlineByPrefix(prefix string, otherwise error) (found *world.Object, err error) {
	if l.online == nil {
		l.online = Listed(l.Env, l.Rights, "")
	}
	l.Meter.Charge(len(l.online) / 2)
	for _, conn := range l.online {
		if !match.HasPrefixFold(conn.Player().Name(), prefix) || conn.Player() == found {
			continue
		}
		if found != nil {
			return nil, world.Refuse("%v It could be %s or %s: type more of it.", otherwise, found.Name(), conn.Player().Name())
		}
		found = conn.Player()
	}
	if found == nil {
		return nil, otherwise
	}
	return found, nil
}

// repliedTo is the last sender, and perhaps all who got their words.
func (l *nameList) repliedTo(all bool) ([]*world.Object, error) {
	own := l.medium.own(l.Call)
	if len(own.senders) == 0 {
		return nil, world.Refuse("Nobody has %s you lately, so there is nobody to reply to.", l.medium.past)
	}
	to := stillThere(l.World, own.senders[:1])
	switch {
	case to == nil:
		return nil, world.Refuse("Whoever last %s you is gone.", l.medium.past)
	case !l.local && !to[0].Is(world.Player):
		return nil, world.Refuse("%s is a puppet, which takes no pages. Its owner is %s.", to[0].Name(), to[0].Owner().Name())
	case all:
		to = append(to, stillThere(l.World, own.company)...)
	}
	return to, nil
}
