package heddle_test

import (
	"bytes"
	"context"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

func TestRollbackRestoresEveryRecord(t *testing.T) {
	b, db := around(beside(logs("a"), asks("q"))), memory.New()
	thread := open(b, db)
	first := must(thread.Run(t.Context(), says("in")))
	before := fmt.Sprint(records(t, db))
	must(thread.Resume(t.Context(), "wrong", heddle.RequestKey("k")))
	wantError(t, thread.Rollback(t.Context(), first.Run), heddle.ErrNotFound)
	noError(t, thread.Rollback(t.Context(), "k"))
	wantEqual(t, "records", fmt.Sprint(records(t, db)), before)
	wantEqual(t, "status", must(thread.Info(t.Context())).Status, heddle.StatusInterrupted)
	wantLog(t, must(thread.Resume(t.Context(), "right", heddle.RequestKey("k"))).Values, "in a q=right")
	noError(t, thread.Rollback(t.Context(), ""))
	noError(t, thread.Rollback(t.Context(), first.Run))
	wantError(t, errOf(thread.Info(t.Context())), heddle.ErrNotFound)
}

// recordCounter counts the records that are read.
type recordCounter struct {
	checkpoint.Saver
	read int
}

func (c *recordCounter) Read(ctx context.Context, id string, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	records, err := c.Saver.Read(ctx, id, s, desc, limit)
	c.read += len(records)
	return records, err
}

func TestRollbackReadsNoMoreOfALongerThread(t *testing.T) {
	readAfter := func(turns int) int {
		b, db := around(chain(logs("a"))), memory.New()
		thread := open(b, db)
		for range turns {
			must(thread.Run(t.Context(), says("in")))
		}
		counter := &recordCounter{Saver: db}
		noError(t, open(b, counter).Rollback(t.Context(), ""))
		return counter.read
	}
	wantEqual(t, "records read", readAfter(300), readAfter(10))
}

func TestCopyIsIndependent(t *testing.T) {
	graph := must(around(chain(asks("q"))).Compile(config(memory.New())))
	must(graph.Thread("t").Run(t.Context(), nil))
	noError(t, graph.Thread("t").Copy(t.Context(), "copy"))
	wantError(t, graph.Thread("t").Copy(t.Context(), "copy"), heddle.ErrExists)
	for _, id := range []string{"copy", "t"} {
		wantLog(t, must(graph.Thread(id).Resume(t.Context(), id)).Values, "q="+id)
	}
}

func TestThreadsAreFoundByMetadataAndIndexedFields(t *testing.T) {
	type ticket struct {
		Stage string `json:"stage" heddle:"index"`
	}
	cfg := config(memory.New())
	graph, storage := must(writers(func(s *ticket) { s.Stage += "!" }).Compile(cfg)), must(heddle.NewStorage(cfg))
	for i := range 1200 {
		noError(t, graph.Thread(fmt.Sprintf("%04d", i)).Create(t.Context(), map[string]any{"odd": i%2 == 1}))
	}
	find := func(q heddle.ThreadQuery) (ids []string) {
		for info, err := range storage.Threads(t.Context(), q) {
			ids = append(ids, must(info, err).ID)
		}
		return ids
	}
	odd, thread := map[string]any{"odd": true}, graph.Thread("0007")
	wantEqual(t, "odd threads", len(find(heddle.ThreadQuery{Metadata: odd})), 600)
	wantJSON(t, find(heddle.ThreadQuery{Metadata: odd, Desc: true, Offset: 1, Limit: 2}), `["1197","1195"]`)
	noError(t, thread.SetMetadata(t.Context(), map[string]any{"odd": nil}))
	wantEqual(t, "count", must(storage.Count(t.Context(), heddle.ThreadQuery{Metadata: odd})), 599)

	must(thread.Run(t.Context(), func(s *ticket) { s.Stage = "new" }))
	must(thread.Run(t.Context(), nil))
	wantJSON(t, find(heddle.ThreadQuery{Index: map[string]any{"stage": "new!!"}}), `["0007"]`)
	noError(t, thread.Rollback(t.Context(), ""))
	wantJSON(t, must(thread.Info(t.Context())).Index, `{"stage":"new!"}`)
	noError(t, thread.Rollback(t.Context(), ""))
	wantJSON(t, must(thread.Info(t.Context())).Index, `{}`)
	wantError(t, errOf(storage.Thread("0007").Run(t.Context(), nil)), nil, "needs the graph's code")
}

func TestAnEmptyListOfIDsSelectsNoThread(t *testing.T) {
	ctx, db := t.Context(), memory.New()
	must(open(chain(logs("a")), db).Run(ctx, nil))
	storage, none := must(heddle.NewStorage(heddle.Config{Saver: db})), heddle.ThreadQuery{IDs: []string{}}
	wantEqual(t, "counted", must(storage.Count(ctx, none)), 0)
	wantEqual(t, "pruned", must(storage.Prune(ctx, heddle.PruneOptions{Threads: none, KeepLast: 1})).Threads, 0)
	var archive bytes.Buffer
	wantEqual(t, "exported without a list", must(storage.Export(ctx, &archive, heddle.ExportOptions{})).Threads, 1)
	wantEqual(t, "imported", must(storage.Import(ctx, &archive, heddle.ImportOptions{IDs: []string{}, Replace: true})).Threads, 0)
}

func TestImportSuggestsTheNearestThread(t *testing.T) {
	ctx, storage := t.Context(), must(heddle.NewStorage(heddle.Config{Saver: memory.New()}))
	noError(t, storage.Thread("notes").Create(ctx, nil))
	var archive bytes.Buffer
	must(storage.Export(ctx, &archive, heddle.ExportOptions{}))
	wantError(t, errOf(storage.Import(ctx, &archive, heddle.ImportOptions{IDs: []string{"ntoes"}})), heddle.ErrNotFound, `did you mean "notes"`)
}
