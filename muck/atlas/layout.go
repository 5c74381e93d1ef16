package atlas

import (
	"cmp"
	"slices"

	"muckle/muck/text"
)

// Measures of the drawing, in pixels.
const (
	cellWidth  = 7.4 // of one character
	nodeHeight = 34
	rowStep    = 72
	columnGap  = 130
	margin     = 24
	corner     = 11 // of a pointed or folded shape
)

// box is where a node is drawn, by its centre.
type box struct{ x, y, width float64 }

// layOut puts each connected part of the graph in a band of its own. Within it,
// a node's column is its distance from the first node, so that every edge
// joins the same or neighbouring columns and none has to cross a node.
func (g *Graph) layOut() (boxes []box, width, height float64) {
	neighbours := make([][]int, len(g.nodes))
	for _, e := range g.edges {
		neighbours[e.from], neighbours[e.to] = append(neighbours[e.from], e.to), append(neighbours[e.to], e.from)
	}
	boxes, height = make([]box, len(g.nodes)), margin
	placed := make([]bool, len(g.nodes))
	for first := range g.nodes {
		if placed[first] {
			continue
		}
		columns := columnsFrom(first, neighbours, placed)
		tallest := len(slices.MaxFunc(columns, func(a, b []int) int { return cmp.Compare(len(a), len(b)) }))
		x := float64(margin)
		for _, column := range columns {
			widest := 0.0
			for _, n := range column {
				boxes[n].width = float64(text.Width(clip(g.nodes[n].label, longestLabel)))*cellWidth + nodeHeight
				widest = max(widest, boxes[n].width)
			}
			for row, n := range column {
				boxes[n].x, boxes[n].y = x+widest/2, height+(float64(row)+float64(tallest-len(column))/2+0.5)*rowStep
			}
			x += widest + columnGap
		}
		width, height = max(width, x-columnGap/2), height+float64(tallest)*rowStep
	}
	return boxes, width, height + margin
}

// columnsFrom searches breadth first, which also keeps the children of one node together and in their parents' order.
func columnsFrom(first int, neighbours [][]int, placed []bool) (columns [][]int) {
	placed[first] = true
	for column := []int{first}; len(column) > 0; {
		columns = append(columns, column)
		var next []int
		for _, n := range column {
			for _, other := range neighbours[n] {
				if !placed[other] {
					placed[other], next = true, append(next, other)
				}
			}
		}
		column = next
	}
	return columns
}
