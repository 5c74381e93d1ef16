package atlas

import (
	"strings"

	"github.com/rivo/uniseg"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// How far a text map reaches, and what it needs for each room across.
const (
	reachAcross, reachDown = 2, 3
	gap                    = 3
	narrowestRoom          = 12
)

// exitWork is the price of placing one exit.
const exitWork = 20

type point struct{ x, y int }

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y} }

// compass is the step that a link's direction makes on the page.
func (s *survey) compass(link *world.Object) (point, bool) {
	step, ok := map[string]point{
		"n": {0, -1}, "ne": {1, -1}, "e": {1, 0}, "se": {1, 1}, "s": {0, 1}, "sw": {-1, 1}, "w": {-1, 0}, "nw": {-1, -1},
	}[s.Direction(link)]
	return step, ok
}

// survey is the rooms that a player may know of, placed around theirs.
type survey struct {
	*act.Actor
	rooms    map[point]*world.Object // nil for one behind a lock
	at       map[*world.Object]point
	ways     map[[2]point]bool
	min, max point
	others   []string // exits from here that are not drawn
	spoken   []string
}

// Nearby draws the rooms around the actor to fit a width. It looks past the
// next room only where the actor controls a room or it lists its exits, and never past a lock.
func Nearby(a *act.Actor, width int) *text.Message {
	here := a.Self.Room()
	s := &survey{Actor: a, rooms: map[point]*world.Object{{}: here}, at: map[*world.Object]point{here: {}}, ways: map[[2]point]bool{}}
	across := min(reachAcross, ((width+gap)/(narrowestRoom+gap)-1)/2)
	for queue := []*world.Object{here}; len(queue) > 0; queue = queue[1:] {
		queue = append(queue, s.explore(queue[0], across)...)
	}
	lines := append(s.draw(width), "", "You are at *.")
	if s.others != nil {
		lines = append(append(lines, "Also from here:"), s.others...)
	}
	if s.spoken == nil {
		s.spoken = []string{"No exits lead from here."}
	}
	return &text.Message{Pre: true, Spans: []text.Span{text.Plain(strings.Join(lines, "\n"))}, Spoken: "You are in " + here.Name() + ".\n" + strings.Join(s.spoken, "\n")}
}

func (s *survey) explore(room *world.Object, across int) (found []*world.Object) {
	from := s.at[room]
	if from != (point{}) && !s.Rights.Controls(room) && !s.Signposted(room) {
		return nil
	}
	for _, link := range s.Exits(room) {
		if !match.Visible(s.Rights, link) {
			continue
		}
		s.Meter.Charge(exitWork)
		beyond, name := s.RoomBeyond(link), "a locked way"
		if link.Get(world.PropLock).IsSet() && !s.Rights.Controls(link) {
			beyond = nil
		} else {
			name = beyond.Name()
		}
		step, drawn := s.compass(link)
		to := from.plus(step)
		there, taken := s.rooms[to]
		_, elsewhere := s.at[beyond]
		drawn = drawn && max(to.x, -to.x) <= across && max(to.y, -to.y) <= reachDown && (taken && (there == beyond || beyond == nil) || !taken && !elsewhere)
		if drawn {
			s.ways[[2]point{from, to}] = true
		}
		if drawn && !taken {
			s.rooms[to] = beyond
			s.min, s.max = point{min(s.min.x, to.x), min(s.min.y, to.y)}, point{max(s.max.x, to.x), max(s.max.y, to.y)}
			if beyond != nil {
				s.at[beyond], found = to, append(found, beyond)
			}
		}
		if from == (point{}) {
			s.Meter.Charge((len(link.Title()) + len(name)) / 4)
			s.spoken = append(s.spoken, link.Title()+": "+name+".")
			if !drawn {
				s.others = append(s.others, "  "+link.Title()+": "+name)
			}
		}
	}
	return found
}

// joint is the mark between two places: both ways, only from a, only from b, or none.
func (s *survey) joint(a, b point, marks [3]string) string {
	switch forth, back := s.ways[[2]point{a, b}], s.ways[[2]point{b, a}]; {
	case forth && (back || !s.explored(b)), back && !s.explored(a):
		return marks[0]
	case forth:
		return marks[1]
	case back:
		return marks[2]
	}
	return strings.Repeat(" ", len(marks[0]))
}

func (s *survey) explored(p point) bool {
	room := s.rooms[p]
	return room != nil && (p == point{} || s.Rights.Controls(room) || s.Signposted(room))
}

func (s *survey) label(p point, most int) string {
	switch room, ok := s.rooms[p]; {
	case !ok:
		return ""
	case room == nil:
		return "[?]"
	case p == point{}:
		return "[* " + clip(room.Name(), most-4) + "]"
	default:
		return "[" + clip(room.Name(), most-2) + "]"
	}
}

func (s *survey) draw(width int) (lines []string) {
	columns := s.max.x - s.min.x + 1
	most, widths := (width-gap*(columns-1))/columns, make([]int, columns)
	for p := range s.rooms {
		widths[p.x-s.min.x] = max(widths[p.x-s.min.x], text.Width(s.label(p, most)))
	}
	for y := s.min.y; y <= s.max.y; y++ {
		var rooms, below strings.Builder
		west := "   "
		for i, columnWidth := range widths {
			p := point{s.min.x + i, y}
			east := s.joint(p, p.plus(point{1, 0}), [3]string{"---", "-->", "<--"})
			rooms.WriteString(centre(s.label(p, most), columnWidth, filler(west), filler(east)) + east)
			below.WriteString(centre(s.joint(p, p.plus(point{0, 1}), [3]string{"|", "v", "^"}), columnWidth, " ", " ") + " " + s.crossing(p) + " ")
			west = east
		}
		lines = append(lines, strings.TrimRight(rooms.String(), " "), strings.TrimRight(below.String(), " "))
	}
	return lines[:len(lines)-1]
}

// crossing is the mark for the diagonals in the square whose top left corner is p.
func (s *survey) crossing(p point) string {
	down := s.joint(p, p.plus(point{1, 1}), [3]string{`\`, `\`, `\`})
	up := s.joint(p.plus(point{0, 1}), p.plus(point{1, 0}), [3]string{"/", "/", "/"})
	if down != " " && up != " " {
		return "X"
	}
	return max(down, up)
}

func filler(joint string) string { return joint[1:2] }

func centre(s string, width int, left, right string) string {
	spare := width - text.Width(s)
	return strings.Repeat(left, spare/2) + s + strings.Repeat(right, spare-spare/2)
}

// clip cuts text to a width in display cells, between characters.
func clip(s string, width int) string {
	if s = text.Clean(s); text.Width(s) <= width {
		return s
	}
	var b strings.Builder
	for characters := uniseg.NewGraphemes(s); characters.Next(); b.WriteString(characters.Str()) {
		width -= characters.Width()
		if width < 1 {
			break
		}
	}
	return b.String() + "~"
}
