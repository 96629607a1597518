package wire

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/internal/state"
)

// Graph is a served graph.
type Graph struct {
	*heddle.Untyped
	// Shape is that of its top level.
	*Shape
	Runtime *engine.Runtime
	Layout  heddle.Topology
	// Fingerprint tells versions of the graph apart.
	Fingerprint string
}

// Shape knows which fields of a graph clients may write and see.
type Shape struct {
	public, writable map[string]bool
	// total returns the one operand that does what two writes to a field do, of which the second is an addition.
	total func(field string, first, added []byte) ([]byte, error)
}

// NewGraph describes a compiled graph.
func NewGraph(compiled *heddle.Untyped) *Graph {
	rt := engine.RuntimeOf(compiled)
	g := &Graph{Untyped: compiled, Runtime: rt, Layout: compiled.Topology(), Fingerprint: rt.Graph.Fingerprint()}
	g.Shape = g.At("")
	return g
}

// At returns the shape of the subgraph that a namespace names, or nil.
func (g *Graph) At(namespace string) *Shape {
	graph, fields := g.Runtime.Graph.Public(namespace)
	if graph == nil {
		return nil
	}
	s := &Shape{public: map[string]bool{}, writable: map[string]bool{}, total: graph.Schema.Total}
	for _, f := range fields {
		s.public[f.Name] = true
		s.writable[f.Name] = !g.Runtime.Graph.OutputOnly(namespace, f.Name)
	}
	return s
}

// StoredShape is a graph's shape as a run's events give it, with the totals of one task.
func StoredShape(fields []state.Shown, totals map[string][]byte) *Shape {
	s := &Shape{public: map[string]bool{}}
	s.total = func(field string, _, _ []byte) ([]byte, error) { return totals[field], nil }
	for _, f := range fields {
		s.public[f.Name] = true
	}
	return s
}

// Segments splits a namespace.
func Segments(namespace string) []string {
	if namespace == "" {
		return []string{}
	}
	return strings.Split(namespace, "|")
}

// NodeOf returns the node's name in a segment of a namespace.
func NodeOf(segment string) string {
	node, _, _ := strings.Cut(segment, ":")
	return node
}

// frontEndKeys are in every input from AG-UI, so dropping them is no news.
var frontEndKeys = []string{"tools", "ag-ui", "copilotkit"}

// Input returns a client's writes less the keys that it may not write, and those keys.
func (s *Shape) Input(field string, data JSON) (kept JSON, dropped []string, err error) {
	var input Object
	if !IsNull(data) && json.Unmarshal(data, &input) != nil {
		var pairs [][2]JSON // Python's other way to write an update
		if json.Unmarshal(data, &pairs) != nil {
			return nil, nil, Invalid("%s must be a JSON object of state fields", field)
		}
		input = Object{}
		for _, pair := range pairs {
			key := gjson.ParseBytes(pair[0]).Str
			if _, twice := input[key]; twice || key == "" {
				return nil, nil, Invalid("%s must be a JSON object of state fields, or name each field once", field)
			}
			input[key] = pair[1]
		}
	}
	for _, key := range slices.Sorted(maps.Keys(input)) {
		if s.writable[key] {
			continue
		}
		delete(input, key)
		if !slices.Contains(frontEndKeys, key) {
			dropped = append(dropped, key)
		}
	}
	kept, err = rawjson.Marshal(input)
	return kept, dropped, err
}

// Values returns a state without its private fields. A subgraph that the
// program no longer has shows nothing, since any field may have been private.
func (s *Shape) Values(values JSON) JSON {
	if s == nil || len(values) == 0 {
		return JSON("{}")
	}
	out := JSON("{}")
	gjson.ParseBytes(values).ForEach(func(key, value gjson.Result) bool {
		if s.public[key.Str] {
			out = appendField(out, key.Str, JSON(value.Raw))
		}
		return true
	})
	return out
}

// With returns a copy of an object with one more field.
func With(object JSON, key string, value JSON) JSON {
	return appendField(slices.Clone(object), key, value)
}

func appendField(object JSON, key string, value JSON) JSON {
	object = object[:len(object)-1]
	if len(object) > 1 {
		object = append(object, ',')
	}
	return append(append(append(append(object, Quote(key)...), ':'), value...), '}')
}
