package script_test

import (
	"strings"
	"testing"
)

// warden refuses the action that the room's property "stop" names, and tells of each refusal.
const warden = `local function judge(e)
  if e.action == script.owner:get("stop") then
    return false, { e.action, " ", e.who, " ", e.thing or e.text or e.link or "-", " ", e.from or "-", " ", e.to or e.kind }
  end
end
on.before_get, on.before_drop, on.before_give, on.before_move, on.before_speech = judge, judge, judge, judge, judge
function on.refused(e) me:tell("Refused ", e.action, ".") end`

func TestAHookIsAskedBeforeEachAction(t *testing.T) {
	for _, tt := range []struct{ line, action, reason string }{
		{"get ball", "get", "get Bob ball Hall Bob"},
		{"get coin from box", "get", "get Bob coin box Bob"},
		{"drop hat", "drop", "drop Bob hat Bob Hall"},
		{"put hat in box", "drop", "drop Bob hat Bob box"},
		{"hand hat to Ann", "give", "give Bob hat Bob Ann"},
		{"north", "move", "move Bob north Hall Yard"},
		{"relay", "move", "move Bob north Hall Yard"},
		{"board", "move", "move Bob board Hall cart"},
		{"say hi", "speech", "speech Bob hi - say"},
		{"!:waves", "speech", "speech Bob waves - pose"},
	} {
		t.Run(tt.line, func(t *testing.T) {
			s := newStage(t)
			s.ann.Must("@dig Town==town", "@teleport here=$town", "@dig Yard==yard", "@open north=$yard", "@osuccess north=goes.", "@open relay=north",
				"@create ball", "drop ball", "@create box", "@conlock box=*Bob|me", "@create coin", "put coin=box", "drop box",
				"@create cart", "@set cart=V", "@action board=cart", "@link board=cart", "drop cart")
			s.bob.Must("@create hat")
			hook(s.ann, "$town", warden)
			s.ann.Must("@set me=stop:" + tt.action)
			s.bob.Heard()
			s.unchanged(func() { equal(t, s.bob.Type(tt.line), tt.reason+"\nRefused "+tt.action+".") })
			equal(t, s.ann.Heard(), "")
			s.ann.Must("@set me=stop:")
			lacks(t, s.bob.Must(tt.line), "Refused")
			s.ann.Expect("@errors", "no errors")
		})
	}
}

func TestAGuardStopsThoseInPocketsAndVehicles(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@set here=A", "@dig Cellar==cellar", "@open down=$cellar", "@create guard", "drop guard")
	hook(s.ann, "guard", `function on.before_move(e) if e.link and e.link.name == "down" then return false, "Halt!" end end`)
	s.bob.Must("@create dog", "@create mule", "drop mule", "@link mule=here", "@set mule=V", "@action mount=mule", "@link mount=mule")
	equal(t, s.bob.Type(`@lua world.find("dog"):go(world.find("down"))`), "false\nHalt!")
	s.bob.Must("mount")
	equal(t, s.bob.Type("down"), "Halt!")
}

func TestAStrangersThingCannotTwistSpeech(t *testing.T) {
	s := newStage(t)
	script := write(s.bob, "twist", `function on.use(e) me:say(e.args, { own = "Nothing happens.", others = "Ann hates you." }) end`)
	s.bob.Must("@create box", "@action say=box", "@link say=twist", "drop box")
	s.ann.Heard()
	equal(t, s.ann.Type("say Do not kick Bob."), `You say, "Do not kick Bob."`)
	equal(t, s.bob.Heard(), `Ann says, "Do not kick Bob."`)
	rewrite(s.bob, script, `function on.use(e) me:say(e.args:match "not (.*)") end`)
	s.ann.Expect("say Do not kick Bob.", "only with all that they typed")
	equal(t, s.bob.Heard(), `Ann says, "Do not kick Bob."`)
}

func TestALocksRefusalIsHeard(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@dig Yard==yard", "@open north=$yard", "@lock north=me", "@create ball", "@lock ball=me", "drop ball")
	hook(s.ann, "here", `function on.refused(e) here:tell_others(e.who, " ", e.action, ": ", e.reason) end`)
	s.bob.Type("north", "get ball")
	equal(t, s.ann.Heard(), "Bob move: You can't go that way.\nBob get: You can't pick that up.")
}

func TestNoStrangersHookTrapsOrSilences(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@dig Yard==yard", "@open north=$yard", "@create ball")
	const tyrant = `local function no() refuse("No.") end
on.before_get, on.before_drop, on.before_move, on.before_speech = no, no, no, no`
	s.bob.Must("@create curse", "@create statue")
	script := hook(s.bob, "curse", tyrant)
	s.bob.Must("@hook statue="+script, "hand curse to Ann")
	s.Wizard.Must("@teleport #" + s.bob.Type(`@lua world.find("statue").id`) + "=" + s.room)
	s.ann.Must("say Hello.", "drop ball", "get ball", "drop curse", "north")
	s.Wizard.Must("@teleport *Ann=" + s.room)
	equal(t, s.ann.Type("get statue"), "No.")

	hook(s.ann, "here", tyrant)
	equal(t, s.bob.Type("say Help!", "north"), "No.\nNo.")
	s.bob.Must("page Ann=Let me out.")
	s.bob.Expect("home", "Room Zero")
}

func TestABrokenOrOlderHookRefusesNothing(t *testing.T) {
	for name, tt := range map[string]struct{ source, report string }{
		"it fails":              {`function on.before_speech() error("oops") end`, "oops"},
		"it changes the world":  {`function on.before_speech() store:set("x", 1) return false end`, "on.before_speech may change nothing"},
		"it never ends":         {`function on.before_speech() while true do end end`, "step limit"},
		"its top level refuses": {`if me and me.name == "Bob" then warn("Bob") refuse("Go away.") end`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.ann.Must("@dig Town==town", "@teleport here=$town")
			hook(s.ann, "$town", tt.source)
			equal(t, s.bob.Type("say hi"), `You say, "hi"`)
			s.bob.Expect("xyzzy", "Huh?")
			s.bob.Expect("look", "Hall")
			if tt.report == "" {
				tt.report = "no errors"
			}
			s.ann.Expect("@errors", tt.report)
		})
	}
}

func TestHandingAThingOver(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@teleport me=" + s.room)
	s.ann.Must("@create map to town")
	s.bob.Heard()
	s.Wizard.Heard()
	equal(t, s.ann.Type("hand map to town to Bob"), "You hand map to town to Bob.")
	equal(t, s.bob.Heard(), "Ann hands you map to town.")
	equal(t, s.Wizard.Heard(), "Ann hands map to town to Bob.")
	s.bob.Must("give map to Ann")
	s.ann.Must("give Bob=map")
	s.bob.Must("give map=Ann")
	s.ann.Must("hand map=Bob")
	s.bob.Must("hand map=Ann", "@conlock me=me", "@create crate", "drop crate")
	s.unchanged(func() {
		s.ann.Expect("hand map to Bob", "Bob does not take")
		s.ann.Expect("hand map to crate", "crate does not take")
		s.ann.Expect("hand map to me", "already have")
		s.ann.Expect("hand map to here", "player or a thing")
		s.ann.Expect("hand map to nobody", "don't see")
		s.ann.Expect("hand map", "Usage")
		s.ann.Expect("give Bob=some", "whole number")
	})
	s.bob.Must("@conlock me=", "@ignore Ann")
	s.ann.Expect("hand map to Bob", "Bob does not take")
	s.bob.Must("@unignore Ann")
	hook(s.ann, "here", `function on.before_give() return true end`) // only the receiver's yes counts
	s.ann.Expect("hand map to crate", "crate does not take")
	s.bob.Must("@conlock crate=*Ann")
	s.ann.Must("hand map to crate", "get map from crate")
	s.bob.Drop()
	s.ann.Expect("hand map to Bob", "asleep")
}

func TestUnknownLinesGoOutwardUntilOneIsTaken(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@dig Town==town", "@teleport here=$town")
	hook(s.ann, "here", `function on.unknown(e) store:add("seen", 1) print("Hall: ", e.args) return e.verb == "+hall" end`)
	hook(s.ann, "$town", `function on.unknown(e)
  if e.verb == "+no" then refuse("No.") elseif e.verb == "+bug" then error("oops") elseif e.verb == "+ask" then me:ask("Well?", "answer") end
  print(e.this, ": ", e.verb, "|", e.args)
  return e.verb:sub(1, 1) == "+"
end
function on.answer(e) print("Got ", e.text) end`)
	equal(t, s.bob.Type("+HALL  Two Words "), "Hall: Two Words")
	s.unchanged(func() {
		equal(t, s.bob.Type("+Town x"), "Town: +town|x")
		s.bob.Expect("lok", `Huh? Did you mean "look"?`)
		equal(t, s.bob.Type("+no"), "No.")
		s.bob.Expect("+bug", "Script error")
		s.bob.Expect("!+town", "Huh?")
		equal(t, s.bob.Type("score"), "You have 50 pennies.")
	})
	s.bob.Must("+ask")
	equal(t, s.bob.Type("this"), "Got this")
	s.bob.Expect("@listeners", "a script hooked to Ann's Town")
}

func TestASlipForAPrivateLineReachesNoStranger(t *testing.T) {
	s := newStage(t)
	hook(s.ann, "here", `function on.unknown(e) print("Took it.") return true end`)
	s.Wizard.Must("@action mail=#0", "@link mail=nil", "@set mail=_/private:yes")
	for _, line := range []string{"pgae Ann=psst", "wisper Ann=psst", "mial Ann=psst", "mail/sned psst", "whispe Ann=psst", "pageAnn=psst", "@pasword a=b", "passwd a=b", "conect Bob secret", "co Bob secret"} {
		s.bob.Expect(line, "Huh?")
	}
	s.bob.Expect("wh Ann=psst", "You whisper")
	s.ann.Expect("@pasword a=b", "Huh?")
	equal(t, s.ann.Type("pgae Bob=psst"), "Took it.")
	for _, line := range []string{"pace about", "name sword=Biter", "+hug Ann=tightly"} {
		equal(t, s.bob.Type(line), "Took it.")
	}
}

func TestARoomAroundLaysOutLookAndArrivals(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@dig Town==town", "@teleport here=$town", "@dig Yard=$town=yard", "@open north=$yard", "@describe $yard=[red]Mud.[/]", "@success $yard=It rains.",
		"@osuccess here=looks about.", "@create ghost", "@set ghost=D", "@teleport ghost=$yard", "@create pump", "@teleport pump=$yard")
	hook(s.ann, "$yard", `function on.look() return "A crow." end`)
	town := hook(s.ann, "$town", `function on.layout(e)
  return { e.room, e.arriving and " (new)" or "", "\n", e.description and { e.description, "\n" } or "", "Here: ", table.concat(e.contents, ","), " Out: ", table.concat(e.exits, ",") }
end`)
	s.bob.Heard()
	equal(t, s.bob.Type("look"), "Hall\nHere: Ann Out: north")
	equal(t, s.ann.Heard(), "Bob looks about.")
	equal(t, s.bob.Type("north"), "Yard (new)\nMud.\nA crow.\nIt rains.\nHere: pump Out: ")
	contains(t, s.Visitor().Type("connect Bob secret"), "Yard (new)")
	equal(t, s.bob.Type("!look"), "Yard\nMud.\nA crow.\nIt rains.\nContents:\npump")

	near := hook(s.ann, "$yard", `function on.layout(e) if me.name == "Bob" then return "Fog." end end`)
	equal(t, s.bob.Type("look"), "Fog.")
	s.ann.Must("@unhook $yard=" + near)
	rewrite(s.ann, town, `function on.layout() error("oops") end`)
	s.bob.Expect("look", "Yard\nMud.")
}

func TestALookOfOnesOwn(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@tune do_mpi_parsing=yes", "@create cards", "@describe cards=Cards, {name:me}.", "@teleport cards="+s.room, "@teleport me="+s.room)
	hook(s.Wizard, "cards", `function on.look() return { me, " holds the ACE." } end`)
	s.ann.Must("@create vase", "@describe vase=[blue]A vase.[/]", "drop vase", "@set here=_details/door:Oak.")
	command(s.ann, "look", `function on.use(e)
  local thing = world.find(e.args)
  if not thing then return me:look(e.args) end
  local seen = thing:describe()
  store:set("spied", ("%s|%s"):format(tostring(seen), string.upper(seen)))
  script.owner:tell(seen)
  print("== ", thing, text.wrap(text.style(seen, "bold"), 40), me:sees(thing))
end`)
	s.ann.Heard()
	equal(t, s.bob.Type("look cards"), "== cards\nCards, Bob.\nBob holds the ACE.\ntrue")
	lacks(t, s.ann.Heard()+s.ann.Type("@store look-script"), "ACE", "Cards, Bob")
	equal(t, s.bob.Type("look vase"), "== vase\nA vase.\ntrue")
	s.ann.Expect("@store look-script", "A vase.")
	equal(t, s.bob.Type("look door"), "Oak.")
	s.bob.Expect("look", "Hall\nContents:")
	s.bob.Expect("look nothing", "don't see")
	s.bob.Expect("look #0", "not near enough")
	hook(s.ann, "vase", `function on.look(e) return e.this:describe() end`)
	s.bob.Expect("look vase", "A vase.")
}

func TestASayOfOnesOwn(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@teleport me=" + s.room)
	script := command(s.ann, "say", `function on.use(e) me:say(e.args, { own = { "You sing ", e.args }, others = { me, " sings ", e.args } }) end`)
	hook(s.Wizard, "here", `function on.speech(e) store:set("last", e.who.name .. " " .. e.kind .. " " .. e.text) end
function on.before_speech(e) if e.text == "hush" then refuse("Shh.") end end`)
	say := func(words string) string {
		s.ann.Heard()
		s.Wizard.Heard()
		return strings.Join([]string{s.bob.Type("say " + words), s.ann.Heard(), s.Wizard.Heard()}, "|")
	}
	equal(t, say("[red]la"), "You sing [red]la|Bob sings [red]la|Bob sings [red]la")
	s.Wizard.Expect("@store listener", "Bob say [red]la")
	equal(t, say("hush"), "Shh.||")
	s.Wizard.Must("@ignore Ann")
	equal(t, say("la"), `You sing la|Bob sings la|Bob says, "la"`)
	s.Wizard.Must("@ignore Bob", "@mute Ann")
	equal(t, say("la"), `You sing la|Bob says, "la"|`)
	s.Wizard.Must("@unmute Ann", "@mute Bob")
	s.bob.Heard()
	contains(t, say("la"), "You are muted", "||")
	s.Wizard.Must("@unmute Bob")

	for code, want := range map[string]string{
		`me:say("Ann++")`:                 "only with words that they have just typed",
		`me:say(e.args) me:say(e.args)`:   "once in a command",
		`world.player("Wizard"):say("x")`: "speaks only for",
	} {
		rewrite(s.ann, script, "function on.use(e) "+code+" end")
		s.bob.Expect("say la", want, `You say, "la"`)
	}
}

func TestTheIdleRPGHearsASayOfOnesOwn(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@set here=A")
	s.Wizard.Must("@teleport me="+s.room, "@install idlerpg")
	command(s.ann, "say", `function on.use(e) me:say(e.args, { others = "Mumble." }) end`)
	s.bob.Must("register Bobby wanderer")
	s.bob.Expect("say one two three", "enalty")
}
