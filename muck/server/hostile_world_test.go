package server_test

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/server"
	"muckle/muck/text"
	"muckle/muck/world"
)

// terminal is a connection that renders what it is sent, as telnet does, and keeps only the last refusal.
type terminal struct {
	session *muck.Session
	mu      sync.Mutex
	profile text.Profile
	buffer  []byte
	refusal string
}

func (c *terminal) Send(m *text.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.buffer = c.profile.Render(c.buffer[:0], m)
	if m.IsRefusal() {
		c.refusal = text.Shorten(text.String(m.Spans), 300)
	}
}

func (c *terminal) Prefer(p text.Preferences) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.profile = p.Over(text.Profile{})
}

func (*terminal) Detected() act.Detected { return act.Detected{} }
func (*terminal) Wants(string) bool      { return true }
func (*terminal) Flush()                 {}
func (*terminal) AskSecret(string)       {}
func (*terminal) EndSecret()             {}
func (*terminal) Close(string)           {}

// cost is the most that any one turn has taken.
type cost struct{ work, bytes int64 }

func allocated() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// den is a room that Mal and Eve have made as costly as they can, by typing, as plain builders within every default
// limit. Mal is in it. Eve is elsewhere, so that her puppets relay it.
type den struct {
	*mucktest.World
	*rand.Rand
	t        *testing.T
	mal, eve *terminal
	room     string
	left     map[*terminal]int // objects that each may still make

	mu    sync.Mutex
	worst cost
	bytes int64 // allocated by the end of the last turn
}

func (d *den) visit() *terminal {
	c := &terminal{}
	var err error
	c.session, err = d.Engine.Connect(c, muck.Peer{Addr: netip.MustParseAddr("192.0.2.1"), Transport: "test"})
	must(d.t, err)
	return c
}

func (d *den) connect(line string) *terminal {
	c := d.visit()
	d.try(c, line+" "+mucktest.Password)
	return c
}

// try types lines, and gives the last refusal.
func (d *den) try(c *terminal, lines ...string) string {
	for _, line := range lines {
		c.session.Input(line)
	}
	d.Engine.Sync()
	c.mu.Lock()
	defer c.mu.Unlock()
	refusal := c.refusal
	c.refusal = ""
	return refusal
}

func (d *den) must(c *terminal, lines ...string) {
	d.t.Helper()
	d.try(c)
	if refusal := d.try(c, lines...); refusal != "" {
		d.t.Fatalf("building with %.300q: %s", lines, refusal)
	}
}

// settle counts what the committer and the deliverer allocate too, with whichever turn ends next.
func (d *den) settle(t *act.Turn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := allocated()
	d.worst, d.bytes = cost{max(d.worst.work, t.Meter.Used()), max(d.worst.bytes, now-d.bytes)}, now
}

// takeWorst gives the cost of the dearest turn since it was last called.
func (d *den) takeWorst() cost {
	d.Engine.Sync() // a turn, which takes in the last delivery
	d.mu.Lock()
	defer d.mu.Unlock()
	worst := d.worst
	d.worst, d.bytes = cost{}, allocated()
	return worst
}

func newDen(t *testing.T, seed uint64) *den {
	d := &den{Rand: rand.New(rand.NewPCG(seed, 12)), t: t, bytes: allocated()}
	scripts := t.TempDir()
	writePackage(t, filepath.Join(scripts, "trial"))
	d.World = mucktest.Start(t, mucktest.Config{
		Features: []act.Feature{{Settle: d.settle}}, Options: func(o *server.Options) { o.ScriptsDir = scripts },
	})
	// Only work may decide, even under the race detector.
	d.Wizard.Must("@tune do_mpi_parsing=yes", "@tune script_time_ms=600000", "@tune package_time_ms=600000")
	d.mal, d.eve = d.connect("create Mal"), d.connect("create Eve")
	d.left = map[*terminal]int{d.mal: 930, d.eve: 980}
	d.must(d.mal, "@dig Den==den", "@action in=me", "@link in=$den", "in", "@set here=L", "@set here=A", "@dig Attic==attic", "@open up=$attic",
		"@create box==box", "@create ball==ball", "@create rex==rex", "@set $rex=Z", "@set $rex=X", "@flock $rex=me", "drop rex", "@open door=nil=door",
		"@script tool", ".quit", "@action use=me", "@link use=tool", "@script echo", "function api.echo(e) return e.data end", `signals.s = ""`, "function facts.f() return #here:contents() end",
		".save", ".quit", "@install trial")
	d.Do(func(turn *act.Turn) { d.room = turn.World.Player("Mal").Location().ID().String() })
	d.must(d.eve, "@dig Lair==lair", "@action in=me", "@link in=$lair", "in")

	// The hooks and locks come last, as they would slow the building of the rest.
	for _, i := range d.Perm(len(objectKinds)) {
		objectKinds[i](d)
	}
	for _, add := range trapKinds {
		if d.IntN(4) > 0 {
			add(d)
		}
	}
	return d
}

func writePackage(t *testing.T, dir string) {
	var handlers strings.Builder
	for name, code := range luaProbes {
		if strings.HasPrefix(name, "pkg.") {
			fmt.Fprintf(&handlers, "[%q] = function(i) %s end,\n", name, code)
		}
	}
	must(t, os.MkdirAll(dir, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "package.lua"), []byte("return { version = 1 }"), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "data.json"), []byte("[1]"), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "init.lua"), []byte(`local probes = {`+handlers.String()+`}
function on.install() pkg.ensure("go", "link", { name = "trial", destinations = { script } }) end
function on.use(e) for i = 1, 20 do probes[e.args](i) end end`), 0o600))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oneOf[T any](d *den, choices ...T) T { return choices[d.IntN(len(choices))] }

// name is Lua for a name of the greatest length, of a kind that is slow to match or to show.
func (d *den) name() string {
	return oneOf(d, `("p"):rep(1000)`, `("a "):rep(499) .. "a"`, `("я "):rep(333)`)
}

// aliases is Lua for a link's name with as many aliases as fit.
func (d *den) aliases() string {
	return oneOf(d, `("s;"):rep(499) .. "a"`, `("sa;l;"):rep(199) .. "a"`, `"a;" .. ("я;"):rep(332)`)
}

// repeated runs Lua up to some number of times, each of which makes one object, as far as the quota allows.
func (d *den) repeated(c *terminal, most int, code string) {
	count := min(most/4+d.IntN(most*3/4), d.left[c])
	d.left[c] -= count
	for ; count > 0; count -= 25 {
		d.must(c, fmt.Sprintf(`!@lua local den = world.get("%s") for i = 1, %d do %s end`, d.room, min(count, 25), code))
	}
}

const wildcardTerm = "p:*aaaaaaaaaaaaaaaaaaaaaaaaaaab"

var objectKinds = []func(d *den){
	func(d *den) { // long names
		d.repeated(d.mal, 200, `world.create("thing", { name = `+d.name()+`, location = i % 2 == 0 and me or den, properties = { p = ("a"):rep(8000) } })`)
	},
	func(d *den) { // puppets
		d.repeated(d.eve, 600, `world.create("thing", { name = `+d.name()+`, flags = { "zombie" } }):move(den)`)
		d.repeated(d.mal, 100, `world.create("thing", { name = `+d.name()+`, flags = { "zombie" } })`)
	},
	func(d *den) { // aliases
		d.repeated(d.mal, 300, `world.create("link", { name = `+d.aliases()+`, destinations = { world.find("$attic") } })`)
		d.repeated(d.eve, 300, `local t = me:get("bag") or world.create("thing", { name = "bag" }) me:set("bag", t) t:move(den) `+
			`world.create("link", { name = `+d.aliases()+`, location = t })`)
	},
	func(d *den) { // metalinks, each leading to as many of the earlier ones as it may
		d.repeated(d.mal, 150, `local all = me:get("webs", { world.find("$ball") }) local last = { unpack(all, math.max(1, #all - 49)) } `+
			`all[#all + 1] = world.create("link", { name = "web", location = world.find("$box"), destinations = last }) me:set("webs", all) me:set("_reg/web", all[#all])`)
	},
	func(d *den) { // containers inside one another
		d.repeated(d.mal, 240, `me:set("_reg/deep", world.create("thing", { name = "nest", location = me:get("_reg/deep") or world.find("$box") }))`)
	},
	func(d *den) { // kinds, as high as they go, with many links and many instances
		d.must(d.eve, `!@lua local kind for i = 1, 8 do kind = world.create("thing", { name = "kind", parent = kind or false }) me:set("kinds/" .. i, kind) end`)
		d.left[d.eve] -= 8
		d.repeated(d.eve, 200, `world.create("link", { name = `+d.aliases()+`, location = me:get("kinds/" .. i % 8 + 1), destinations = { "nil" } })`)
		d.repeated(d.eve, 400, `world.create("thing", { name = `+d.name()+`, parent = me:get("kinds/8") }):move(den)`)
	},
	func(d *den) { // properties: many, deep, long, or details
		shape := oneOf(d, `"k" .. i .. "x" .. n`, `i .. "x" .. n .. ("/a"):rep(30)`, `("é"):rep(100) .. i .. "x" .. n`, `"_details/" .. ("a;"):rep(100) .. i .. "x" .. n`)
		for n := range 10 + d.IntN(20) {
			d.try(d.mal, fmt.Sprintf(`!@lua local n = %d for i = 1, 200 do world.find("$box"):set(%s, 1) here:set("_details/" .. i .. "y" .. n, "x") end`, n, shape))
		}
	},
	func(d *den) { // connections, some of them slow to write for
		for _, player := range []string{"Mal", "Eve"} {
			for range 2 + d.IntN(7) {
				d.connect("connect " + player)
			}
		}
		d.must(oneOf(d, d.mal, d.eve), "!@client wrap=on", "!@client width=20", "!@client charset=ascii", "!@client nospoof=on")
	},
}

const burningMPI = `{for:i,1,500,1,{smatch:{left:,4000,a},*{left:,200,a}b}}`

var trapKinds = []func(d *den){
	func(d *den) { // messages
		d.must(d.mal, `!@lua local long = ("%n[red]я[/]\n"):rep(4000) for _, name in ipairs { "here", "$ball", "$door", "up" } do `+
			`world.find(name):update { description = long, osuccess = long, ofail = long, odrop = long } end`)
		d.Do(func(t *act.Turn) { // as an import may leave it
			t.Tx.SetProp(t.World.Player("Mal"), world.PropDoing, world.Text(strings.Repeat("%n[red]я[/]\n", 4000)))
		})
	},
	func(d *den) { // MPI
		d.must(d.mal, "!@succ here="+burningMPI, "!@succ $door="+burningMPI+"{delay:1,{lit:"+burningMPI+"}}",
			`!@lua for i = 1, 300 do here:set("_arrive/" .. i, "&`+burningMPI+`") here:set("_depart/" .. i, "&{otell:{left:,8000,x}}") end`)
	},
	func(d *den) { // locks
		lock := wildcardTerm + strings.Repeat("|"+wildcardTerm, 249)
		d.must(d.mal, "!@lock here="+lock, "!@lock $door="+lock, "!@conlock $box="+lock, "!@lock $ball="+lock)
		d.must(d.mal, "!@readlock here="+lock, "!@ownlock $door="+lock, "!@linklock $box="+lock)
	},
	func(d *den) { // hooks that take part in commands, on the room around and on a kind
		body := oneOf(d, "", "while true do end", `e.this:describe()`, `for _, link in ipairs(here:links()) do me:passes(link) end`)
		source := `local seen = now() for _, name in ipairs { "before_get", "before_drop", "before_give", "before_move", "before_speech", "refused", "layout", "unknown" } do ` +
			`on[name] = function(e) ` + body + ` end end`
		d.must(d.mal, "!@dig Moor==moor", "!@teleport here=$moor")
		for i := range 5 {
			d.must(d.mal, fmt.Sprint("!@script meddler", i), source, ".save", ".quit", fmt.Sprint("!@hook $moor=meddler", i))
			d.must(d.eve, fmt.Sprint("!@script meddler", i), source, ".save", ".quit", fmt.Sprintf(`!@lua me:get("kinds/1"):hook(world.find("meddler%d"))`, i))
		}
	},
	func(d *den) { // hooks
		body := oneOf(d, "", "while true do end", `world.find("$ball"):move(e.this)`, `here:tell(("\n"):rep(3000))`)
		for n := range 20 {
			d.must(d.mal, fmt.Sprint("!@script hook", n), "local function hear(e) "+body+" end",
				"on.speech, on.arrive, on.leave, on.look, on.connect, on.disconnect = hear, hear, hear, hear, hear, hear", ".save", ".quit",
				fmt.Sprintf(`!@lua me:set("hooks/%d", world.find("hook%[1]d"))`, n))
		}
		for n := range 30 {
			d.must(d.mal, fmt.Sprintf(`!@lua local all, hooks = here:contents("thing"), me:get("hooks") all[#all + 1] = here `+
				`for i = #all - %d, #all - %[1]d - 3, -1 do if all[i] and all[i].owner == me then for _, s in pairs(hooks) do all[i]:hook(s) end end end`, n*4))
		}
	},
}

// wireSignals has links wait for the signals of Mal's tool and echo, each of which works the whole web.
func (d *den) wireSignals() {
	d.must(d.mal, "!@edit tool", `signals.s = ""`, ".save", ".quit")
	for i := range 20 {
		d.must(d.mal, fmt.Sprintf("!@action wire%d=$attic=wire", i), "!@link $wire=$web $ball $door tool", "!@when tool.s=$wire="+wide[:1000], "!@when echo.s=$wire")
	}
}

// bystander is a player who stands in the den through no choice of their own.
func (d *den) bystander() *mucktest.Client {
	bob := d.Player("Bob")
	d.Do(func(turn *act.Turn) {
		id, _ := world.ParseID(d.room)
		turn.Tx.Move(turn.World.Get(bob.ID), turn.World.Get(id))
	})
	return bob
}
