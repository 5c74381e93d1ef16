package scripts_test

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/server"
	"muckle/muck/text"
)

// TestPrivacy builds its world once, as that is the slowest part.
func TestPrivacy(t *testing.T) {
	t.Parallel()
	built := buildStage(t)
	for name, check := range map[string]func(t *testing.T, built *stage){
		"coverage": everyNewCommandIsProbed, "secrets": noCommandRevealsASecret, "reach": noCommandGetsPastAnIgnoreOrAMute,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t, built)
		})
	}
}

// stage is a starter world in which Eve pries, Samuel has something to keep from her, and Bob looks on.
// All three stand in Eve's public hall, with a puppet and a cart each for Eve and Samuel. Samuel's private den is under her yard.
type stage struct {
	*mucktest.World
	t             *testing.T
	eve, sam, bob *actor
	// The rooms, as "#12". The hall and the inn are public.
	hall, porch, den, inn string
	installs              []string // for a replacer
}

// actor is a player, with all that they have been sent.
type actor struct {
	*mucktest.Client
	name, puppet, cart string
	read               []reading
}

// reading is what came of one line.
type reading struct{ line, reply string }

// subscriber is a client that asks for all of GMCP.
type subscriber struct{ *mucktest.Client }

func (subscriber) Wants(string) bool { return true }

// buildStage makes the world that every test here starts from, with nobody connected.
func buildStage(t *testing.T) *stage {
	s := &stage{World: mucktest.Start(t, mucktest.Config{Starter: true}), t: t}
	s.Wizard.Must("@tune do_mpi_parsing=yes")
	for _, game := range []string{"arena", "idlerpg", "karma", "trading"} { // or each copy would run them
		mucktest.Contains(t, s.Wizard.Must("@uninstall "+game+"=force", "yes"), "Uninstalled")
	}
	s.eve, s.sam, s.bob = s.newActor("Eve"), s.newActor("Samuel"), s.newActor("Bob")
	yard := s.eve.Make("@dig Yard==yard")
	s.hall, s.porch = s.eve.Make("@dig Hall=$yard"), s.eve.Make("@dig Porch=$yard=porch")
	s.move(s.porch, "Eve")
	s.eve.Must("@set $yard=ABODE", "@open south="+s.hall, "@teleport "+s.hall, "@open north="+s.porch, "wa #set Open to all")
	s.den, s.inn = s.sam.Make("@dig Den="+yard), s.Wizard.Make("@dig Inn")
	s.Wizard.Must("@set "+s.inn+"=_whereare:Open all night", "wizzes #add Eve", "wizzes #add Samuel")
	s.move(s.hall, "Samuel", "Bob")
	for _, a := range []*actor{s.eve, s.sam} {
		a.puppet, a.cart = a.name[:1]+"-pet", a.Make("@create "+a.name[:1]+"-cart")
		a.Must("@create "+a.puppet, "@set "+a.puppet+"=Z", "@set "+a.puppet+"=X", "@flock "+a.puppet+"=me", "drop "+a.puppet)
		a.Must("@set "+a.cart+"=V", "drop "+a.cart, "@create coin", "@create ring", "@create key")
	}
	s.eve.Must("wf Samuel")
	s.sam.Must("wf Eve")
	s.Do(func(t *act.Turn) {
		s.installs = []string{"SCENES", installOf(t.World, "scenes").ID().String(), "ROLEPLAY", installOf(t.World, "roleplay").ID().String()}
	})
	s.Stop()
	return s
}

// start runs a copy of a stage, with the wizard and its three players connected. No copy is restarted, so none is saved.
func (s stage) start(t *testing.T) *stage {
	s.t, s.World = t, mucktest.Start(t, mucktest.Config{World: s.Stored(), Store: func(muck.Store) muck.Store { return server.MemoryStore{} }})
	s.Wizard = s.Login("Wizard")
	for _, a := range []**actor{&s.eve, &s.sam, &s.bob} {
		copied := **a
		copied.Client, copied.read = s.Visitor(), nil
		copied.ID = (*a).ID
		copied.Drop()
		s.login(&copied, "127.0.0.1")
		*a = &copied
	}
	return &s
}

func (s *stage) newActor(name string) *actor {
	first := s.Player(name)
	first.Type("QUIT")
	a := &actor{Client: first, name: name}
	s.login(a, "127.0.0.1")
	return a
}

// login gives an actor a new connection, from an address that is only a label.
func (s *stage) login(a *actor, address string) {
	session, err := s.Engine.Connect(subscriber{a.Client}, muck.Peer{Addr: netip.MustParseAddr(address), Transport: "test"})
	if err != nil {
		s.t.Fatal(err)
	}
	a.Session = session
	s.types(a, "connect "+a.name+" "+mucktest.Password)
}

func (s *stage) move(to string, players ...string) {
	for _, name := range players {
		s.Wizard.Must("@teleport *" + name + "=" + to)
	}
}

// types keeps what an actor has been sent before a line, and what comes of it.
func (s *stage) types(a *actor, line string) {
	a.note("(what others did)")
	a.Session.Input(line)
	s.Engine.Sync()
	a.note(line)
}

// note takes what has arrived, with all that a screen reader or GMCP would make of it.
func (a *actor) note(line string) {
	var reply strings.Builder
	for _, m := range a.Messages() {
		if m.Data != nil {
			fmt.Fprintf(&reply, "GMCP %s %s\n", m.Data.Name, m.Data.JSON)
			continue
		}
		fmt.Fprintln(&reply, strings.Join(m.PlainLines(text.MaxWidth), "\n"), m.Spoken, m.Channel, m.Talker)
	}
	a.read = append(a.read, reading{line, reply.String()})
}

func (a *actor) transcript() string {
	a.note("(the end)")
	var all strings.Builder
	for _, r := range a.read {
		all.WriteString(r.reply)
	}
	return all.String()
}

// wordsOf is what stands for WORDS in one line of the probes.
func wordsOf(a *actor, row, line int) string {
	return fmt.Sprintf("%sw%dx%dz", strings.ToLower(a.name[:1]), row, line)
}

// try has one actor type the probes about another, each after a prefix, but for those that skip matches.
func (s *stage) try(a, about *actor, probes []probe, prefix string, skip *regexp.Regexp) {
	names := strings.NewReplacer(append([]string{
		"NAME", about.name, "PART", about.name[:2], "NUMBER", about.ID.String(), "DEN", s.den, "THEIRS", about.puppet, "PUPPET", a.puppet, "CART", a.cart,
	}, s.installs...)...)
	for i, p := range probes {
		for j, line := range p.lines {
			if skip == nil || !skip.MatchString(line) {
				s.types(a, prefix+names.Replace(strings.ReplaceAll(line, "WORDS", wordsOf(a, i, j))))
			}
		}
	}
}

// pry has Eve type every probe: in person, in a trace, through her puppet and from her cart.
func (s *stage) pry(skip *regexp.Regexp) {
	all := slices.Concat(playerProbes(), staffProbes())
	for _, prefix := range []string{"", "@trace ", ">"} {
		s.try(s.eve, s.sam, all, prefix, skip)
	}
	s.move(s.eve.cart, "Eve")
	s.try(s.eve, s.sam, playerProbes(), "", skip)
	s.types(s.eve, "leave")
}

func (s *stage) pryAsStaff() {
	s.Wizard.Must("@power Eve=announce approve ban boot identify mute pages reports suspend")
	for _, prefix := range []string{"@trace ", ">", "@force " + s.eve.puppet + "=", ""} {
		s.try(s.eve, s.sam, staffProbes(), prefix, nil)
	}
}

// secret is a way for two worlds to differ, which Eve must not be able to tell.
type secret struct {
	name string
	// set makes one world or the other.
	set func(s *stage, is bool)
	// proof is a line by which the wizard can tell them apart.
	proof string
	// told matches the probes that may tell.
	told *regexp.Regexp
	// staffKnow is set if a power rightly opens it.
	staffKnow bool
}

// hide has Samuel, who has just spoken with Eve, go to his den. There he either quits, or turns DARK and comes back to a place.
func hide(s *stage, is bool, place string) {
	s.sam.Must("scene start", ":waves.", "whisper Eve Bob=Hush.", "page Eve Bob=Hello.", "morph #add cat")
	s.types(s.eve, ":nods.")
	s.types(s.eve, "whisper Samuel=Yes?")
	s.types(s.eve, "page Samuel=Yes?")
	s.Advance(time.Hour)
	s.move(s.den, "Samuel")
	s.move(s.hall, "Wizard")
	if !is {
		s.sam.Type("QUIT")
		s.eve.Type("recall clear") // one who turns DARK is not announced as leaving
		s.Advance(48 * time.Hour)
		return
	}
	s.Wizard.Must("@set *Samuel=DARK")
	s.eve.Type("recall clear")
	s.Advance(47 * time.Hour)
	s.move(s.hall, "Samuel")
	s.sam.Drop()
	s.login(s.sam, "192.0.2.7")
	s.sam.Type("away Hiding.", "back", "away", "morph cat", "smell Eve", "mjoin Eve", "follow Eve", "carry Bob", "scene join", "north", "south", "follow Wizard")
	s.Wizard.Must("lead Samuel", "unlead")
	s.move(place, "Samuel")
	s.Advance(time.Hour)
}

func secrets() []secret {
	choose := func(is bool, one, other string) string { return map[bool]string{true: one, false: other}[is] }
	return []secret{{
		name: "a DARK player is in the room", proof: "find Samuel",
		set: func(s *stage, is bool) { hide(s, is, s.hall) },
	}, {
		name: "a DARK player is in her cart", proof: "find Samuel",
		set: func(s *stage, is bool) { hide(s, is, s.eve.cart) },
	}, {
		name: "which private room a player is in, and what it is called", proof: "wa #all #names",
		// Whoever has the number of any object can learn its name.
		told: regexp.MustCompile(`DEN`),
		set: func(s *stage, is bool) {
			attic := s.sam.Make("@dig Attic")
			s.sam.Must("@name " + s.den + "=" + choose(is, "Cellar", "Den"))
			s.move(choose(is, s.den, attic), "Samuel")
			s.sam.Must("page #hide", "page Eve=Hello.", "page Eve", "page Eve=:waves.", "msummon Bob", "spoof Rain.", "roll d6", "away")
		},
	}, {
		name: "two players are in a private room, or hide in a public one", proof: "wa #all",
		set: func(s *stage, is bool) {
			s.sam.Must("find #hide")
			s.bob.Must("wf #hide Eve")
			s.move(choose(is, s.den, s.inn), "Samuel", "Bob")
			s.sam.Must("find " + choose(is, "#show", "#hide"))
		},
	}, {
		name: "an unpublished scene, or none", proof: "@trace *Samuel=scenes",
		set: func(s *stage, is bool) {
			s.move(s.den, "Samuel", "Bob")
			s.sam.Must("scene start The Plot", "scene summary A theft.", ":whispers of gold.", "scene share", "scene unshare")
			if is {
				s.sam.Must("scene resume")
				s.bob.Must(":agrees.", "scene share")
			} else {
				s.sam.Must("scene delete", "yes")
			}
		},
	}, {
		name: "what a scene held before she came in", proof: "@trace *Samuel=scene log",
		set: func(s *stage, is bool) {
			s.types(s.eve, "get "+s.eve.puppet)
			s.types(s.eve, "north")
			s.sam.Must("scene start", "spoof "+choose(is, "Gold.", "Lead."), "roll d6 "+choose(is, "gold", "lead"), ":hides thr "+choose(is, "gold.", "lead."))
			s.types(s.eve, "south")
			s.types(s.eve, "drop "+s.eve.puppet)
			s.sam.Must("scene typo thr=the")
		},
	}, {
		name: "she is ignored, or only hidden from", proof: "@trace *Samuel=@ignore",
		set: func(s *stage, is bool) {
			s.sam.Must("scene start", ":waves.", "away At tea.", "pinfo #set age=9", "smell #set Smoke.", "page #inform")
			if is {
				s.sam.Must("@ignore Eve")
			} else {
				s.sam.Must("wf #hide Eve", "hand #!ok")
			}
		},
	}, {
		name: "who is connected, where WHO is closed", proof: "WHO", staffKnow: true,
		// Whoever calls a player by their whole name, or their puppet, learns whether that got through.
		told: regexp.MustCompile(`^(page|mjoin|msummon|meet) (\*?NAME|NUMBER|=|both)|^(hand|follow|carry) .*THEIRS`),
		set: func(s *stage, is bool) {
			s.Wizard.Must("@tune secure_who=staff")
			s.move(s.inn, "Samuel")
			s.sam.Type("QUIT")
			s.Advance(time.Hour)
			if is {
				s.login(s.sam, "127.0.0.1")
				s.sam.Must("away")
			}
		},
	}}
}

func noCommandRevealsASecret(t *testing.T, built *stage) {
	for _, secret := range secrets() {
		t.Run(secret.name, func(t *testing.T) {
			t.Parallel()
			var read [2][]reading
			var proofs [2]string
			for i := range read {
				s := built.start(t)
				secret.set(s, i == 0)
				proofs[i] = s.Wizard.Must(secret.proof)
				s.pry(secret.told)
				if !secret.staffKnow {
					s.pryAsStaff()
				}
				read[i] = s.eve.read
			}
			if proofs[0] == proofs[1] {
				t.Errorf("the worlds do not differ: in both, %q gives\n%s", secret.proof, proofs[0])
			}
			for i, one := range read[0] {
				if other := read[1][i]; one.reply != other.reply {
					t.Errorf("%s\ngives, with the secret:\n%.1500s\nand without:\n%.1500s", one.line, one.reply, other.reply)
				}
			}
		})
	}
}

// hearing is what one listener was sent while Eve typed, and all that they were sent.
type hearing struct{ unasked, all string }

// listen has Eve type every probe, and Samuel then type them about her. Three others listen too:
// one in her cart, one with a puppet in the hall, and one whose connection has dropped there.
func (s *stage) listen(guard func(s *stage, listeners []*actor)) map[string]hearing {
	rider, owner, dropped := s.newActor("Rider"), s.newActor("Owner"), s.newActor("Dropped")
	listeners := []*actor{s.sam, rider, owner, dropped}
	s.move(s.hall, "Owner", "Dropped")
	s.move(s.eve.cart, "Rider")
	owner.Must("@create ear", "@set ear=Z", "drop ear", "home", "wf Eve")
	s.sam.Must("scene start", ":waves.", "page #inform")
	dropped.Must("scene join")
	guard(s, listeners)
	dropped.Drop()
	for _, a := range listeners {
		a.Messages()
		a.read = nil
	}
	s.pry(nil)
	heard := map[string]hearing{}
	for _, a := range listeners {
		heard[a.name] = hearing{unasked: a.transcript()}
	}
	s.login(dropped, "127.0.0.1")
	s.try(s.sam, s.eve, playerProbes(), "", nil)
	for _, a := range listeners {
		for _, line := range []string{"recall missed", "recall", "scene catchup", "scene log 1", "spoof #recent", "roll #recent", "page Eve=Hello?", "find Eve"} {
			s.types(a, line)
		}
		heard[a.name] = hearing{heard[a.name].unasked, a.transcript()}
	}
	return heard
}

var (
	evesWords = regexp.MustCompile(`(?i).*\bew\d+x\d+z.*`)
	namesEve  = regexp.MustCompile(`.*(Eve|E-pet).*`)
)

func noCommandGetsPastAnIgnoreOrAMute(t *testing.T, built *stage) {
	for _, tt := range []struct {
		name  string
		guard func(s *stage, listeners []*actor)
		// seen matches the only lines that may still name Eve or her puppet.
		seen string
	}{
		{"ignored", func(_ *stage, listeners []*actor) {
			for _, a := range listeners {
				a.Must("@ignore Eve")
			}
		}, `has (left|arrived)\.|^E-pet *$`},
		{"muted", func(s *stage, _ []*actor) { s.Wizard.Must("@mute Eve") }, `has (left|arrived|gone away|come back)\.|^E-pet *$|gives you 1 penny`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			for listener, heard := range built.start(t).listen(tt.guard) {
				got := evesWords.FindAllString(heard.all, 10)
				got = append(got, slices.DeleteFunc(namesEve.FindAllString(heard.unasked, -1), regexp.MustCompile(tt.seen).MatchString)...)
				if len(got) > 0 {
					t.Errorf("%s read:\n%s", listener, strings.Join(got, "\n"))
				}
			}
		})
	}
	t.Run("with neither, all her words arrive", func(t *testing.T) {
		t.Parallel()
		var all string
		for listener, heard := range built.start(t).listen(func(*stage, []*actor) {}) {
			all += heard.all
			if !evesWords.MatchString(heard.all) {
				t.Errorf("%s read nothing of Eve's", listener)
			}
		}
		all = strings.ToLower(all)
		for i, p := range playerProbes() {
			for j, line := range p.lines {
				if strings.Contains(line, "WORDS") && !strings.Contains(all, wordsOf(built.eve, i, j)) {
					t.Errorf("nobody read %q, so it proves nothing", line)
				}
			}
		}
	})
}

func TestARideThatWasAgreedEarlierCarriesNoWordsPastAnIgnoreOrAMute(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@install roleplay", "@dig Porch==porch", "@open step=$porch")
	eve, sam := w.Player("Eve"), w.Player("Samuel")
	eve.Must("@set me=RIDE/own/_ridermsg:hums a zebra song.", "@set me=RIDE/own/_oodropoff:sets a zebra down.", "ride #mode own")
	ride := func(guard func(), lines ...string) string {
		w.Wizard.Must("@teleport *Eve=#0", "@teleport *Samuel=#0")
		eve.Must("rideend", "carry Samuel")
		sam.Must("hopon Eve")
		guard()
		eve.Type(lines...)
		return sam.Heard()
	}
	mucktest.Contains(t, ride(func() {}, "step", "dropoff"), "zebra song", "zebra down")
	for _, line := range []string{"step", "dropoff"} {
		mucktest.Lacks(t, ride(func() { sam.Must("@ignore Eve") }, line), "zebra")
		sam.Must("@unignore Eve")
		mucktest.Lacks(t, ride(func() { w.Wizard.Must("@mute Eve") }, line), "zebra")
		w.Wizard.Must("@unmute Eve")
	}
}

func TestAForcedPlayerUsesNoPowerAndGivesNothingUp(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	eve, sam := w.Player("Eve"), w.Player("Samuel")
	w.Wizard.Must("@install staff", "@power Eve=identify reports")
	sam.Must("gripe About a zebra.", "page Eve=The zebra again.")
	for line, secret := range map[string]string{"@reports": "zebra", "recall": "zebra", "@identify Samuel": "127.0.0.1", "page #who": "Samuel"} {
		eve.Expect(line, secret)
		mucktest.Lacks(t, w.Wizard.Type("@force *Eve="+line)+eve.Heard(), secret)
	}
	mucktest.Lacks(t, w.Wizard.Type("@trace *Eve=recall", "@force *Eve=@report Samuel", "@trace *Eve=@report Samuel"), "zebra")
	eve.Expect("@report", "You have sent the staff nothing.")
}

func TestAMutedPlayerCannotBorrowAPuppet(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	eve, bob := w.Player("Eve"), w.Player("Bob")
	bob.Must("@create parrot", "@set parrot=Z", "@set parrot=X", "@flock parrot=*Eve", "drop parrot")
	eve.Must("@force parrot=say Hello.")
	mucktest.Contains(t, bob.Heard(), "Hello.")
	w.Wizard.Must("@mute Eve")
	eve.Expect("@force parrot=say Hello.", "You are muted")
	mucktest.Equal(t, bob.Heard(), "")
}
