package script

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// trusted reports whether the script is a package, or has wizard powers.
func (in *invocation) trusted() bool { return in.folder != nil || in.rights.Wizard }

// speaker is whose words a script's output counts as, for ignoring and muting. A package's are nobody's.
func (in *invocation) speaker() *world.Object {
	if in.trusted() {
		return nil
	}
	return in.rights.Owner
}

func (in *invocation) muted() bool { return in.speaker() != nil && in.turn.Muted(in.speaker()) }

// unheardBy reports whether muting or ignoring keeps the script's output from a player.
func (in *invocation) unheardBy(to *world.Object) bool {
	return to != in.user && to != in.rights.Owner && (in.muted() || in.turn.Ignores(to, in.speaker()))
}

func (in *invocation) print(l *lua.LState) int {
	to := in.me
	if !to.Valid() {
		to = in.rights.Owner
	}
	in.tellPlayer(to, in.compose(sandbox.Arguments(l, 1))...)
	return 0
}

// tellPlayer tells a player or puppet, as a page if the script has no other way to them.
func (in *invocation) tellPlayer(to *world.Object, messages ...*text.Message) {
	if to == in.me {
		messages = in.forViewer(messages)
	}
	speaker := in.speaker()
	switch {
	case to == in.user || to == in.rights.Owner:
		speaker = nil
	case in.muted():
		return
	case in.atHand(to):
	case to.Has(world.Haven):
		return
	default:
		speaker, messages = in.rights.Owner, in.asPage(messages)
	}
	for _, m := range messages {
		in.turn.TellFrom(speaker, to, m) // which honours an ignore without a trace's showing it
	}
}

// asPage puts the sender before every line, so that none can pass for another's.
func (in *invocation) asPage(messages []*text.Message) []*text.Message {
	const unwrapped, pageWork = text.MaxWidth, 12
	from := in.rights.Owner.Name() + "'s script pages: "
	var pages []*text.Message
	for _, m := range messages {
		for _, line := range in.turn.PlainLines(m, unwrapped) {
			in.turn.Meter.Charge(pageWork + len(line)/8)
			page := text.New(text.As(text.RolePrivate, from+`"`+line+`"`))
			page.Channel, page.Talker = "page", in.rights.Owner.Name()
			pages = append(pages, page)
		}
	}
	return pages
}

func (in *invocation) tell(l *lua.LState) int {
	to := in.checkObject(l, 1)
	if isPuppet := act.Relays(to) && !to.Has(world.Vehicle); to.Is(world.Player) || to == in.me || isPuppet && in.atHand(to) {
		in.tellPlayer(to, in.compose(sandbox.Arguments(l, 2))...)
	} else {
		in.tellRoom(to, nil, sandbox.Arguments(l, 2))
	}
	return 0
}

func (in *invocation) tellOthers(l *lua.LState) int {
	in.tellRoom(in.checkObject(l, 1), in.me, sandbox.Arguments(l, 2))
	return 0
}

func (in *invocation) tellRoom(room, except *world.Object, parts []lua.LValue) {
	if !room.Is(world.Room) && !room.Is(world.Thing) {
		in.run.Errorf("%s is a %v, and nobody can be in it to hear", room.Title(), room.Type())
	}
	if !in.presentIn(room) {
		in.run.Errorf("%s is not %s's, and this script is not there to speak in it", room.Name(), in.rights.Owner.Name())
	}
	for _, m := range in.compose(parts) {
		in.run.Charge(10)
		if !in.muted() {
			in.turn.TellRoomFrom(in.speaker(), room, except, m)
		} else if in.user != except && in.user.Valid() && in.user.Location() == room {
			in.turn.Tell(in.user, m)
		}
	}
}

func (in *invocation) speak(l *lua.LState) int {
	const longestChannel = 100
	speaker, channel := in.checkBody(l, 1), in.cleanLine(l, 2)
	if !in.rights.Wizard {
		in.run.Errorf("speaking for a player needs wizard powers")
	}
	if channel == "" || len(channel) > longestChannel {
		sandbox.ArgError(l, 2, "a channel's name is 1 to 100 bytes long")
	}
	in.must(act.MayActAsPuppet(speaker))
	if err := in.turn.MaySpeak(speaker); err != nil {
		in.raiseRefusal(err.Error())
	}
	m := &text.Message{Spans: in.inline(sandbox.Arguments(l, 4)...), Channel: channel, Talker: speaker.Name()}
	if asHandle(l.Get(3)) != nil {
		if in.checkObject(l, 3) != speaker.Location() {
			sandbox.ArgError(l, 3, "a player speaks only where they are")
		}
		reached, heard, err := in.turn.As(speaker).Narrate(m)
		in.must(err)
		return sandbox.Push(l, lua.LBool(heard), in.objectList(reached))
	}
	if speaker == in.user && speaker == in.turn.By { // they typed it
		defer in.turn.From(nil).End()
	}
	m = in.turn.Continued(speaker, m)
	for _, listener := range in.toList(sandbox.CheckTable(l, 3), "the listeners") {
		in.turn.TellFrom(speaker, in.toObject(listener, "a listener"), m)
	}
	return sandbox.Push(l, lua.LTrue)
}

var gmcpName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_.]{0,63}$`)

func (in *invocation) gmcp(l *lua.LState) int {
	to, name := in.checkObject(l, 1), sandbox.CheckString(l, 2)
	if !gmcpName.MatchString(name) {
		sandbox.ArgError(l, 2, "a name is up to 64 letters, digits, dots and underscores")
	}
	if in.folder == nil || !slices.Contains([]string{"Char.Status", "Char.Vitals"}, name) {
		name = "Game." + name
	}
	m := dataMessage(name, in.encodeInOrder(l.Get(3)))
	sender, holder := cmp.Or(in.script, in.rights.Owner), in.rt.panels.senderOf(to, name)
	switch removes := isEmptyJSON(m.Data.JSON); {
	case removes && holder == sender.ID():
		in.turn.Tell(to, m)
	case removes && in.folder != nil && in.turn.World.Get(holder).IsInstall(): // another install has the player now
		return 0
	case in.atHand(to) && !in.unheardBy(to):
		in.tellPlayer(to, m)
	default:
		return 0
	}
	in.rt.panels.note(in.turn, to, sender.ID(), m.Data)
	return 0
}

// encodeInOrder is json.encode, but leaves the outermost keys in the order written, which is that of a panel's rows.
func (in *invocation) encodeInOrder(value lua.LValue) []byte {
	table, ok := value.(*lua.LTable)
	if !ok {
		return []byte(in.run.EncodeJSON(value))
	}
	var encoded []byte
	for key, item := in.run.Next(table, lua.LNil); key != lua.LNil; key, item = in.run.Next(table, key) {
		if key.Type() != lua.LTString {
			return []byte(in.run.EncodeJSON(value))
		}
		encoded = fmt.Appendf(encoded, ",%s:%s", in.run.EncodeJSON(key), in.run.EncodeJSON(item))
	}
	if encoded == nil {
		return []byte("[]")
	}
	encoded[0] = '{'
	return append(encoded, '}')
}
