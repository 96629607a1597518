package state

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/fxamacker/cbor/v2"
)

type (
	fuzzList   struct{ Cell }
	fuzzKeyed  struct{ Cell }
	fuzzMap    struct{ Cell }
	fuzzObject struct{ Cell }
	fuzzSum    struct{ Cell }
	fuzzAny    struct{ Cell }
)

// fuzzSchema has a field of every kind.
func fuzzSchema(f *testing.F) *Schema {
	type fields struct {
		Text   string
		Point  struct{ X, Y float64 }
		List   fuzzList
		Keyed  fuzzKeyed
		Map    fuzzMap
		Object fuzzObject
		Sum    fuzzSum
		Any    fuzzAny
	}
	text, number := reflect.TypeFor[string](), reflect.TypeFor[int]()
	specs := map[reflect.Type]Spec{
		reflect.TypeFor[fuzzList]():   {Kind: List, Elem: number},
		reflect.TypeFor[fuzzKeyed]():  {Kind: Keyed, Elem: text, KeyOf: func(item any) string { return item.(string) }},
		reflect.TypeFor[fuzzMap]():    {Kind: Map, Elem: text},
		reflect.TypeFor[fuzzObject](): {Kind: Object, Elem: reflect.TypeFor[map[string]any]()},
		reflect.TypeFor[fuzzAny]():    {Elem: reflect.TypeFor[any]()},
		reflect.TypeFor[fuzzSum](): {Elem: number, Reduce: func(current, added any) any {
			sum, _ := current.(int)
			return sum + added.(int)
		}},
	}
	schema, problems := NewSchema(reflect.TypeFor[fields](), func(t reflect.Type) (Spec, bool) {
		spec, ok := specs[t]
		return spec, ok
	})
	if problems != nil {
		f.Fatal(problems)
	}
	return schema
}

var fuzzInputs = []string{
	`{"Text":"a\u0000\ud800","Point":{"X":1e308},"List":[1,2],"Keyed":["a","b","a"],"Map":{"":"x"},"Sum":3}`,
	`{"Object":{"a":{"b":null,"c":[9007199254740993]}},"Any":{"n":1e999}}`,
	`{"List":{"__overwrite__":[3]},"Object":{"__overwrite__":null},"Sum":{"__overwrite__":1},"Any":null}`,
	`{"Txet":1}`, `null`, `[]`, "{\"Text\":\"\xff\"}",
}

// inputOps returns the ops that a step would store for some input, and the values after them.
func inputOps(schema *Schema, input []byte) (ops []Op, _ Values, err error) {
	draft, edit := new(Draft), schema.Empty().Edit()
	for _, stage := range []func() error{
		func() error { return draft.Open(schema.Empty(), false) },
		func() error { return draft.WriteJSON(input) },
		func() (err error) { ops, err = draft.Collect(); return err },
		func() error { return draft.EncodeOps(ops, true) },
		func() error { return edit.Apply(ops) },
	} {
		if err := stage(); err != nil {
			return nil, Values{}, err
		}
	}
	results, err := edit.Results(false)
	return append(ops, results...), edit.Done(), err
}

// wantReplay checks that ops rebuild the values.
func wantReplay(t *testing.T, ops []Op, values Values) {
	edit := values.schema.Empty().Edit()
	if err := edit.Replay(ops); err != nil {
		t.Fatal(err)
	}
	want, wantErr := values.JSON()
	got, err := edit.Done().JSON()
	if err != nil || wantErr != nil || !json.Valid(got) || !bytes.Equal(got, want) {
		t.Fatalf("the replay gives %s (%v), want %s (%v)", got, err, want, wantErr)
	}
}

// FuzzInput checks that any JSON input is refused, or is the same after a reload.
func FuzzInput(f *testing.F) {
	schema := fuzzSchema(f)
	for _, input := range fuzzInputs {
		f.Add([]byte(input))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		if ops, values, err := inputOps(schema, input); err == nil {
			wantReplay(t, ops, values)
		}
	})
}

// FuzzOps checks that any stored ops are refused, or give values that a snapshot keeps.
func FuzzOps(f *testing.F) {
	schema := fuzzSchema(f)
	for _, input := range fuzzInputs {
		ops, _, _ := inputOps(schema, []byte(input))
		data, err := cbor.Marshal(append(ops, Op{Field: "List", Kind: List, Verb: KeepLast, Count: 1},
			Op{Field: "Keyed", Kind: Keyed, Verb: Remove, Items: []Item{{Key: "a"}}}))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var ops []Op
		if cbor.Unmarshal(data, &ops) != nil {
			return
		}
		for _, op := range ops {
			for _, item := range op.Items {
				if len(item.JSON) == 0 && op.Verb != Remove {
					return // the journal refuses these before they get here
				}
			}
		}
		for _, s := range []*Schema{schema, Raw} {
			edit := s.Empty().Edit()
			if edit.Replay(ops) != nil {
				continue
			}
			values := edit.Done()
			if s != Raw {
				values.Struct()
			}
			if snapshot, err := values.Snapshot(); err == nil {
				wantReplay(t, snapshot, values)
			}
		}
	})
}
