package atlas

import (
	"io"
	"testing"
)

func TestSVGLimit(t *testing.T) {
	for nodes, drawn := range map[int]bool{maxSVGNodes: true, maxSVGNodes + 1: false, 20 * maxSVGNodes: false} {
		g := &Graph{nodes: make([]node, nodes)}
		if err := g.WriteSVG(io.Discard); (err == nil) != drawn {
			t.Errorf("%d nodes: %v", nodes, err)
		}
	}
}
