// Package state holds a graph's values and the ops that change them. It is the
// one place that reflects on a user's state type.
//
// Values are immutable. A task writes to a [Draft], which collects ops; the
// engine resolves the ops of a step and applies them. Ops describe themselves,
// so the same code replays a log into Go values or, with [Raw], into JSON.
package state

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Kind is the shape of a field. Its numbers are stored.
type Kind uint8

// The kinds of field.
const (
	Scalar Kind = iota // plain fields, Value, Sum and Reduced
	List
	Keyed
	Map
	Object
)

var kindNames = []string{"single value", "List", "Keyed", "Map", "Object"}

func (k Kind) String() string { return kindNames[k] }

func (k Kind) hasItems() bool { return k == List || k == Keyed || k == Map }

// Verb is what an op does. Its numbers are stored.
type Verb uint8

// The verbs.
const (
	Set Verb = iota
	Replace
	Add
	Append
	KeepLast
	Put
	Remove
	Merge
)

var verbNames = []string{"set", "replace", "add", "append", "keep_last", "put", "remove", "merge"}

func (v Verb) String() string { return verbNames[v] }

var verbsOf = [][]Verb{
	Scalar: {Set, Replace, Add},
	List:   {Replace, Append, KeepLast},
	Keyed:  {Replace, Append, Remove},
	Map:    {Replace, Put, Remove},
	Object: {Replace, Merge},
}

// Item is one value in an op. JSON is set once the op is encoded, and Value
// once it is decoded.
type Item struct {
	_     struct{} `cbor:",toarray"`
	Key   string
	JSON  []byte
	Value any `cbor:"-"`
}

// Op is one write to one field.
type Op struct {
	Field string `cbor:"1,keyasint"`
	Kind  Kind   `cbor:"2,keyasint,omitempty"`
	Verb  Verb   `cbor:"3,keyasint,omitempty"`
	Items []Item `cbor:"4,keyasint,omitempty"`
	Count int    `cbor:"5,keyasint,omitempty"`
	// Overruled marks an op that another task's Replace overruled.
	Overruled bool `cbor:"6,keyasint,omitempty"`

	prepared bool // by Schema.Prepare
}

// Check reports an op that no version of this package would have written.
func (op Op) Check() error {
	if int(op.Kind) >= len(verbsOf) || !slices.Contains(verbsOf[op.Kind], op.Verb) ||
		op.Count < 0 || !op.Kind.hasItems() && len(op.Items) != 1 {
		return fmt.Errorf("field %q has a malformed write", op.Field)
	}
	return nil
}

// Operand returns what an encoded op carries, as JSON.
func (op Op) Operand() json.RawMessage {
	switch {
	case op.Verb == KeepLast:
		return fmt.Append(nil, op.Count)
	case !op.Kind.hasItems():
		return op.Items[0].JSON
	}
	asObject := op.Kind == Map && op.Verb != Remove
	out := []byte{'['}
	for i, item := range op.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if asObject || op.Verb == Remove {
			out = appendString(out, item.Key)
		}
		if asObject {
			out = append(out, ':')
		}
		out = append(out, item.JSON...)
	}
	if asObject {
		out[0] = '{'
		return append(out, '}')
	}
	return append(out, ']')
}

// Size estimates the stored bytes of encoded ops.
func Size(ops []Op) int {
	size := 0
	for _, op := range ops {
		size += len(op.Field) + itemOverhead
		for _, item := range op.Items {
			size += item.size()
		}
	}
	return size
}

const itemOverhead = 8

func (i Item) size() int { return len(i.Key) + len(i.JSON) + itemOverhead }

// Conflict is two tasks' writes to one field that cannot both stand.
type Conflict struct {
	Field         string
	Verb          Verb
	First, Second int // indexes of the tasks
}

// Resolve settles the ops of a step's tasks against each other. It marks those
// that a Replace overrules, in copies that it stores back into tasks.
func Resolve(tasks [][]Op) *Conflict {
	type claim struct {
		task int
		verb Verb
	}
	claims := map[string]claim{}
	for task, ops := range tasks {
		for _, op := range ops {
			if op.Verb != Set && op.Verb != Replace {
				continue
			}
			if other, ok := claims[op.Field]; ok && other.task != task {
				return &Conflict{op.Field, other.verb, other.task, task}
			}
			claims[op.Field] = claim{task, op.Verb}
		}
	}
	if len(claims) == 0 {
		return nil
	}
	for task, ops := range tasks {
		copied := false
		for i, op := range ops {
			if winner, ok := claims[op.Field]; ok && winner.task != task {
				if !copied {
					tasks[task] = slices.Clone(ops)
					copied = true
				}
				tasks[task][i].Overruled = true
			}
		}
	}
	return nil
}
