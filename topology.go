package heddle

import (
	"encoding/json"
	"slices"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/schema"
	"github.com/heddle/heddle/internal/state"
)

// Topology describes a compiled graph.
type Topology struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
	// Description is that of [Builder.Describe].
	Description string `json:"description,omitempty"`
	// Nodes are sorted by name, and leave out Start and End.
	Nodes []TopologyNode `json:"nodes"`
	// Edges include one to End from each node that leads nowhere else.
	Edges   []TopologyEdge `json:"edges"`
	Schemas Schemas        `json:"schemas"`
}

// TopologyNode describes a node.
type TopologyNode struct {
	Name string `json:"name"`
	// Arg is the JSON Schema of a worker's argument, and nil for any other node.
	Arg       JSON      `json:"arg,omitempty"`
	Deferred  bool      `json:"deferred,omitempty"`
	Subgraph  *Topology `json:"subgraph,omitempty"`
	PerThread bool      `json:"per_thread,omitempty"`
}

// TopologyEdge is one way in which a node can lead to another.
type TopologyEdge struct {
	From string   `json:"from"`
	To   string   `json:"to"`
	Kind EdgeKind `json:"kind"`
}

// EdgeKind says when an edge is taken.
type EdgeKind string

// The kinds of edge.
const (
	EdgeAlways EdgeKind = "always"
	EdgeJoin   EdgeKind = "join"
	EdgeRoute  EdgeKind = "route"
	EdgeGoto   EdgeKind = "goto"
	EdgeSend   EdgeKind = "send"
	EdgeError  EdgeKind = "error"
)

// Schemas are a graph's JSON Schemas.
type Schemas struct {
	// State has every stored field. Input and Output leave out those tagged
	// heddle:"private", and Input also those tagged heddle:"output", but adds the transient ones.
	State  JSON `json:"state"`
	Input  JSON `json:"input"`
	Output JSON `json:"output"`
	// Settings is nil without [DeclareSettings].
	Settings JSON `json:"settings,omitempty"`
}

// Topology describes the graph.
func (g *Graph[S]) Topology() Topology {
	t := *topologyOf(g.runtime.Graph, map[*engine.Graph]*Topology{})
	if g.settings != nil {
		t.Schemas.Settings = schema.For(g.settings)
	}
	return t
}

func topologyOf(g *engine.Graph, known map[*engine.Graph]*Topology) *Topology {
	if t := known[g]; t != nil {
		return t
	}
	t := &Topology{Name: g.Name, Version: g.Version(), Description: g.Description, Edges: edgesOf(g), Schemas: Schemas{
		State:  stateSchema(g, func(f state.Field) bool { return !f.Transient }),
		Input:  stateSchema(g, func(f state.Field) bool { return !f.Private && !f.Output }),
		Output: stateSchema(g, func(f state.Field) bool { return !f.Private && !f.Transient }),
	}}
	known[g] = t
	leadsOn := map[string]bool{}
	for _, edge := range t.Edges {
		leadsOn[edge.From] = leadsOn[edge.From] || edge.Kind != EdgeError
	}
	for _, name := range g.NodeNames() {
		n := g.Nodes[name]
		node := TopologyNode{Name: name, Deferred: n.Defer}
		if n.Arg != nil {
			node.Arg = schema.For(n.Arg.Type())
		}
		if n.Subgraph != nil {
			node.Subgraph = topologyOf(n.Subgraph.Graph, known)
			node.PerThread = n.Subgraph.Memory == journal.PerThread
		}
		t.Nodes = append(t.Nodes, node)
		if !leadsOn[name] {
			t.Edges = append(t.Edges, TopologyEdge{name, End, EdgeAlways})
		}
	}
	return t
}

func edgesOf(g *engine.Graph) []TopologyEdge {
	var edges []TopologyEdge
	seen := map[TopologyEdge]bool{}
	add := func(from string, kind EdgeKind, targets ...string) {
		for _, to := range targets {
			edge := TopologyEdge{from, to, kind}
			if n := g.Nodes[to]; n != nil && n.Arg != nil {
				edge.Kind = EdgeSend
			}
			if to != "" && !seen[edge] {
				edges = append(edges, edge)
				seen[edge] = true
			}
		}
	}
	for _, name := range slices.Concat([]string{Start}, g.NodeNames()) {
		n := g.Nodes[name]
		add(name, EdgeAlways, n.Edges...)
		for _, route := range n.Routes {
			add(name, EdgeRoute, route.Targets...)
		}
		add(name, EdgeGoto, n.MayGoto...)
		add(name, EdgeError, n.OnError)
	}
	for _, join := range g.Joins {
		for _, from := range join.From {
			add(from, EdgeJoin, join.To)
		}
	}
	return edges
}

// stateSchema lists the properties in the order of the struct, as a form should.
func stateSchema(g *engine.Graph, wanted func(state.Field) bool) JSON {
	properties := state.Op{Kind: state.Map}
	for _, f := range g.Schema.Fields() {
		if wanted(f) {
			properties.Items = append(properties.Items, state.Item{Key: f.Name, JSON: mustJSON(fieldSchema(f))})
		}
	}
	return mustJSON(map[string]any{"title": g.Name, "type": "object", "properties": properties.Operand()})
}

func fieldSchema(f state.Field) map[string]any {
	out := map[string]any{}
	elem := schema.For(f.Elem)
	switch f.Kind {
	case state.List, state.Keyed:
		out["type"] = "array"
		out["items"] = elem
	case state.Map:
		out["type"] = "object"
		out["additionalProperties"] = elem
	case state.Object:
		out["type"] = "object"
	default:
		var own map[string]JSON
		if json.Unmarshal(elem, &own) == nil {
			for key, value := range own {
				out[key] = value
			}
		}
	}
	if f.About != "" {
		out["description"] = f.About
	}
	if value := f.Default(); value != nil {
		out["default"] = value
	}
	return out
}

// mustJSON encodes a value made of strings and valid JSON.
func mustJSON(value any) JSON {
	data, err := state.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
