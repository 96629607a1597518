package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/limit"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/suggest"
)

// The names of a graph's two ends.
const (
	Start = "__start__"
	End   = "__end__"
)

// Graph is a checked topology. It does not change once it runs.
type Graph struct {
	Name, Description string
	// Identity tells which graph a worker's handle belongs to.
	Identity any
	Schema   *state.Schema
	// Nodes includes Start.
	Nodes      map[string]*Node
	Joins      []journal.Join
	Defaults   journal.Options
	Migrations []Migration // by ascending To
}

// Node is a node with its outgoing edges.
type Node struct {
	Name string
	// Body gets a pointer to the state, and a worker's argument. A subgraph has
	// Subgraph instead.
	Body     func(ctx context.Context, state, arg any) error
	Subgraph *Subgraph
	// Arg is set for a worker.
	Arg *state.Codec

	Edges   []string
	Routes  []Route
	MayGoto []string
	OnError string

	Attempts            int
	Backoff, MaxBackoff time.Duration
	Timeout             time.Duration
	Defer               bool
	KeepFinished        bool
	// DefersInput keeps steering input from being applied just before the node.
	DefersInput bool
	// Limits are those that each attempt waits for.
	Limits []limit.Rule
	// OnDrop, if set, may write the state for a task that new input drops. A subgraph
	// that has it also keeps its writes to shared fields.
	OnDrop func(Dropped)
}

// Route is a conditional edge.
type Route struct {
	Choose  func(ctx context.Context, state any) (string, error)
	Targets []string
}

// Subgraph is a subgraph.
type Subgraph struct {
	Graph  *Graph
	Memory journal.Memory
	// Shared names the fields that go down and whose ops come up.
	Shared []string
	// In and Out may be nil.
	In  func(ctx context.Context, parent, arg, child any) error
	Out func(ctx context.Context, child, parent any) error
}

// Version is that of the graph's latest migration.
func (g *Graph) Version() int {
	if len(g.Migrations) == 0 {
		return 0
	}
	return g.Migrations[len(g.Migrations)-1].To
}

// NodeNames returns the names of the user's nodes, sorted.
func (g *Graph) NodeNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(g.Nodes)), func(name string) bool { return name == Start })
}

// Fingerprint is the same for two graphs with the same versions, nodes and fields, also in their subgraphs.
func (g *Graph) Fingerprint() string { return g.fingerprint(map[*Graph]string{}) }

func (g *Graph) fingerprint(known map[*Graph]string) string {
	if g == nil || known[g] != "" {
		return known[g]
	}
	parts := []string{strconv.Itoa(g.Version())}
	for _, f := range g.Schema.Fields() {
		parts = append(parts, f.Name, f.Type.String())
	}
	for _, name := range g.NodeNames() {
		parts = append(parts, name, g.subgraph(name).fingerprint(known))
	}
	known[g] = digest(parts...)
	return known[g]
}

func (g *Graph) node(name string) (*Node, error) {
	if n := g.Nodes[name]; n != nil {
		return n, nil
	}
	return nil, fmt.Errorf("%w %q in graph %q; %s", ErrUnknownNode, name, g.Name, suggest.Hint(name, g.NodeNames()))
}

// subgraph returns the graph of a subgraph node, or nil. A nil graph has none.
func (g *Graph) subgraph(name string) *Graph {
	if g == nil || g.Nodes[name] == nil || g.Nodes[name].Subgraph == nil {
		return nil
	}
	return g.Nodes[name].Subgraph.Graph
}

// PathTo returns the names of the nodes that lead to a subgraph, or nil. Of
// several paths it returns the first in the order of names.
func (g *Graph) PathTo(subgraph *Graph) []string { return g.pathTo(subgraph, map[*Graph]bool{}) }

func (g *Graph) pathTo(subgraph *Graph, searched map[*Graph]bool) []string {
	searched[g] = true
	for _, name := range g.NodeNames() {
		inner := g.subgraph(name)
		if inner == nil || searched[inner] {
			continue
		}
		if inner == subgraph {
			return []string{name}
		}
		if rest := inner.pathTo(subgraph, searched); rest != nil {
			return append([]string{name}, rest...)
		}
	}
	return nil
}

// CheckBreakpoints fails unless each is a node's path, or ends in "*".
func (g *Graph) CheckBreakpoints(o journal.Options) error {
	for _, path := range slices.Concat(o.Before, o.After) {
		in := g
		names := strings.Split(path, "/")
		for i, name := range names {
			if name == "*" && i == len(names)-1 {
				break
			}
			if _, err := in.node(name); err != nil {
				return fmt.Errorf("breakpoint %q: %w", path, err)
			}
			in = in.subgraph(name)
			if in == nil && i < len(names)-1 {
				return fmt.Errorf("breakpoint %q: %w: %q is not a subgraph", path, ErrUnknownNode, name)
			}
		}
	}
	return nil
}

func (n *Node) task() journal.Task {
	t := journal.Task{Node: n.Name}
	if n.Subgraph != nil {
		t.Subgraph = n.Subgraph.Memory
	}
	return t
}
