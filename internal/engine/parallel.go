package engine

import (
	"context"

	"github.com/heddle/heddle/internal/journal"
)

// runTasks runs a step's unfinished tasks, and returns when all have ended. While some still
// run, it commits the results of the others as notes. It returns the seq of the first such note, or 0.
func (l *level) runTasks(ctx context.Context, tasks []task) (firstInterim uint64) {
	// A step of one task has nothing to commit early, and needs no goroutine.
	if len(tasks) == 1 {
		if t := &tasks[0]; !t.resultNoted {
			t.run(ctx)
			l.reportEnd(t)
		}
		return 0
	}

	unfinished := make([]*task, 0, len(tasks))
	for i := range tasks {
		if !tasks[i].resultNoted {
			unfinished = append(unfinished, &tasks[i])
		}
	}
	ended := startTasks(ctx, unfinished, l.options.Concurrency)

	var batch []*task
	for running := len(unfinished); running > 0; {
		// Those that ended during the last commit share the next.
		batch = append(batch[:0], <-ended)
		for range len(ended) {
			batch = append(batch, <-ended)
		}
		for _, t := range batch {
			l.reportEnd(t)
		}

		running -= len(batch)
		if running == 0 {
			break // the step's checkpoint will have these
		}
		seq := l.commitInterim(ctx, batch)
		if firstInterim == 0 {
			firstInterim = seq
		}
	}
	return firstInterim
}

// commitInterim commits the finished among some tasks as a note, and returns its seq or 0.
func (l *level) commitInterim(ctx context.Context, ended []*task) (seq uint64) {
	if l.run.log.Saver != nil {
		seq = l.queueInterimResults(ended)
	}
	// A commit that fails cancels the run, whose last commit then returns the error.
	err := l.commitAsAskedAndReport(ctx)
	if err != nil {
		l.unsentEvents = nil
	}
	return seq
}

func (l *level) queueInterimResults(ended []*task) (seq uint64) {
	note := &journal.Note{Outcomes: make([]journal.Outcome, 0, len(ended))}
	for _, t := range ended {
		if t.Reason == journal.Finished {
			note.Outcomes = append(note.Outcomes, t.Outcome)
			t.resultNoted = true
		}
	}

	l.run.writer.BeginGroup()
	defer l.run.writer.EndGroup()
	if len(note.Outcomes) > 0 {
		l.queueInterimNote(note)
	}
	l.run.tracker.tasksEndedInNote(l)
	return note.Seq
}
