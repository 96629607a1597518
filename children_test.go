package heddle_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

// kid returns a graph that takes N seconds, and then does as its Text says.
func (c *tally) kid() *heddle.Builder[trail] {
	b := heddle.New[trail]("kid")
	b.Node("work", func(ctx context.Context, s *trail) error {
		c.add("kid")
		if err := takes(time.Duration(s.N)*time.Second, fmt.Sprint("kid", s.N))(ctx, s); err != nil {
			return err
		}
		switch s.Text {
		case "fail":
			return errBoom
		case "ask":
			return asks("q")(ctx, s)
		case "has a child":
			return errOf(heddle.StartChild(ctx, "kid", kidOf(60, "")))
		case "settings":
			s.Log.Append(must(heddle.SettingsOf[string](ctx)))
		}
		return nil
	})
	b.Edge(heddle.Start, "work")
	return b
}

func kidOf(seconds int, text string) heddle.Child {
	return heddle.Child{Graph: "kid", Input: map[string]any{"n": seconds, "text": text}}
}

func startAll(ctx context.Context, children []heddle.Child) (ids []string, _ error) {
	for _, child := range children {
		id, err := heddle.StartChild(ctx, "kid", child)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func logResult(s *trail, result heddle.ChildResult[trail]) {
	switch {
	case errors.Is(result.Err, heddle.ErrCancelled):
		s.Log.Append("cancelled")
	case result.Err != nil:
		s.Log.Append("failed")
	default:
		s.Log.Append(result.Values.Log.Slice()...)
	}
}

func awaitsAll(children ...heddle.Child) node {
	return func(ctx context.Context, s *trail) error {
		ids, err := startAll(ctx, children)
		if err != nil {
			return err
		}
		results, err := heddle.WaitAll[trail](ctx, ids...)
		for _, result := range results {
			logResult(s, result)
		}
		return err
	}
}

// kids returns the children of thread "t".
func kids(t *testing.T, db checkpoint.Saver) (all []*heddle.Thread[heddle.JSON]) {
	storage := must(heddle.NewStorage(config(db)))
	for info, err := range storage.Threads(t.Context(), heddle.ThreadQuery{Metadata: map[string]any{"parent_thread_id": "t"}}) {
		all = append(all, storage.Thread(must(info, err).ID))
	}
	return all
}

func TestParentWaitsForAllItsChildren(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := memory.New()
		parent := chain(awaitsAll(kidOf(3, ""), kidOf(1, "fail"), kidOf(2, "settings")), logs("b"))
		thread := recovering(t, config(db), parent, runs.kid()).Thread("t")
		first := must(thread.Run(t.Context(), nil, heddle.Settings("tenant")))
		wantEqual(t, "the status", first.Status, heddle.StatusSleeping)
		time.Sleep(3 * time.Second)
		wantState(t, thread, heddle.StatusIdle, "kid3 failed kid2 tenant b")
		runs.want(t, `{"kid":3}`)

		started := map[string]bool{}
		for _, s := range checkpoints(t, thread) {
			for _, write := range s.Writes {
				for _, call := range write.Calls {
					started[call.Kind+" "+call.Name+" "+call.ID] = true
				}
			}
		}
		wantEqual(t, "children in the parent's history", len(started), 3)
		for _, child := range kids(t, db) {
			wantEqual(t, "whether the history has "+child.ID(), started["child kid "+child.ID()], true)
			wantJSON(t, must(child.State(t.Context())).Metadata, `{"parent_run_id":"`+first.Run+`","parent_thread_id":"t"}`)
		}
	})
}

func TestWaitAnyReturnsTheFirstToEndEveryTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		parent := chain(func(ctx context.Context, s *trail) error {
			ids := must(startAll(ctx, []heddle.Child{kidOf(9, ""), kidOf(2, "")}))
			first, err := heddle.WaitAny[trail](ctx, ids...)
			if err != nil {
				return err
			}
			runs.add("any")
			rest, err := heddle.WaitAll[trail](ctx, ids[0])
			if err != nil {
				return err
			}
			logResult(s, first)
			logResult(s, rest[0])
			return nil
		})
		thread := recovering(t, config(memory.New()), parent, runs.kid()).Thread("t")
		must(thread.Run(t.Context(), nil))
		time.Sleep(3 * time.Second)
		runs.want(t, `{"any":1,"kid":2}`)
		time.Sleep(6 * time.Second)
		wantState(t, thread, heddle.StatusIdle, "kid2 kid9")
	})
}

func TestChildRunsInAnotherProcessWithItsParentsOwner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := memory.New()
		thread := recovering(t, config(db), chain(awaitsAll(kidOf(0, "ask")))).Thread("t")
		noError(t, thread.Create(t.Context(), map[string]any{"__owner__": "acme"}))
		must(thread.Run(t.Context(), nil))
		elsewhere := recovering(t, config(db), runs.kid())
		time.Sleep(time.Minute)
		child := elsewhere.Thread(wantState(t, thread, heddle.StatusSleeping, "").Waits[0].Child)
		wantJSON(t, must(child.Info(t.Context())).Metadata["__owner__"], `"acme"`)

		must(child.Resume(t.Context(), "yes"))
		time.Sleep(time.Second)
		wantState(t, thread, heddle.StatusIdle, "kid0 q=yes")
	})
}

func TestChildrenAreStartedOnceAcrossACrash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := &link{Saver: memory.New()}
		children := []heddle.Child{kidOf(1, ""), kidOf(2, "")}
		parent := chain(func(ctx context.Context, s *trail) error {
			if runs.add("parent") == 1 {
				must(startAll(ctx, children[:1]))
				db.down.Store(true)
				return nil
			}
			return awaitsAll(children...)(ctx, s)
		})
		wantError(t, errOf(open(parent, db).Run(t.Context(), nil)), errDown)
		thread := recovering(t, config(db.Saver), parent, runs.kid()).Thread("t")
		time.Sleep(time.Minute)
		wantState(t, thread, heddle.StatusIdle, "kid1 kid2")
		wantEqual(t, "children", len(kids(t, db.Saver)), 2)
		runs.want(t, `{"kid":2,"parent":3}`)
	})
}

func TestChildrenStopWithTheirParentUnlessDetached(t *testing.T) {
	detached := kidOf(60, "")
	detached.Detached = true
	children := []heddle.Child{kidOf(60, ""), detached, {Graph: "served nowhere"}}
	startsThem := func(ctx context.Context, _ *trail) error { return errOf(startAll(ctx, children)) }
	for state, parent := range map[string]*heddle.Builder[trail]{
		"waits": chain(awaitsAll(children...)), "works": chain(startsThem, takes(time.Hour, "b")), "has finished": chain(startsThem),
	} {
		for verb, stop := range map[string]func(*heddle.Thread[trail], context.Context) error{
			"cancel": (*heddle.Thread[trail]).Cancel, "delete": (*heddle.Thread[trail]).Delete,
		} {
			inBubble(t, verb+" one that "+state, func(t *testing.T) {
				var runs tally
				db := memory.New()
				thread := recovering(t, config(db), parent, runs.kid()).Thread("t")
				starts(t, thread, "in")
				noError(t, stop(thread, t.Context()))
				time.Sleep(2 * time.Minute)

				var ends tally
				for _, child := range kids(t, db) {
					info := must(child.Info(t.Context()))
					ends.add(fmt.Sprint(info.Graph, " ", info.Status, " ", info.Due.IsZero()))
				}
				ends.want(t, `{"kid idle true":1,"kid interrupted true":1,"served nowhere idle true":1}`)
				if verb == "cancel" && state == "waits" {
					wantState(t, thread, heddle.StatusInterrupted, "in")
					wantLog(t, must(thread.Continue(t.Context())).Values, "in cancelled kid60 cancelled")
				}
			})
		}
	}
}

func TestParentHearsOfAChildThatCannotFinish(t *testing.T) {
	for name, c := range map[string]struct {
		child heddle.Child
		then  func(*heddle.Thread[heddle.JSON], context.Context) error
		want  string
	}{
		"cancelled":               {kidOf(60, ""), (*heddle.Thread[heddle.JSON]).Cancel, "cancelled"},
		"cancelled at a question": {kidOf(0, "ask"), (*heddle.Thread[heddle.JSON]).Cancel, "cancelled"},
		"deleted":                 {kidOf(60, ""), (*heddle.Thread[heddle.JSON]).Delete, "cancelled"},
		"given bad input":         {heddle.Child{Graph: "kid", Input: map[string]any{"n": "text"}}, nil, "failed"},
	} {
		inBubble(t, name, func(t *testing.T) {
			var runs tally
			db := memory.New()
			thread := recovering(t, config(db), chain(awaitsAll(c.child)), runs.kid()).Thread("t")
			starts(t, thread, "in")
			if c.then != nil {
				noError(t, c.then(kids(t, db)[0], t.Context()))
			}
			time.Sleep(2 * time.Minute)
			wantState(t, thread, heddle.StatusIdle, "in "+c.want)
		})
	}
}

func TestReplayStartsNewChildren(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		thread := recovering(t, config(memory.New()), chain(awaitsAll(kidOf(0, ""))), runs.kid()).Thread("t")
		starts(t, thread, "in")
		must(thread.At(checkpoints(t, thread)[1].ID).Continue(t.Context()))
		wantState(t, thread, heddle.StatusIdle, "in kid0")
		runs.want(t, `{"kid":2}`)
	})
}

func TestMistakesWithChildrenFailTheNode(t *testing.T) {
	for phrase, fn := range map[string]node{
		"not an object": func(ctx context.Context, _ *trail) error {
			return errOf(heddle.StartChild(ctx, "kid", heddle.Child{Graph: "kid", Input: 7}))
		},
		"graph's name": func(ctx context.Context, _ *trail) error { return errOf(heddle.StartChild(ctx, "kid", heddle.Child{})) },
		"is no child":  func(ctx context.Context, _ *trail) error { return errOf(heddle.WaitAll[trail](ctx, "stranger")) },
		"no children":  func(ctx context.Context, _ *trail) error { return errOf(heddle.WaitAny[trail](ctx)) },
	} {
		wantError(t, errOf(fresh(chain(fn)).Run(t.Context(), nil)), nil, phrase)
	}
}

func TestCancelReachesTheChildOfAChildThatHasEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := memory.New()
		thread := recovering(t, config(db), chain(awaitsAll(kidOf(0, "has a child")), asks("q")), runs.kid()).Thread("t")
		starts(t, thread, "in")
		noError(t, thread.Cancel(t.Context()))
		stopped := heddle.ThreadQuery{Graph: "kid", Status: heddle.StatusInterrupted}
		wantEqual(t, "cancelled threads", must(must(heddle.NewStorage(config(db))).Count(t.Context(), stopped)), 1)
	})
}

func TestSweepTellsTheRelativesOfWhatItDeletes(t *testing.T) {
	for _, expires := range []string{"parent", "child"} {
		inBubble(t, expires, func(t *testing.T) {
			var runs tally
			db := memory.New()
			child := map[string]heddle.Child{"parent": kidOf(3600, ""), "child": kidOf(0, "ask")}[expires]
			thread := recovering(t, config(db), chain(awaitsAll(child)), runs.kid()).Thread("t")
			starts(t, thread, "in")
			storage, kid := must(heddle.NewStorage(config(db))), kids(t, db)[0]
			doomed := map[string]string{"parent": "t", "child": kid.ID()}[expires]
			noError(t, storage.Thread(doomed).SetTTL(t.Context(), heddle.TTL{After: time.Minute}))
			time.Sleep(2 * time.Minute)
			wantEqual(t, "deleted threads", must(storage.Sweep(t.Context(), heddle.SweepOptions{})).Deleted, 1)
			time.Sleep(time.Second)
			if expires == "child" {
				wantState(t, thread, heddle.StatusIdle, "in cancelled")
			} else {
				wantEqual(t, "the child's status", must(kid.Info(t.Context())).Status, heddle.StatusInterrupted)
			}
		})
	}
}

func TestChildThatIsRunBeforeItStartsKeepsItsInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := memory.New()
		id := must(open(chain(awaitsAll(kidOf(7, ""))), db).Run(t.Context(), nil)).Waits[0].Child
		end := must(must(runs.kid().Compile(config(db))).Thread(id).Run(t.Context(), says("early"), heddle.Steer()))
		wantLog(t, end.Values, "early kid7")
	})
}

// interfering calls a function after each post.
type interfering struct {
	*memory.DB
	afterPost func()
}

func (i interfering) Post(ctx context.Context, p checkpoint.Post) (bool, error) {
	defer i.afterPost()
	return i.DB.Post(ctx, p)
}

func TestSweepSparesAChildThatIsUsedWhileItsParentIsTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		db := memory.New()
		starts(t, recovering(t, config(db), chain(awaitsAll(kidOf(0, "ask"))), runs.kid()).Thread("t"), "in")
		kid := must(runs.kid().Compile(config(db))).Thread(kids(t, db)[0].ID())
		noError(t, kid.SetTTL(t.Context(), heddle.TTL{After: time.Minute}))
		time.Sleep(2 * time.Minute)

		sweeper := must(heddle.NewStorage(config(interfering{db, func() { must(kid.Resume(t.Context(), "yes")) }})))
		wantEqual(t, "deleted threads", must(sweeper.Sweep(t.Context(), heddle.SweepOptions{})).Deleted, 0)
		wantState(t, kid, heddle.StatusIdle, "kid0 q=yes")
	})
}
