package command

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func recallCommands() []Command {
	return []Command{{
		Name: "recall", Syntax: "recall [NUMBER or TEXT]\nrecall missed\nrecall clear", Group: Talking, Rank: Second, Run: runRecall,
		Help: "Shows your last 300 lines again. With a number it shows that many, and with other text the lines that contain it.\n" +
			`After a dropped connection, "recall missed" shows all since you last typed. "recall clear" forgets everything.` + "\n" +
			"Nobody else can read them. They are never written to disk, and are forgotten at a restart or after a day away.",
		Examples: []string{"say Mind the step.", "recall 20", "recall step", "recall clear"},
	}}
}

func runRecall(c *Call) error {
	if c.Forced {
		return world.Refusal("Nobody can be forced to recall.")
	}
	lines, err := c.Recall(c.Self)
	if err != nil {
		return err
	}
	most, nothing := act.RecallLines, "There is nothing to recall."
	switch n, err := strconv.Atoi(c.Arg); {
	case c.Arg == "":
	case err == nil && n < 1:
		return c.usage()
	case err == nil:
		most = min(n, most)
	case isOption(c.Arg, "help"):
		c.helpCommand(c.Command)
		return nil
	case isOption(c.Arg, "clear"):
		c.ForgetRecall(c.Self)
		lines, nothing = nil, "All that you could recall is forgotten."
	case isOption(c.Arg, "missed"):
		lines, nothing = c.Conn.Missed(lines), "You have missed nothing."
	default:
		lines, nothing = c.holding(lines, c.Arg), "No line that you can recall holds that."
	}
	c.Replay(func() {
		if len(lines) == 0 {
			c.Printf("%s", nothing)
		} else {
			c.showRecalled(lines[max(len(lines)-most, 0):])
		}
	})
	return nil
}

func isOption(typed, name string) bool {
	return strings.EqualFold(strings.TrimPrefix(typed, "#"), name)
}

func (c *Call) holding(lines []act.Recalled, words string) []act.Recalled {
	words = strings.ToLower(words)
	return slices.DeleteFunc(lines, func(line act.Recalled) bool {
		return !strings.Contains(strings.ToLower(strings.Join(c.PlainLines(line.Message, text.MaxWidth), " ")), words)
	})
}

// showRecalled leaves each line as it was, and gives the time now and then between them.
func (c *Call) showRecalled(lines []act.Recalled) {
	const timeEvery = 10 * time.Minute
	note := func(words string) {
		rule := text.Span{Text: "-- ", Decoration: true, Style: text.Style{Fore: text.RoleQuiet}}
		c.Send(c.Conn, text.New(rule, text.As(text.RoleQuiet, words)))
	}
	var noted time.Time
	for i, line := range lines {
		if at := line.Time(); i == 0 {
			noted = at
			note("Recalling " + text.Count(len(lines), "message") + ", from " + clockTime(at, c.Now) + ".")
		} else if at.Sub(noted) >= timeEvery {
			noted = at
			note(clockTime(at, c.Now))
		}
		again := *line.Message
		again.Channel, again.Talker = "", "" // or a client would take it for new speech
		c.Send(c.Conn, &again)
	}
	note("End of recall.")
}

// clockTime is a moment to the minute, with its date unless that is today's.
func clockTime(at, now time.Time) string {
	if at.UTC().Format(time.DateOnly) == now.UTC().Format(time.DateOnly) {
		return at.UTC().Format("15:04 UTC")
	}
	return at.UTC().Format("2006-01-02 15:04 UTC")
}
