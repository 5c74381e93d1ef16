package atlas

import (
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"

	"muckle/muck/text"
)

// maxSVGNodes is the most that one picture can usefully show.
const maxSVGNodes = 5000

const (
	longestLabel = 44
	legendWidth  = 720
	legendHeight = 100
)

// WriteSVG draws the graph, with a legend under it.
func (g *Graph) WriteSVG(out io.Writer) error {
	if len(g.nodes) > maxSVGNodes {
		return fmt.Errorf("that map has %d objects, and a picture holds at most %d; choose an area, or write DOT", len(g.nodes), maxSVGNodes)
	}
	boxes, width, height := g.layOut()
	width = max(width, legendWidth)
	var b, labels strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="sans-serif" font-size="13" text-anchor="middle">`+"\n",
		width, height+legendHeight)
	b.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	parallel := map[[2]int]int{}
	ends := g.attach(boxes)
	for i, e := range g.edges {
		pair := [2]int{min(e.from, e.to), max(e.from, e.to)}
		drawEdge(&b, &labels, e, ends[i], parallel[pair])
		parallel[pair]++
	}
	b.WriteString(labels.String()) // over every line
	for i, n := range g.nodes {
		drawNode(&b, n.look, boxes[i], clip(n.label, longestLabel))
	}
	g.drawLegend(&b, height, width)
	_, err := io.WriteString(out, b.String()+"</svg>\n")
	return err
}

// escape also drops what XML forbids.
func escape(s string) string {
	return html.EscapeString(strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(text.Clean(s)))
}

func drawNode(b *strings.Builder, l look, at box, label string) {
	const half = nodeHeight / 2
	left, right, top, bottom := at.x-at.width/2, at.x+at.width/2, at.y-half, at.y+half
	paint := fmt.Sprintf(`class="%s" fill="%s" stroke="#334155"`, l.kind, l.fill)
	polygon := func(points ...float64) {
		fmt.Fprintf(b, `<polygon points="%s" %s/>`, strings.Trim(fmt.Sprintf("%.0f", points), "[]"), paint)
	}
	switch l.shape {
	case "box":
		polygon(left, top, right, top, right, bottom, left, bottom)
	case "ellipse":
		fmt.Fprintf(b, `<rect x="%.0f" y="%.0f" width="%.0f" height="%d" rx="%d" %s/>`, left, top, at.width, nodeHeight, half, paint)
	case "hexagon":
		polygon(left, at.y, left+corner, top, right-corner, top, right, at.y, right-corner, bottom, left+corner, bottom)
	case "cds":
		polygon(left, top+4, right-corner, top+4, right, at.y, right-corner, bottom-4, left, bottom-4)
	case "note":
		polygon(left, top, right-corner, top, right, top+corner, right, bottom, left, bottom)
	}
	fmt.Fprintf(b, `<text x="%.0f" y="%.0f">%s</text>`+"\n", at.x, at.y+4, escape(label))
}

// drawEdge joins two ports, in a loop if both face the same way. Earlier is how many edges join their nodes already.
func drawEdge(b, labels *strings.Builder, e edge, ends [2]port, earlier int) {
	from, to := ends[0], ends[1]
	fan, reach := 0.0, math.Abs(to.x-from.x)/2
	if from.side == to.side {
		reach = columnGap/3 + float64(earlier)*12
	} else if e.label != "" {
		fan = (from.offset + to.offset) / 2 // to part the labels of edges that run side by side
	}
	x1, y1, x2, y2 := from.x, from.y, to.x, to.y
	c1, c2 := x1+from.side*reach, x2+to.side*reach
	drawStroke(b, e.stroke, fmt.Sprintf("M%.0f %.0f C%.0f %.0f %.0f %.0f %.0f %.0f", x1, y1, c1, y1+fan, c2, y2+fan, x2, y2), x2, y2, to.side)
	if e.label != "" {
		fmt.Fprintf(labels, `<text x="%.0f" y="%.0f" font-size="11" fill="%s" stroke="#fff" stroke-width="4" paint-order="stroke">%s</text>`+"\n",
			(x1+x2+3*(c1+c2))/8, (y1+y2)/2+fan*0.75+4, e.stroke.colour, escape(clip(e.label, columnGap/7)))
	}
}

// drawStroke draws a path, with an arrowhead at x, y that opens toward side.
func drawStroke(b *strings.Builder, s stroke, path string, x, y, side float64) {
	pen := map[string]string{"bold": `stroke-width="2"`, "dotted": `stroke-dasharray="2 3"`, "dashed": `stroke-dasharray="7 4"`}[s.style]
	fmt.Fprintf(b, `<path d="%s" fill="none" stroke="%s" %s/>`, path, s.colour, pen)
	if s.arrow {
		fmt.Fprintf(b, `<path d="M%.0f %.0f l%.0f -4 v8 z" fill="%s"/>`, x, y, side*9, s.colour)
	}
	b.WriteString("\n")
}

// drawLegend explains, under a rule, the kinds of node and edge that the graph has.
func (g *Graph) drawLegend(b *strings.Builder, top, width float64) {
	const nodeWidth, gap, strokeLength = 80, 24, 44
	fmt.Fprintf(b, `<path d="M%d %.0f H%.0f" stroke="#cbd5e1"/>`+"\n", margin, top, width-margin)
	x := float64(margin)
	for _, l := range looks[1:] {
		if slices.ContainsFunc(g.nodes, func(n node) bool { return n.look == l }) {
			drawNode(b, l, box{x + nodeWidth/2, top + nodeHeight, nodeWidth}, l.kind)
			x += nodeWidth + gap
		}
	}
	x, y := margin, top+legendHeight-gap
	for _, s := range []stroke{exitStroke, sourceStroke, leadsStroke, metaStroke, signalStroke} {
		if slices.ContainsFunc(g.edges, func(e edge) bool { return e.stroke == s }) {
			drawStroke(b, s, fmt.Sprintf("M%.0f %.0f h%d", x, y, strokeLength), x+strokeLength, y, -1)
			fmt.Fprintf(b, `<text x="%.0f" y="%.0f" text-anchor="start">%s</text>`+"\n", x+strokeLength+8, y+4, s.kind)
			x += strokeLength + float64(len(s.kind))*cellWidth + gap
		}
	}
}
