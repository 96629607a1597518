package engine

import (
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// The labels that say what a thread at rest waits for. They are stored. A run leaves
// them alone until it lets go of the thread, so they mean nothing while it has one.
const (
	waitsPrefix = "heddle.waits."
	// PauseLabel is on an interrupted thread, and holds one of the pauses below as JSON.
	PauseLabel = waitsPrefix + "pause"
	// A post wakes a thread that has the label of its signal or child, or anyPostLabel.
	postPrefix   = waitsPrefix + "post."
	anyPostLabel = postPrefix + "any"
)

// Why an interrupted thread is so.
const (
	PauseQuestion = "question"
	PauseStopped  = "stopped"
)

// mostPostLabels is how many signals and children a thread lists. With more, every post wakes it.
const mostPostLabels = 64

func postLabel(w journal.Wait) string { return postPrefix + digest(w.Signal, w.Child) }

// wakeLabels returns those that a post of a signal or a child's end looks for.
func wakeLabels(w journal.Wait) []string { return []string{postLabel(w), anyPostLabel} }

// waitLabels returns the labels of a thread that rests in a phase.
func waitLabels(phase string, progress *journal.Progress) map[string]string {
	if phase != PhaseInterrupted && phase != PhaseSleeping {
		return nil
	}
	labels := map[string]string{}
	for _, w := range progress.Waits() {
		labels[postLabel(w)] = "true"
		if len(labels) > mostPostLabels {
			labels = map[string]string{anyPostLabel: "true"}
			break
		}
	}
	if phase == PhaseInterrupted {
		labels[PauseLabel] = quote(pauseOf(progress.Pending()))
	}
	return labels
}

func pauseOf(waiting []journal.Question) string {
	if len(waiting) > 0 {
		return PauseQuestion
	}
	return PauseStopped
}

// queueWaitLabels makes the next commit change a thread's labels from those that it has to those of its rest.
func queueWaitLabels(w *journal.Writer, has map[string]string, phase string, progress *journal.Progress) {
	from := withPrefix(has, waitsPrefix)
	to := waitLabels(phase, progress)
	if !maps.Equal(from, to) {
		w.SetLabels(labelChanges(from, to))
	}
}

// listens reports whether some post would wake a thread that is at rest.
func listens(row checkpoint.Thread) bool { return len(withPrefix(row.Labels, postPrefix)) > 0 }

// asStopped returns a thread's labels for a copy of it that does not go on by itself.
func asStopped(labels map[string]string) map[string]string {
	stopped := map[string]string{PauseLabel: quote(PauseStopped)}
	for name, value := range labels {
		if !strings.HasPrefix(name, waitsPrefix) {
			stopped[name] = value
		}
	}
	return stopped
}

// PauseOf returns why a thread is interrupted, or "" if it is not, or lacks the label.
func PauseOf(row checkpoint.Thread) string {
	if row.Phase != PhaseInterrupted {
		return ""
	}
	return unquote(row.Labels[PauseLabel])
}

// LabelPauses gives PauseLabel to the interrupted threads that lack it, as those of format 1 do.
func (rt *Runtime) LabelPauses(ctx context.Context) error {
	unlabelled, err := rt.countUnlabelledPauses(ctx)
	if err != nil || unlabelled <= 0 {
		return err
	}
	query := checkpoint.Query{Phase: PhaseInterrupted, Limit: sweepPage}
	for rows, err := range Pages(ctx, rt.Saver.List, query) {
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := rt.labelPause(ctx, row); err != nil {
				return err
			}
		}
	}
	return nil
}

// countUnlabelledPauses subtracts, since a query cannot ask for a label to be missing.
func (rt *Runtime) countUnlabelledPauses(ctx context.Context) (int, error) {
	query := checkpoint.Query{Phase: PhaseInterrupted}
	unlabelled, err := rt.Saver.Count(ctx, query)
	if err != nil {
		return 0, err
	}
	for _, pause := range []string{PauseQuestion, PauseStopped} {
		query.Labels = map[string]string{PauseLabel: quote(pause)}
		labelled, err := rt.Saver.Count(ctx, query)
		if err != nil {
			return 0, err
		}
		unlabelled -= labelled
	}
	return unlabelled, nil
}

func (rt *Runtime) labelPause(ctx context.Context, row checkpoint.Thread) error {
	if PauseOf(row) != "" {
		return nil
	}
	_, waiting, err := rt.Asking(ctx, row.ID)
	if err == nil {
		// Unlike Label, a commit leaves the time of the thread's last use alone.
		labels := map[string]string{PauseLabel: quote(pauseOf(waiting))}
		err = rt.Log(row.ID).Commit(ctx, checkpoint.Commit{If: row.Rev, Next: journal.NewRev(), Seq: row.Seq, Labels: labels})
	}
	if errors.Is(err, checkpoint.ErrConflict) || errors.Is(err, checkpoint.ErrNotFound) || errors.Is(err, journal.ErrDamaged) {
		return nil // it has moved on, or nobody can tell
	}
	return err
}
