package script_test

import "testing"

// areaStage has a package of Ann's that watches whoever types "follow" under her $town. Bob's $den lies in that, and his $hut outside.
func areaStage(t *testing.T) *stage {
	s := newStage(t)
	s.writeFile("shadow/package.lua", `return { version = 1, summary = "" }`)
	s.writeFile("shadow/init.lua", `signals.nod = "Now and then."
function on.install()
  pkg.ensure("follow", "link", { name = "follow;unfollow", destinations = { script } })
  here:hook()
end
function on.use(e) watch(me, e.command == "follow" and here.parent or nil) end
function on.speech(e) e.who:tell("Heard ", e.text, " in ", e.who.location) end
function on.arrive(e) if e.who.type == "player" then signal("nod", e.who) end end
function on.leave(e) if not e.to:within(script.location.parent) then e.who:tell("Gone.") end end`)
	town := s.ann.Make("@dig Town==town")
	s.bob.Must("@dig Hut==hut", "@action hut=me", "@link hut=$hut")
	s.ann.Must("@set $town=ABODE", "@teleport here=$town", "@install shadow")
	s.bob.Must("@dig Den="+town+"=den", "@action den=me", "@link den=$den", "follow")
	return s
}

func TestAPackageHearsItsPlayersAllOverAnArea(t *testing.T) {
	s := areaStage(t)
	equal(t, s.bob.Type("say a"), "You say, \"a\"\nHeard a in Hall")
	lacks(t, s.bob.Type("den"), "Gone")
	s.restart()
	equal(t, s.bob.Type("say b"), "You say, \"b\"\nHeard b in Den")
	s.bob.Expect("@listeners", "Ann's shadow", "Town")
	s.Wizard.Must("@teleport me=" + s.bob.Make("examine $den"))
	lacks(t, s.Wizard.Type("say c", "@listeners"), "Heard", "shadow")
	s.bob.Expect("hut", "Gone.")
	equal(t, s.bob.Type("say d"), `You say, "d"`)
}

func TestAnAreaWatchEnds(t *testing.T) {
	for name, end := range map[string]func(s *stage){
		"by a plain watch":         func(s *stage) { s.bob.Must("unfollow") },
		"with control of the area": func(s *stage) { s.Wizard.Must("@chown " + s.ann.Make("examine $town") + "=me") },
		"with the area":            func(s *stage) { s.ann.Must("@recycle $town") },
	} {
		t.Run(name, func(t *testing.T) {
			s := areaStage(t)
			end(s)
			s.bob.Type("den")
			equal(t, s.bob.Type("say a"), `You say, "a"`)
		})
	}
}

func TestASignalReachesAPlayerInTheGamesArea(t *testing.T) {
	s := areaStage(t)
	s.ann.Must("@action wink=here", "@link wink=nil", "@when follow.nod=wink=A wink.")
	s.bob.Expect("den", "A wink.")
}

func TestOnlyAPackageWatchesAnAreaAndOnlyItsOwners(t *testing.T) {
	s := areaStage(t)
	command(s.ann, "tail", `function on.use() watch(me, here) end`)
	s.bob.Expect("tail", "only a package or a WIZARD script")
	s.Wizard.Must("@teleport " + s.room + "=#0")
	s.bob.Expect("follow", "is not a room of Ann's")
	s.bob.Must("den")
	s.ann.Heard()
	equal(t, s.ann.Type(`@lua world.player("Bob"):within(world.find("$town"))`), "false")
}
