// Package atlas draws the world: nearby rooms as text, and the graph of links as DOT or SVG.
package atlas

import (
	"slices"
	"strconv"

	"muckle/muck/act"
	"muckle/muck/world"
)

// Graph is some objects and the links among them.
type Graph struct {
	nodes []node
	edges []edge
	index map[world.ID]int
}

type node struct {
	id    world.ID
	label string
	look  look
}

// look is how one kind of node is drawn. The shapes differ, so that colour carries no meaning alone.
type look struct{ kind, shape, fill string }

var looks = [...]look{
	0:            {"home or nil", "plaintext", "#ffffff"},
	world.Room:   {"room", "box", "#dbeafe"},
	world.Thing:  {"thing", "ellipse", "#fef3c7"},
	world.Player: {"player", "hexagon", "#dcfce7"},
	world.Link:   {"link", "cds", "#f1f5f9"},
	world.Script: {"script", "note", "#f3e8ff"},
}

type edge struct {
	from, to int
	label    string
	stroke   stroke
}

// stroke is how one kind of edge is drawn.
type stroke struct {
	kind, style, colour string
	arrow               bool
}

var (
	exitStroke   = stroke{"exit", "bold", "#1d4ed8", true}
	sourceStroke = stroke{"is the source of", "dotted", "#475569", false}
	leadsStroke  = stroke{"leads to", "solid", "#0f172a", true}
	metaStroke   = stroke{"metalink", "dashed", "#b91c1c", true}
	signalStroke = stroke{"signal", "dashed", "#7e22ce", true}
)

// Area is the rooms at and under a room, with every link in them. With an owner, it has only that player's.
func Area(w *world.World, top, owner *world.Object) *Graph {
	var objects []*world.Object
	for o := range w.All() {
		if (o.Is(world.Room) || o.Is(world.Link)) && o.Within(top) && (owner == nil || o.Owner() == owner) {
			objects = append(objects, o)
		}
	}
	return draw(w, objects)
}

// Contraption is the graph of Parts.
func Contraption(w *world.World, start *world.Object) *Graph {
	return draw(w, append(Parts(w, start, func(*world.Object) bool { return true }), start))
}

// Parts lists by number the links that work together with an object: those on
// it or leading to it, and so on through things and links, but not through places or scripts. So do those that its signals activate.
func Parts(w *world.World, start *world.Object, include func(link *world.Object) bool) []*world.Object {
	var links []*world.Object
	seen := map[*world.Object]bool{start: true}
	for queue := []*world.Object{start}; len(queue) > 0; queue = queue[1:] {
		o := queue[0]
		next := slices.Collect(o.Links())
		for _, id := range w.Referrers(o) {
			if from := w.Get(id); from.Is(world.Link) {
				next = append(next, from)
			}
		}
		if o == start {
			next = append(next, signalledLinks(w, o)...)
		}
		if o.Is(world.Link) {
			if !include(o) {
				continue
			}
			links, next = append(links, o), append(next, o.Location())
			for _, id := range o.Destinations() {
				next = append(next, w.Get(id))
			}
		}
		w.Charge(4 + 2*len(next))
		for _, part := range next {
			if (part.Is(world.Link) || part.Is(world.Thing)) && !seen[part] {
				seen[part], queue = true, append(queue, part)
			}
		}
	}
	slices.SortFunc(links, world.ByNumber)
	return links
}

func signalledLinks(w *world.World, o *world.Object) (links []*world.Object) {
	for _, script := range act.ScriptsOf(w, o) {
		for _, when := range w.WhensOn(script) {
			links = append(links, when.Link)
		}
	}
	return links
}

func draw(w *world.World, objects []*world.Object) *Graph {
	g, drawn := &Graph{index: map[world.ID]int{}}, map[*world.Object]bool{}
	for _, o := range objects {
		switch {
		case drawn[o]:
		case !o.Is(world.Link):
			g.node(w, o.ID())
		case isPlainExit(w, o):
			g.edges = append(g.edges, edge{g.node(w, o.Location().ID()), g.node(w, o.Destinations()[0]), o.Title() + marks(o), exitStroke})
		default:
			g.addLink(w, o)
		}
		drawn[o] = true
	}
	return g
}

// isPlainExit reports whether a link can be one arrow: it joins two rooms, and no metalink or signal leads to it.
func isPlainExit(w *world.World, link *world.Object) bool {
	to := link.Destinations()
	return link.Location().Is(world.Room) && len(to) == 1 && w.Get(to[0]).Is(world.Room) && to[0] != link.Location().ID() &&
		!link.HasReferrers() && len(w.WhensOf(link)) == 0
}

func (g *Graph) addLink(w *world.World, link *world.Object) {
	source, at := g.node(w, link.Location().ID()), g.node(w, link.ID())
	g.edges = append(g.edges, edge{source, at, "", sourceStroke})
	for _, when := range w.WhensOf(link) {
		if w.Get(when.Script) != nil {
			g.edges = append(g.edges, edge{g.node(w, when.Script), at, "when " + when.Signal, signalStroke})
		}
	}
	for i, id := range link.Destinations() {
		e := edge{at, g.node(w, id), "", leadsStroke}
		if len(link.Destinations()) > 1 {
			e.label = strconv.Itoa(i + 1)
		}
		if w.Get(id).Is(world.Link) {
			e.stroke = metaStroke
		}
		g.edges = append(g.edges, e)
	}
}

func (g *Graph) node(w *world.World, id world.ID) int {
	at, ok := g.index[id]
	if ok {
		return at
	}
	n := node{id, map[world.ID]string{world.Home: "home", world.Nil: "nil"}[id], looks[0]}
	if o := w.Get(id); o != nil {
		n.label, n.look = o.Title()+" "+id.String()+marks(o), looks[o.Type()]
	}
	g.index[id], g.nodes = len(g.nodes), append(g.nodes, n)
	return len(g.nodes) - 1
}

// marks is what else decides what a link does.
func marks(o *world.Object) (note string) {
	if !o.Is(world.Link) {
		return ""
	}
	if o.Has(world.Sticky) {
		note += " (sticky)"
	}
	if o.Get(world.PropLock).IsSet() {
		note += " (locked)"
	}
	if len(o.Destinations()) == 0 {
		note += " (unlinked)"
	}
	return note
}
