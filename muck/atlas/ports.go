package atlas

import (
	"cmp"
	"math"
	"slices"
)

// port is where an edge meets a node.
type port struct {
	x, y   float64
	side   float64 // -1 for the left, 1 for the right
	offset float64 // below the node's middle
}

// attach gives each edge a port of its own at both ends, so that no line seems to
// end in another's arrowhead. Those on one side are in the order of their far ends, and do not cross there.
func (g *Graph) attach(boxes []box) [][2]port {
	const widestStep, spread = 12.0, 22.0
	type face struct {
		node int
		side float64
	}
	type end struct {
		edge, which int
		farY        float64
	}
	faces := map[face][]end{}
	for i, e := range g.edges {
		for which, pair := range [2][2]int{{e.from, e.to}, {e.to, e.from}} {
			near, far := boxes[pair[0]], boxes[pair[1]]
			f := face{pair[0], math.Copysign(1, far.x-near.x)}
			faces[f] = append(faces[f], end{i, which, far.y})
		}
	}
	ports := make([][2]port, len(g.edges))
	for f, ends := range faces {
		slices.SortStableFunc(ends, func(a, b end) int { return cmp.Compare(a.farY, b.farY) })
		at, last := boxes[f.node], float64(len(ends)-1)
		for i, e := range ends {
			offset := (float64(i) - last/2) * min(widestStep, spread/max(last, 1))
			x := at.x + f.side*(at.width/2-inset(g.nodes[f.node].look.shape, f.side, math.Abs(offset)))
			ports[e.edge][e.which] = port{x, at.y + offset, f.side, offset}
		}
	}
	return ports
}

// inset is how far a shape's outline lies inside its box, at some distance from its middle.
func inset(shape string, side, distance float64) float64 {
	const half = nodeHeight / 2
	switch {
	case shape == "ellipse":
		return half - math.Sqrt(half*half-distance*distance)
	case shape == "hexagon":
		return corner * distance / half
	case shape == "cds" && side > 0:
		return corner * distance / (half - 4)
	}
	return 0
}
