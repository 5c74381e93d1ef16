package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

const playerPassword = "secret-1"

// gamer is a player of the starter world who plays one game, going by what is on the screen.
type gamer struct {
	name  string
	begin []string       // from the village green into mid-play
	look  string         // shows how the game stands
	score *regexp.Regexp // finds a figure there that playing raises
	ends  bool           // the game can end, and the figure goes with it
	move  func(screen string) []string

	seen, gains int // the last figure that was shown, and how often it rose
}

// newGamers lists last those whose game runs on by the clock.
func newGamers() []*gamer {
	toShrine := []string{"south", "south", "west", "register Sofa Knight"}
	return []*gamer{
		{name: "Mel", begin: []string{"@mail Mel=Letter 1/Come at six."}, look: "@mail", score: letterNumber, move: replaceLetter},
		{
			name: "Tess", begin: []string{"west", "west", "trade short", "buy excuses 2"},
			look: "status", score: regexp.MustCompile(`Day (\d+) of`), ends: true, move: tradeOrFight,
		},
		{name: "Ida", begin: toShrine, look: "status", score: idled, move: always("irpg advance 60")},
		{name: "Ivy", begin: toShrine, look: "status", score: idled, move: always("irpg event", "irpg advance 1")},
		{
			name: "Kim", begin: []string{"west", "south", "office", "charge all"},
			look: "status", score: regexp.MustCompile(`XP +([\d,]+)`), move: followAdvice,
		},
		{
			name: "Fan", begin: []string{"south", "south", "east", "bout 1"},
			look: "results", score: regexp.MustCompile(`(?m)^ *(\d+) `), move: always("bout"),
		},
	}
}

var (
	letterNumber = regexp.MustCompile(`(?s).*Letter (\d+)`)
	idled        = regexp.MustCompile(`Idled: (.*)`)
	advice       = regexp.MustCompile(`Next: (.*)`)
	notDigits    = regexp.MustCompile(`\D`)
)

func always(lines ...string) func(string) []string { return func(string) []string { return lines } }

// figure is the digits of a match, which keeps the order of times too. Without a match it is 0.
func figure(pattern *regexp.Regexp, screen string) (n int) {
	if found := pattern.FindStringSubmatch(screen); found != nil {
		n, _ = strconv.Atoi(notDigits.ReplaceAllString(found[1], ""))
	}
	return n
}

func replaceLetter(screen string) []string {
	if strings.Count(screen, "Letter ") > 1 {
		return []string{"@mail/clear 1", "@mail/purge"}
	}
	return []string{fmt.Sprintf("@mail Mel=Letter %d/Come at six.", figure(letterNumber, screen)+1)}
}

func tradeOrFight(screen string) []string {
	switch {
	case strings.Contains(screen, "You have no run"):
		return []string{"trade short"}
	case strings.Contains(screen, "Next: attack"), strings.Contains(screen, "Next: run"):
		return []string{"attack"}
	}
	return []string{"sell excuses all", "buy excuses 2", []string{"square", "row", "corner"}[rand.N(3)]}
}

func followAdvice(screen string) []string {
	if next := advice.FindStringSubmatch(screen); next != nil && !strings.HasPrefix(next[1], "wait") {
		return next[1:]
	}
	return []string{"collect all"}
}

// step makes one move, and notes what the player is shown after it.
func (g *gamer) step(c *mucktest.Telnet) error {
	screen, err := c.TryAsk(g.look)
	if err == nil {
		_, err = c.TryAsk(g.move(screen)...)
	}
	if err == nil {
		screen, err = c.TryAsk(g.look)
	}
	if err != nil {
		return err
	}
	now := figure(g.score, screen)
	if now > g.seen {
		g.gains++
	}
	g.seen = now
	return nil
}

// resume logs in, and wants the game no further back than the player last saw it.
func (g *gamer) resume(server *process) *mucktest.Telnet {
	server.t.Helper()
	c := server.login(g.name, playerPassword)
	screen := c.Ask(g.look)
	now := figure(g.score, screen)
	if ended := g.ends && now == 0 && strings.Contains(c.Ask("scores"), g.name); now < g.seen && !ended {
		server.t.Fatalf("%s had seen %d, but %q now gives:\n%s", g.name, g.seen, g.look, screen)
	}
	g.seen = now
	return c
}

// midPlay serves a new starter world with a letter unread, a trading run under way, two heroes idling,
// a charge running in a karma office and a bout in the arena. All those players stay connected.
func (s *site) midPlay(more ...string) (*process, []*gamer) {
	s.t.Helper()
	server := s.serve(append([]string{"--world", "starter"}, more...)...)
	wizard, gamers := server.wizard(), newGamers()
	wizard.Ask("@create lantern", `@describe lantern=Café “light” \ "本"`, "@lock lantern=sex:f*")
	wizard.Ask("west", "south", "speed 8", "north", "east", "south", "south", "west", "irpg set self_clock=1")
	for _, g := range gamers {
		c := mucktest.Dial(s.t, server.address("telnet"))
		c.Ask("create " + g.name + " " + playerPassword)
		c.Ask(g.begin...)
	}
	wizard.Ask("irpg mkadmin Ida", "irpg mkadmin Ivy", "home")
	return server, gamers
}

// hurry makes the games that go by the clock as fast as their players.
func hurry(wizard *mucktest.Telnet) {
	wizard.Ask("west", "south", "speed 1000", "north", "east", "south", "south", "east", "@set herald=pace:0.01", "home")
}

// warmUp plays until each game has moved on, so that even a short run has gains to lose.
func warmUp(server *process, gamers []*gamer) {
	for _, g := range gamers {
		c := g.resume(server)
		eventually(server.t, g.name+" to gain something", func() bool {
			noError(server.t, g.step(c))
			return g.gains > 0
		})
		noError(server.t, c.Close())
	}
}

func wantNoScriptErrors(t *testing.T, wizard *mucktest.Telnet) {
	t.Helper()
	wantText(t, wizard.Ask("@errors"), "no errors")
}

// wantGamesToGoOn plays on from where midPlay left a world, however long ago.
func wantGamesToGoOn(server *process) {
	t := server.t
	as := func(name string) *mucktest.Telnet { return server.login(name, playerPassword) }
	wizard, ida, tess, kim, fan := server.wizard(), as("Ida"), as("Tess"), as("Kim"), as("Fan")
	shows := func(c *mucktest.Telnet, line, want string) {
		t.Helper()
		eventually(t, fmt.Sprintf("%q to show %q", line, want), func() bool { return strings.Contains(c.Ask(line), want) })
	}
	wantText(t, wizard.Ask("look lantern", "examine lantern"), `Café “light” \ "本"`, "sex:f*")
	hurry(wizard)

	wantText(t, as("Mel").Ask("@mail/next"), "Letter 1", "Come at six.")

	wantText(t, tess.Ask("status"), "Day 1 of 31")
	wantText(t, tess.Ask("sell excuses 2", "row"), "You sell 2 Excuses", "Day 2 of 31")

	before := figure(idled, ida.Ask("status"))
	eventually(t, "the hero's clock to run", func() bool { return figure(idled, ida.Ask("status")) > before })
	wantText(t, ida.Ask("status"), "Sofa Knight", "Status: online", "Penalties: none")

	shows(kim, "status", "Next: collect")
	wantText(t, kim.Ask("collect all"), "profiles from Postman Pete")

	shows(fan, "replay 1", "The Knight wins on turn 15 with 29 Hp.")
	wantText(t, fan.Ask("look The Knight"), "29")

	wantNoScriptErrors(t, wizard)
}
