package script_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/script"
	"muckle/muck/script/sandbox"
	"muckle/muck/server"
	"muckle/muck/world"
)

// stallFiles is a package whose check caches a price, from its own file and a library.
func stallFiles(price, tax int) fstest.MapFS {
	return fstest.MapFS{
		"lib/tax.lua":      {Data: fmt.Appendf(nil, "return %d", tax)},
		"stall/price.json": {Data: fmt.Appendf(nil, "[%d]", price)},
		"stall/price.lua":  {Data: []byte(`return function() return pkg.cache("price", function() return pkg.json("price.json")[1] + require("tax") end) end`)},
		"stall/package.lua": {Data: []byte(`return { version = 1, check = function()
  assert(require("price")() > 0, "it must cost something")
  warn("It is dear.")
end }`)},
		"stall/init.lua": {Data: []byte(`function on.install() pkg.ensure("buy", "link", { name = "buy", destinations = { script } }) end
function on.use(e) print(require("price")(), " ", pkg.cache("first", function() return e.args end)) end`)},
	}
}

func TestAWorldCannotTellThatItSharesACache(t *testing.T) {
	t.Parallel()
	play := func(files fstest.MapFS, cache *script.FolderCache, word string) string {
		w := mucktest.Start(t, mucktest.Config{Options: func(o *server.Options) { o.Scripts, o.ScriptCache = files, cache }})
		var costs []int64
		w.Do(func(*act.Turn) {
			w.Engine.Lua.Probe.OnRun = func(_ world.ID, used sandbox.Limits, _ error) { costs = append(costs, used.Steps, used.Memory) }
		})
		seen := w.Wizard.Type("@install stall") + w.Wizard.Type("buy "+word, "buy more", "@errors stall")
		w.Stop()
		return fmt.Sprint(seen, costs)
	}
	cache := new(script.FolderCache)
	for _, word := range []string{"figs", "nuts"} {
		for _, tt := range []struct {
			price, tax int
			want       string
		}{{3, 1, "4 " + word}, {3, 1, "It is dear."}, {5, 1, "6 " + word}, {5, 2, "7 " + word}, {-2, 2, "must cost something"}, {6, 2, "8 " + word}, {7, 2, "9 " + word}} {
			alone := play(stallFiles(tt.price, tt.tax), nil, word)
			contains(t, alone, tt.want)
			equal(t, play(stallFiles(tt.price, tt.tax), cache, word), alone)
		}
	}
}
