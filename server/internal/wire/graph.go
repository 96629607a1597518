package wire

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
)

// Graph is a served graph.
type Graph struct {
	*heddle.Untyped
	*Shape
}

// Shape knows which fields of a graph clients may write and see.
type Shape struct {
	Layout   heddle.Topology
	writable map[string]bool
	private  map[string]bool
	children map[string]*Shape
}

// NewGraph describes a compiled graph.
func NewGraph(g *heddle.Untyped) *Graph {
	return &Graph{g, shapeOf(new(g.Topology()), map[*heddle.Topology]*Shape{})}
}

func shapeOf(t *heddle.Topology, known map[*heddle.Topology]*Shape) *Shape {
	if s := known[t]; s != nil {
		return s
	}
	s := &Shape{Layout: *t, writable: properties(t.Schemas.Input), private: properties(t.Schemas.State), children: map[string]*Shape{}}
	known[t] = s
	maps.DeleteFunc(s.private, func(name string, _ bool) bool { return s.writable[name] })
	for _, node := range t.Nodes {
		if node.Subgraph != nil {
			s.children[node.Name] = shapeOf(node.Subgraph, known)
		}
	}
	return s
}

func properties(schema JSON) map[string]bool {
	names := map[string]bool{}
	for name := range gjson.GetBytes(schema, "properties").Map() {
		names[name] = true
	}
	return names
}

// At returns the shape of the subgraph that a namespace names, or nil.
func (s *Shape) At(namespace string) *Shape {
	for _, segment := range Segments(namespace) {
		if s == nil {
			break
		}
		s = s.children[NodeOf(segment)]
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
		if !s.writable[key] {
			dropped = append(dropped, key)
			delete(input, key)
		}
	}
	kept, err = Marshal(input)
	return kept, dropped, err
}

// Values returns a state without its private fields. A subgraph that the
// program no longer has shows nothing, since any field may have been private.
func (s *Shape) Values(values JSON) JSON {
	if s == nil || len(values) == 0 {
		return JSON("{}")
	}
	if len(s.private) == 0 {
		return values
	}
	out := JSON("{}")
	gjson.ParseBytes(values).ForEach(func(key, value gjson.Result) bool {
		if !s.private[key.Str] {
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
	if object = object[:len(object)-1]; len(object) > 1 {
		object = append(object, ',')
	}
	return append(append(append(append(object, Quote(key)...), ':'), value...), '}')
}

// Written returns what a task wrote, as the update that a LangGraph node returns.
func (s *Shape) Written(w *heddle.Write) Object {
	out := Object{}
	if s == nil || w == nil {
		return out
	}
	for _, op := range w.Ops {
		if s.private[op.Field] || op.Verb == "keep_last" {
			continue
		}
		earlier, value := out[op.Field], op.Value
		switch op.Verb {
		case "remove":
			if len(earlier) == 0 || earlier[0] == '[' {
				out[op.Field] = concat(earlier, removals(value))
			}
		case "append", "put", "merge":
			out[op.Field] = concat(earlier, value)
		default:
			out[op.Field] = value
		}
	}
	return out
}

// concat joins two arrays or two objects. Of anything else it keeps the second.
func concat(a, b JSON) JSON {
	if len(a) <= 2 || a[0] != b[0] || b[0] != '[' && b[0] != '{' {
		return b
	}
	if len(b) <= 2 {
		return a
	}
	return slices.Concat(a[:len(a)-1], JSON(","), b[1:])
}

func removals(keys JSON) JSON {
	out := JSON("[]")
	for _, key := range gjson.ParseBytes(keys).Array() {
		out = concat(out, JSON(`[{"type":"remove","id":`+key.Raw+`}]`))
	}
	return out
}
