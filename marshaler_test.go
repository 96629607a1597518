package heddle_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
)

// invoice has a field whose MarshalJSON is on the pointer, and whose data is unexported.
type invoice struct {
	Total big.Int `json:"total"`
}

// seat has its MarshalText on the pointer, and can be the key of a map.
type seat struct{ row int }

func (s *seat) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "row %d", s.row), nil }

func (s *seat) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "row %d", &s.row)
	return err
}

func TestMarshalersWithPointerReceivers(t *testing.T) {
	bill := invoice{Total: *big.NewInt(1250)}
	checkEveryPosition(t, "a struct", bill, `{"total":1250}`)
	checkEveryPosition(t, "an array", [1]seat{{7}}, `["row 7"]`)
	checkEveryPosition(t, "a map's values", map[string]invoice{"a": bill}, `{"a":{"total":1250}}`)
	checkEveryPosition(t, "a map's keys", map[seat]seat{{1}: {2}}, `{"row 1":"row 2"}`)
	checkEveryPosition(t, "interfaces", []any{bill, map[string]any{"a": seat{3}}}, `[{"total":1250},{"a":"row 3"}]`)
}

// marshalerCase is a value that must be stored as want, and come back as a value with that JSON.
type marshalerCase[T any] struct {
	value T
	want  string
}

func checkEveryPosition[T any](t *testing.T, name string, value T, want string) {
	c := marshalerCase[T]{value, want}
	t.Run(name+"/state", c.inState)
	t.Run(name+"/questions", c.inQuestions)
	t.Run(name+"/options", c.inOptions)
	t.Run(name+"/results", c.inResults)
}

func (c marshalerCase[T]) checkJSON(t *testing.T, what string, got []byte) {
	t.Helper()
	if string(got) != c.want {
		t.Errorf("%s is %s, want %s", what, got, c.want)
	}
}

func (c marshalerCase[T]) checkValue(t *testing.T, what string, got T) {
	t.Helper()
	var cell heddle.Value[T]
	cell.Set(got)
	c.checkJSON(t, what, must(cell.MarshalJSON()))
}

func (c marshalerCase[T]) inState(t *testing.T) {
	type state struct {
		Value  heddle.Value[T]
		Any    heddle.Value[any]
		List   heddle.List[T]
		Map    heddle.Map[T]
		Object heddle.Object
	}
	b := heddle.New[state]("test")
	worker := heddle.Worker(b, "worker", func(_ context.Context, s *state, sent T) error {
		s.List.Append(sent)
		return nil
	})
	b.Node("write", func(ctx context.Context, s *state) error {
		s.Value.Set(c.value)
		s.Any.Set(c.value)
		s.Map.Put("k", c.value)
		s.Object.Merge(map[string]any{"k": c.value})
		return worker.Send(ctx, c.value)
	}, heddle.MayGoto("worker"))
	b.Edge(heddle.Start, "write")
	db := memory.New()
	must(open(b, db).Run(t.Context(), nil))

	loaded := must(open(b, db).State(t.Context()))
	want := fmt.Sprintf(`{"Value":%s,"Any":%[1]s,"List":[%[1]s],"Map":{"k":%[1]s},"Object":{"k":%[1]s}}`, c.want)
	wantJSON(t, loaded.Values, want)
}

func (c marshalerCase[T]) inQuestions(t *testing.T) {
	thread := fresh(chain(func(ctx context.Context, _ *trail) error {
		fallback, err := heddle.InterruptWithin(ctx, "late", nil, 0, c.value)
		if err != nil {
			return err
		}
		c.checkValue(t, "the default", fallback)
		answer, err := heddle.Interrupt[json.RawMessage](ctx, "q", c.value)
		if err != nil {
			return err
		}
		c.checkJSON(t, "the answer", answer)
		return nil
	}))
	paused := must(thread.Run(t.Context(), nil))
	c.checkJSON(t, "the question", paused.Interrupts[0].Value)
	ended := must(thread.Resume(t.Context(), c.value))
	wantEqual(t, "the status", ended.Status, heddle.StatusIdle)
}

func (c marshalerCase[T]) inOptions(t *testing.T) {
	metadata := map[string]any{"k": c.value}
	thread := fresh(chain(func(ctx context.Context, _ *trail) error {
		c.checkJSON(t, "the run's metadata", heddle.Info(ctx).Metadata["k"])
		c.checkValue(t, "the settings", must(heddle.SettingsOf[T](ctx)))
		return nil
	}))
	noError(t, thread.Create(t.Context(), metadata))
	must(thread.Run(t.Context(), nil, heddle.Metadata(metadata), heddle.Settings(c.value)))

	c.checkJSON(t, "the thread's metadata", must(thread.Info(t.Context())).Metadata["k"])
	found := selected(t, thread, heddle.HistoryQuery{Metadata: metadata})
	wantEqual(t, "the checkpoints with that metadata", len(found), len(checkpoints(t, thread)))
}

func (c marshalerCase[T]) inResults(t *testing.T) {
	cfg := configWithStore()
	b := chain(func(ctx context.Context, _ *trail) error {
		once := must(heddle.Once(ctx, "once", func(context.Context, string) (T, error) { return c.value, nil }))
		c.checkValue(t, "the result of Once", once)
		cached := must(heddle.Cached(ctx, "cached", time.Hour, func(context.Context) (T, error) { return c.value, nil }))
		c.checkValue(t, "the result of Cached", cached)
		blob := must(heddle.NewBlob(ctx, c.value))
		c.checkValue(t, "the blob", must(blob.Get(ctx)))
		return nil
	})
	must(must(b.Compile(cfg)).Thread("t").Run(t.Context(), nil))

	namespace := []string{"n"}
	noError(t, store.Put(t.Context(), cfg.Store, namespace, "item", map[string]T{"k": c.value}))
	found := must(store.Search[map[string]json.RawMessage](t.Context(), cfg.Store, store.Query{Filter: store.Filter{"k": c.value}}))
	wantEqual(t, "the number of items that the filter finds", len(found), 1)
	c.checkJSON(t, "the Store's item", found[0].Value["k"])
}
