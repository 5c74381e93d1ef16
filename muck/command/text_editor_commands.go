package command

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// dotCommand is a command of the text editor. Its first name is Fuzzball's, and the script editor's may follow.
type dotCommand struct {
	names       []string
	usage, help string
	run         func(e *edit) error
}

func dotCommands() []dotCommand {
	is := func(names ...string) []string { return names }
	return []dotCommand{
		{is("end"), "", "Saves and leaves.", (*edit).end},
		{is("save"), "", "Saves and stays.", (*edit).save},
		{is("abort", "quit"), "", "Leaves, and drops what is not saved.", (*edit).abort},
		{is("revert"), "", "Goes back to what is stored.", (*edit).revert},
		{is("h", "help"), "", "Shows this list.", (*edit).help},
		{is("l"), "[LINES]", "Shows the lines.", func(e *edit) error { return e.show(false) }},
		{is("p", "list"), "[LINES]", "Shows them with their numbers.", func(e *edit) error { return e.show(true) }},
		{is("i", "insert"), "[LINE]", "Adds before a line from now on; .i $ at the end.", (*edit).moveCursor},
		{is("edit"), "[LINE]", "Replaces a line by the next that you type.", (*edit).replaceLine},
		{is("del", "delete"), "[LINES]", "Removes lines.", (*edit).remove},
		{is("clear"), "", "Removes all.", func(e *edit) error { return e.become(buffer{}, "Cleared.") }},
		{is("copy"), "[LINES]=LINE", "Copies lines to before another.", func(e *edit) error { return e.carry("Copied", true) }},
		{is("move"), "[LINES]=LINE", "Moves them there.", func(e *edit) error { return e.carry("Moved", false) }},
		{is("find"), "[LINE]=TEXT", "Goes to the next line that has the text.", (*edit).find},
		{is("repl"), "[LINES]=/OLD/NEW", "Replaces text, in all lines if you name none.", (*edit).replace},
		{is("join"), "[LINES]", "Makes one line of several.", (*edit).join},
		{is("split"), "[LINE]=TEXT", "Breaks a line after the text.", (*edit).split},
		{is("left"), "[LINES]", "Takes the indent away.", func(e *edit) error { return e.align("Aligned", 0) }},
		{is("center", "centre"), "[LINES][=WIDTH]", "Centres lines. The usual width is 72.", func(e *edit) error { return e.align("Centred", 1) }},
		{is("right"), "[LINES][=WIDTH]", "Aligns them to the right.", func(e *edit) error { return e.align("Aligned", 2) }},
		{is("indent"), "[LINES][=N]", "Indents them by N, or 2. N may be negative.", (*edit).indent},
		{is("format"), "[LINES][=WIDTH]", "Refills their paragraphs.", (*edit).format},
		{is("sort"), "[LINES]", "Sorts them.", (*edit).sort},
		{is("shuffle"), "[LINES]", "Puts them in a random order.", (*edit).shuffle},
	}
}

// edit is one use of a dot command, which is typed as ".NAME PLACE=ARG".
type edit struct {
	*act.Actor
	*textEditor
	place, arg string
}

// become takes a changed buffer, and says what was done and, if that has moved, where the next line goes.
func (e *edit) become(b buffer, format string, args ...any) error {
	if err := checkDocument(b.lines); err != nil {
		return err
	}
	done := fmt.Sprintf(format, args...)
	if b.at < len(b.lines) || e.buffer.at < len(e.buffer.lines) {
		done += " " + b.cursor()
	}
	act.Assign(e.Turn, &e.buffer, b)
	e.Printf("%s", done)
	return nil
}

var (
	lineReference = regexp.MustCompile(`^(\d{1,9}|[$^.]|)([+-]\d{1,9})?$`)
	dashedRange   = regexp.MustCompile(`^(\d+)-(\d+|\$)$`)
	errNoLines    = world.Refusal("There are no lines yet.")
)

// lineNumber reads a reference such as 3, ^+2 or -1. What $ means is given, as it is the end where lines are to go.
func (e *edit) lineNumber(typed string, last int) (int, error) {
	parts := lineReference.FindStringSubmatch(strings.TrimSpace(typed))
	if parts == nil {
		return 0, world.Refuse("%q is no line. Give a number, ^ for the first, $ for the last or . for this one.", text.Shorten(typed, 12))
	}
	n := min(e.buffer.at+1, last)
	switch parts[1] {
	case "", ".":
	case "^":
		n = 1
	case "$":
		n = last
	default:
		n, _ = strconv.Atoi(parts[1])
	}
	offset, _ := strconv.Atoi(parts[2])
	return max(n+offset, 1), nil
}

// gap reads a place between lines, as the number of lines before it.
func (e *edit) gap(typed string) (int, error) {
	end := len(e.buffer.lines) + 1
	n, err := e.lineNumber(typed, end)
	return min(n, end) - 1, err
}

// lines reads the range that the command names, or else the usual one. An end beyond the last line means the last.
func (e *edit) lines(usual string) (first, last int, err error) {
	length := len(e.buffer.lines)
	ends := strings.Fields(dashedRange.ReplaceAllString(cmp.Or(e.place, usual), "$1 $2"))
	if len(ends) > 2 || len(ends) == 0 {
		return 0, 0, world.Refusal("Name one line or two, as in 3 or 2 $. Any text goes after an =.")
	}
	first, firstErr := e.lineNumber(ends[0], length)
	last, lastErr := e.lineNumber(ends[len(ends)-1], length)
	switch err := cmp.Or(firstErr, lastErr); {
	case err != nil:
		return 0, 0, err
	case length == 0:
		return 0, 0, errNoLines
	case first > length:
		return 0, 0, world.Refuse("There is no line %d: the last is %d.", first, length)
	case last < first:
		return 0, 0, world.Refuse("Line %d comes after line %d. Name the earlier one first.", first, last)
	}
	return first, min(last, length), nil
}

// The usual ranges.
const thisLine, allLines = ".", "^ $"

// rewrite changes a range of lines. The cursor keeps its place among the others.
func (e *edit) rewrite(usual, done string, change func(lines []string) []string) error {
	first, last, err := e.lines(usual)
	if err != nil {
		return err
	}
	old := e.buffer
	b := old.spliced(first, last, change(slices.Clone(old.lines[first-1:last]))...)
	if grown := len(b.lines) - len(old.lines); old.at >= last {
		b.at = old.at + grown
	} else {
		b.at = min(old.at, last+grown)
	}
	return e.become(b, "%s %s.", done, text.Count(last-first+1, "line"))
}

func (e *edit) show(numbered bool) error {
	first, last, err := e.lines(allLines)
	switch {
	case errors.Is(err, errNoLines):
		e.Printf("%v", err)
	case err != nil:
		return err
	case numbered:
		showLines(e.Actor, e.buffer.lines, first, last)
	default:
		e.Tell(e.Self, &text.Message{Pre: true, Spans: []text.Span{text.Plain(strings.Join(e.buffer.lines[first-1:last], "\n"))}})
	}
	return nil
}

func (e *edit) moveCursor() error {
	at, err := e.gap(cmp.Or(e.place, "$"))
	if err != nil {
		return err
	}
	act.Assign(e.Turn, &e.buffer.at, at)
	e.Printf("%s", e.buffer.cursor())
	return nil
}

func (e *edit) replaceLine() error {
	n, _, err := e.lines(thisLine)
	if err != nil {
		return err
	}
	act.Assign(e.Turn, &e.buffer.at, n-1)
	act.Assign(e.Turn, &e.replacing, true)
	showLines(e.Actor, e.buffer.lines, n, n)
	e.Printf("The next line that you type replaces that one.")
	return nil
}

func (e *edit) remove() error {
	first, last, err := e.lines(thisLine)
	switch {
	case errors.Is(err, errNoLines): // a pasted list starts by clearing what may be there
		e.Printf("%v", err)
		return nil
	case err != nil:
		return err
	}
	return e.become(e.buffer.spliced(first, last), "Deleted %s.", text.Count(last-first+1, "line"))
}

// carry copies or moves lines.
func (e *edit) carry(done string, keeps bool) error {
	if strings.TrimSpace(e.arg) == "" {
		return world.Refusal("Say before which line they go, as in .copy 2 4=1 or .move 2=$")
	}
	first, last, err := e.lines(thisLine)
	if err != nil {
		return err
	}
	to, err := e.gap(e.arg)
	if err != nil {
		return err
	}
	b, carried := e.buffer, e.buffer.lines[first-1:last]
	if !keeps {
		b = b.spliced(first, last)
		to -= min(max(to-first+1, 0), len(carried))
	}
	return e.become(b.spliced(to+1, to, carried...), "%s %s.", done, text.Count(len(carried), "line"))
}

// find goes on from the top once it reaches the end.
func (e *edit) find() error {
	if e.arg == "" {
		return world.Refusal("Say what to find, as in .find =oak")
	}
	from, err := e.gap(cmp.Or(e.place, thisLine))
	if err != nil {
		return err
	}
	lines, sought := e.buffer.lines, strings.ToLower(e.arg)
	e.Meter.Charge(e.buffer.size / 4)
	for i := range lines {
		if at := (from + i) % len(lines); strings.Contains(strings.ToLower(lines[at]), sought) {
			act.Assign(e.Turn, &e.buffer.at, at)
			showLines(e.Actor, lines, at+1, at+1)
			e.Printf("%s", e.buffer.cursor())
			return nil
		}
	}
	return world.Refusal("That text was not found.")
}

func (e *edit) replace() error {
	arg := strings.TrimLeft(e.arg, " ")
	_, size := utf8.DecodeRuneInString(arg)
	old, replacement, whole := strings.Cut(arg[size:], arg[:size])
	if old == "" || !whole {
		return world.Refusal("Give the old text and the new, as in .repl =/oak/ash. Any mark will do for /.")
	}
	replacement = strings.TrimSuffix(replacement, arg[:size])
	first, last, err := e.lines(allLines)
	if err != nil {
		return err
	}
	lines, places, shown := slices.Clone(e.buffer.lines), 0, 0
	for n := last; n >= first; n-- {
		found := strings.Count(lines[n-1], old)
		if found == 0 {
			continue
		}
		places, shown = places+found, n
		if e.buffer.size+places*(len(replacement)-len(old)) > maxDocumentBytes {
			return errDocumentTooLong
		}
		e.Meter.Charge(found)
		lines[n-1] = strings.ReplaceAll(lines[n-1], old, replacement)
	}
	if places == 0 {
		return world.Refusal("That text was not found, so nothing was replaced.")
	}
	showLines(e.Actor, lines, shown, shown)
	return e.become(newBuffer(lines, e.buffer.at), "Replaced it in %s.", text.Count(places, "place"))
}

// join takes one line to mean it and the next.
func (e *edit) join() error {
	first, last, err := e.lines(thisLine)
	if err != nil {
		return err
	}
	if first == last {
		if last == len(e.buffer.lines) {
			return world.Refuse("No line follows line %d. Name those to join, as in .join 1 2", last)
		}
		e.place = fmt.Sprint(first, last+1)
	}
	return e.rewrite(thisLine, "Joined", func(lines []string) []string {
		joined := []string{strings.TrimRight(lines[0], " ")}
		for _, line := range lines[1:] {
			joined = append(joined, strings.TrimSpace(line))
		}
		return []string{strings.Join(slices.DeleteFunc(joined, func(s string) bool { return s == "" }), " ")}
	})
}

func (e *edit) split() error {
	n, _, err := e.lines(thisLine)
	if err != nil {
		return err
	}
	before, after, found := strings.Cut(e.buffer.lines[n-1], e.arg)
	if !found || e.arg == "" {
		return world.Refuse("Give some text of line %d to break it after, as in .split %[1]d=TEXT", n)
	}
	e.place = strconv.Itoa(n)
	return e.rewrite(thisLine, "Split", func([]string) []string { return []string{before + e.arg, after} })
}

// The widths that lines are laid out for.
const usualColumns, fewestColumns, mostColumns = 72, 10, 250

// columns reads the number after the =.
func (e *edit) columns(usual, least int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(strings.TrimSpace(e.arg), strconv.Itoa(usual)))
	if err != nil || n < least || n > mostColumns {
		return 0, world.Refuse("After the = goes a number of columns, from %d to %d.", least, mostColumns)
	}
	e.Meter.Charge(e.buffer.size) // measuring and wrapping go a character at a time
	return n, nil
}

// reindent gives each line that is not blank a new margin.
func (e *edit) reindent(done string, margin func(old int, words string) int) error {
	return e.rewrite(thisLine, done, func(lines []string) []string {
		for i, line := range lines {
			words := strings.TrimLeft(line, " \t")
			lines[i] = ""
			if words != "" {
				lines[i] = strings.Repeat(" ", max(margin(len(line)-len(words), words), 0)) + words
			}
		}
		return lines
	})
}

// align puts none, one or both halves of a line's spare columns before it.
func (e *edit) align(done string, halves int) error {
	width, err := e.columns(usualColumns, fewestColumns)
	if err != nil {
		return err
	}
	return e.reindent(done, func(_ int, words string) int { return (width - text.Width(strings.TrimRight(words, " "))) * halves / 2 })
}

func (e *edit) indent() error {
	by, err := e.columns(2, -mostColumns)
	if err != nil {
		return err
	}
	return e.reindent("Indented", func(old int, _ string) int { return old + by })
}

// format fills each paragraph, which a blank line ends, and keeps the indent of its first line.
func (e *edit) format() error {
	width, err := e.columns(usualColumns, fewestColumns)
	if err != nil {
		return err
	}
	return e.rewrite(thisLine, "Formatted", func(lines []string) []string {
		var paragraphs []string
		for len(lines) > 0 {
			length := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
			if length < 0 {
				length = len(lines)
			}
			paragraph := ""
			if length > 0 {
				margin := strings.TrimSuffix(lines[0], strings.TrimLeft(lines[0], " "))
				paragraph = margin + strings.Join(strings.Fields(strings.Join(lines[:length], " ")), " ")
			}
			paragraphs, lines = append(paragraphs, paragraph), lines[max(length, 1):]
		}
		return strings.Split(text.String(text.Wrap([]text.Span{text.Plain(strings.Join(paragraphs, "\n"))}, width)), "\n")
	})
}

func (e *edit) sort() error {
	e.Meter.Charge(e.buffer.size)
	return e.rewrite(allLines, "Sorted", func(lines []string) []string {
		slices.SortStableFunc(lines, world.CompareFold)
		return lines
	})
}

func (e *edit) shuffle() error {
	return e.rewrite(allLines, "Shuffled", func(lines []string) []string {
		e.Dice.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		return lines
	})
}
