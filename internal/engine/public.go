package engine

import (
	"strings"

	"github.com/heddle/heddle/internal/state"
)

// Public returns the graph that a namespace is a call of, and those of its fields
// that a server's clients may use. A name that is private in a graph is private in
// all its subgraphs too, since they may share the field. The graph is nil if there is none.
func (g *Graph) Public(namespace string) (*Graph, []*state.Field) {
	enclosing := g.enclosing(namespace)
	g = enclosing[len(enclosing)-1]
	if g == nil {
		return nil, nil
	}
	var public []*state.Field
	for _, name := range g.Schema.Names() {
		if !privateIn(enclosing, name) {
			public = append(public, g.Schema.Field(name))
		}
	}
	return g, public
}

// enclosing returns the graphs from g down to that of a namespace, which may be nil.
func (g *Graph) enclosing(namespace string) []*Graph {
	graphs := []*Graph{g}
	if namespace == "" {
		return graphs
	}
	for segment := range strings.SplitSeq(namespace, "|") {
		node, _, _ := strings.Cut(segment, ":")
		g = g.subgraph(node)
		graphs = append(graphs, g)
	}
	return graphs
}

// OutputOnly reports whether clients may not write a Public field. As with a private
// one, a name that is so in a graph is so in all its subgraphs.
func (g *Graph) OutputOnly(namespace, name string) bool {
	for _, g := range g.enclosing(namespace) {
		if f := g.Schema.Field(name); f != nil && f.Output {
			return true
		}
	}
	return false
}

func privateIn(graphs []*Graph, name string) bool {
	for _, g := range graphs {
		if f := g.Schema.Field(name); f != nil && f.Private {
			return true
		}
	}
	return false
}

// Shown returns the stored ones among the Public fields.
func (g *Graph) Shown(namespace string) []state.Shown {
	_, public := g.Public(namespace)
	var shown []state.Shown
	for _, f := range public {
		if !f.Transient {
			shown = append(shown, f.Shown())
		}
	}
	return shown
}

// Handle is embedded by the root package's Graph and Storage. It adds nothing to
// their API, and lets the server work with their runtime.
type Handle struct{ held *Runtime }

// HandleOf returns the Handle of a runtime.
func HandleOf(rt *Runtime) Handle { return Handle{rt} }

func (h Handle) heldRuntime() *Runtime { return h.held }

// RuntimeOf returns the runtime of a Graph or a Storage.
func RuntimeOf(holder interface{ heldRuntime() *Runtime }) *Runtime { return holder.heldRuntime() }
