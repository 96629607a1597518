package heddle

import (
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
)

// snapshotOf converts a snapshot. Only the top level's values fit a typed one.
func snapshotOf[S any](in *engine.Snapshot) (s Snapshot[S], err error) {
	cp := in.Checkpoint
	s = Snapshot[S]{
		ID:         cp.ID.String(),
		Parent:     cp.Parent.String(),
		Namespace:  in.Namespace,
		Status:     Status(in.Phase),
		Next:       nextOf(in),
		Interrupts: questionsOf(in.Progress.Pending()),
		Writers:    writersOf(cp),
	}
	if s.ID != "" {
		s.Step = cp.Number
		s.Source = Source(cp.Source.Name())
		s.Created = cp.ID.Time()
	}
	s.Run, s.Metadata = runOf(in.Run)
	s.Subject = subjectOf(in)
	s.CancelledBy = in.Progress.CancelledBy
	s.Writes = writesOf(cp)
	for i := range cp.Next {
		s.Tasks = append(s.Tasks, taskAt(in, i))
	}
	for _, id := range slices.Sorted(maps.Keys(in.Progress.Answers)) {
		given := in.Progress.Answers[id]
		asked := in.Progress.Questions[id]
		if asked.ID == "" && given.Run != 0 {
			continue // carried over from the checkpoint that this is a copy of, which shows it
		}
		asked.ID = id
		answer := Answer{Question: questionOf(asked), Value: given.Value, Subject: given.By.Subject}
		answer.Run, answer.Metadata = runOf(in.AnsweredBy[given.Run])
		s.Answered = append(s.Answered, answer)
	}
	if stop := in.Progress.Stop; stop != nil && in.Successor == nil && (!in.Live || s.Status != StatusBusy) {
		s.Error = stop.Error
		s.Waits = waitsOf(&in.Progress)
	}
	s.Signals = signalsOf(&in.Progress)
	if in.HasValues {
		s.values = &in.Values
		if in.Namespace == "" || isJSON[S]() {
			s.Values, err = viewOf[S](in.Values)
		}
	}
	return s, err
}

func subjectOf(s *engine.Snapshot) string {
	if s.Checkpoint.Source == journal.Update && s.Progress.SteeredBy != "" {
		return s.Progress.SteeredBy
	}
	if s.Run == nil {
		return ""
	}
	return s.Run.Options.By.Subject
}

func nextOf(s *engine.Snapshot) []string {
	next := []string{}
	for i, task := range s.Checkpoint.Next {
		if _, done := s.Progress.Finished(i); !done || !s.Live {
			next = append(next, task.Node)
		}
	}
	return next
}

func writersOf(cp *journal.Checkpoint) []string {
	var names []string
	for _, w := range cp.Writers() {
		names = append(names, w.Node)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func runOf(run *journal.Run) (id string, metadata map[string]JSON) {
	if run == nil {
		return "", nil
	}
	metadata = make(map[string]JSON, len(run.Options.Metadata))
	for key, value := range run.Options.Metadata {
		metadata[key] = value
	}
	return run.ID, metadata
}

// writesOf returns a checkpoint's writes, with the ways on that they took.
func writesOf(cp *journal.Checkpoint) (writes []Write) {
	for _, w := range cp.Writes {
		writes = append(writes, writeOf(w))
	}
	if cp.Source != journal.Loop {
		return writes
	}
	for _, task := range cp.Next {
		if (task.Arg != nil || task.Failure != nil) && task.From >= 0 && task.From < len(writes) {
			writes[task.From].Sent = append(writes[task.From].Sent, task.Node)
		}
	}
	fixed := cp.FixedEdges()
	for i := range writes {
		w := &writes[i]
		targets, known := fixed[w.Node]
		switch {
		case !known || cp.Writes[i].Error != "":
		case len(targets)+len(w.Goto)+len(w.Sent) == 0:
			w.Edges = []string{End}
		case len(targets) > 0:
			w.Edges = slices.Clone(targets)
		}
	}
	return writes
}

// taskAt returns a planned task, with each run that it has had at the checkpoint.
func taskAt(in *engine.Snapshot, index int) Task {
	task := taskOf(in.Namespace, in.Checkpoint, index)
	latest, ran := in.Progress.Outcomes[index]
	earlier := in.Progress.Unfinished[index]
	if next := in.Successor; next != nil && index < len(next.Writes) {
		carried := latest.Carried && latest.Reason == journal.Finished
		latest = journal.Outcome{Write: next.Writes[index], Carried: carried}
		ran = true
	} else if latest.Reason != journal.Finished && len(earlier) > 0 {
		earlier = earlier[:len(earlier)-1] // that one is the latest
	}
	for i := range earlier {
		then := Task{ID: task.ID, Node: task.Node, Namespace: task.Namespace}
		then.ended(&earlier[i])
		task.Earlier = append(task.Earlier, then)
	}
	if ran {
		task.ended(&latest)
	}
	return task
}

func taskOf(namespace string, cp *journal.Checkpoint, index int) Task {
	planned := cp.Next[index]
	task := Task{ID: cp.TaskID(index).String(), Node: planned.Node, Namespace: engine.TaskNamespace(namespace, cp, index)}
	if planned.Arg != nil {
		task.Arg = planned.Arg.JSON
	}
	return task
}

func (t *Task) ended(outcome *journal.Outcome) {
	t.Done = outcome.Reason == journal.Finished
	t.Result = new(writeOf(outcome.Write))
	t.Error = outcome.Write.Error
	t.Interrupts = questionsOf(outcome.Questions)
	t.Carried = outcome.Carried
}

func writeOf(w journal.Write) Write {
	out := Write{
		Node:     w.Node,
		Goto:     slices.Concat(w.Goto, w.Routes),
		Started:  timeOf(w.Start),
		Duration: time.Duration(w.Took) * time.Microsecond,
		Errors:   slices.Clone(w.Retried),
	}
	if w.Error != "" {
		out.Errors = append(out.Errors, w.Error)
	}
	for _, op := range w.Ops {
		out.Ops = append(out.Ops, Op{Field: op.Field, Verb: op.Verb.String(), Value: op.Operand(), Overruled: op.Overruled})
	}
	for _, call := range w.Calls {
		out.Calls = append(out.Calls, callOf(call))
	}
	return out
}

func callOf(c journal.Call) Call {
	return Call{
		Kind:         c.Kind,
		Name:         c.Name,
		ID:           c.ID,
		Started:      timeOf(c.Start),
		Duration:     time.Duration(c.Took) * time.Microsecond,
		InputTokens:  c.InputTokens,
		OutputTokens: c.OutputTokens,
		Error:        c.Error,
		Retried:      slices.Clone(c.Retried),
		Cost:         c.Cost,
	}
}

func questionsOf(questions []journal.Question) []Question {
	out := make([]Question, len(questions))
	for i, q := range questions {
		out[i] = questionOf(q)
	}
	return out
}

func questionOf(q journal.Question) Question {
	out := Question{
		ID:        q.ID,
		Name:      q.Name,
		Node:      q.Node,
		Namespace: q.Namespace,
		Value:     q.Value,
		Schema:    q.Schema,
		Deadline:  timeOf(q.Deadline),
		Default:   q.Default,
		Problem:   q.Problem,
		Subjects:  q.Answerers.Subjects,
		Except:    q.Answerers.Except,
	}
	for _, role := range q.Answerers.Roles {
		out.Roles = append(out.Roles, Role(role))
	}
	return out
}

func timeOf(unixMicro int64) time.Time {
	if unixMicro == 0 {
		return time.Time{}
	}
	return time.UnixMicro(unixMicro)
}
