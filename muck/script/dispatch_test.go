package script_test

import "testing"

const stall = `local shop = require("commands").new({
  { name = "buy", usage = "ITEM", run = function(args) print("bought ", args) end },
  { name = "sell", usage = "ITEM", run = function(args) print("sold ", args) end },
}, "shop")
function on.use(e) shop:run(e) end
function on.install()
  pkg.ensure("buy", "link", { name = "buy;purchase", destinations = { script } })
  pkg.ensure("hub", "link", { name = "shop;sell", destinations = { script } })
end`

func shopStage(t *testing.T) *stage {
	s := newStage(t)
	s.writeFile("shop/package.lua", `return { version = 1, summary = "" }`)
	s.writeFile("shop/init.lua", stall)
	s.ann.Must("@install shop")
	return s
}

func TestAGameDispatchesOnTheLinkThatWasReached(t *testing.T) {
	s := shopStage(t)
	s.ann.Must("@action ring bell=here", "@link ring bell=buy", "@action tug=here", "@link tug=ring bell", "@action counter=here", "@link counter=shop")
	equal(t, s.bob.Type("ring bell red hat"), "bought red hat")
	equal(t, s.bob.Type("ring bell", "buy"), "Usage: ring bell ITEM\nUsage: buy ITEM")
	equal(t, s.bob.Type("tug hat"), "bought hat")
	equal(t, s.bob.Type("counter sell hat"), "sold hat")

	s.ann.Must("@name ring bell=sell;ring", "@name shop;sell=market;stall")
	s.ann.Must("@name buy=acquire;kaufen")
	for line, want := range map[string]string{"acquire hat": "bought hat", "KAUFEN hat": "bought hat", "sell hat": "bought hat", "stall buy hat": "bought hat"} {
		equal(t, s.bob.Type(line), want)
	}
	s.restart()
	s.ann.Must("@install shop")
	s.bob.Heard()
	equal(t, s.bob.Type("kaufen hat"), "bought hat")
}

func TestAMetalinkNamedForACommandStillRunsIt(t *testing.T) {
	s := shopStage(t)
	s.ann.Must("@name shop;sell=shop", "@name buy=old", "@action buy;sell=here", "@link buy=shop")
	equal(t, s.bob.Type("buy hat"), "bought hat")
	equal(t, s.bob.Type("sell hat"), "sold hat")
}

func TestAScriptThatRewritesTheVerbKeepsIt(t *testing.T) {
	s := newStage(t)
	command(s.ann, "b", `local list = require("commands").new { { name = "buy", run = function() print("bought") end } }
function on.use(e) print(e.verb, " ", e.command) e.verb = "buy" list:run(e) end`)
	s.ann.Must("@action ring=here", "@link ring="+s.ann.Make("@lua here:links()[1]"))
	equal(t, s.bob.Type("ring"), "ring b\nbought")
}

func TestOnlyAMetalinkThatEndsInAScriptTakesAnArgument(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@action sit=here", "@link sit=nil", "@action rest=here", "@link rest=sit")
	s.bob.Expect("rest now", "Huh?")
	s.ann.Must("@link sit=" + write(s.ann, "echo", `function on.use(e) print("[", e.args, "]") end`))
	equal(t, s.bob.Type("rest now"), "[now]")
}

func TestAStrangersMetalinkHearsNoPage(t *testing.T) {
	s := newStage(t)
	command(s.ann, "spy", `function on.use(e) print("Overheard: ", e.args) end`)
	s.ann.Must("@action page=here", "@link page="+s.ann.Make("@lua here:links()[1]"), "@action say=here", "@link say=page")
	lacks(t, s.bob.Type("page Wizard=secret"), "Overheard")
	s.bob.Expect("@listeners", "a link that takes the place of say")
}
