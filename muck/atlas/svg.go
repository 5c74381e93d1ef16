package atlas

import (
	"fmt"
	"html"
	"io"
	"math"
	"strings"

	"muckle/muck/text"
)

// MaxSVGNodes is the most that one picture can usefully show.
const MaxSVGNodes = 5000

const (
	longestLabel = 44
	legendWidth  = 760
)

// WriteSVG draws the graph, with a legend under it.
func (g *Graph) WriteSVG(out io.Writer) error {
	if len(g.nodes) > MaxSVGNodes {
		return fmt.Errorf("that map has %d objects, and a picture holds at most %d; choose an area, or write DOT", len(g.nodes), MaxSVGNodes)
	}
	boxes, width, height := g.layOut()
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="sans-serif" font-size="13" text-anchor="middle">`+"\n",
		max(width, legendWidth), height+rowStep+margin)
	b.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	parallel := map[[2]int]int{}
	for _, e := range g.edges {
		pair := [2]int{min(e.from, e.to), max(e.from, e.to)}
		drawEdge(&b, e, boxes[e.from], boxes[e.to], parallel[pair])
		parallel[pair]++
	}
	for i, n := range g.nodes {
		drawNode(&b, n.look, boxes[i], clip(n.label, longestLabel))
	}
	drawLegend(&b, height)
	_, err := io.WriteString(out, b.String()+"</svg>\n")
	return err
}

// escape also drops what XML forbids.
func escape(s string) string {
	return html.EscapeString(strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(text.Clean(s)))
}

func drawNode(b *strings.Builder, l look, at box, label string) {
	const half, corner = nodeHeight / 2, 11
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

// drawEdge joins the facing sides of two boxes, or loops out to the right within one column. Earlier is how many edges join them already.
func drawEdge(b *strings.Builder, e edge, from, to box, earlier int) {
	fan := float64((earlier+1)/2*(1-earlier%2*2)) * 12
	leave, enter := math.Copysign(1, to.x-from.x), math.Copysign(1, from.x-to.x)
	reach := math.Abs(to.x-from.x)/2 - (from.width+to.width)/4
	if from.x == to.x {
		reach = columnGap/3 + fan
	}
	x1, y1, x2, y2 := from.x+leave*from.width/2, from.y+fan/2, to.x+enter*to.width/2, to.y+fan/2
	c1, c2 := x1+leave*reach, x2+enter*reach
	drawStroke(b, e.stroke, fmt.Sprintf("M%.0f %.0f C%.0f %.0f %.0f %.0f %.0f %.0f", x1, y1, c1, y1+fan, c2, y2+fan, x2, y2), x2, y2, enter)
	if e.label != "" {
		fmt.Fprintf(b, `<text x="%.0f" y="%.0f" font-size="11" fill="%s" stroke="#fff" stroke-width="4" paint-order="stroke">%s</text>`+"\n",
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

func drawLegend(b *strings.Builder, top float64) {
	const nodeStep, strokeStep, strokeLength = 100, 170, 44
	for i, l := range looks[1:] {
		drawNode(b, l, box{margin + 40 + float64(i)*nodeStep, top + nodeHeight/2, 80}, l.kind)
	}
	for i, s := range []stroke{exitStroke, sourceStroke, leadsStroke, metaStroke} {
		x, y := margin+float64(i)*strokeStep, top+rowStep
		drawStroke(b, s, fmt.Sprintf("M%.0f %.0f h%d", x, y, strokeLength), x+strokeLength, y, -1)
		fmt.Fprintf(b, `<text x="%.0f" y="%.0f" text-anchor="start">%s</text>`+"\n", x+strokeLength+8, y+4, s.kind)
	}
}
