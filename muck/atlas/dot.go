package atlas

import (
	"fmt"
	"io"
	"strings"

	"muckle/muck/text"
)

// WriteDOT writes the graph for Graphviz.
func (g *Graph) WriteDOT(out io.Writer) error {
	var b strings.Builder
	b.WriteString("digraph muckle {\n  rankdir=LR;\n  node [fontname=\"sans-serif\", style=filled];\n  edge [fontname=\"sans-serif\", fontsize=10];\n")
	for _, n := range g.nodes {
		fmt.Fprintf(&b, "  \"%v\" [label=%s, shape=%s, fillcolor=%q];\n", n.id, quoteDOT(n.label), n.look.shape, n.look.fill)
	}
	for _, e := range g.edges {
		head := "none"
		if e.stroke.arrow {
			head = "normal"
		}
		fmt.Fprintf(&b, "  \"%v\" -> \"%v\" [label=%s, style=%s, color=%q, arrowhead=%s];\n",
			g.nodes[e.from].id, g.nodes[e.to].id, quoteDOT(e.label), e.stroke.style, e.stroke.colour, head)
	}
	_, err := io.WriteString(out, b.String()+"}\n")
	return err
}

// quoteDOT keeps a name text: Graphviz reads backslash escapes and HTML entities in labels.
func quoteDOT(label string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(text.Clean(label)) + `"`
}
