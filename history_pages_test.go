package heddle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

func TestHistoryReadsLargeCheckpointsAFewAtATime(t *testing.T) {
	const turns = 24
	b, db := chain(logs("a")), &link{Saver: memory.New()}
	thread := open(b, db)
	large := strings.Repeat("x", 1<<20)
	for turn := range turns {
		must(thread.Run(t.Context(), func(s *trail) { s.Log.Replace(fmt.Sprint(turn), large) }))
	}
	for _, q := range []heddle.HistoryQuery{{}, {WithoutValues: true}} {
		db.reads.Store(0)
		step := 3*turns - 2
		for s, err := range open(b, db).History(t.Context(), q) {
			noError(t, err)
			if read := db.reads.Load(); step == 3*turns-2 && read > 2*turns {
				t.Errorf("it read %d records before the first of %d checkpoints", read, 3*turns)
			}
			wantEqual(t, "the step", s.Step, step)
			if !q.WithoutValues && s.Source == heddle.SourceLoop {
				wantEqual(t, "the turn", s.Values.Log.Slice()[0], fmt.Sprint(step/3))
			}
			// A task's result is in the next checkpoint, which may be on the page before.
			for _, task := range s.Tasks {
				wantEqual(t, "a task is done", task.Done, true)
			}
			step--
		}
		wantEqual(t, "the step after the oldest", step, -2)
	}
}

func TestHistoryOfManyBranchesAgreesWithState(t *testing.T) {
	const forks = 30
	thread := fresh(chain(logs("a")))
	root := must(thread.Run(t.Context(), nil)).Checkpoint
	for fork := range forks {
		must(thread.At(root).Run(t.Context(), says(fmt.Sprint(fork))))
	}
	all := checkpoints(t, thread)
	wantEqual(t, "checkpoints", len(all), len(selected(t, thread, heddle.HistoryQuery{WithoutValues: true})))
	for _, s := range all {
		stored := must(thread.At(s.ID).State(t.Context()))
		wantLog(t, s.Values, strings.Join(stored.Values.Log.Slice(), " "))
	}
}
