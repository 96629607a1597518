package engine

import (
	"slices"

	"github.com/heddle/heddle/internal/journal"
)

// planTellsEdges reports whether a reader without the graph can tell a checkpoint's fixed
// edges from its plan, as journal.Checkpoint.FixedEdges does. Then they need not be stored.
func (g *Graph) planTellsEdges(cp, prev *journal.Checkpoint) bool {
	if len(cp.Held)+len(prev.Held)+len(cp.Joins) > 0 || cp.Exit != nil {
		return false
	}
	node := cp.Writes[0].Node
	hasFixed := len(g.Nodes[node].Edges) > 0 || len(g.joinedBy(node)) > 0
	for i := range cp.Writes {
		w := &cp.Writes[i]
		if w.Node != node || hasFixed && len(w.Goto)+len(w.Routes) > 0 {
			return false
		}
	}
	return true
}

// fixedEdges returns where the edges and joins of some writers lead, by node.
func (g *Graph) fixedEdges(writes []journal.Write) map[string][]string {
	edges := map[string][]string{}
	for i := range writes {
		node := writes[i].Node
		if edges[node] != nil {
			continue
		}
		targets := append([]string{}, g.Nodes[node].Edges...)
		targets = append(targets, g.joinedBy(node)...)
		slices.Sort(targets)
		edges[node] = slices.Compact(targets)
	}
	return edges
}

// joinedBy returns the targets of the joins that wait for a node.
func (g *Graph) joinedBy(node string) (targets []string) {
	for _, join := range g.Joins {
		if slices.Contains(join.From, node) {
			targets = append(targets, join.To)
		}
	}
	return targets
}
