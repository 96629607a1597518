package proof

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/deploy"
)

// TestReplayNamesTheChangedNode plays random scripts, with forks, updates, failures and pruning,
// on random graphs. It replays each thread with the same code, and with each node changed in turn.
func TestReplayNamesTheChangedNode(t *testing.T) {
	t.Parallel()
	var tasks, named int
	// The first seed carries a finished task over an update and then over a fork, which few do.
	const firstSeed = 217
	for i := range scaled[uint64](12, 100) {
		seed := firstSeed + i
		db, graph := memory.New(), recipe{seed: seed}.graph()
		th, storage := open(graph.Builder, db), must(heddle.NewStorage(config(db)))
		verbs := shallowVerbs
		if seed%2 == 1 {
			verbs = allVerbs
		}
		ctx, _ := withLedger(t.Context())
		for _, m := range graph.script(10, verbs) {
			outcome(t, m.aim(ctx, th)(ctx, th, storage))
			if must(storage.Count(ctx, heddle.ThreadQuery{})) > 0 { // a rollback may have left nothing
				tasks += wantSameReplay(t, recipe{seed: seed}, db, "t").Tasks
			}
		}
		if must(storage.Count(ctx, heddle.ThreadQuery{})) > 0 {
			named += wantChangesNamed(t, recipe{seed: seed}, db, "t")
		}
	}
	t.Logf("%d tasks were the same, and %d changed nodes were named", tasks, named)
	if min(tasks, named) == 0 {
		t.Error("too little happened for the test to prove anything")
	}
}

// TestReplayOfMail does the same for graphs with signals, children and steering, whose processes crash.
func TestReplayOfMail(t *testing.T) {
	t.Parallel()
	for seed := range scaled[uint64](2, 12) {
		db := memory.New()
		playMail(t, db, seed, true, new(mailCounts))
		thread := must(db.List(t.Context(), checkpoint.Query{Graph: "random"}))[0].ID
		wantSameReplay(t, recipe{seed: seed, mail: true}, db, thread)
		wantChangesNamed(t, recipe{seed: seed, mail: true}, db, thread)
	}
}

// replayed replays a thread, and fails if that has any effect or changes the thread.
func replayed(t *testing.T, r recipe, db checkpoint.Saver, thread string) (deploy.ReplayResult, *ledger) {
	t.Helper()
	ctx, ledger := withLedger(t.Context())
	before := must(db.List(ctx, checkpoint.Query{}))
	result := must(deploy.Replay(ctx, must(r.graph().Compile(config(db))), thread, deploy.ReplayOptions{}))
	if n := ledger.count("effect"); n > 0 {
		t.Fatalf("seed %d: the replay ran %d effects", r.seed, n)
	}
	after := must(db.List(ctx, checkpoint.Query{}))
	if len(after) != len(before) {
		t.Fatalf("seed %d: the replay made %d threads of %d", r.seed, len(after), len(before))
	}
	for i := range after {
		if after[i].Rev != before[i].Rev {
			t.Fatalf("seed %d: the replay changed thread %q", r.seed, after[i].ID)
		}
	}
	return result, ledger
}

func wantSameReplay(t *testing.T, r recipe, db checkpoint.Saver, thread string) deploy.ReplayResult {
	t.Helper()
	result, _ := replayed(t, r, db, thread)
	nothingToReplay := result.Tasks == 0 && !strings.Contains(result.Reason, "at step")
	if result.Verdict != deploy.Same && (result.Difference != nil || !nothingToReplay) {
		t.Fatalf("seed %d, unchanged: %s", r.seed, result)
	}
	return result
}

// wantChangesNamed changes each node in turn, and returns how many of those had run.
func wantChangesNamed(t *testing.T, r recipe, db checkpoint.Saver, thread string) (named int) {
	t.Helper()
	head := must(must(r.graph().Compile(config(db))).Thread(thread).State(t.Context())).Values
	for i, path := range r.graph().paths {
		r.changed = change{path, changes[(int(r.seed)+i)%len(changes)]}
		result, ledger := replayed(t, r, db, thread)
		_, leftItsMark := head.Visits.Get(path)
		switch {
		case ledger.count("changed") == 0 && leftItsMark && !result.Pruned:
			t.Fatalf("seed %d: %q has written to the state, and was not replayed", r.seed, path)
		case ledger.count("changed") == 0:
			continue
		case result.Verdict != deploy.Differs || result.Difference.Node != path || result.Difference.Aspect != r.changed.aspect:
			t.Fatalf("seed %d, with other %s in %q: %s", r.seed, r.changed.aspect, path, result)
		}
		named++
	}
	return named
}

// change makes the node at a path differ in one aspect.
type change struct {
	path   string
	aspect deploy.Aspect
}

var changes = []deploy.Aspect{deploy.AspectWrites, deploy.AspectRoute, deploy.AspectQuestion, deploy.AspectEffect, deploy.AspectOutcome}

// apply is the last thing that a node does.
func (c change) apply(ctx context.Context, h habits, s *sheet) error {
	ledgerOf(ctx).add("changed")
	switch c.aspect {
	case deploy.AspectWrites:
		s.Notes.Merge(map[string]any{"changed": heddle.Info(ctx).Task})
		return nil
	case deploy.AspectQuestion:
		return errOf(heddle.Interrupt[bool](ctx, "new", "Really?"))
	case deploy.AspectEffect:
		return errOf(heddle.Once(ctx, "new", func(ctx context.Context, key string) (bool, error) {
			ledgerOf(ctx).add("effect " + key)
			return true, nil
		}))
	case deploy.AspectOutcome:
		return fmt.Errorf("%s is broken", h.path)
	}
	return heddle.Goto(ctx, "elsewhere")
}
