package a2aserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
)

const (
	// contextField is the key of a run's metadata that has its context's id, if that is not its thread's.
	contextField = "a2a_context_id"
	resultID     = a2a.ArtifactID("result")
)

// task is the runs of a task, oldest first.
type task struct {
	runs []apiclient.Run
	// overtaken says that the thread has taken other input since.
	overtaken bool
}

func (t task) id() a2a.TaskID       { return a2a.TaskID(t.runs[0].ID) }
func (t task) thread() string       { return t.runs[0].Thread }
func (t task) last() *apiclient.Run { return &t.runs[len(t.runs)-1] }

// with returns the task in a state, with a message about that if there are parts.
func (t task) with(state a2a.TaskState, parts ...*a2a.Part) *a2a.Task {
	out := &a2a.Task{ID: t.id(), ContextID: cmp.Or(apiclient.Text(t.runs[0].Metadata, contextField), t.thread())}
	out.Status = a2a.TaskStatus{State: state, Timestamp: &t.last().Updated}
	if len(parts) > 0 {
		out.Status.Message = a2a.NewMessageForTask(a2a.MessageRoleAgent, out, parts...)
		out.Status.Message.ID = t.last().ID // so that a client can tell a new question from one that it has seen
	}
	return out
}

// find reads a task's runs.
func (h handler) find(ctx context.Context, id a2a.TaskID) (task, error) {
	missing := a2a.NewError(a2a.ErrTaskNotFound, fmt.Sprintf("task %.80q was not found", id))
	if uuid.Validate(string(id)) != nil {
		return task{}, missing
	}
	first, err := h.Conn.Run(ctx, "", string(id))
	if errors.Is(err, heddle.ErrNotFound) {
		return task{}, missing
	}
	if err != nil {
		return task{}, err
	}
	if apiclient.Text(first.Metadata, "graph_id") != h.Graph.Name {
		return task{}, missing
	}
	var t task
	for run, err := range h.Conn.Runs(ctx, first.Thread) {
		if err != nil {
			return t, err
		}
		t.runs = append(t.runs, run)
		if run.ID == first.ID {
			slices.Reverse(t.runs)
			return t, nil
		}
		if run.HasInput() {
			t = task{overtaken: t.overtaken || run.Status != apiclient.Pending}
		}
	}
	return t, missing
}

func (h handler) current(ctx context.Context, id a2a.TaskID) (*a2a.Task, error) {
	t, err := h.find(ctx, id)
	if err != nil {
		return nil, err
	}
	return h.describe(ctx, t)
}

func (h handler) describe(ctx context.Context, t task) (*a2a.Task, error) {
	switch t.last().Status {
	case apiclient.Pending:
		return t.with(a2a.TaskStateSubmitted), nil
	case apiclient.Running:
		return t.with(a2a.TaskStateWorking), nil
	case apiclient.Cancelled:
		return t.with(a2a.TaskStateCanceled), nil
	}
	s, current, err := h.stateOf(ctx, t)
	if err != nil {
		return nil, err
	}
	return t.ended(s, current), nil
}

// stateOf returns the state that a task's runs have left, and whether the thread is still there.
// The state is empty if it has been pruned.
func (h handler) stateOf(ctx context.Context, t task) (s apiclient.State, current bool, err error) {
	if !t.overtaken {
		s, err = h.Conn.State(ctx, t.thread(), "")
		dismissed := apiclient.Text(s.Metadata, "source") == "update" && len(s.Next) == 0
		if err != nil || !dismissed {
			return s, true, err
		}
	}
	for _, run := range slices.Backward(t.runs) {
		found, err := h.Conn.History(ctx, t.thread(), apiclient.HistoryQuery{Limit: 1, Metadata: map[string]any{"run_id": run.ID}})
		if err != nil {
			return s, false, err
		}
		if len(found) > 0 {
			return found[0], false, nil
		}
	}
	return apiclient.State{}, false, nil
}

// ended describes a task whose last run has succeeded or failed.
func (t task) ended(s apiclient.State, current bool) *a2a.Task {
	failure := t.last().Failure
	questions := s.Waiting()
	// Input that was refused has left an earlier task's questions waiting.
	refusedInput := failure != nil && len(t.runs) == 1 && apiclient.Text(s.Metadata, "run_id") != t.runs[0].ID
	switch {
	case current && len(questions) > 0 && !refusedInput:
		return t.with(a2a.TaskStateInputRequired, questionParts(questions, failure)...)
	case failure != nil:
		return t.with(a2a.TaskStateFailed, a2a.NewTextPart(failure.Message))
	case len(s.Next) > 0 && current:
		return t.with(a2a.TaskStateInputRequired, a2a.NewTextPart(fmt.Sprintf("The run has stopped before %q. Any message to this task continues it.", s.Next)))
	case len(s.Next) > 0:
		return t.with(a2a.TaskStateCanceled)
	}
	done := t.with(a2a.TaskStateCompleted)
	if s.Checkpoint.ID != "" {
		done.Artifacts = []*a2a.Artifact{{ID: resultID, Name: "result", Parts: a2a.ContentParts{resultPart(s.Values)}}}
	}
	return done
}
