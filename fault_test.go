package heddle_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

type hooked struct {
	checkpoint.Saver
	after func() error
	read  func(checkpoint.Span) error
}

func (h *hooked) Commit(ctx context.Context, c checkpoint.Commit) error {
	err := h.Saver.Commit(ctx, c)
	if after := h.after; err == nil && after != nil {
		h.after = nil
		return after()
	}
	return err
}

func (h *hooked) Read(ctx context.Context, id string, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	if h.read != nil {
		if err := h.read(s); err != nil {
			return nil, err
		}
	}
	return h.Saver.Read(ctx, id, s, desc, limit)
}

func TestAnUnknownOutcomeIsNoRefusal(t *testing.T) {
	db, b := memory.New(), chain(logs("a"))
	must(open(b, db).Run(t.Context(), nil))
	h := &hooked{Saver: db, after: func() error { must(open(b, db).Run(t.Context(), says("other"))); return errDown }}
	_, err := open(b, h).Update(t.Context(), says("edit"))
	wantError(t, err, errDown, "may or may not")
	wantEqual(t, "a refusal", errors.Is(err, heddle.ErrBusy), false)
}

func TestAFailedReadIsNotTheNodesFailure(t *testing.T) {
	b := around(chain(asks("q")), heddle.OnError("undo"))
	b.Node("undo", logs("undo"))
	for k := 1; k < 20; k++ {
		db, n := memory.New(), 0
		must(open(b, db).Run(t.Context(), nil))
		res, err := open(b, &hooked{Saver: db, read: func(checkpoint.Span) error {
			n++
			if n == k {
				return errDown
			}
			return nil
		}}).Resume(t.Context(), "y")
		if err == nil {
			wantLog(t, res.Values, "q=y")
			continue
		}
		wantError(t, err, errDown)
		if res.Status == heddle.StatusError {
			t.Fatalf("read %d failed the thread", k)
		}
	}
}

func TestPruningBesideARunIsNoDamage(t *testing.T) {
	b := chain(logs("a"), logs("b"))
	for k := 1; k < 6; k++ {
		db, n := memory.New(), 0
		must(open(b, db).Run(t.Context(), nil))
		_, err := open(b, &hooked{Saver: db, read: func(checkpoint.Span) error {
			n++
			if n == k {
				must(must(heddle.NewStorage(config(db))).Prune(t.Context(), heddle.PruneOptions{KeepLast: 1}))
			}
			return nil
		}}).Run(t.Context(), nil)
		if errors.Is(err, heddle.ErrDamaged) {
			t.Errorf("read %d: %v", k, err)
		}
	}
}

func TestASubgraphsWorkIsSavedBeforeItsRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c tally
		child := beside(c.node("slow", func(context.Context, *trail) error { time.Sleep(time.Second); return nil }),
			func(context.Context, *trail) error {
				if c.add("flaky") == 1 {
					return errBoom
				}
				return nil
			})
		b := around(child, heddle.Attempts(2), heddle.Backoff(time.Hour, time.Hour))
		db := memory.New()
		l := &link{Saver: db}
		ctx, cancel := context.WithCancel(t.Context())
		done := make(chan struct{})
		go func() { defer close(done); _, _ = open(b, l).Run(ctx, nil) }()
		time.Sleep(time.Minute)
		l.down.Store(true)
		cancel()
		<-done
		must(recoverAll(t, b, db))
		c.want(t, `{"flaky":2,"slow":1}`)
	})
}

// A server's client hears of a run's end from its last commit, and may call again at once.
func TestCallWaitsForARunThatIsMakingItsLastCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		saver := &hooked{Saver: memory.New()}
		updated := make(chan error, 1)
		var thread *heddle.Thread[trail]
		thread = open(chain(func(context.Context, *trail) error {
			saver.after = func() error {
				go func() { updated <- errOf(thread.Update(t.Context(), says("edit"))) }()
				synctest.Wait()
				return nil
			}
			return nil
		}), saver)
		must(thread.Run(t.Context(), nil))
		noError(t, <-updated)
	})
}
