package events

import (
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/wire"
)

// CatchUp tells of the top-level steps that the run has saved and its log lacks,
// because a worker died between the two. It keeps to the steps below a number, and
// reports whether there were any.
func (n *Narrator) CatchUp(ctx context.Context, log *Log, below int) (bool, error) {
	last, updated, err := n.lastLogged(ctx, log)
	if err != nil {
		return false, err
	}
	var missed []heddle.Snapshot[wire.JSON]
	for s, err := range n.graph.Thread(n.run.Thread).History(ctx, heddle.HistoryQuery{}) {
		if err != nil {
			return false, err
		}
		if s.Run != n.run.ID || s.ID <= last || s.Source == heddle.SourceInput {
			break
		}
		if s.Step < below {
			missed = append(missed, s)
		}
	}
	n.updated = updated
	for _, s := range slices.Backward(missed) {
		n.missedUpdates(&s)
		n.checkpoint(&s)
		if slices.ContainsFunc(s.Writes, func(w heddle.Write) bool { return len(w.Ops) > 0 || w.Node == heddle.Start }) {
			n.inMode("values", "", n.values)
		}
	}
	return len(missed) > 0, nil
}

// missedUpdates tells of those of a top-level step's updates that have not been told.
func (n *Narrator) missedUpdates(s *heddle.Snapshot[wire.JSON]) {
	for _, w := range s.Writes {
		if n.updated[w.Node]--; n.updated[w.Node] < 0 && w.Node != heddle.Start && s.Source == heddle.SourceLoop {
			n.update(heddle.Event[wire.JSON]{Step: s.Step, Task: &heddle.Task{ID: s.ID, Node: w.Node, Done: true, Result: &w}})
		}
	}
	clear(n.updated)
}

// lastLogged returns the run's last top-level checkpoint in the log, and how many
// updates of each node follow it there.
func (n *Narrator) lastLogged(ctx context.Context, log *Log) (checkpoint string, updated map[string]int, err error) {
	reader := log.Open(n.run.Thread, "", n.run.ID, n.run.FirstSeq)
	defer reader.Close()
	updated = map[string]int{}
	for more := true; more && err == nil; {
		more, err = reader.Read(ctx, func(e *Event) error {
			switch {
			case e.Audience != ThreadProtocol || e.Namespace != "":
			case e.Name == "checkpoints":
				checkpoint = gjson.GetBytes(e.Data, "id").Str
				clear(updated)
			case e.Name == "updates":
				updated[e.Node]++
			}
			return nil
		})
	}
	return checkpoint, updated, err
}
