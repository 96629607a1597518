package state_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

type named struct{ ID, Text string }

func (n named) Key() string { return n.ID }

type most int

func (m most) Reduce(other most) most { return max(m, other) }

type everyKind struct {
	Plain   string               `json:"plain"`
	Value   heddle.Value[[]int]  `json:"value"`
	List    heddle.List[int]     `json:"list"`
	Keyed   heddle.Keyed[named]  `json:"keyed"`
	Map     heddle.Map[int]      `json:"map"`
	Object  heddle.Object        `json:"object"`
	Sum     heddle.Sum[float64]  `json:"sum"`
	Budget  heddle.Sum[int]      `json:"budget" default:"100"`
	Most    heddle.Reduced[most] `json:"most"`
	Passing string               `json:"passing" heddle:"transient"`
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func everyKindSchema(t *testing.T) *state.Schema {
	b := heddle.New[everyKind]("graph")
	b.Node("node", func(context.Context, *everyKind) error { return nil })
	b.Edge(heddle.Start, "node")
	g, err := b.Compile(heddle.Config{})
	check(t, err)
	return engine.RuntimeOf(g).Graph.Schema
}

func documentOf(t *testing.T, text string) (fields state.Document) {
	check(t, json.Unmarshal([]byte(text), &fields))
	return fields
}

func textOf(t *testing.T, value any) string {
	data, err := json.Marshal(value)
	check(t, err)
	return string(data)
}

func valuesOf(t *testing.T, schema *state.Schema, text string) state.Values {
	values, err := schema.FromDocument(documentOf(t, text))
	check(t, err)
	return values
}

func draftOf(t *testing.T, values state.Values) *state.Draft {
	draft := new(state.Draft)
	check(t, draft.Open(values, false))
	return draft
}

// wantLeadsTo checks that an update turns some values into others.
func wantLeadsTo(t *testing.T, from state.Values, update state.Document, to state.Values) {
	t.Helper()
	draft := draftOf(t, from)
	check(t, draft.WriteJSON([]byte(textOf(t, update))))
	reached, err := draft.Values()
	check(t, err)
	got, want := textOf(t, reached.Struct()), textOf(t, to.Struct())
	if got != want {
		t.Errorf("the update %s leads to %s, want %s", textOf(t, update), got, want)
	}
}

func TestUpdate(t *testing.T) {
	schema := everyKindSchema(t)
	for _, c := range []struct{ before, after, want string }{
		{`{"plain":"a","list":[1]}`, `{"plain":"a","list":[1]}`, `{}`},
		{`{"plain":"a"}`, `{"plain":"b","value":[1]}`, `{"plain":"b","value":[1]}`},
		{`{"plain":"a","value":[1]}`, `{}`, `{"plain":null,"value":null}`},

		{`{}`, `{"list":[]}`, `{}`},
		{`{}`, `{"list":[1]}`, `{"list":[1]}`},
		{`{"list":[1]}`, `{"list":[1,2,3]}`, `{"list":[2,3]}`},
		{`{"list":[1, 2]}`, `{"list":[1, 2, 3]}`, `{"list":[3]}`},
		{`{"list":[1]}`, `{"list":[12,3]}`, `{"list":{"__overwrite__":[12,3]}}`},
		{`{"list":[1,2]}`, `{"list":[1]}`, `{"list":{"__overwrite__":[1]}}`},
		{`{"list":[1]}`, `{}`, `{"list":{"__overwrite__":[]}}`},
		{`{"keyed":[{"ID":"a"}]}`, `{"keyed":[{"ID":"a"},{"ID":"b"}]}`, `{"keyed":[{"ID":"b"}]}`},
		{`{"keyed":[{"ID":"a"}]}`, `{"keyed":[{"ID":"b"}]}`, `{"keyed":{"__overwrite__":[{"ID":"b"}]}}`},

		{`{"map":{"a":1,"b":2}}`, `{"map":{"b":2,"a":1}}`, `{}`},
		{`{"map":{"a":1,"b":2}}`, `{"map":{"a":1,"b":3,"c":4}}`, `{"map":{"b":3,"c":4}}`},
		{`{"map":{"a":1,"b":2}}`, `{"map":{"b":2}}`, `{"map":{"__overwrite__":{"b":2}}}`},
		{`{}`, `{"map":{"__overwrite__":1}}`, `{"map":{"__overwrite__":{"__overwrite__":1}}}`},

		{`{"object":{"a":1,"b":{"c":1,"d":2}}}`, `{"object":{"b":{"c":1,"e":[null]}}}`, `{"object":{"a":null,"b":{"d":null,"e":[null]}}}`},
		{`{"object":{"a":1,"b":{"c":1}}}`, `{"object":{"a":{},"b":2}}`, `{"object":{"a":{},"b":2}}`},
		{`{"object":{"a":1}}`, `{"object":{"a":{"b":null}}}`, `{"object":{"__overwrite__":{"a":{"b":null}}}}`},

		{`{}`, `{"sum":2,"budget":70}`, `{"budget":-30,"sum":2}`},
		{`{"sum":2}`, `{"sum":5}`, `{"sum":3}`},
		{`{"sum":1e20}`, `{"sum":1}`, `{"sum":{"__overwrite__":1}}`},
		{`{"most":5}`, `{"most":3}`, `{"most":{"__overwrite__":3}}`},
	} {
		update := schema.Update(documentOf(t, c.before), documentOf(t, c.after))
		if got := textOf(t, update); got != c.want {
			t.Errorf("from %s to %s: got %s, want %s", c.before, c.after, got, c.want)
		}
		wantLeadsTo(t, valuesOf(t, schema, c.before), update, valuesOf(t, schema, c.after))
	}
}

func TestUpdateOfWhatTheSchemaDoesNotHold(t *testing.T) {
	schema := everyKindSchema(t)
	for _, c := range []struct{ before, after, want string }{
		{`{}`, `{"passing":"a","unknown":1}`, `{}`},
		{`{"list":null,"map":null,"object":null}`, `{"list":[1],"map":{},"object":{}}`, `{"list":[1]}`},
		// A value of another type is passed on, so that writing it says what is wrong.
		{`{"list":[1]}`, `{"list":"a"}`, `{"list":{"__overwrite__":"a"}}`},
		{`{"list":"a"}`, `{"list":"a,b"}`, `{"list":{"__overwrite__":"a,b"}}`},
		{`{}`, `{"map":1,"object":1,"sum":"a"}`, `{"map":{"__overwrite__":1},"object":{"__overwrite__":1},"sum":{"__overwrite__":"a"}}`},
	} {
		if got := textOf(t, schema.Update(documentOf(t, c.before), documentOf(t, c.after))); got != c.want {
			t.Errorf("from %s to %s: got %s, want %s", c.before, c.after, got, c.want)
		}
	}
}

func TestOpOf(t *testing.T) {
	schema := everyKindSchema(t)
	for _, c := range []struct {
		schema            *state.Schema
		field, data, want string
	}{
		{schema, "plain", `"a"`, `set "a"`},
		{schema, "list", `[1]`, `append [1]`},
		{schema, "list", `{"__overwrite__":[1]}`, `replace [1]`},
		{schema, "keyed", `[]`, `append []`},
		{schema, "map", `{"__overwrite__":1,"a":2}`, `put {"__overwrite__":1,"a":2}`},
		{schema, "object", `{}`, `merge {}`},
		{schema, "sum", `1`, `add 1`},
		{schema, "most", `1`, `add 1`},
		{schema, "unknown", `[1]`, `set [1]`},
		{nil, "list", `[1]`, `set [1]`},
	} {
		verb, operand := c.schema.OpOf(c.field, []byte(c.data))
		if got := verb.String() + " " + string(operand); got != c.want {
			t.Errorf("%s of %s: got %s, want %s", c.data, c.field, got, c.want)
		}
	}
}

const everyValue = `{"plain":"a","value":[1],"list":[1],"keyed":[{"ID":"a"}],"map":{"a":1},"object":{"a":1},"sum":1,"budget":70,"most":5}`

func TestAsUpdate(t *testing.T) {
	before := valuesOf(t, everyKindSchema(t), everyValue)
	for want, write := range map[string]func(*everyKind){
		`{}`:              func(s *everyKind) { s.Plain = "a" },
		`{"plain":""}`:    func(s *everyKind) { s.Plain = "" },
		`{"passing":"a"}`: func(s *everyKind) { s.Passing = "a" },
		`{"value":[3]}`:   func(s *everyKind) { s.Value.Set([]int{2}); s.Value.Set([]int{3}) },

		`{"list":[2,3]}`:                 func(s *everyKind) { s.List.Append(2); s.List.Append(3) },
		`{"list":{"__overwrite__":[2]}}`: func(s *everyKind) { s.List.Append(2); s.List.KeepLast(1) },
		`{"list":{"__overwrite__":[]}}`:  func(s *everyKind) { s.List.Replace() },

		`{"keyed":[{"ID":"a","Text":"b"}]}`: func(s *everyKind) { s.Keyed.Append(named{"a", "b"}) },
		`{"keyed":{"__overwrite__":[]}}`:    func(s *everyKind) { s.Keyed.Remove("a") },

		`{"map":{"b":2,"c":3}}`:        func(s *everyKind) { s.Map.Put("b", 2); s.Map.Put("c", 3) },
		`{"map":{"__overwrite__":{}}}`: func(s *everyKind) { s.Map.Delete("a") },

		`{"object":{"a":null}}`:                func(s *everyKind) { s.Object.Merge(map[string]any{"a": nil}) },
		`{"object":{"__overwrite__":{"b":2}}}`: func(s *everyKind) { s.Object.Replace(map[string]any{"b": 2}) },

		`{"most":3,"sum":2}`:          func(s *everyKind) { s.Sum.Add(2); s.Most.Add(3) },
		`{"sum":{"__overwrite__":6}}`: func(s *everyKind) { s.Sum.Add(2); s.Sum.Add(3) },
		`{"sum":{"__overwrite__":0}}`: func(s *everyKind) { s.Sum.Replace(0) },
	} {
		draft := draftOf(t, before)
		write(draft.State.(*everyKind))
		update, err := draft.AsUpdate()
		check(t, err)
		if got := textOf(t, update); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		after, err := draft.Values()
		check(t, err)
		wantLeadsTo(t, before, update, after)
	}
}

func TestAsInput(t *testing.T) {
	schema := everyKindSchema(t)
	for _, text := range []string{`{}`, everyValue} {
		values := valuesOf(t, schema, text)
		input, err := values.AsInput()
		check(t, err)
		wantLeadsTo(t, schema.Empty(), input, values)
	}
}
