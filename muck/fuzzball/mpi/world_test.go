package mpi

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func denied(function string) string { return "(@Succ) {" + function + "}: No permission…" }

func TestProperties(t *testing.T) {
	f := newFixture(t)
	f.put(sign, "ref", world.Ref(cave))
	f.put(sign, "int", world.Int(-42))
	f.put(sign, "float", world.Float(2.5))
	f.put(sign, "lock", world.Lock("#2"))
	f.set(sign, "hours#/6", "dawn")
	f.set(town, "hours#/20", "dusk")
	f.set(sign, "uncounted#/1", "{name:this}")
	expect(t, f.read,
		"{prop:weather}", "foggy", "[{prop!:weather,here}]", "[]", "{prop:ref} {prop:int} [{prop:float}{prop:lock}]", "#7 -42 []",
		"{concat:desc}", "A white tower.  {shout:mind the step}", "{lexec:desc#}", "A white tower.MIND THE STEP!",
		"{eval:{list:desc}}", "A white tower.\n MIND THE STEP!", "{exec:desc#/2}[{exec!:desc#/2}]", " MIND THE STEP![]",
		"{rand:uncounted}", "tin sign", "{rand:none}", "(@Succ) {RAND}: …", "[{select:5,hours}] {select:19,hours} {select:99,hours}", "[] dawn dusk",
		"{store:5,a/b} {prop:a/b} [{delprop:a}{prop:a/b}]", "5 5 []", "{store:5,n,here}{store:,n,here}[{prop:n}]", "5[]",
	)
}

func TestObjects(t *testing.T) {
	f := newFixture(t)
	f.put(north, world.PropLock, world.Lock("#2"))
	f.put(sign, act.PropValue, world.Int(3))
	expect(t, f.read,
		"{name:n} {fullname:#9} {name:$sign} {name:*cy} {name:tin}", "North North;n tin sign Cy tin sign", "{name:ghost}", "(@Succ) {NAME}: Nothing matches…",
		"{owner:here} {loc:me} {loc:pebble} {ref:me} {ref:ghost} {loc:#0}", "*Ann #6 *Bob #3 #-1 #-1",
		"{type:n} {type:#11} {type:ghost} {istype:me,player}", "Exit Program Bad 1", "{flags:me} {flag?:me,build}{flag?:me,!wizard}", "PBM2 11",
		"{money:me} {money:this} {awake:me}{awake:this}{awake:*Cy}", "5 3 100", "{exits:here} {links:n} {links:this} {links:here}", "#9 #7 #6 #-1",
		"{contents:here}", "*Ann\n*Bob\n#8", "{contents:here,thing} {contents:#5,room} [{contents:me}]", "#8 #6 []",
		"{dbeq:me,*Bob}{holds:pebble}{holds:this}{holds:this,here}", "1101", "{locked:me,n}{locked:*Ann,n}", "10",
		"{pronouns:%S drops %p hat.,*Ann}", "She drops her hat.",
	)
}

func TestPermissions(t *testing.T) {
	f := newFixture(t)
	f.set(cy, "mood", "calm")
	f.set(cy, "_mine", "{store:1,n}")
	f.set(cy, "plain", "{store:1,n}")
	f.set(cy, "_macro", "{helper}")
	f.set(quay, "_trap", "{store:1,n,me}")
	f.put(sign, "blessed", world.Text("{prop:@hidden}{shout:!}").Bless(true))
	f.put(0, "_global", world.Text("{shout:x}").Bless(true))
	f.set(sign, "unblessed", "{prop:@hidden}")
	f.set(sign, "_msgmacs/peek", "{prop:@hidden}")
	f.set(cave, "_msgmacs/far", "far")
	expect(t, f.read,
		"{prop:mood,*Cy}", "calm", "{prop:@hidden}", denied("PROP"), "{prop:.secret,pebble}", denied("PROP"), "{list:@hidden}", denied("LIST"),
		"{store:5,n,me}", denied("STORE"), "{store:5,@n}", denied("STORE"), "{store:5,a/~n}", denied("STORE"), "{store:5,/_MSGMACS/x}", denied("STORE"),
		"{delprop:mood,*Cy}", denied("DELPROP"), "{delprop:/}", "(@Succ) {DELPROP}: …", "{money:*Cy}", denied("MONEY"), "{loc:*Cy}", denied("LOC"),
		"{exits:#7}", denied("EXITS"), "{contents:#7}", denied("CONTENTS"), "{tell:hi,*Cy}", denied("TELL"), "{otell:hi,#7}", denied("OTELL"),
		"{exec:_mine,*Cy}", "1", "{exec:plain,*Cy}", denied("STORE"), "{exec:blessed}", "wizards only!!", "{far}", "(@Succ) {FAR}: …",
		// Nobody gains another's rights through the environment, a {func} or a macro.
		"{exec:_trap,me}", denied("STORE"), "{func:helper,{store:1,n}}{exec:_macro,*Cy}", "(@Succ) {HELPER}: …", "{exec:_global}", "(@Succ) {SHOUT}: …",
	)
	expect(t, func(s string) string { return f.use(bob, sign, world.Text(s).Bless(true), "") },
		"{prop:@hidden} {prop:.secret,pebble} {loc:*Cy} {store:5,@n,me}", "wizards only Bob's own #7 5",
		"{eval:{lit:{prop:@hidden}}}", denied("PROP"), "{exec:unblessed}", denied("PROP"), "{peek}", denied("PROP"),
		"{prop:@__sys__/x}", denied("PROP"), "{store:x,@__sys__/muckle/source}", denied("STORE"),
		"{null:{store:{prop:blessed},blessed}}{exec:blessed}", denied("PROP"),
	)
	expect(t, func(s string) string { return f.use(1, 0, world.Text(s), "") }, "{prop:@hidden,#8}", denied("PROP"), "{store:1,n,#8}", denied("STORE"))
}

func TestErrorTakesBackTheWholeText(t *testing.T) {
	f := newFixture(t)
	got := f.read("a{store:5,n}{otell:hi}{delay:1,x}{nosuch}")
	_, waiting := f.queue.Due()
	if strings.Contains(got, "\n") || f.World.Get(sign).Get("n").IsSet() || f.seen(ann) != "" || waiting {
		t.Errorf("Bob saw %q, Ann %q; stored %v; a delay waits: %t", got, f.seen(ann), f.World.Get(sign).Get("n"), waiting)
	}
}

func TestTypedTextStaysText(t *testing.T) {
	const typed = "{store:1,broken} \\r `a,b` [red]%n[/]"
	for _, source := range []string{
		"{&arg}", "{eval:{&arg}}", "{eval:{lit:{strip:}}{eval:{&arg}}}", "{pronouns:{&arg}}", "{null:{tell:{&arg}}}",
		"{null:{store:{&arg},note}}{exec:note}", "{subst:{&arg},\\,,\\,}", `{if:{eq:{midstr:{&arg},1},\{},{&arg}}`,
	} {
		f := newFixture(t)
		if got := f.use(bob, sign, world.Text(source), typed); got != typed || f.World.Get(sign).Get("broken").IsSet() {
			t.Errorf("%s shows %q, want %q", source, got, typed)
		}
	}
	f := newFixture(t)
	f.set(sign, world.PropOSuccess, "writes {&arg} as %n.")
	f.use(bob, sign, world.Text("{null:{store:{&arg},_/de}{delay:1,{&arg}}}"), typed)
	f.do(func(t *act.Turn) { t.As(t.World.Get(ann)).Look(t.World.Get(sign)) })
	if got, stored := f.seen(ann), f.World.Get(sign).Get("_/de").Text(); got != typed || stored != typed {
		t.Errorf("a description written by a player shows %q and holds %q, want %q", got, stored, typed)
	}
	f.do(func(t *act.Turn) {
		t.Args = typed
		f.runDelay(t)
		t.As(t.World.Get(bob)).TellOMessage(t.World.Get(sign), world.PropOSuccess, t.World.Get(quay))
	})
	if f.seen(bob) != typed || f.seen(ann) != "Bob writes "+typed+" as Bob." {
		t.Errorf("the delay shows %q, and the o-message %q", f.seen(bob), f.seen(ann))
	}
}

func TestWhoIsNamedInWhatOthersHear(t *testing.T) {
	f := newFixture(t)
	for _, tt := range []struct {
		this         world.ID
		source, want string
	}{
		{quay, "{otell:A gull cries.}", "A gull cries."},
		{north, "{otell:A gull cries.}", "A gull cries."},
		{sign, "{otell:waves.}", "Bob waves."},
		{sign, "{otell:Bob's hat falls.{nl}Cy says hi.}", "Bob's hat falls.\nBob Cy says hi."},
		{sign, "{otell:Bobby waves.}", "Bob Bobby waves."},
		{sign, "{otell:hush,here,*Ann}", ""},
		{sign, "{tell:It was read.,*Ann}", "It was read."},
		{pebble, "{tell:winks.,*Ann}", "> Bob winks."},
	} {
		if f.use(bob, tt.this, world.Text(tt.source), ""); f.seen(ann) != tt.want {
			t.Errorf("%s on %v: Ann hears %q, want %q", tt.source, tt.this, f.seen(ann), tt.want)
		}
	}
}

func TestProgramMessagesAndTheSwitch(t *testing.T) {
	f := newFixture(t)
	f.set(town, "_reg/tide", "#11")
	expect(t, f.read, "@11 A {name:this}.", "A tin sign.", "@$tide high", "high", "@$gone high", "high", "@11", "", "@home now", "@home now")
	f.do(func(t *act.Turn) { t.Tx.SetRecord(world.Settings, act.MPIParsing.Name, "") })
	expect(t, f.read, "{add:1,2} \\r `x`", "{add:1,2} \\r `x`", "@11 A bell.", "A bell.", "@5 o'clock", "@5 o'clock")
}

func TestTextsOfAPackageNeverRun(t *testing.T) {
	f := newFixture(t)
	f.do(func(t *act.Turn) { t.Tx.SetFlag(f.World.Get(sign), world.Packaged, true) })
	expect(t, f.read, "@11 {store:1,n}", "@11 {store:1,n}")
	expect(t, func(s string) string { return f.use(bob, pebble, world.Text(s), "") }, "{exec:_/sc,#8}", "@11 {store:1,n}")
}

func TestHowNamesTheMessage(t *testing.T) {
	f := newFixture(t)
	expect(t, func(path string) (how string) {
		f.set(sign, path, "{&how}")
		f.do(func(t *act.Turn) { how = text.String(t.Message(f.World.Get(bob), f.World.Get(sign), path)) })
		return how
	},
		"_/de", "(@Desc)", "_/ide", "(@Idesc)", "_/fl", "(@Fail)", "_/dr", "(@Drop)",
		"_/osc", "(@Osucc)", "_/ofl", "(@Ofail)", "_/odr", "(@Odrop)", "_details/nail", "(@detail)",
	)
}

func TestLocks(t *testing.T) {
	for stored, want := range map[string]bool{
		"{eq:{name:me},Bob}": true, "{eq:{name:me},Ann}": false, "!{null}": true, "{lit:00}": true, "!{nosuch}": false,
		"{not:{locked:me,this}}": false, "{for:i,1,500,1,{not:{locked:me,this}}}": false,
	} {
		f := newFixture(t)
		f.put(north, world.PropLock, world.Lock(stored))
		f.do(func(turn *act.Turn) {
			if got, _ := turn.Passes(f.World.Get(bob), f.World.Get(north), world.PropLock); got != want {
				t.Errorf("%s: passes = %t, want %t", stored, got, want)
			}
		})
	}
}

func TestHooks(t *testing.T) {
	f := newFixture(t)
	f.set(bob, "_arrive", "&own {&cmd}")
	f.set(cave, "_arrive/a/deep", "&{name:this}")
	f.set(cave, "_arrive/muf", "11")
	f.set(0, "_arrive", "&root")
	f.set(cave, "_oarrive", "&%N drips.")
	f.set(town, "_depart", "&bye")
	f.set(quay, "_odepart", "&gone")
	f.set(cave, "_listen", "&{store:1,heard}")
	f.set(cave, "_connect", "&again")
	f.set(cave, "_odisconnect", "&snores")
	check := func(who world.ID, want string) {
		t.Helper()
		if got := f.seen(who); got != want {
			t.Errorf("%v sees %q, want %q", who, got, want)
		}
	}
	f.do(func(t *act.Turn) {
		_ = t.Move(f.World.Get(bob), f.World.Get(cave), act.ByLink)
		_ = t.Move(f.World.Get(sign), f.World.Get(cave), act.ByLink)
		t.Emit(act.Event{Kind: act.Speech, Who: f.World.Get(bob), Where: f.World.Get(cave), Text: "hi"})
	})
	check(bob, "bye\nown Arrive\nCave\nroot")
	check(ann, ">> gone")
	check(cy, ">> Bob drips.")
	f.do(func(t *act.Turn) {
		t.Emit(act.Event{Kind: act.Connect, Who: f.World.Get(bob), Where: f.World.Get(cave)})
		t.Emit(act.Event{Kind: act.Disconnect, Who: f.World.Get(bob), Where: f.World.Get(cave)})
	})
	check(bob, "again")
	check(cy, ">> snores")
	if f.World.Get(cave).Get("heard").IsSet() {
		t.Error("speech ran a listener")
	}
}

func TestOneMeterForAllTextsOfACommand(t *testing.T) {
	f := newFixture(t)
	for i := range 100 {
		f.set(cave, fmt.Sprint("_arrive/", i), "&{null:{for:i,1,10,1,{dice:6,8888}}}ok")
	}
	f.do(func(t *act.Turn) { _ = t.Move(f.World.Get(bob), f.World.Get(cave), act.ByLink) })
	if got, want := f.seen(bob), strings.Repeat("ok\n", 6)+"(MPIqueue) {DICE}: This does too much work at once."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	expect(t, f.read, "{add:1,1}", "2")
}

func TestDelay(t *testing.T) {
	f := newFixture(t)
	f.use(bob, sign, world.Text("{delay:20,{lit:{&arg} {&how}}}{delay:10,first}"), "later")
	f.start() // as after a restart
	for i, want := range []string{"first", "later (MPIdelay)"} {
		due, _ := f.queue.Due()
		if f.do(f.runDelay); f.seen(bob) != want || due.Sub(f.now) != time.Duration(i+1)*10*time.Second {
			t.Errorf("after %v Bob sees %q, want %q", due.Sub(f.now), f.seen(bob), want)
		}
	}
	f.read("{delay:1,{lit:{store:1,n}}}")
	f.do(func(t *act.Turn) { t.Tx.SetOwner(f.World.Get(sign), f.World.Get(cy)) })
	if f.do(f.runDelay); f.World.Get(sign).Get("n").IsSet() {
		t.Error("a delay ran with the rights of its object's new owner")
	}
	expect(t, f.read,
		"{delay:99999999999,x}", "(@Succ) {DELAY}: A delay lasts at most a year.",
		"{for:i,1,100,1,{delay:1,x}}ok", "ok", "{delay:1,x}", "(@Succ) {DELAY}: More than 100 delays…",
	)
}

func TestChainOfDelaysEndsWhenItsPlayerLeaves(t *testing.T) {
	f := newFixture(t)
	f.set(sign, "tick", "{store:{add:{prop:n},1},n}{delay:1,{lit:{exec:tick}}}")
	f.read("{exec:tick}")
	f.do(f.runDelay)
	f.do(func(t *act.Turn) { t.Boot(f.World.Get(bob), "") })
	f.do(f.runDelay)
	if _, waiting := f.queue.Due(); waiting || f.World.Get(sign).Get("n").Text() != "3" {
		t.Errorf("it ticked %v times, want 3; still waiting: %t", f.World.Get(sign).Get("n"), waiting)
	}
}

func TestSurvey(t *testing.T) {
	f := newFixture(t)
	s := NewSurvey(f.World)
	s.Add(f.World.Get(sign), "a", "{if:1,{MUFF:#11,x}{muff:#11,y}{muf:#11,z}}{shout:x}{mine}{&v}{:1}{%d}{ text}`{quoted}`")
	s.Add(f.World.Get(cave), "b", "{func:mine,x}{shout:x}")
	if got, want := fmt.Sprint(s.Missing()), "map[muff:[{#8 a}] shout:[{#7 b}]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkDescription(b *testing.B) {
	f := newFixture(b)
	source := world.Text("Gulls wheel over {name:me}. The air is {prop:weather}. {lexec:desc}")
	for b.Loop() {
		t := f.Begin(f.now, nil)
		_ = text.String(f.Programs.Message(t, f.World.Get(bob), f.World.Get(quay), f.World.Get(quay), world.PropDescription, source))
	}
}
