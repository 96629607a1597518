package storagetest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
)

const day = 24 * time.Hour

// age makes a thread look as if it had last been used some time ago.
func age(t *testing.T, e env, id string, by time.Duration) {
	row := must(e.Saver.Get(t.Context(), id))
	c := checkpoint.Commit{Thread: id, If: row.Rev, Next: row.Rev, Seq: row.Seq, Status: &row.Status, Updated: time.Now().Add(-by)}
	c.Next[0]++
	noError(t, e.Saver.Commit(t.Context(), c))
}

func TestSweepersShareTheWork(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		e, ctx := envOn(b.Open(t)), t.Context()
		for id, ttl := range map[string]heddle.TTL{
			"general": {}, "short": {After: time.Hour}, "long": {After: 11 * day}, "never": {After: -1},
			"latest": {After: time.Hour, Strategy: heddle.TTLKeepLatest}, "fresh": {},
		} {
			thread := open(e, asking(), id)
			file := must(heddle.NewBlob(thread.BlobContext(ctx), []byte(id)))
			must(thread.Run(ctx, func(s *notes) { s.File = file }))
			noError(t, thread.SetTTL(ctx, ttl))
			wantEqual(t, must(thread.TTL(ctx)).After, ttl.After)
			age(t, e, id, map[string]time.Duration{"general": 10 * day, "long": 10 * day, "never": 99 * day}[id]+2*time.Hour)
		}
		var heard sync.Map
		var sweepers sync.WaitGroup
		for range 3 {
			sweepers.Go(func() {
				_, err := e.storage().Sweep(ctx, heddle.SweepOptions{TTL: heddle.TTL{After: 7 * day},
					Deleted: func(_ context.Context, info heddle.ThreadInfo) error { heard.Store(info.ID, true); return nil }})
				if err != nil {
					t.Error(err)
				}
			})
		}
		sweepers.Wait()
		e.wantThreads(t, "fresh latest long never")
		for id, want := range map[string]bool{"general": true, "short": true, "latest": false} {
			_, told := heard.Load(id)
			wantEqual(t, [2]bool{told, len(e.records(t, id)) == 0}, [2]bool{want, want})
		}
		wantEqual(t, len(e.rows(t)), 4*2)
		wantEqual(t, len(history(t, open(e, asking(), "latest"))), 1)
		for _, id := range []string{"latest", "long"} {
			e.wantSound(t, id)
			wantEqual(t, logOf(must(open(e, asking(), id).Resume(ctx, "yes")).Values), "yes")
		}
	})
}

func TestSweepSparesWhatIsInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, ctx := inMemory(), t.Context()
		sleeper := heddle.New[notes]("g")
		first(sleeper, "nap", func(ctx context.Context, _ *notes) error { return heddle.Sleep(ctx, "nap", time.Hour) })
		talk(t, open(e, sleeper, "sleeping"), "a")
		talk(t, open(e, echo(), "idle"), "a")
		noError(t, store.Put(ctx, e.Store, []string{"n"}, "k", 1, store.TTL(time.Second)))
		finish := hang(t, e, "running")
		opts := heddle.SweepOptions{TTL: heddle.TTL{After: time.Minute}}
		time.Sleep(2 * time.Minute)
		wantEqual(t, must(e.storage().Sweep(ctx, opts)), heddle.SweepResult{Deleted: 1, Items: 1})
		e.wantThreads(t, "running sleeping")
		finish()

		time.Sleep(2 * time.Hour)
		opts.Deleted = func(context.Context, heddle.ThreadInfo) error { return errors.New("no reply") }
		wantError(t, errOf(e.storage().Sweep(ctx, opts)), nil, `"running": no reply`, `"sleeping": no reply`)
		e.wantThreads(t, "")
		wantError(t, errOf(e.storage().Sweep(ctx, heddle.SweepOptions{TTL: heddle.TTL{Strategy: "drop"}})), heddle.ErrInvalid, "keep_latest")
		wantError(t, open(e, echo(), "none").SetTTL(ctx, heddle.TTL{After: day}), heddle.ErrNotFound)
	})
}

type countingSaver struct {
	checkpoint.Saver
	listed, reads atomic.Int64
}

func (c *countingSaver) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	rows, err := c.Saver.List(ctx, q)
	c.listed.Add(int64(len(rows)))
	return rows, err
}

func (c *countingSaver) Read(ctx context.Context, id string, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	c.reads.Add(1)
	return c.Saver.Read(ctx, id, s, desc, limit)
}

func TestSweepEveryDoesNotRevisitThreads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const threads = 600 // more than a page
		e := inMemory()
		graph := must(echo().Compile(e.Config))
		for i := range threads {
			talk(t, graph.Thread(fmt.Sprint(i)), "a")
		}
		counted := &countingSaver{Saver: e.Saver}
		e.Saver = counted
		ctx, stop := context.WithCancel(t.Context())
		opts, done := heddle.SweepOptions{TTL: heddle.TTL{After: 90 * time.Minute, Strategy: heddle.TTLKeepLatest}}, make(chan error)
		go func() { done <- e.storage().SweepEvery(ctx, time.Hour, opts) }()

		time.Sleep(12 * time.Hour)
		wantEqual(t, counted.listed.Load(), threads)
		wantEqual(t, len(history(t, graph.Thread("599"))), 1)
		counted.reads.Store(0)
		time.Sleep(day)
		wantEqual(t, counted.reads.Load(), 0)

		talk(t, graph.Thread("7"), "b")
		time.Sleep(3 * time.Hour)
		wantEqual(t, len(history(t, graph.Thread("7"))), 1)
		stop()
		noError(t, <-done)
	})
}

func TestSweepFreesBlobsWithoutAThread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, ctx := inMemory(), t.Context()
		for _, id := range []string{"made", "never made"} {
			must(heddle.NewBlob(open(e, echo(), id).BlobContext(ctx), "input"))
		}
		must(e.storage().Sweep(ctx, heddle.SweepOptions{}))
		wantEqual(t, len(e.rows(t)), 4)
		talk(t, open(e, echo(), "made"), "a")
		time.Sleep(2 * day)
		must(e.storage().Sweep(ctx, heddle.SweepOptions{}))
		wantEqual(t, len(e.rows(t)), 2)
	})
}
