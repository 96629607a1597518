package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Trial is what a task did according to the log, and what it does today.
type Trial struct {
	// Node is its path, and Step the number of the checkpoint that its step saves.
	Node string
	Step int
	// Checkpoint is the one that planned it, and Before its state, which has Schema.
	Checkpoint journal.ID
	Before     state.Values
	Schema     *state.Schema
	// AtHead says that the task belongs to the thread's newest step.
	AtHead bool
	// IsTask is false for the input of a graph, and for the plan that follows from the tasks
	// of a step. For that, Node lists the nodes that a difference may come from.
	IsTask bool

	// Unknown says why the task cannot be tried, and Missing that the graph has no such node.
	// With either, nothing below counts.
	Unknown string
	Missing bool
	// FailsBeforeWait says that the recorded task paused for a signal or a time, and that today's fails on its way there.
	FailsBeforeWait bool

	Recorded, Now Conduct
	Observed
}

// Conduct is what a task has done.
type Conduct struct {
	Ops []state.Op
	// Goto has the targets of its jumps and routes, sorted.
	Goto      []string
	Sends     []journal.Task
	Questions []journal.Question
	// Reason says how it ended. Error is set if it failed, even if an error route finished it.
	Reason journal.Reason
	Error  string
}

// After returns the state that some ops make of Before.
func (trial *Trial) After(ops []state.Op) (state.Values, error) {
	ops, err := trial.Schema.Decode(ops)
	if err != nil {
		return state.Values{}, err
	}
	edit := trial.Before.Edit()
	err = edit.Apply(ops)
	return edit.Done(), err
}

// DescribeAnswerers says who may answer a question, in words that are equal for equal rules.
func DescribeAnswerers(who journal.Answerers) string {
	var parts []string
	for _, role := range slices.Sorted(slices.Values(who.Roles)) {
		parts = append(parts, "the role "+role)
	}
	for _, subject := range slices.Sorted(slices.Values(who.Subjects)) {
		parts = append(parts, strconv.Quote(subject))
	}
	text := cmp.Or(strings.Join(parts, " or "), "anyone")
	if who.Except != "" {
		text += ", but not the one who started the run"
	}
	return text
}

func (s *storedLevel) newTrial(node string) *Trial {
	cp := s.pos.checkpoint
	return &Trial{Node: s.path + node, Step: cp.Number + 1, Checkpoint: cp.ID, Before: s.pos.values, Schema: s.graph.Schema}
}

func conductOf(o journal.Outcome) Conduct {
	targets := slices.Concat(o.Write.Goto, o.Write.Routes)
	targets = slices.DeleteFunc(targets, func(name string) bool { return name == End })
	slices.Sort(targets)
	return Conduct{Ops: o.Write.Ops, Goto: slices.Compact(targets), Sends: o.Sends, Reason: o.Reason, Error: withoutStack(o.Write.Error)}
}

// fill completes the trial of a task that has been tried.
func (trial *Trial) fill(step *recordedStep, recorded *recordedTask, t *task, how try) {
	how.shield.observe(func(o *Observed) { trial.Observed = *o })
	trial.IsTask = t.node.Name != Start
	t.end(t.err)
	trial.Recorded = conductOf(recorded.Outcome)
	trial.Now = conductOf(t.Outcome)
	if trial.asRecorded {
		trial.Now = trial.Recorded
	}
	failsByItself := trial.Now.Error != "" && trial.Blocked == ""
	trial.FailsBeforeWait = recorded.Reason == journal.Sleeping && failsByItself && step.keepsWaiting(t.node)
	if step.leavesGraph() { // such a step plans nothing
		trial.Recorded.Sends = nil
		trial.Now.Sends = nil
	}
	// A subgraph's in and out functions are tried apart, and the body of this one not at all.
	partial := t.node.Subgraph != nil || recorded.body != nil
	trial.Recorded.Questions, trial.Now.Questions = comparableQuestions(recorded.questions, trial.questions, t.Questions, partial || trial.skipped)
	if !partial && !trial.asRecorded {
		trial.addUnusedCalls(how)
	}
	trial.addDoubts(recorded)
}

// comparableQuestions returns the recorded questions and today's, in the same order. It leaves
// out one of today's that has its answer from an earlier checkpoint and, if some code
// was skipped, a recorded one that such code may have asked.
func comparableQuestions(recorded, asked, waiting []journal.Question, skipped bool) (then, now []journal.Question) {
	indexIn := func(list []journal.Question, q journal.Question) int {
		return slices.IndexFunc(list, func(other journal.Question) bool { return other.ID == q.ID })
	}
	for _, q := range recorded {
		i := indexIn(asked, q)
		if i >= 0 {
			now = append(now, asked[i])
		}
		if i >= 0 || !skipped || q.Name == ApprovalName {
			then = append(then, q)
		}
	}
	for _, q := range waiting {
		if indexIn(recorded, q) < 0 {
			now = append(now, q)
		}
	}
	return then, now
}

// addUnusedCalls adds the model calls of the recorded attempt that today's has not made.
func (trial *Trial) addUnusedCalls(how try) {
	how.shield.mu.Lock()
	defer how.shield.mu.Unlock()
	for _, c := range how.shield.unused {
		if c.Retries == how.retries && c.Within == "" {
			trial.Calls = append(trial.Calls, ModelCall{Recorded: c.Call})
		}
	}
}

// addDoubts notes what the log lacks, and a difference may therefore come from.
func (trial *Trial) addDoubts(recorded *recordedTask) {
	switch {
	case trial.Doubt != "":
	case trial.Blocked != "" && recorded.Write.Error != "":
		trial.Doubt = "it failed, and what it would do next has no record"
	case len(transientFields(trial.Schema)) > 0:
		trial.Doubt = "its state has transient fields, whose input is not recorded"
	}
}
