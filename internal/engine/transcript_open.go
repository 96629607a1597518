package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/heddle/heddle/internal/journal"
)

// LangGraph gives a question no name, and matches a task's answers to its questions by their
// order. So an imported question keeps its id, and a memo ties that to its place in the order.

func importedQuestionMemo(task journal.ID, place int) string {
	return digest(task.String(), "imported question", strconv.Itoa(place))
}

// importedQuestion counts a call of Interrupt, and returns the id that an import has given to its question, or "".
func (a *attempt) importedQuestion() string {
	a.mu.Lock()
	a.questionCount++
	place := a.questionCount
	a.mu.Unlock()
	return unquote(string(a.task.level.memo(importedQuestionMemo(a.task.id(), place))))
}

// Open ends the transcript with how far the tasks of its last checkpoint have come.
// It fails if the graph could not go on from there, and has then added nothing.
func (t *Transcript) Open() error {
	if t.top.newest == nil {
		return nil
	}
	o := &opening{Transcript: t}
	if _, err := o.addLevel(t.top); err != nil {
		return err
	}
	for _, planned := range o.notes {
		if planned.level == t.top {
			planned.note.Answers = o.answers
		}
		t.addNote(planned.level, planned.note)
	}
	return nil
}

func (t *Transcript) addNote(l *transcribed, note *journal.Note) {
	note.Run = t.run.record.Seq
	t.run.writer.AddNote(l.newest.checkpoint, note, false)
	l.newest.notes = append(l.newest.notes, note)
}

// noteAnswered keeps the last question of each top-level task, with its answer, in a step that is about to commit.
func (t *Transcript) noteAnswered(l *transcribed) {
	asked := new(journal.Note)
	answered := new(journal.Note)
	for i, task := range l.tasks {
		if l != t.top || len(task.Questions) == 0 || len(task.Answers) == 0 {
			continue
		}
		q := l.question(task.Node, task.Questions[0])
		outcome := journal.Outcome{Task: i, Reason: journal.Asked, Write: journal.Write{Node: task.Node}, Questions: []journal.Question{q}}
		asked.Outcomes = append(asked.Outcomes, outcome)
		lastAnswer := task.Answers[len(task.Answers)-1]
		answered.Answers = append(answered.Answers, journal.Answer{ID: q.ID, Value: lastAnswer, Run: t.run.record.Seq})
	}
	if len(asked.Outcomes) > 0 {
		t.addNote(l, asked)
		t.addNote(l, answered)
	}
}

// question completes a foreign question with where it is asked.
func (l *transcribed) question(node string, q journal.Question) journal.Question {
	q.Name = cmp.Or(q.Name, node)
	q.Node = l.path + node
	q.Namespace = l.namespace
	return q
}

// opening collects the notes of the open step, and those of its subgraph calls before them.
type opening struct {
	*Transcript
	notes []plannedNote
	// answers go to the top level, whichever subgraph asked.
	answers []journal.Answer
}

type plannedNote struct {
	level *transcribed
	note  *journal.Note
}

// addLevel collects the note of a level's open step, and returns why that has stopped.
func (o *opening) addLevel(l *transcribed) (stop, error) {
	cp := l.newest.checkpoint
	if err := l.checkNext(); err != nil {
		return stop{}, err
	}
	if plansOnlyInput(cp) {
		return stop{}, o.setInput(l)
	}
	var stopped stop
	note := new(journal.Note)
	for i, task := range l.tasks {
		outcome, started, err := o.outcomeOf(l, i, note)
		if err != nil {
			return stopped, fmt.Errorf("node %q: %w", task.Node, err)
		}
		if started {
			note.Outcomes = append(note.Outcomes, outcome)
		}
		stopped.reason = max(stopped.reason, outcome.Reason)
		stopped.questions = append(stopped.questions, outcome.Questions...)
		if outcome.Reason == journal.Failed {
			stopped.err = errors.New(outcome.Write.Error)
		}
	}
	if stopped.reason != journal.Finished {
		note.Stop = &journal.Stop{Reason: stopped.reason}
	}
	if stopped.err != nil {
		note.Stop.Error = errorText(stopped.err)
	}
	if len(note.Outcomes)+len(note.Memos)+len(o.answers) > 0 {
		o.notes = append(o.notes, plannedNote{l, note})
	}
	return stopped, nil
}

// checkNext fails unless the graph can run the newest checkpoint's tasks.
func (l *transcribed) checkNext() error {
	for _, name := range l.held {
		if n := l.graph.Nodes[name]; n == nil || !n.Defer {
			return fmt.Errorf("it waits at node %q, which the exported graph does not have, or which is deferred there and not here", name)
		}
	}
	for _, task := range l.newest.checkpoint.Next {
		n := l.graph.Nodes[task.Node]
		switch {
		case n == nil:
			return fmt.Errorf("it waits at node %q, which graph %q does not have", task.Node, l.graph.Name)
		case n.Arg == nil && task.Arg != nil:
			return fmt.Errorf("it waits at a Send to %q, which is not a worker here", task.Node)
		case n.Arg != nil && task.Arg == nil:
			return fmt.Errorf("it waits at %q without a Send, and that is a worker here", task.Node)
		case n.Arg != nil:
			if _, err := n.Arg.DecodeInput(task.Arg.JSON); err != nil {
				return fmt.Errorf("it waits at a Send to %q whose argument is not a %s: %w", task.Node, n.Arg.Type(), err)
			}
		}
	}
	return nil
}

// setInput gives a last checkpoint the input that it has yet to apply.
func (o *opening) setInput(l *transcribed) (err error) {
	if unfit := l.tasks[0].Unfit; unfit != nil {
		return unfit
	}
	update := l.tasks[0].Update
	if update == nil {
		return errors.New("its last input was never applied, and is not known")
	}
	l.newest.checkpoint.Input, err = o.opsOf(l.newest.values, update)
	return err
}

// outcomeOf returns the outcome of a task that has started, and adds its memos to a note.
func (o *opening) outcomeOf(l *transcribed, index int, note *journal.Note) (_ journal.Outcome, started bool, _ error) {
	task := l.tasks[index]
	cp := l.newest.checkpoint
	outcome := journal.Outcome{Task: index, Write: journal.Write{Node: task.Node}}
	if task.Done {
		return outcome, true, o.finish(l, task, &outcome)
	}
	if call := l.calls[index]; call != nil {
		if len(call.tasks) == 0 && len(task.Questions) > 0 && task.Error == "" {
			return outcome, false, errors.New("it asks outside its subgraph, or in a second call of it")
		}
		stopped, err := o.addLevel(call)
		outcome.Reason = stopped.reason
		outcome.Questions = stopped.questions
		if stopped.err != nil {
			outcome.Write.Error = errorText(stopped.err)
		}
		return outcome, stopped.reason != journal.Finished, err
	}

	inSubgraphThere := len(task.Subgraph) > 0
	asksInSubgraphHere := cp.Next[index].Subgraph != journal.NoSubgraph && len(task.Questions) > 0
	if inSubgraphThere || asksInSubgraphHere {
		return outcome, false, errors.New("it has stopped in a subgraph on one side only, or in one that remembers between calls")
	}
	if len(task.Questions) > 1 {
		return outcome, false, errors.New("it has several questions at once, whose order is not known")
	}

	// ids has one for each question of the task, in their order. Those that were answered have lost theirs, and get new ones.
	ids := make([]string, len(task.Answers))
	for i, answer := range task.Answers {
		ids[i] = digest(cp.TaskID(index).String(), "imported answer", strconv.Itoa(i))
		o.answers = append(o.answers, journal.Answer{ID: ids[i], Value: answer, Run: o.run.record.Seq})
	}
	// LangGraph keeps a task's error when it runs again. A question that has had no answer still waits.
	unanswered := len(task.Questions) == 1 && len(task.Answers) == 0
	switch {
	case task.Error != "" && !unanswered:
		outcome.Reason = journal.Failed
		outcome.Write.Error = task.Error
	case len(task.Questions) == 1:
		outcome.Reason = journal.Asked
		outcome.Questions = []journal.Question{l.question(task.Node, task.Questions[0])}
		ids = append(ids, task.Questions[0].ID)
	}
	for i, id := range ids {
		note.Memos = append(note.Memos, journal.Memo{ID: importedQuestionMemo(cp.TaskID(index), i+1), Value: []byte(quote(id))})
	}
	return outcome, outcome.Reason != journal.Finished, nil
}

// finish fills in the outcome of a task that has finished beside others that have not.
func (o *opening) finish(l *transcribed, task ForeignTask, outcome *journal.Outcome) error {
	if task.Unfit != nil {
		return task.Unfit
	}
	ops, err := o.opsOf(l.newest.values, task.Update)
	if err != nil {
		return err
	}
	outcome.Write.Ops = l.graph.Schema.Stored(ops)
	for _, name := range task.Goto {
		if _, err := l.graph.destination(name, false); err != nil {
			return err
		}
		// LangGraph lists the targets of fixed edges too, which the next plan adds by itself.
		if !slices.Contains(l.graph.Nodes[task.Node].Edges, name) {
			outcome.Write.Goto = append(outcome.Write.Goto, name)
		}
	}
	for _, send := range task.Sends {
		sent, err := o.run.taskFor(l.graph, send)
		if err != nil {
			return fmt.Errorf("its Send to %q: %w", send.Worker, err)
		}
		outcome.Sends = append(outcome.Sends, sent)
	}
	// LangGraph counts a task as finished if its route fails, with nothing chosen to follow it.
	chosen := len(outcome.Write.Goto) + len(outcome.Sends)
	if task.Error != "" && chosen == 0 && len(l.graph.Nodes[task.Node].Routes) > 0 {
		outcome.Reason = journal.Failed
		outcome.Write.Error = task.Error
		outcome.OnlyRoutesLeft = true
	}
	return nil
}
