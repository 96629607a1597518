package proof

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/heddle/heddle"
)

// observer turns a thread into lines that hold all but its ids and times.
type observer struct {
	// labels stand in for checkpoint ids. They are kept, since a parent may be pruned.
	labels map[string]string
	// runName gives the text for a run's id. By default that is the id, which is its move's key.
	runName func(id string) string
}

func newObserver() observer {
	return observer{labels: map[string]string{}, runName: func(id string) string { return id }}
}

// newNumberingObserver numbers runs as it meets them, for threads whose runs have random ids.
func newNumberingObserver() observer {
	o, names := newObserver(), map[string]string{}
	o.runName = func(id string) string {
		if names[id] == "" {
			names[id] = fmt.Sprint("run ", len(names))
		}
		return names[id]
	}
	return o
}

// observe describes the thread's live state and then its history, newest first.
func (o observer) observe(ctx context.Context, th *heddle.Thread[sheet]) []string {
	live, err := th.State(ctx)
	if errors.Is(err, heddle.ErrNotFound) {
		return nil
	}
	history := []heddle.Snapshot[sheet]{must(live, err)}
	for s, err := range th.History(ctx, heddle.HistoryQuery{}) {
		history = append(history, must(s, err))
		o.labels[s.ID] = fmt.Sprint(o.runName(s.Run), "/", s.Source, "/", s.Step)
	}
	lines := []string{fmt.Sprintf("%s %s", live.Status, must(th.Info(ctx)).Index)}
	for _, s := range history {
		lines = append(lines, o.describe(s))
	}
	return lines
}

func (o observer) describe(s heddle.Snapshot[sheet]) string {
	var line strings.Builder
	v := s.Values
	fmt.Fprintf(&line, "%s after %s: next %v, error %q, log %q, sum %d, topic %q, %s %s, by %v", o.labels[s.ID], o.labels[s.Parent], s.Next,
		s.Error, v.Log.Slice(), v.Sum.Get(), v.Topic, must(v.Visits.MarshalJSON()), must(v.Notes.MarshalJSON()), s.Writers)
	for _, w := range s.Writes {
		fmt.Fprintf(&line, "; %s went to %v after %q", w.Node, w.Goto, w.Errors)
		for _, op := range w.Ops {
			if op.Field != "churn" {
				fmt.Fprintf(&line, " %s.%s(%s)", op.Field, op.Verb, op.Value)
			}
		}
	}
	for _, task := range s.Tasks {
		fmt.Fprintf(&line, "; task %s(%s) %t %q", task.Node, task.Arg, task.Done, task.Error)
	}
	for _, q := range s.Interrupts {
		fmt.Fprintf(&line, "; %s asks %s", q.Node, q.Value)
	}
	var answers []string
	for _, a := range s.Answered {
		answers = append(answers, fmt.Sprintf("; %s answered %s", o.runName(a.Run), a.Value))
	}
	slices.Sort(answers)
	return line.String() + strings.Join(answers, "")
}
