package muck_test

import (
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

// nuisance is something that a new player can do within every default limit, and keeps doing.
type nuisance struct {
	name  string
	start func(t testing.TB, s *mucktest.Server)
}

// usualLimits are the flags of the server that a nuisance starts on.
var usualLimits = []string{"--no-throttle=false", "--tls", "127.0.0.1:0", "--web", "127.0.0.1:0"}

var nuisances = []nuisance{
	{"a flood", func(_ testing.TB, s *mucktest.Server) {
		pester(s.Player("Mal"), true, "say "+strings.Repeat("spam ", 100))
	}},
	{"a client that never reads", func(_ testing.TB, s *mucktest.Server) {
		mal := s.Player("Mal")
		mal.Ask("@describe me=" + strings.Repeat("x", 8000))
		pester(mal, false, "look me")
	}},
	{"endless scripts", func(_ testing.TB, s *mucktest.Server) {
		pester(s.Player("Mal"), true, "@lua while true do end")
		pester(s.Login("Mal"), true, `@lua local t = {} while true do t[#t + 1] = { a = 1 } end`)
	}},
	{"puppets times lines", func(t testing.TB, s *mucktest.Server) {
		mal := builder(t, s)
		mal.lua(`for i = 1, 100 do world.create("thing", { name = ("p"):rep(1000), flags = { "zombie" }, location = here }) end`)
		mal.Ask("home")
		mal.keepsGetting("too much work", `@lua world.find("$den"):tell(("\n"):rep(60000))`)
	}},
	{"hooks times moves", func(t testing.TB, s *mucktest.Server) {
		mal := builder(t, s)
		mal.Ask("@create ball==ball")
		mal.make400Things()
		for n := range 20 {
			mal.hookToAll(mal.script(fmt.Sprint("ear", n), "-- nothing"))
		}
		mal.script("mover", `function on.start() timer.every(0.1, "go") end`, `function on.go() local ball = script.owner:get("_reg/ball")`,
			`for i = 1, 450 do ball:move(script.owner:get("_reg/den")) ball:move(script.owner) end end`)
	}},
	{"lock terms times things", func(t testing.TB, s *mucktest.Server) {
		const term = "p:*aaaaaaaaaaaaaaaaaaaaaaaaaaab"
		mal := builder(t, s)
		mal.lua(`for i = 1, 100 do world.create("thing", { name = "t", location = me, properties = { p = ("a"):rep(8000) } }) end`)
		mal.Ask("@open door=here", "@lock door="+term+strings.Repeat("|"+term, 249))
		mal.keepsGetting("too much work", "door")
	}},
	{"links times aliases", func(t testing.TB, s *mucktest.Server) {
		var aliases []string
		for n := range 249 {
			aliases = append(aliases, fmt.Sprintf("%03d", n))
		}
		mal := builder(t, s)
		mal.Ask(slices.Repeat([]string{"@open " + strings.Join(aliases, ";")}, 100)...)
		mal.keepsGetting("000", "@lint")
	}},
	{"delays that renew themselves", func(t testing.TB, s *mucktest.Server) {
		s.Login("Wizard").Ask("@tune do_mpi_parsing=yes")
		mal := builder(t, s)
		mal.Ask(`@set me=burn:{delay:1,{lit:{exec:burn,me}}}{null:{for:i,1,20,1,{smatch:{left:,800,a},*{left:,20,a}b}}}`, "@describe me={exec:burn,me}")
		mal.Ask(slices.Repeat([]string{"look me"}, 50)...)
		go func() { _, _ = io.Copy(io.Discard, mal.Conn) }()
	}},
	{"another's script hooked to many things", func(t testing.TB, s *mucktest.Server) {
		owner := playing{s.Player("Owner"), t}
		script := owner.script("ear", "function on.speech(e) for i = 1, 2000 do end end")
		owner.Ask("@set ear=L")
		mal := builder(t, s)
		mal.make400Things()
		mal.hookToAll(script)
		mal.keepsGetting("You say", "say hello")
	}},
	{"cloning and recycling 99,000 properties", func(t testing.TB, s *mucktest.Server) {
		mal := builder(t, s)
		mal.Ask("@create heap")
		for n := range 100 {
			mal.lua(`local heap = world.find("heap") for i = 1, 990 do heap:set("%dx" .. i, 1) end`, n)
		}
		mal.keepsGetting("Recycled", "@clone heap=copy", "@recycle $copy")
	}},
	{"properties 31 levels deep", func(t testing.TB, s *mucktest.Server) {
		mal := builder(t, s)
		mal.Ask("@create heap")
		for n := 0; ; n++ {
			line := fmt.Sprintf(`@lua local heap = world.find("heap") for i = 1, 200 do heap:set("%dx" .. i .. ("/a"):rep(30), 1) end`, n)
			if reply := mal.Ask(line); reply != "Done." {
				mal.keepsGetting("limit of 16 MB", line)
				return
			}
		}
	}},
	{"long property names", func(t testing.TB, s *mucktest.Server) {
		mal := builder(t, s)
		for n := range 20 {
			mal.lua(`for i = %d, %[1]d + 699 do here:set("p/" .. ("A"):rep(960) .. i * 7919 %% 1000003, 1) end`, n*700)
		}
		mal.keepsGetting("14000", `@lua #here:keys("p")`)
	}},
	{"a timer that rewrites megabytes", func(t testing.TB, s *mucktest.Server) {
		builder(t, s).script("churn", `function on.start() timer.every(0.1, "go") end`,
			`function on.go() local text, n = ("x"):rep(64000) .. now(), store:add("n", 1) % 3 for i = 1, 70 do store:set(n .. "p" .. i, text) end end`)
	}},
	{"300 idle sockets to the web and to TLS", func(t testing.TB, s *mucktest.Server) {
		for range 300 {
			mucktest.Dial(t, s.TLS)
			web := mucktest.Dial(t, s.Web)
			_ = web.Send("GET /healthz HTTP/1.1", "Host: muckle", "")
			if _, err := web.ReadUntil("200 OK"); err != nil {
				t.Fatalf("a request beside idle sockets: %v", err)
			}
		}
	}},
}

// pester sends lines over and over, as fast as the server takes them, until the connection closes.
func pester(c *mucktest.Telnet, reads bool, lines ...string) {
	go func() {
		for c.Send(lines...) == nil {
		}
	}()
	if reads {
		_ = c.SetReadDeadline(time.Time{})
		go func() { _, _ = io.Copy(io.Discard, c.Conn) }()
	}
}

type playing struct {
	*mucktest.Telnet
	t testing.TB
}

// builder is a new player in a room of their own.
func builder(t testing.TB, s *mucktest.Server) playing {
	mal := playing{s.Player("Mal"), t}
	mal.Ask("@dig Den==den", "@action in=me", "@link in=$den", "in")
	return mal
}

func (p playing) lua(format string, args ...any) {
	p.t.Helper()
	if reply := p.Ask("@lua " + fmt.Sprintf(format, args...)); reply != "Done." {
		p.t.Fatalf("%s: %s", format, reply)
	}
}

func (p playing) script(name string, source ...string) (ref string) {
	p.t.Helper()
	ref = p.Make("@script " + name + "\r\n.quit")
	if reply := p.Ask(slices.Concat([]string{"@edit " + ref}, source, []string{".save", ".quit"})...); !strings.Contains(reply, "Saved") {
		p.t.Fatalf("saving %s: %s", name, reply)
	}
	return ref
}

func (p playing) make400Things() {
	for range 4 {
		p.lua(`for i = 1, 100 do world.create("thing", { name = "t", location = here }) end`)
	}
}

func (p playing) hookToAll(script string) {
	for first := 1; first < 400; first += 40 {
		p.lua(`local things = here:contents("thing") for i = %d, %[1]d + 39 do things[i]:hook(world.get(%q)) end`, first, script)
	}
}

// keepsGetting checks the answer to some lines, and then pesters with them.
func (p playing) keepsGetting(want string, lines ...string) {
	p.t.Helper()
	if reply := p.Ask(lines...); !strings.Contains(reply, want) {
		p.t.Fatalf("%.100q got %.500q, want %q", lines, reply, want)
	}
	pester(p.Telnet, true, lines...)
}

// loginStorm logs in a thousand times at once, from enough loopback addresses to pass the limit on each.
func loginStorm(t testing.TB, server *mucktest.Server) {
	server.Player("Crowd").Ask("east")
	for i := range 1000 {
		dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 1, byte(1+i/10))}}
		c, err := dialer.Dial("tcp", server.Telnet)
		if err != nil {
			t.Skipf("this needs all of 127.0.0.0/8: %v", err)
		}
		t.Cleanup(func() { _ = c.Close() })
		go func() {
			_, _ = fmt.Fprintf(c, "connect Crowd %s\r\n", mucktest.Password)
			_, _ = io.Copy(io.Discard, c)
		}()
	}
}
