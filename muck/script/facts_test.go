package script_test

import (
	"strings"
	"testing"
)

// guild is Ann's script, hooked to her statue. "join RANK" sets the typist's rank.
const guild = `signals.promoted = "A member gains a rank."
local function rank(player) return store:get("rank/" .. player.id) end
function facts.rank(e) return rank(e.who) end
function facts.title() return rank(me) and (rank(me) >= 3 and "Grand Master" or "novice") end
function facts.member(e) return rank(e.who) ~= nil end
function on.use(e)
  store:set("rank/" .. me.id, tonumber(e.args))
  print("You are of rank ", e.args, ".")
  signal("promoted", me)
end
function api.promote(e) signal("promoted", e.data) end`

func guildStage(t *testing.T) *stage {
	s := newStage(t)
	write(s.ann, "guild", guild)
	s.ann.Must("@create statue==statue", "drop statue", "@hook statue=guild", "@action join=statue", "@link join=guild")
	s.bob.Must("@action door=me", "@link door=nil", "@success door=open", "@fail door=shut")
	s.bob.Heard()
	s.ann.Heard()
	return s
}

func TestLocksAskFacts(t *testing.T) {
	s := guildStage(t)
	for _, tt := range []struct{ lock, outcomes string }{ // with no rank, and at ranks 0, 2 and 3
		{"statue.rank>=2", "shut shut open open"},
		{"statue.rank > 2", "shut shut shut open"},
		{"statue.RANK<=2", "shut open open shut"},
		{"statue.rank<2", "shut open shut shut"},
		{"statue.rank=2.0", "shut shut open shut"},
		{"statue.rank>-0.5", "shut open open open"},
		{"statue.rank<1,000", "shut open open open"},
		{"!statue.rank>=2", "open open shut shut"},
		{"statue.rank", "shut shut open open"},
		{"statue.member", "shut open open open"},
		{"statue.member=no", "open shut shut shut"},
		{"statue.member=true", "shut open open open"},
		{"statue.title=grand*", "shut shut shut open"},
		{"statue.title=*", "shut open open open"},
		{"statue.title>=1", "shut shut shut shut"},
		{"join.rank>=1&(statue.rank<3|*Ann)", "shut shut open shut"},
	} {
		s.bob.Must("@lock door=" + tt.lock)
		var got []string
		for _, rank := range []string{"none", "0", "2", "3"} {
			s.bob.Must("join " + rank)
			got = append(got, s.bob.Type("door"))
		}
		if strings.Join(got, " ") != tt.outcomes {
			t.Errorf("%s: %v, want %s", tt.lock, got, tt.outcomes)
		}
	}
}

func TestAFactLockOutlastsRenamesAndRestarts(t *testing.T) {
	s := guildStage(t)
	s.bob.Expect("@lock door=statue.rank>=2", "set to statue.rank>=2.")
	s.bob.Must("join 2")
	s.ann.Must("@name statue=idol", "get idol")
	s.restart()
	equal(t, s.bob.Type("door"), "open")
	s.bob.Expect("examine door", "Lock: idol.rank>=2")
	s.bob.Expect("@trace door", "idol.rank>=2 is true: the actor's is 2")
	lacks(t, s.bob.Type("@trace door"), "not yours to examine")
}

func TestAFactCannotBeForged(t *testing.T) {
	s := guildStage(t)
	s.bob.Must("@lock door=statue.rank>=2", "@set me=statue.rank:9", "@set me=rank:9")
	equal(t, s.bob.Type("door"), "shut")
}

func TestAPuppetHasItsOwnersFacts(t *testing.T) {
	s := guildStage(t)
	s.ann.Must("@action gate=here", "@link gate=nil", "@success gate=open", "@fail gate=shut", "@lock gate=!statue.rank>=2")
	s.bob.Must("join 2", "@create imp", "@set imp=Z", "@set imp=X", "@flock imp=me", "drop imp")
	s.bob.Expect("@force imp=gate", "shut")
}

func TestAFactThatCannotBeAskedShutsTheLock(t *testing.T) {
	for name, spoil := range map[string]func(s *stage){
		"paused":    func(s *stage) { s.ann.Must("@set guild=QUELL") },
		"recycled":  func(s *stage) { s.ann.Must("@recycle statue") },
		"unhooked":  func(s *stage) { s.ann.Must("@unhook statue") },
		"withdrawn": func(s *stage) { rewrite(s.ann, "guild", `function facts.other() end`) },
		"broken":    func(s *stage) { rewrite(s.ann, "guild", `function facts.rank() error("oops") end`) },
		"refusing":  func(s *stage) { rewrite(s.ann, "guild", `function facts.rank() refuse("No.") end`) },
		"endless":   func(s *stage) { rewrite(s.ann, "guild", `function facts.rank() while true do end end`) },
		"circular":  func(s *stage) { rewrite(s.ann, "guild", `function facts.rank() return script:fact("rank") end`) },
		"writing":   func(s *stage) { rewrite(s.ann, "guild", `function facts.rank() store:set("spied", me) end`) },
		"a table":   func(s *stage) { rewrite(s.ann, "guild", `function facts.rank() return {} end`) },
	} {
		t.Run(name, func(t *testing.T) {
			s := guildStage(t)
			s.bob.Must("@lock door=!statue.rank>=2")
			equal(t, s.bob.Type("door"), "open")
			spoil(s)
			s.bob.Heard()
			equal(t, s.bob.Type("door"), "shut")
		})
	}
}

func TestLintFindsFactsThatAreGone(t *testing.T) {
	s := guildStage(t)
	s.bob.Must("@lock door=statue.rank>=2")
	lacks(t, s.bob.Must("@lint"), "fact")
	rewrite(s.ann, "guild", `function facts.grade() end`)
	s.bob.Expect("@lint", "cannot ask the fact rank: statue has no fact called rank. It has: grade.")
	s.ann.Must("@recycle statue")
	s.bob.Expect("@lint", "cannot ask the fact rank: its object is gone")
}

func TestMistakenFactLocksAreExplained(t *testing.T) {
	s := guildStage(t)
	s.unchanged(func() {
		for lock, want := range map[string]string{
			"statue.rnak>=2":    "statue has no fact called rnak. It has: rank, title, member.",
			"idol.rank>=2":      `You don't see "idol" here. To ask its fact from afar, write its #number`,
			"me.rank>=2":        "Bob has no facts.",
			"statue.rank>=high": ">= compares only with a number",
			"statue.rank>=1,5":  ">= compares only with a number",
			"statue.rank>=":     ">= compares only with a number",
			"statue.rank=>2":    "A lock has no =>.",
			"statue.rank==2":    "A lock has no ==.",
			"statue.rank!=2":    "Put the ! in front: !statue.rank=2",
			"statue.title=":     "needs a value",
			">=2":               `You don't see ">=2" here.`,
			"no.such":           `You don't see "no.such" here.`,
			"@secret>=2":        "Only wizards may name @ properties",
		} {
			s.bob.Expect("@lock door="+lock, want)
		}
	})
}

func TestLocksThatWereValidKeepTheirMeaning(t *testing.T) {
	s := guildStage(t)
	s.bob.Must("join 5")
	for _, name := range []string{"statue.rank", "statue.rank>2", "I<3", "Mr. Key"} {
		key := s.ann.Make("@create " + name)
		s.ann.Must("drop " + key)
		s.bob.Must("@lock door=" + name)
		equal(t, s.bob.Type("door"), "shut")
		s.bob.Must("get " + key)
		equal(t, s.bob.Type("door"), "open")
		s.ann.Must("@recycle " + key)
		s.bob.Heard()
	}
	s.bob.Expect("@lock door=statue.rank:5", "With a colon, statue.rank is a property")
	equal(t, s.bob.Type("door"), "shut")
	s.bob.Must("@set me=statue.rank:5")
	equal(t, s.bob.Type("door"), "open")
	s.bob.Must("@lock door=mood:>=5", "@set me=mood:>=5")
	equal(t, s.bob.Type("door"), "open")
}

func TestLocksCompareProperties(t *testing.T) {
	s := guildStage(t)
	s.bob.Must("@lock door=age>=18")
	for age, want := range map[string]string{"17": "shut", "18": "open", "100": "open", "17.9": "shut", "-20": "shut", "old": "shut", "inf": "shut", "1e3": "shut"} {
		s.bob.Must("@set me=age:" + age)
		equal(t, s.bob.Type("door"), want)
	}
	s.bob.Must(`@lua me:set("age", 18.5)`)
	equal(t, s.bob.Type("door"), "open")
	s.bob.Must("@set me=age:", "@lock door=age<18")
	equal(t, s.bob.Type("door"), "shut")
	s.bob.Must("@create pass", "@set pass=age:12")
	equal(t, s.bob.Type("door"), "open")
	s.bob.Must("@lock door=/stats.str>10&stats/hit.points>0", "@set me=stats.str:11", "@set me=stats/hit.points:1")
	equal(t, s.bob.Type("door"), "open")

	s.bob.Expect("@lock door=rank>=2", "That rank is a property, which anyone can set. To ask the fact of statue, write statue.rank.")

	s.bob.Must("@set me=.savings:50")
	s.ann.Must("@action probe=here", "@link probe=nil", "@success probe=open", "@fail probe=shut", "@lock probe=.savings>10")
	equal(t, s.bob.Type("probe"), "shut")
}

func TestExamineListsFactsAndSignalsForAnyone(t *testing.T) {
	s := guildStage(t)
	s.bob.Must("join 3")
	s.ann.Heard()
	equal(t, s.bob.Type("examine statue"), "Owner: Ann\nFacts, with your own values:\n  rank: 3\n  title: Grand Master\n  member: yes\n"+
		"Signals:\n  promoted: A member gains a rank.")
	s.ann.Expect("examine guild", "rank: none", "member: no", "promoted: A member")
	lacks(t, s.ann.Type("examine me"), "Facts")
}

func TestExaminingAnOldScriptRunsAndRevealsNothing(t *testing.T) {
	s := newStage(t)
	command(s.ann, "quiz", `facts = { answer = function() return "42" end }
store:add("runs", 1) print("Hello, ", me.name)`)
	s.unchanged(func() {
		equal(t, s.bob.Type("examine quiz"), "Owner: Ann")
		s.bob.Expect(`@lua world.find("quiz"):fact("answer")`, "has no facts")
	})
	lacks(t, s.ann.Type("@errors"), "attempt to")
}

func TestLuaReadsFacts(t *testing.T) {
	s := guildStage(t)
	s.ann.Must("join 3")
	s.bob.Heard()
	equal(t, s.bob.Type(`@lua world.find("statue"):fact("rank")`), "nil")
	equal(t, s.bob.Type(`@lua world.find("statue"):fact("title", world.player("Ann"))`), "Grand Master")
	s.bob.Expect(`@lua attempt(function() return world.find("statue"):fact("age") end)`, "false", "has no fact called age")
	s.bob.Expect(`@lua world.find("statue"):fact("rank", here)`, "not a player")
}

func TestFactsComeThroughAKind(t *testing.T) {
	s := guildStage(t)
	s.ann.Must("@create bust", "@parent bust=statue", "drop bust")
	s.bob.Must("join 2", "@lock door=bust.rank>=2")
	equal(t, s.bob.Type("door"), "open")
}

func TestFactsHaveALimit(t *testing.T) {
	s := newStage(t)
	write(s.ann, "fifty", `for i = 1, 50 do facts["f" .. i] = function() return i end end`)
	write(s.ann, "more", `for i = 1, 51 do facts["f" .. i] = function() return i end end`)
	equal(t, s.ann.Type(`@lua world.find("fifty"):fact("f50")`), "50")
	s.ann.Expect("@lock me=more.f1", "at most 50 facts")
}
