package engine

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Ask is a question for Interrupt.
type Ask struct {
	Name     string
	Question any
	Schema   []byte
	Answer   *state.Codec
	// Default is the answer once Timeout has passed, if Timed.
	Timed   bool
	Timeout time.Duration
	Default any
	// Answerers says who may answer, and NotStarter excepts whoever started the run.
	Answerers  journal.Answerers
	NotStarter bool
}

// Interrupt returns a question's answer, or pauses the task until there is one.
func Interrupt(ctx context.Context, ask Ask) (any, error) {
	a, id, err := nextID(ctx, "Interrupt", ask.Name)
	if err != nil {
		return nil, err
	}
	t := a.task
	r := t.level.run
	if r.log.Saver == nil {
		return nil, a.fail(fmt.Errorf("Interrupt: %w", errNoSaver))
	}

	q := journal.Question{
		ID:        cmp.Or(a.importedQuestion(), id),
		Name:      ask.Name,
		Node:      t.path(),
		Namespace: t.level.namespace,
		Schema:    ask.Schema,
		Answerers: ask.Answerers,
	}
	if ask.NotStarter {
		q.Answerers.Except = r.record.Options.Starter
	}

	// The top level has the questions and answers of all levels.
	r.top.mu.Lock()
	answer, answered := r.top.progress.Answers[q.ID]
	earlierDeadline := r.top.progress.Questions[q.ID].Deadline
	r.top.mu.Unlock()

	var value any
	if answered {
		value, err = ask.decode(q, answer)
		if err != nil {
			q.Problem = errorText(err) // so it is asked again
		}
	}
	if r.shield != nil {
		if err := r.shield.asked(q, ask.Question); err != nil {
			return nil, a.fail(err)
		}
	}
	if answered && q.Problem == "" {
		a.noteAnswerer(ask.Name, answer.By)
		return value, nil
	}

	if err := r.encodeQuestion(&q, ask); err != nil {
		return nil, a.fail(fmt.Errorf("question %q cannot be stored: %w", ask.Name, err))
	}
	if ask.Timed {
		q.Deadline = cmp.Or(earlierDeadline, time.Now().Add(ask.Timeout).UnixMicro())
	}
	if ask.Timed && time.Now().UnixMicro() >= q.Deadline && r.shield == nil {
		return a.answerByDefault(q, ask)
	}
	return nil, a.pause(stop{reason: journal.Asked, questions: []journal.Question{q}})
}

// decode returns the value of an answer. It checks who gave it once more, since the question
// may have been stored without today's rule, by older code or by an import.
func (ask Ask) decode(q journal.Question, answer journal.Answer) (any, error) {
	if err := MayAnswer(answer.By, q); err != nil {
		return nil, err
	}
	return ask.Answer.Decode(answer.Value)
}

// encodeQuestion gives a question the JSON of its value, and of its default if it has one.
func (r *run) encodeQuestion(q *journal.Question, ask Ask) (err error) {
	q.Value, err = state.Marshal(ask.Question)
	if err != nil {
		return err
	}
	if ask.Timed {
		q.Default, err = ask.Answer.Encode(ask.Default)
		if err != nil {
			return err
		}
	}
	return r.checkSize("it takes", len(q.Value)+len(q.Default))
}

// answerByDefault records the default as the answer to a question whose deadline has passed.
func (a *attempt) answerByDefault(q journal.Question, ask Ask) (any, error) {
	note := &journal.Note{Answers: []journal.Answer{{ID: q.ID, Value: q.Default}}}
	if err := a.remember(a.task.level.run.top, note); err != nil {
		return nil, err
	}
	a.noteAnswerer(ask.Name, journal.Actor{})
	return ask.Answer.Decode(q.Default)
}
