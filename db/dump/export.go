// Package dump writes a world, or an area of one, as text that is stable and
// easy to diff, and reads it back. docs/storage.md describes the format.
package dump

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"muckle/muck/world"
)

const (
	formatVersion = 1
	// longestPiece is how many bytes of a text go on one line.
	longestPiece = 64 << 10
)

// WriteWorld writes all of a world, password hashes too. The same world always gives the same bytes.
func WriteWorld(out io.Writer, w *world.World) error {
	e := newExporter(out, WorldScope)
	e.line("next ", w.NextID().String())
	for o := range w.All() {
		e.object(o)
	}
	for _, kind := range w.RecordKinds() {
		e.line()
		for _, key := range w.RecordKeys(kind) {
			e.line("record ", strconv.Quote(kind), " ", strconv.Quote(key), " ", formatText(w.Record(kind, key)))
		}
	}
	return e.end()
}

type exporter struct{ out *bufio.Writer }

func newExporter(out io.Writer, scope Scope) exporter {
	e := exporter{bufio.NewWriterSize(out, 64<<10)}
	e.line(fmt.Sprintf("Muckle export %d %s", formatVersion, scope))
	return e
}

// line leaves errors to end, as a bufio.Writer keeps the first.
func (e exporter) line(parts ...string) {
	for _, part := range parts {
		_, _ = e.out.WriteString(part)
	}
	_ = e.out.WriteByte('\n')
}

func (e exporter) end() error {
	e.line("\nend")
	return e.out.Flush()
}

func (e exporter) object(o *world.Object) {
	r := o.Row()
	e.line("\nobject ", r.ID.String(), " ", r.Type.String(), " ", strconv.Quote(r.Name))
	e.line("  owner ", formatIDs(r.Owner))
	if r.Location != world.Nothing {
		e.line("  location ", formatIDs(r.Location))
	}
	if r.Arrival != 0 {
		e.line("  arrival ", strconv.FormatInt(r.Arrival, 10))
	}
	if r.Flags != 0 {
		e.line("  flags ", formatFlags(r.Flags))
	}
	if r.Home != world.Nothing {
		e.line("  home ", formatIDs(r.Home))
	}
	if len(r.Destinations) > 0 {
		e.line("  destinations ", formatIDs(r.Destinations...))
	}
	if r.Pennies != 0 {
		e.line("  pennies ", strconv.FormatInt(r.Pennies, 10))
	}
	e.line("  created ", formatTime(r.Created))
	e.line("  modified ", formatTime(r.Modified))
	e.line("  used ", formatTime(r.Used), " ", strconv.FormatInt(r.Uses, 10))
	for path, value := range o.AllProps() {
		e.line("  prop ", strconv.Quote(path), " ", formatValue(value))
	}
}

func formatValue(v world.Value) string {
	kind := v.Kind().String()
	if v.Blessed() {
		kind = "blessed " + kind
	}
	switch v.Kind() {
	case world.TextKind, world.LockKind:
		return kind + " " + formatText(v.Text())
	case world.FloatKind:
		return kind + " " + strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case world.ListKind, world.TableKind:
		return kind
	default:
		return kind + " " + v.String()
	}
}

// formatText gives each line of a text its own line, so that a diff of a script reads like one.
func formatText(text string) string {
	var pieces []string
	for line := range strings.Lines(text) {
		for ; len(line) > longestPiece; line = line[longestPiece:] {
			pieces = append(pieces, strconv.Quote(line[:longestPiece]))
		}
		pieces = append(pieces, strconv.Quote(line))
	}
	if text == "" {
		return `""`
	}
	return strings.Join(pieces, "\n    ")
}
