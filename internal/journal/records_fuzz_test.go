package journal_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/journal"
)

type fuzzState struct {
	Log  heddle.List[string]
	Sum  heddle.Sum[int]
	Map  heddle.Map[int]
	Doc  heddle.Object
	Text string `heddle:"index"`
}

// fuzzGraph pauses in a subgraph, beside finished workers and an open join.
func fuzzGraph() *heddle.Builder[fuzzState] {
	work := func(_ context.Context, s *fuzzState, n int) error {
		s.Log.Append("work")
		s.Sum.Add(n)
		s.Map.Put("k", n)
		s.Doc.Merge(map[string]any{"n": n})
		return nil
	}
	child := heddle.New[fuzzState]("child")
	child.Node("ask", func(ctx context.Context, s *fuzzState) (err error) {
		_, err = heddle.Once(ctx, "effect", func(context.Context, string) (int, error) { return 1, nil })
		if err == nil {
			s.Text, err = heddle.Interrupt[string](ctx, "question", "?")
		}
		return err
	})
	child.Edge(heddle.Start, "ask")
	b := heddle.New[fuzzState]("fuzz")
	w := heddle.Worker(b, "work", work)
	b.Node("first", func(ctx context.Context, s *fuzzState) error {
		return errors.Join(work(ctx, s, 1), w.Send(ctx, 2), w.Send(ctx, 3))
	}, heddle.MayGoto("work"))
	b.Node("last", func(context.Context, *fuzzState) error { return nil }, heddle.Defer())
	heddle.Subgraph(b, "sub", child, heddle.PerThread())
	b.Edge(heddle.Start, "first")
	b.Edge("first", "sub")
	b.Join([]string{"first", "sub"}, "last")
	return b
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// FuzzRecords changes one record of a real thread and seals it anew, as a bad
// archive could. Whatever is then done with the thread may fail, but must end
// and must not panic.
func FuzzRecords(f *testing.F) {
	b, source := fuzzGraph(), memory.New()
	th := must(b.Compile(heddle.Config{Saver: source})).Thread("t")
	must(th.Run(f.Context(), func(s *fuzzState) { s.Log.Append("one") }, heddle.RequestKey("key")))
	must(th.Resume(f.Context(), "yes"))
	must(th.Run(f.Context(), func(s *fuzzState) { s.Log.KeepLast(1) }))
	row, entries := must(source.Get(f.Context(), "t")), must(journal.Log{Saver: source, Thread: "t"}.Entries(f.Context()))
	for i := range entries {
		f.Add(uint8(i), uint16(len(entries[i].Body)-1), uint8(1), []byte{0x20})
	}
	f.Fuzz(func(t *testing.T, which uint8, at uint16, cut uint8, patch []byte) {
		changed, db := slices.Clone(entries), memory.New()
		e, log := &changed[int(which)%len(changed)], journal.Log{Saver: db, Thread: "t"}
		from := int(at) % len(e.Body)
		e.Body = slices.Concat(e.Body[:from], patch, e.Body[min(from+int(cut), len(e.Body)):])
		c, err := log.Replacement(changed)
		if errors.Is(err, journal.ErrDamaged) {
			return
		}
		c.Seq, c.Status = row.Seq, &row.Status
		must(0, errors.Join(err, log.Commit(t.Context(), c)))
		for _, err := range useEveryWay(t.Context(), b, heddle.Config{Saver: db, CacheBytes: -1}) {
			if err != nil && strings.Contains(err.Error(), "runtime error") {
				t.Fatal(err)
			}
		}
	})
}

func useEveryWay(ctx context.Context, b *heddle.Builder[fuzzState], cfg heddle.Config) (errs []error) {
	note := func(_ any, err error) { errs = append(errs, err) }
	th, storage, limit := must(b.Compile(cfg)).Thread("t"), must(heddle.NewStorage(cfg)), heddle.StepLimit(10)
	var ids []string
	for s, err := range th.History(ctx, heddle.HistoryQuery{}) {
		note(s, err)
		ids = append(ids, s.ID)
	}
	for _, raw := range []*heddle.Thread[heddle.JSON]{storage.Thread("t"), th.In("sub")} {
		note(raw.State(ctx))
		for s, err := range raw.History(ctx, heddle.HistoryQuery{}) {
			note(s, err)
		}
	}
	for verdict, err := range storage.Verify(ctx, heddle.ThreadQuery{}) {
		note(verdict, err)
	}
	note(th.Continue(ctx, heddle.RequestKey("key")))
	for _, change := range []func() (heddle.Result[fuzzState], error){
		func() (heddle.Result[fuzzState], error) { return th.Resume(ctx, "no", limit) },
		func() (heddle.Result[fuzzState], error) { return th.Update(ctx, nil) },
		func() (heddle.Result[fuzzState], error) { return th.Run(ctx, nil, limit) },
	} {
		result, err := change()
		note(result, err)
		if result.Run != "" {
			note(nil, th.Rollback(ctx, result.Run))
		}
	}
	for _, id := range ids {
		note(th.At(id).Continue(ctx, limit))
	}
	note(storage.Prune(ctx, heddle.PruneOptions{KeepLast: 1}))
	return errs
}
