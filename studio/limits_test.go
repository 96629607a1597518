package studio_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/proof/memcap"
	"github.com/heddle/heddle/studio"
)

func TestLimitsOnADrawingFromBothSides(t *testing.T) {
	if !memcap.Enter(t, 256<<20) {
		return
	}
	for size, refused := range map[[2]int]bool{{300, 600}: false, {301, 600}: true, {300, 601}: true} {
		nodes, edges := size[0], size[1]
		b, cfg := heddle.New[tally]("ladder"), inMemory()
		for n := range nodes {
			b.Node(fmt.Sprint(n), func(context.Context, *tally) error { return nil })
		}
		b.Edge(heddle.Start, "0")
		b.Edge(fmt.Sprint(nodes-1), heddle.End)
		for span, left := 1, edges-2; left > 0; span++ {
			for n := 0; n+span < nodes && left > 0; n, left = n+1, left-1 {
				b.Edge(fmt.Sprint(n), fmt.Sprint(n+span))
			}
		}
		got := get(t, handlerFor(cfg, []*heddle.Untyped{must(heddle.Compile(b, cfg))}, studio.Scope{}), "graph", "graph", "ladder")
		if strings.Contains(got.Get("problem").Str, "300 nodes and 600 edges") != refused || !refused && got.Get("drawing.edges.#").Int() != 600 {
			t.Errorf("%d nodes and %d edges: %d edges are drawn, and the problem is %q", nodes, edges, got.Get("drawing.edges.#").Int(), got.Get("problem").Str)
		}
	}
}
