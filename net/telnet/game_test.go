package telnet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/text"
)

// liveGame is a real engine behind a real port.
type liveGame struct {
	*mucktest.World
	t       *testing.T
	address string
}

func startGame(t *testing.T) liveGame {
	w := mucktest.Start(t, mucktest.Config{})
	server := NewServer(w.Engine.Engine, Options{})
	t.Cleanup(func() { shutDown(server) })
	return liveGame{w, t, listen(t, server, nil)}
}

// join creates a character on a client that first says something in telnet. It returns what the login showed too.
func (g liveGame) join(name, negotiation string) (*peer, string) {
	p := dial(g.t, g.address)
	return p, p.ask(negotiation + "create " + name + " " + mucktest.Password)
}

// until reads up to the end of a text.
func (p *peer) until(end string) string {
	p.t.Helper()
	var read string
	for !strings.HasSuffix(read, end) {
		more, err := p.reader.ReadString(end[len(end)-1])
		read += more
		if err != nil {
			p.t.Fatalf("%v, waiting for %q after %.2000q", err, end, read)
		}
	}
	return read
}

// ask types lines, and returns all that arrives before the refusal of one more, which is nonsense.
func (p *peer) ask(lines ...string) string {
	p.t.Helper()
	p.send(joined(append(lines, "zzzzzzzz")))
	reply := p.until("Huh?")
	p.until("\n")
	return strings.TrimSuffix(strings.TrimSuffix(reply, "Huh?"), "\x1b[31m")
}

func checkHolds(t *testing.T, output string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in %.3000q", want, output)
		}
	}
}

func checkLacks(t *testing.T, output string, unwanted ...string) {
	t.Helper()
	for _, s := range unwanted {
		if strings.Contains(output, s) {
			t.Errorf("%q is in %.3000q", s, output)
		}
	}
}

func checkGMCP(t *testing.T, output string, want ...string) {
	t.Helper()
	var got []string
	for _, part := range strings.Split(output, cmd(sb, optionGMCP))[1:] {
		message, _, _ := strings.Cut(part, cmd(se))
		got = append(got, message)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got GMCP %q\nwant %q\nin %q", got, want, output)
	}
}

func TestAPlainClientGetsPlainLines(t *testing.T) {
	p, login := startGame(t).join("Ann", "")
	output := strings.TrimPrefix(login, offers) + p.ask("@describe me=In [red]red[/].", "look me", "WHO", "say caf\xe9 \x93hi\x94", "say “日本”")
	checkHolds(t, output, "screenreader", "In red.\r\n", "café “hi”", "“日本”")
	checkLacks(t, strings.ReplaceAll(output, "\r\n", ""), "\x1b", "\xff", "\r", "\n")
}

func TestTypedTextCannotDriveAnotherTerminal(t *testing.T) {
	g := startGame(t)
	ann, _ := g.join("Ann", "")
	bob, _ := g.join("Bob", cmd(do, optionCharset)+sub(optionCharset, "\x02ISO-8859-1"))
	ann.ask("say a\x1b[2J\x1b]0;title\a\u009b31m\u202e\tb ÿû[red]c[/]")
	checkHolds(t, bob.ask(), "\"a b \xff\xff\xfb[red]c[/]\"\r\n")
}

func TestAPasswordIsAskedForWithoutEcho(t *testing.T) {
	g := startGame(t)
	p := dial(t, g.address)
	p.send("connect Wizard\r\n")
	p.until(cmd(will, optionEcho) + "Password: " + cmd(goAhead))
	p.send("wrong\r\nconnect Wizard\r\n")
	p.expect(cmd(wont, optionEcho) + "\r\nEither")
	p.until(cmd(goAhead))
	output := p.ask(mucktest.Password, "say in")
	checkHolds(t, output, cmd(wont, optionEcho)+"\r\n", `You say, "in"`)
	checkLacks(t, output+g.Log(), mucktest.Password)
}

func TestALongPasteRunsInOrder(t *testing.T) {
	p, _ := startGame(t).join("Ann", "")
	var paste, want []string
	for i := range 1000 {
		paste, want = append(paste, fmt.Sprint("say ", i)), append(want, fmt.Sprintf(`You say, "%d"`, i))
	}
	expect(t, "replies", p.ask(paste...), joined(want))
}

func TestTheLongestLine(t *testing.T) {
	p, _ := startGame(t).join("Ann", "")
	words := strings.Repeat("x", maxLine-len("say "))
	checkHolds(t, p.ask("say "+words), words)
	refusal := p.ask("say y" + words)
	checkHolds(t, refusal, "8192")
	checkLacks(t, refusal, "xx")
}

func TestPreferencesChangeTheOutput(t *testing.T) {
	g := startGame(t)
	window := cmd(will, optionNAWS) + sub(optionNAWS, "\x00\x28\x00\x1e")
	p, _ := g.join("Ann", terminalTypes("Mudlet", "XTERM", "MTTS 13")+window)
	checkHolds(t, p.ask("@describe me=[bold red]Red[/] café.", "look me"), "\x1b[1;31mRed\x1b[0m café.\r\n")
	checkHolds(t, p.ask("@client"), "Mudlet", "XTERM", "40 x 30", "256")

	who := regexp.MustCompile("\x1b.*?m").ReplaceAllString(p.ask("@doing "+strings.Repeat("日本語", 8), "WHO"), "")
	for _, l := range strings.Split(who, "\r\n")[1:] {
		if text.Width(l) > 40 {
			t.Errorf("%q does not fit the window", l)
		}
	}

	p.ask("@client colour=off", "@client charset=ascii")
	again := dial(t, g.address)
	again.send(terminalTypes("XTERM"))
	again.until("QUIT")
	output := again.ask("connect Ann "+mucktest.Password, "look me")
	checkHolds(t, output, "Red cafe.\r\n")
	checkLacks(t, output, "\x1b")
}

func TestScreenReaderBeforeLogin(t *testing.T) {
	p, _ := startGame(t).join("Ann", terminalTypes("XTERM")+"screenreader\r\n")
	who := p.ask("WHO")
	checkHolds(t, who, ": Ann, ")
	checkLacks(t, who, "\x1b", "  ")
}

func TestRoomInfoFollowsThePlayerAndTheRoom(t *testing.T) {
	g := startGame(t)
	wizard := g.Wizard
	town := wizard.Make("@dig Old Town")
	hall := wizard.Make("@dig Hall=" + town)
	info := func(room, name, area, exits, special string) string {
		return fmt.Sprintf(`Room.Info {"num":%s,"name":%q,"area":%q,"environment":"","details":[],"exits":{%s},"specialExits":{%s}}`,
			room[1:], name, area, exits, special)
	}
	wizard.Must("@name #0=Start")
	ann, login := g.join("Ann", supports(`["Char 1","Room 1"]`))
	checkGMCP(t, login, `Char.Name {"name":"Ann","fullname":"Ann"}`, info("#0", "Start", "Muckle", "", ""))

	north, trapdoor := `"n":`+hall[1:], `"trapdoor":`+town[1:]
	for _, step := range []struct {
		wizardTypes string
		want        []string
	}{
		{"@open Gate;NORTH=" + hall, []string{info("#0", "Start", "Muckle", north, "")}},
		{"@open trapdoor;t=" + town, []string{info("#0", "Start", "Muckle", north, trapdoor)}},
		{"@set trapdoor=DARK", []string{info("#0", "Start", "Muckle", north, "")}},
		{"@open nowhere", nil},
		{"@describe here=Quiet.", nil},
		{"@recycle Gate", []string{info("#0", "Start", "Muckle", "", "")}},
		{"@teleport *Ann=" + hall, []string{info(hall, "Hall", "Old Town", "", "")}},
		{"@name " + hall + "=Great <Hall>", []string{info(hall, "Great <Hall>", "Old Town", "", "")}},
		{"@name " + town + "=New Town", []string{info(hall, "Great <Hall>", "New Town", "", "")}},
		{"@open south=" + town, nil},
	} {
		wizard.Must(step.wizardTypes)
		t.Run(step.wizardTypes, func(t *testing.T) { checkGMCP(t, ann.ask(), step.want...) })
	}
	checkGMCP(t, ann.ask("home"), info("#0", "Start", "Muckle", `"s":`+town[1:], ""))
}

func TestModulesCanBeTurnedOnAndOffWhilePlaying(t *testing.T) {
	g := startGame(t)
	ann, login := g.join("Ann", cmd(do, optionGMCP))
	checkGMCP(t, login+ann.ask("say one"))
	for range 2 {
		checkHolds(t, ann.ask(sub(optionGMCP, `Core.Supports.Add ["Room 1"]`)), `Room.Info {"num":0,`)
		checkGMCP(t, ann.ask(sub(optionGMCP, `Core.Supports.Set ["Comm.Channel 1"]`)))
	}
	g.Wizard.Must("@name #0=Start", "say two")
	checkGMCP(t, ann.ask(), `Comm.Channel.Text {"channel":"say","talker":"Wizard","text":"Wizard says, \"two\""}`)
	ann.send("QUIT\r\n")
	checkGMCP(t, ann.rest(), `Core.Goodbye "Goodbye. Come back soon!"`)
}

func TestAPasteThatMustWaitKeepsNobodyElseUnread(t *testing.T) {
	g := startGame(t)
	paster, _ := g.join("Ann", "")
	other, _ := g.join("Bob", "")
	stalled, release := make(chan struct{}), make(chan struct{})
	go func() {
		_ = g.Engine.Do(t.Context(), func(*act.Turn) error {
			close(stalled)
			<-release
			return nil
		})
	}()
	<-stalled

	const areYouThere = "\xff\xf6" // which a connection answers without the engine
	var lines, want []string
	for i := range 2 * muck.MaxLinesWaiting {
		lines, want = append(lines, fmt.Sprintf(`"%d`, i)), append(want, fmt.Sprintf(`You say, "%d"`, i))
	}
	paster.send(areYouThere + joined(lines))
	for range 3 {
		other.send(areYouThere)
		other.until("\n")
	}
	close(release)
	checkHolds(t, paster.ask(), joined(want))
}
