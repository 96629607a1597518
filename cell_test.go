package heddle_test

import (
	"context"
	"encoding/json"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type entry struct{ ID, Text string }

func (e entry) Key() string { return e.ID }

type highest int

func (h highest) Reduce(other highest) highest {
	if other == 13 {
		panic("unlucky")
	}
	return max(h, other)
}

type cells struct {
	Plain   int                     `json:"plain"`
	Value   heddle.Value[[]int]     `json:"value"`
	List    heddle.List[string]     `json:"list"`
	Keyed   heddle.Keyed[entry]     `json:"keyed"`
	Sum     heddle.Sum[float64]     `json:"sum"`
	Map     heddle.Map[int]         `json:"map"`
	Object  heddle.Object           `json:"object"`
	Reduced heddle.Reduced[highest] `json:"reduced"`
	Any     heddle.Value[any]       `json:"any"`
}

// writers returns a graph whose nodes make these writes in one step.
func writers[S any](writes ...func(*S)) *heddle.Builder[S] {
	b := heddle.New[S]("test")
	for i, write := range writes {
		name := string(rune('a' + i))
		b.Node(name, func(_ context.Context, s *S) error { write(s); return nil })
		b.Edge(heddle.Start, name)
	}
	return b
}

func TestCellsMergeInTaskOrder(t *testing.T) {
	b := writers(func(s *cells) {
		s.Plain = 1
		s.Value.Set([]int{1})
		s.List.Append("a1", "a2")
		s.Keyed.Append(entry{"x", "a"}, entry{"z", "a"})
		s.Sum.Add(0.1)
		s.Map.Put("k", 1)
		s.Map.Delete("old")
		s.Object.Merge(map[string]any{"o": struct{ A int }{1}, "gone": nil})
		s.Reduced.Add(7)
	}, func(s *cells) {
		s.List.Append("b")
		s.List.KeepLast(2)
		s.Keyed.Append(entry{"z", "b"})
		s.Keyed.Remove("y", "absent")
		s.Sum.Add(0.2)
		s.Map.Put("k", 2)
		s.Map.Put("b", 3)
		s.Object.Merge(map[string]any{"o": map[string]int{"B": 2}})
		s.Reduced.Add(3)
	})
	const input = `{"list":["in"],"keyed":[{"ID":"x"},{"ID":"y"}],"map":{"old":1},"object":{"gone":1,"kept":null}}`
	const want = `{"plain":1,"value":[1],"list":["a2","b"],"keyed":[{"ID":"x","Text":"a"},{"ID":"z","Text":"b"}],` +
		`"sum":0.30000000000000004,"map":{"b":3,"k":2},"object":{"o":{"A":1,"B":2}},"reduced":7}`
	db := memory.New()
	for _, cfg := range []heddle.Config{{}, {Strict: true}, {Saver: db}} {
		wantJSON(t, must(must(heddle.Compile(b, cfg)).Thread("t").Run(t.Context(), heddle.FromJSON([]byte(input)))).Values, want)
	}
	wantJSON(t, must(must(open(b, db).State(t.Context())).JSON()), want)

	var withoutCode, withCode any
	noError(t, json.Unmarshal(must(must(heddle.NewStorage(config(db))).Thread("t").State(t.Context())).Values, &withoutCode))
	noError(t, json.Unmarshal([]byte(want), &withCode))
	wantJSON(t, withoutCode, string(must(json.Marshal(withCode))))
}

func TestReplaceOverrulesSiblings(t *testing.T) {
	add := func(s *cells) {
		s.Keyed.Append(entry{ID: "lost"})
		s.Map.Put("lost", 1)
		s.Reduced.Add(99)
	}
	b, db := writers(add, func(s *cells) {
		s.Keyed.Replace(entry{ID: "x"})
		s.Map.Replace(map[string]int{"x": 1})
		s.Reduced.Replace(1)
		s.Reduced.Add(2)
	}, add), memory.New()
	must(open(b, db).Run(t.Context(), nil))
	wantJSON(t, must(must(open(b, db).State(t.Context())).JSON()), `{"list":[],"keyed":[{"ID":"x","Text":""}],"map":{"x":1},"reduced":2}`)
}

func TestATaskReadsItsOwnWritesFromAnyGoroutine(t *testing.T) {
	var escaped heddle.List[string]
	thread := fresh(writers(func(s *cells) {
		escaped = s.List
		var wg sync.WaitGroup
		for range 50 {
			copied := s.List
			wg.Go(func() { copied.Append("x"); s.Sum.Add(float64(min(copied.Len(), 1))) })
		}
		wg.Wait()
		s.Plain = s.List.Len() + int(s.Sum.Get())
	}))
	result := must(thread.Run(t.Context(), nil))
	escaped.Append("late")
	result.Values.List.Append("the caller's own")
	wantEqual(t, "plain", result.Values.Plain, 100)
	wantEqual(t, "length", must(thread.State(t.Context())).Values.List.Len(), 50)
}

func TestCellsWorkOutsideARun(t *testing.T) {
	var s cells
	const text = `{"plain":0,"value":[1],"list":["a"],"keyed":[{"ID":"x","Text":""}],"sum":2,"map":{"k":1},"object":{"o":{"n":9007199254740993}},"reduced":4,"any":null}`
	noError(t, json.Unmarshal([]byte(text), &s))
	wantJSON(t, s, text)
	before := s
	s.List.Append("b")
	s.Sum.Add(1)
	s.Reduced.Add(2)
	wantJSON(t, before, text)
	last, _ := s.List.Last()
	item, _ := s.Keyed.Get("x")
	n, _ := s.Object.Get("o", "n")
	wantJSON(t, []any{last, s.List.At(0), item.ID, s.Sum, s.Reduced, n}, `["b","a","x",3,4,9007199254740993]`)
	wantJSON(t, cells{}, `{"plain":0,"value":null,"list":[],"keyed":[],"sum":0,"map":{},"object":{},"reduced":0,"any":null}`)
}

func TestBadWritesFailTheirTask(t *testing.T) {
	for phrase, write := range map[string]func(*cells){
		`field "sum" cannot be stored`:    func(s *cells) { s.Sum.Add(math.NaN()) },
		`field "any" cannot be stored`:    func(s *cells) { s.Any.Set(func() {}) },
		`field "object" cannot be stored`: func(s *cells) { s.Object.Merge(map[string]any{"c": make(chan int)}) },
		`field "list" was assigned`:       func(s *cells) { s.List = heddle.List[string]{} },
		"not valid UTF-8":                 func(s *cells) { s.Map.Put("\xff", 1) },
		"empty key":                       func(s *cells) { s.Keyed.Append(entry{}) },
		"the limit is 16777216":           func(s *cells) { s.List.Append(strings.Repeat("x", 16<<20)) },
		"unlucky":                         func(s *cells) { s.Reduced.Add(13) },
	} {
		thread := fresh(writers(write))
		wantError(t, errOf(thread.Run(t.Context(), nil)), nil, phrase, `"a"`)
		wantEqual(t, "status", must(thread.State(t.Context())).Status, heddle.StatusError)
	}
}

func TestConflictNamesFieldAndNodesAndAnUpdateClearsIt(t *testing.T) {
	thread := fresh(writers(func(s *trail) { s.N = 1; s.Log.Append("a") }, func(s *trail) { s.N = 2; s.Log.Append("b") }))
	wantError(t, errOf(thread.Run(t.Context(), nil)), heddle.ErrWriteConflict, `"a" and "b"`, `field "n"`)
	wantError(t, errOf(thread.Continue(t.Context())), heddle.ErrWriteConflict)
	must(thread.Update(t.Context(), func(s *trail) { s.N = 3 }))
	wantJSON(t, must(thread.Continue(t.Context())).Values, `{"log":["a","b"],"text":"","n":3}`)
}

func TestValuesSurviveExactlyOrFailByName(t *testing.T) {
	type record struct {
		Name     string
		computed int
	}
	type state struct {
		Pairs  heddle.Value[[][2]int]
		Record heddle.Value[record]
		Bytes  heddle.Value[[]byte]
		Big    int64
		Any    heddle.Value[any]
		When   time.Time
		Text   heddle.List[string]
	}
	when, db := time.Now(), memory.New()
	b := writers(func(s *state) {
		s.Pairs.Set([][2]int{{1, 2}})
		s.Record.Set(record{Name: "x"})
		s.Bytes.Set([]byte{0, 0xff})
		s.Big, s.When = 1<<53+1, when
		s.Any.Set(map[string]any{"n": int64(1<<53 + 1)})
		s.Text.Append("a\x00b", `a\u0000b`)
	})
	thread := must(b.Compile(heddle.Config{Saver: db, Strict: true})).Thread("t")
	must(thread.Run(t.Context(), nil, heddle.Metadata(map[string]any{"nul": "\x00", "six": `\u0000`})))
	got := must(open(b, db).State(t.Context()))
	s := got.Values
	wantJSON(t, []any{s.Pairs, s.Record, s.Bytes, s.Big, s.Any, s.When.Equal(when), s.Text.At(0) == "a\x00b", s.Text.At(1) == `a\u0000b`, got.Metadata},
		`[[[1,2]],{"Name":"x"},"AP8=",9007199254740993,{"n":9007199254740993},true,true,true,{"nul":"\u0000","six":"\\u0000"}]`)

	for phrase, input := range map[string]func(*state){
		`"Record" cannot be stored: value.computed`: func(s *state) { s.Record.Set(record{computed: 1}) },
		`"Any" cannot be stored`:                    func(s *state) { s.Any.Set([]any{[]byte("raw")}) },
		`"Text" cannot be stored`:                   func(s *state) { s.Text.Append("\xff") },
	} {
		wantError(t, errOf(thread.Run(t.Context(), input)), heddle.ErrInvalid, phrase)
	}
}

func TestMemoryEqualsTheLog(t *testing.T) {
	b, db, mine := writers(func(s *cells) { s.List.Append("\xff") }), memory.New(), []int{1}
	thread := open(b, db)
	result := must(thread.Run(t.Context(), func(s *cells) { s.Value.Set(mine) }))
	mine[0] = 2
	for _, s := range []cells{result.Values, must(thread.State(t.Context())).Values, must(open(b, db).State(t.Context())).Values} {
		if s.List.At(0) != "\ufffd" || s.Value.Get()[0] != 1 {
			t.Fatalf("got %q and %v", s.List.At(0), s.Value.Get())
		}
	}
}

func TestStrictCatchesChangesInPlace(t *testing.T) {
	inNode := writers(func(s *cells) { s.Value.Get()[0] = 9 }, func(s *cells) { s.Plain = s.Value.Get()[0] })
	inRoute := writers(func(*cells) {}, func(s *cells) { s.Plain = s.Value.Get()[0] })
	inRoute.Route("a", func(_ context.Context, s *cells) (string, error) { s.Value.Get()[0] = 9; return "", nil }, heddle.End)
	for _, b := range []*heddle.Builder[cells]{inNode, inRoute} {
		db := memory.New()
		thread := must(b.Compile(heddle.Config{Saver: db, Strict: true})).Thread("t")
		result, err := thread.Run(t.Context(), func(s *cells) { s.Value.Set([]int{1}) })
		wantError(t, err, nil, `field "value" was changed in place`)
		wantJSON(t, []any{result.Values.Value, result.Values.Plain}, `[[1],1]`)
		result.Values.Value.Get()[0] = 8
		wantJSON(t, must(thread.State(t.Context())).Values, string(must(json.Marshal(must(open(b, db).State(t.Context())).Values))))
	}
}

func TestStrictCatchesAWriteInsideOnce(t *testing.T) {
	b := chain(func(ctx context.Context, s *trail) error {
		return errOf(heddle.Once(ctx, "x", func(context.Context, string) (int, error) { s.Log.Append("x"); return 0, nil }))
	})
	wantError(t, errOf(must(b.Compile(heddle.Config{Strict: true})).Thread("t").Run(t.Context(), nil)), nil, "inside Once", `"log"`)
}

func TestJSONInput(t *testing.T) {
	thread := must(heddle.Compile(writers(func(*cells) {}), config(memory.New()))).Thread("t")
	run := func(input string) (heddle.Result[heddle.JSON], error) {
		return thread.Run(t.Context(), heddle.FromJSON([]byte(input)))
	}
	wantJSON(t, must(run(``)).Values, `{"list":[],"keyed":[]}`)
	must(run(`{"plain":0,"list":["a"],"sum":2,"object":{"a":1}}`))
	wantJSON(t, must(run(`{"list":["b"],"sum":2}`)).Values, `{"plain":0,"list":["a","b"],"keyed":[],"sum":4,"object":{"a":1}}`)
	const replaced = `{"plain":0,"list":["c"],"keyed":[],"sum":1,"object":{"b":1}}`
	wantJSON(t, must(run(`{"list":{"__overwrite__":["c"]},"sum":{"__overwrite__":1},"object":{"__overwrite__":{"b":1}}}`)).Values, replaced)
	for input, phrase := range map[string]string{
		`{"lst":[]}`: `did you mean "list"`, `[1]`: "JSON object", `{"plain":"x"}`: `field "plain"`, `{"list":"x"}`: "JSON array",
		`{"keyed":[{"ID":""}]}`: "key is empty", `{"keyed":[{"ID":"a","Txt":""}]}`: `"Txt"`, `{"plain":1} x`: "JSON object",
	} {
		wantError(t, errOf(run(input)), heddle.ErrInvalid, phrase)
	}
	wantJSON(t, must(thread.State(t.Context())).Values, replaced)
}

func TestTransientFieldsLastOneCall(t *testing.T) {
	type state struct {
		Secret heddle.Value[func() string] `heddle:"transient"`
		Seen   heddle.List[string]
	}
	b, db := writers(func(s *state) {
		s.Seen.Append("run")
		if s.Secret.Get() != nil {
			s.Seen.Append(s.Secret.Get()())
		}
	}), memory.New()
	thread := open(b, db)
	must(thread.Run(t.Context(), func(s *state) { s.Secret.Set(func() string { return "shown" }) }))
	wantJSON(t, must(thread.Run(t.Context(), nil)).Values.Seen, `["run","shown","run"]`)
	wantJSON(t, must(must(open(b, db).State(t.Context())).JSON()), `{"Seen":["run","shown","run"]}`)
}
