package engine

import (
	"errors"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

func jsonOp(field string, kind state.Kind, verb state.Verb, value string) state.Op {
	return state.Op{Field: field, Kind: kind, Verb: verb, Items: []state.Item{{JSON: []byte(value)}}}
}

func setsN(value string) state.Op        { return jsonOp("n", state.Scalar, state.Set, value) }
func appends(value string) state.Op      { return jsonOp("list", state.List, state.Append, value) }
func replacesList(value string) state.Op { return jsonOp("list", state.List, state.Replace, value) }

// wrote returns a result for each list of ops, from the nodes a, b, c and so on.
func wrote(t *testing.T, tasks ...[]state.Op) (results []*result) {
	for i, stored := range tasks {
		ops, err := state.Raw.Decode(stored)
		if err != nil {
			t.Fatal(err)
		}
		r := ran(string(rune('a' + i)))
		r.ops = ops
		results = append(results, r)
	}
	return results
}

func jsonOf(t *testing.T, values state.Values) string {
	data, err := values.JSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestApply(t *testing.T) {
	type ops = []state.Op
	g := &Graph{Schema: state.Raw}
	start, err := g.apply(state.Raw.Empty(), wrote(t, ops{setsN("0"), appends("0")}), nil, encoding{})
	if err != nil {
		t.Fatal(err)
	}
	const unchanged = `{"list":[0],"n":0}`

	for _, c := range []struct {
		name  string
		tasks []ops
		want  string
	}{
		{"no writes", []ops{nil, nil}, unchanged},
		{"tasks that write different fields", []ops{{setsN("1")}, {appends("1")}}, `{"list":[0,1],"n":1}`},
		{"one task sets a field twice", []ops{{setsN("1"), setsN("2")}, nil}, `{"list":[0],"n":2}`},
		{"appends come in the order of the tasks", []ops{{appends("2")}, {appends("1")}}, `{"list":[0,2,1],"n":0}`},
		{"a replace overrules the siblings on both sides", []ops{{appends("1")}, {replacesList("2")}, {appends("3")}}, `{"list":[2],"n":0}`},
		{"but not its own task", []ops{{replacesList("1"), appends("2")}, {appends("3")}}, `{"list":[1,2],"n":0}`},
	} {
		results := wrote(t, c.tasks...)
		if err := resolve(results); err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		var cp journal.Checkpoint
		values, err := g.apply(start, results, &cp, encoding{needed: true})
		if got := jsonOf(t, values); err != nil || got != c.want {
			t.Errorf("%s: got %s with error %v, want %s", c.name, got, err, c.want)
		}

		replayed := start.Edit()
		for _, write := range cp.Writes {
			if err := replayed.Replay(write.Ops); err != nil {
				t.Fatal(err)
			}
		}
		if got := jsonOf(t, replayed.Done()); got != c.want {
			t.Errorf("%s: the record replays as %s, want %s", c.name, got, c.want)
		}
		if got := jsonOf(t, start); got != unchanged {
			t.Fatalf("%s: the state before the step has become %s", c.name, got)
		}
	}
}

func TestResolveRefusesConflicts(t *testing.T) {
	type ops = []state.Op
	for _, c := range []struct {
		tasks []ops
		want  string
	}{
		{[]ops{{setsN("1")}, {setsN("1")}}, `nodes "a" and "b" both wrote field "n" in one step; give it a cell that merges`},
		{[]ops{{replacesList("1")}, nil, {replacesList("2")}}, `nodes "a" and "c" both wrote field "list" in one step; only one task`},
	} {
		err := resolve(wrote(t, c.tasks...))
		if !errors.Is(err, ErrConflict) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
