package server_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"muckle/muck/command"
	"muckle/muck/mucktest"
	"muckle/scripts"
)

// No turn may pass these. The work is the meter's 2,000,000 with its two reserves, and room for what it never stops.
const (
	mostWork  = 3_000_000
	mostBytes = 150 << 20
)

var long, wide = strings.Repeat("a ", 4000), strings.Repeat("я", 4000)

// commandProbes has, for each command, the dearest uses that are known. Mal types them, or a wizard if it takes one.
// A probe that takes something apart puts it back, so that the later ones meet it too.
var commandProbes = map[string][]string{
	"look": {"look", "look a", "look me", "look " + long[:900], "look nothing", "look $box", "look $ball"}, "inventory": {"inventory"}, "score": {"score"},
	"go": {"go a", "in", "go door", "go web", "web on", "go up", "in", "a", "in", "s"}, "home": {"@teleport $ball=here", "in"}, "leave": {"leave"},
	"get": {"get a", "get $ball", "get $box=nest", "get 9.a", "get " + strings.Repeat("a from ", 1000)}, "drop": {"drop $box", "get $box", "drop $ball"}, "put": {"put $ball=$box", "put a in a", "put " + strings.Repeat("a in ", 1000) + "a"},
	"give": {"give Bob=1", "give a=1"}, "hand": {"hand $box to Bob", "hand a to a", "hand " + strings.Repeat("a to ", 1000)}, "help": {"help", "help a", "help lua", "help " + wide[:80]}, "motd": {"motd"},
	"say": {"say " + wide, `"hi`}, "pose": {"pose " + wide}, "whisper": {"whisper Bob=" + wide, "whisper a=hi", "whisper " + long[:40] + "=hi"}, "page": {"page Eve=" + wide, "page E=hi", "page " + long[:40] + "=hi", "page Eve Bob=:" + strings.Repeat("a%r", 99), "page #help", "page #who"},
	"recall": {"recall", "recall " + wide[:900], "recall missed"}, "qhand": {"qhand $box to Bob", "qhand a to a"}, "drive": {"drive a", "drive out"},
	"puppet": {"puppet", "puppet " + long[:900] + "=look", ">$rex=look", ">say " + wide[:7000]},
	"@oecho": {"@oecho $box=" + wide[:7000]}, "@pecho": {"@pecho $rex=" + wide[:7000]},
	"lsedit":     slices.Concat([]string{"lsedit me=notes"}, slices.Repeat([]string{wide}, 8), []string{".format 1 $=80", ".center 1 $", ".sort", ".repl =/я/a", ".p", ".save", ".abort", "@undo"}),
	"@listeners": {"@listeners"}, "@ignore": {"@ignore Eve"}, "@unignore": {"@unignore Eve"}, "WHO": {"WHO"}, "QUIT": {"QUIT now"},
	"@password": {"@password secret=secret"}, "@doing": {"@doing " + wide[:200]}, "@client": {"@client"}, "screenreader": {"screenreader on", "look", "screenreader off"},

	"@teleport": {"@teleport $box=$attic", "@teleport $box=me", "@teleport $ball=$deep", "@teleport $ball=here", "@teleport $attic", "@teleport $den"},
	"sweep":     {"sweep"}, "@create": {"@create " + long[:1000], "@undo"}, "@dig": {"@dig " + long[:999] + "=here", "@undo"},
	"@open": {"@open x=" + strings.Repeat("$web ", 50), "@undo", "@open x=" + long, "@undo"}, "@action": {"@action x=a", "@undo"},
	"@clone": {"@clone $box", "@undo"}, "@recycle": {"@recycle $web", "@undo", "@recycle $box", "@undo", "@recycle $attic", "@undo"},
	"@link": {"@link $door=" + long}, "@relink": {"@relink $web=" + strings.Repeat("web ", 50), "@relink $door=" + strings.Repeat("$web ", 50)},
	"@unlink": {"@unlink $web", "@undo"}, "@attach": {"@attach $web=a"}, "@name": {"@name $rex=" + wide[:1000]},
	"@set": {"@set here=_details:", "@undo", "@set $box=" + wide[:900] + ":" + long[:7000]}, "@chown": {"@chown a"},
	"@parent": {"@parent $rex=$box", "look $rex", "examine $rex", "examine $rex=/", "@parent $box=$rex", "a", "@undo"},
	"@lock":   {"@lock up=" + strings.Repeat("$ball|", 250) + "me", "@lock up=" + strings.Repeat("door|", 250) + "me"}, "@unlock": {"@unlock up"},
	"@conlock": {"@conlock $rex=" + strings.Repeat("$rex|", 250) + "me"}, "@flock": {"@flock $rex=me"},
	"@chlock": {"@chlock $ball=" + strings.Repeat("$rex|", 250) + "me"}, "@linklock": {"@linklock $attic=" + strings.Repeat("$rex|", 250) + "me"},
	"@readlock": {"@readlock $ball=" + strings.Repeat("a:*a*b|", 250) + "me"}, "@ownlock": {"@ownlock $ball=" + strings.Repeat("a:*a*b|", 250) + "me"},
	"@when":   {"@when echo.s=$web=" + wide[:1000], "@when", "@when echo", "@when $web", "@lock $rex=" + strings.Repeat("echo.f|", 250) + "me", "examine echo"},
	"@signal": {"@signal echo.s", "@trace @signal echo.s"}, "@unwhen": {"@unwhen echo.s", "@undo"},
	"@force": {"@force $rex=look", "@force $rex=say " + wide[:7000], "@force $rex=door", "@force $rex=@lint"}, "@undo": {"@undo skip"}, "@redo": {"@recycle $box", "@undo", "@redo", "@undo"},
	"@describe": {"@describe a=x"}, "@idescribe": {"@idescribe a=x"}, "@success": {"@success a=x"}, "@osuccess": {"@osuccess a=x"},
	"@fail": {"@fail a=x"}, "@ofail": {"@ofail a=x"}, "@drop": {"@drop a=x"}, "@odrop": {"@odrop a=x"},

	"examine": {"examine here", "examine me", "examine $box=/", "examine $box=*a*a*a*b", "examine here=_details/", "examine $door", "examine $rex", "examine $box=**", "examine here=*/*[" + long[:900] + "]b"},
	"@find":   {"@find a", "@find *" + long[:400] + "b", "@find " + long[:400] + "b", "@find [" + long + "]b", "@find =" + strings.Repeat("~1", 60) + "=size"}, "@owned": {"@owned"}, "@entrances": {"@entrances $attic", "@entrances $ball"},
	"@contents": {"@contents", "@contents here=" + strings.Repeat("~1", 60) + "=size", "@contents me==links"}, "@stats": {"@stats"}, "@quota": {"@quota"},
	"@propset":  {"@propset $rex=lock:l:" + strings.Repeat("door|", 250) + "me", "@propset here=erase:_details", "@undo"},
	"@register": {"@register #prop here:_details", "@register #me a=x", "@undo"}, "@program": {"@program muf", "i", long, ".", "q"},
	"@trace":   {"@trace web", "@trace door", "@trace a", "@trace say hi", "@trace up", "@trace look", "@trace @recycle here", "@trace @recycle $box"},
	"@history": {"@history", "@history $box", "@history here"}, "@map": {"@map", "@map $box"}, "@lint": {"@lint"},

	"@lua": {"@lua while true do end", "@lua " + strings.Repeat("f=function()end ", 500)}, "@script": {"@script extra", ".quit", "@undo"},
	"@edit": append(append([]string{"@edit echo"}, slices.Repeat([]string{strings.Repeat("for i=1,2 do end ", 400)}, 25)...), ".list", ".save", ".quit"),
	"@list": {"@list echo"}, "@hook": {"@hook here", "@hook $rex=tool"}, "@unhook": {"@unhook $rex", "@unhook here", "@undo"},
	"@errors": {"@errors", "@errors me"}, "@timers": {"@timers"}, "@fire": {"@fire tool", "@trace @fire tool"}, "@cancel": {"@cancel tool"}, "@costs": {"@costs"},
	"@bless": {"@bless here=/**", "@bless me=*/*"}, "@unbless": {"@unbless here=/**"},
	"man": {"man", "man a", "man array_make", "man " + wide[:900]}, "mpi": {"mpi", "mpi a", "mpi foreach", "mpi " + wide[:900]},
	"@mcpprogram": {"@mcpprogram muf", "q"}, "@mcpedit": {"@mcpedit echo", ".quit"}, "@uncompile": {"@uncompile"},
	"@ps": {"@ps"}, "@kill": {"@kill me", "@kill 1", "@kill all"},
	"@install": {"@install", "@install trial", "@install arena"}, "@uninstall": {"@uninstall arena", "yes"},

	"@store": {"@store tool"}, "@reload": {"@reload trial"}, "@pcreate": {"@pcreate Cat=secret"}, "@newpassword": {"@newpassword Mal=secret"},
	"@wall": {"@wall " + wide}, "@tune": {"@tune", "@tune quota=" + long[:900]}, "@dump": {"@dump"}, "@shutdown": {"@shutdown later"},
	"@mute": {"@mute Cat", "@mute"}, "@unmute": {"@unmute Cat"}, "@suspend": {"@suspend Cat"}, "@unsuspend": {"@unsuspend Cat"},
	"@ban": {"@ban 198.51.100.0/24"}, "@unban": {"@unban 198.51.100.0/24"}, "@invite": {"@invite"}, "@audit": {"@audit " + long[:400]}, "@backup": {"@backup"},
	"@power": {"@power", "@power Cat=boot mute", "@power boot"}, "@power/add": {"@power/add judge"}, "@power/delete": {"@power/delete judge"},
	"@identify": {"@identify Mal", "@identify 127.0.0.0/8"},
	"@boot":     {"@boot Cat"}, "@toad": {"@toad Cat"},

	// Before logging in.
	"connect": {"connect Bob secret", "QUIT"}, "create": {"create " + wide[:900] + " x"}, "invite": {"invite " + long}, "apply": {"apply " + wide[:900] + " x"},
}

// luaProbes has a use of each function and field of the API, which is run until something stops it. i counts the turns of that loop.
var luaProbes = map[string]string{
	"print": `print(lines)`, "refuse": `attempt(refuse, "no")`, "attempt": `attempt(function() box:recycle() refuse "no" end)`, "warn": `warn(i)`,
	"now": `now()`, "should_yield": `should_yield()`, "watch": `watch(ball)`, "unwatch": `unwatch(ball)`,
	"signal": `signals.s = "" signal("s", me)`, "Object:fact": `echo:fact("f") echo:update { name = "echo" .. i }`, "Object:within": `deep:within(here)`,
	"require": `require(echoID) echo:update { name = "echo" .. i }`,

	"Object.id": `local _ = deep.id`, "Object.valid": `local _ = deep.valid`, "Object.type": `local _ = deep.type`, "Object.name": `local _ = tostring(rex)`,
	"Object.description": `local _ = here.description`, "Object.owner": `local _ = deep.owner`, "Object.location": `local _ = eve.location, deep.location`,
	"Object.home": `local _ = deep.home`, "Object.connected": `local _ = eve.connected`, "Object.pennies": `local _ = eve.pennies`,
	"Object.wizard": `local _ = eve.wizard`, "Object.muted": `local _ = eve.muted`, "Object.width": `local _ = eve.width`, "Object.key": `local _ = box.key`,
	"Object.parent": `local _ = deep.parent, rex.parent`, "Object.destinations": `local _ = web.destinations`, "Object.created": `local _ = deep.created, eve.created`,
	"Object.modified": `local _ = deep.modified`, "Object.last_used": `local _ = here.last_used`, "Object.idle": `local _ = eve.idle`,
	"Object.connected_at": `local _ = eve.connected_at`, "Object.last_seen": `local _ = eve.last_seen`, "Object.doing": `local _ = eve.doing, eve[path .. i]`,

	"Object:exits": `here:exits()`, "Object:passes": `for _, link in ipairs(here:links()) do me:passes(link) end`, "Object:sees": `eve:sees(deep)`,
	"Object:describe": `here:describe() box:describe()`, "Object:look": `me:look() me:look(path)`, "Object:say": `rex:say((path:sub(1, 40) .. "\n"):rep(99), { others = lines })`,
	"Object:go": `pcall(rex.go, rex, web)`, "Object:force": `rex:force("use") rex:force("look") rex:force("say " .. lines) rex:force("@lint")`,
	"Object:boot": `pcall(eve.boot, eve, lines)`, "Object:mute": `pcall(eve.mute, eve, 1, lines)`, "Object:unmute": `pcall(eve.unmute, eve)`,

	"Object:get": `here:get("_details") box:get(path)`, "Object:set": `box:set(path .. i, 1)`, "Object:add": `box:add(path, 1)`, "Object:keys": `box:keys()`,
	"Object:contents": `here:contents()`, "Object:links": `here:links()`, "Object:flag": `box:flag("dark")`, "Object:controls": `eve:controls(deep)`,
	"Object:move": `box:move(i % 2 == 0 and here or me) me:move(i % 2 == 0 and here or attic)`, "Object:link": `web:link(unpack(me:get("webs"), 1, 30))`,
	"Object:lock": `ball:lock(("door|"):rep(200) .. "me")`, "Object:hook": `ball:hook() ball:unhook()`, "Object:unhook": `here:unhook()`,
	"Object:update": `rex:update { name = path .. i, description = lines }`, "Object:recycle": `pcall(function() box:recycle() here:recycle() error() end)`,
	"Object:tell": `here:tell(lines) eve:tell(lines)`, "Object:tell_others": `here:tell_others(text.table { { lines, lines } })`,
	"Object:ask": `me:ask("Well?", "use", { data = list })`, "Object:pay": `me:pay(1)`, "Object:gmcp": `me:gmcp("A", 1)`, "Object:allow_idle": `me:allow_idle(true)`,
	"Object:speak": `pcall(me.speak, me, "c", { me }, lines)`, "Object:ignores": `me:ignores(eve)`, "Object:call": `echo:call("echo", list) echo:update { name = "echo" .. i }`,
	"Object.powers": `local _ = me.powers`, "Object.sees_who": `local _ = eve.sees_who`, "Object:has_power": `me:has_power("boot")`,
	"Object:get_text": `here:get_text("_/de", 9000) box:get_text(path)`, "Object:players_near": `me:players_near(1000) me:players_near(1, path)`,
	"Object:tell_from": `pcall(me.tell_from, me, eve, lines)`, "Object:call_word": `pcall(echo.call_word, echo, "echo", list)`, "Object:received": `pcall(me.received, me, eve)`, "Object:follow": `pcall(rex.follow, rex, me, web)`, "Object:may_join": `pcall(me.may_join, me, eve)`,

	"world.online_in": `world.online_in(here)`, "world.online_with": `pcall(world.online_with, path .. i)`, "world.gatherings": `pcall(world.gatherings, 9)`,
	"world.staff": `world.staff()`, "world.powers": `world.powers()`, "world.take_applications": `pcall(world.take_applications, path)`,
	"world.applications": `pcall(world.applications)`, "world.application": `pcall(world.application, path)`,
	"world.approve": `pcall(world.approve, path)`, "world.decline": `pcall(world.decline, path, path)`,
	"text.paragraphs": `text.paragraphs(("a%%r%t"):rep(1000))`, "text.pose": `text.pose(me, "'" .. lines)`, "text.continued": `text.continued(me, lines)`,
	"text.html": `text.html(("<"):rep(100000), lines)`, "text.same_secret": `text.same_secret(("a"):rep(100000), lines)`,
	"text.pronouns": `text.pronouns(rex, ("%n"):rep(500))`,

	"store:get": `store:get(path)`, "store:set": `store:set("k", i % 2 == 0 and list or nil)`, "store:add": `store:add(path .. i, 1)`, "store:keys": `store:keys()`,
	"world.create": `world.create("link", { name = path, destinations = { web } }):recycle()`, "world.find": `world.find(("a "):rep(400) .. "b")`,
	"world.get": `world.get(lines)`, "world.player": `world.player(path)`, "world.online": `world.online()`, "world.players": `world.players(nil, 1000)`, "world.throttled": `world.throttled()`, "world.audit": `world.audit()`, "world.web_url": `world.web_url()`,
	"timer.after": `timer.after(9, "use", { key = "k", data = list })`, "timer.every": `timer.every(i, "use", { data = list })`,
	"http.request": `pcall(http.request, path, "use", { body = lines })`, "http.escape": `http.escape(lines)`,
	"timer.cancel": `timer.cancel(lines)`, "timer.left": `timer.left(lines)`,

	"text.style": `text.style(lines, "bold red")`, "text.command": `text.command(path)`, "text.pre": `text.pre(lines, lines)`, "text.decoration": `text.decoration(list)`,
	"text.table": `tostring(text.table({ { path, path, lines } }, { path, path }))`, "text.clean": `text.clean(path)`, "text.len": `text.len(path)`,
	"text.wrap": `text.wrap(path, 1) text.wrap(list, 2)`, "text.markup": `text.markup(("[red]я[/]"):rep(500))`,
	"text.sub": `text.sub(path, -1)`, "text.lower": `text.lower(path)`, "json.encode": `json.encode(list)`, "json.decode": `json.decode("[1e-320, 2.5]")`,

	// Only an operator writes packages, so these take twenty turns. Players decide only what is around them.
	"pkg.read": `pkg.read("data.json")`, "pkg.lines": `pkg.lines("data.json")`, "pkg.list": `pkg.list()`, "pkg.json": `pkg.json("data.json")`, "pkg.cache": `pkg.cache("k", function() return i end)`,
	"pkg.reload": `pkg.reload()`, "pkg.ensure": `pkg.ensure("ball", "thing", { name = "pebble" })`, "pkg.find": `pkg.find("ball")`, "pkg.objects": `pkg.objects()`,
	"pkg.pay": `pcall(pkg.pay, me, 1)`,
}

const probeScript = `function on.use()
  local box, ball, rex, deep, web, attic = me:get("_reg/box"), me:get("_reg/ball"), me:get("_reg/rex"), me:get("_reg/deep"), me:get("_reg/web"), me:get("_reg/attic")
  local eve, echo = world.player("Eve"), me:get("echo")
  local lines, path, echoID, list = ("я\n"):rep(2000), ("É"):rep(450), "#" .. echo.id, {}
  for n = 1, 500 do list[n] = n end
  for i = 1, math.huge do %s end
end`

func TestEveryCommandAndFunctionIsProbed(t *testing.T) {
	table := mucktest.Start(t, mucktest.Config{}).Engine.Commands
	wanted := map[string]bool{}
	for _, c := range slices.Concat(table.Commands(), table.WelcomeCommands()) {
		wanted[c.Name] = true
		if len(commandProbes[c.Name]) == 0 {
			t.Errorf("commandProbes lacks the command %s", c.Name)
		}
	}
	source, err := fs.ReadFile(scripts.Files, command.DefinitionsFile)
	must(t, err)
	api := []string{"require"}
	for _, d := range command.ReadDefinitions(string(source)) {
		if d.Call != "" {
			api = append(api, d.Name)
		}
		for _, field := range d.Members {
			if d.Name == "Object" {
				api = append(api, "Object."+field.Name)
			}
		}
	}
	for _, name := range api {
		wanted[name] = true
		if luaProbes[name] == "" {
			t.Errorf("luaProbes lacks %s", name)
		}
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(commandProbes)), slices.Collect(maps.Keys(luaProbes))) {
		if !wanted[name] {
			t.Errorf("%s is probed, but there is no such thing", name)
		}
	}
}

// MUCKLE_TEST_SEEDS=20 tries more worlds, and -v lists what each probe cost.
func TestNoTurnInAHostileWorldPassesItsBounds(t *testing.T) {
	seeds, err := strconv.Atoi(cmp.Or(os.Getenv("MUCKLE_TEST_SEEDS"), strconv.Itoa(mucktest.Rounds(1, 2))))
	must(t, err)
	if testing.Short() {
		t.Skip("it counts allocations, and takes minutes under the race detector")
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d := newDen(t, seed)
			d.must(d.mal, `!@lua me:set("echo", world.find("echo")) me:set("tool", world.find("tool"))`)
			d.wireSignals()
			bob := d.bystander()
			d.check("building")
			d.probeLua()
			d.probeCommands()
			d.Advance(2 * time.Second)
			d.check("timers and delays")
			d.checkNobodyIsTrapped(bob)
		})
	}
}

// check fails the test if any turn since the last check was too dear.
func (d *den) check(what string) cost {
	d.t.Helper()
	worst := d.takeWorst()
	if worst.work > mostWork || worst.bytes > mostBytes {
		d.t.Errorf("%.100s: a turn did %d units of work, and one allocated %d MB", what, worst.work, worst.bytes>>20)
	}
	return worst
}

func (d *den) probe(c *terminal, label string, lines ...string) (refusal string) {
	d.t.Helper()
	began := time.Now()
	refusal = d.try(c, lines...)
	took, worst := time.Since(began), d.check(label)
	if testing.Verbose() {
		d.t.Logf("%5d ms %8d units %4d MB  %.40s: %.60s", took.Milliseconds(), worst.work, worst.bytes>>20, label, refusal)
	}
	return refusal
}

func (d *den) probeLua() {
	for _, name := range slices.Sorted(maps.Keys(luaProbes)) {
		if strings.HasPrefix(name, "pkg.") {
			if refusal := d.probe(d.mal, name, "trial "+name); refusal != "" {
				d.t.Errorf("%s: %s", name, refusal)
			}
			continue
		}
		source := strings.Split(fmt.Sprintf(probeScript, luaProbes[name]), "\n")
		d.must(d.mal, slices.Concat([]string{"!@edit tool", ".clear"}, source, []string{".save", ".quit"})...)
		// Anything else would be a mistake in the probe, which then proves nothing.
		if refusal := d.probe(d.mal, name, "use"); !strings.Contains(refusal, "Script stopped") && !strings.Contains(refusal, "too much work") {
			d.t.Errorf("%s ended with %q", name, refusal)
		}
	}
}

func (d *den) probeCommands() {
	wizard := d.connect("connect Wizard")
	d.try(wizard, "@teleport "+d.room)
	for _, c := range d.Engine.Commands.Commands() {
		typist := d.mal
		if c.Who == command.Wizards {
			typist = wizard
		}
		for _, line := range commandProbes[c.Name] {
			d.probe(typist, line, line)
		}
	}
	for _, c := range d.Engine.Commands.WelcomeCommands() {
		d.probe(d.visit(), "before login, "+c.Name, commandProbes[c.Name]...)
	}
}

func (d *den) checkNobodyIsTrapped(bob *mucktest.Client) {
	expect := func(c *mucktest.Client, line, want string) {
		d.t.Helper()
		c.Expect(line, want)
		d.takeWorst() // this client keeps all that it is sent, and the test reads it
	}
	expect(bob, "say "+wide, "You say")
	again := d.Visitor()
	expect(again, "connect Bob secret", "Den")
	expect(again, "QUIT", "Goodbye")
	expect(bob, "home", "Room Zero")
	d.probe(d.mal, "home", "home")
	d.probe(d.connect("connect Wizard"), "a wizard's undo", "@undo Mal=1h")
	expect(d.Wizard, "@recycle "+d.room, "Recycled")
	expect(d.Wizard, "@toad Mal", "Mal is gone")
	expect(d.Wizard, "@toad Eve", "Eve is gone")
}
