package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// shortSleep is the longest sleep that waits in place, holding the thread.
const shortSleep = 2 * time.Second

// digest returns 32 hex digits that stand for some texts.
func digest(parts ...string) string {
	var joined []byte
	for _, part := range parts {
		joined = append(append(strconv.AppendInt(joined, int64(len(part)), 10), ':'), part...)
	}
	sum := sha256.Sum256(joined)
	return hex.EncodeToString(sum[:16])
}

// nextID returns the id of the attempt's next use of a name. Counting by name
// keeps ids stable when a node's goroutines make their calls in another order.
func nextID(ctx context.Context, verb, name string) (a *attempt, id string, err error) {
	a, err = attemptOf(ctx)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", verb, err)
	}
	err = a.changeTask(func(t *task) error {
		if t.edit != nil {
			return errInsideUpdate
		}
		if ctx.Value(inTxKey{}) != nil {
			return errInsideTx
		}
		if err := CheckID("name given to "+verb, name, checkpoint.MaxIDBytes); err != nil {
			return err
		}
		scope := verb
		if a.route != nil {
			scope += " in a route" // counted apart, since a rerun may skip the body
		}
		if a.uses == nil {
			a.uses = map[string]int{}
		}
		a.uses[scope+":"+name]++
		id = digest(t.id().String(), scope, name, strconv.Itoa(a.uses[scope+":"+name]))
		return nil
	})
	return a, id, err
}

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
	// Answerers has no Except. NotStarter sets that.
	Answerers  journal.Answerers
	NotStarter bool
}

// Interrupt returns a question's answer, or pauses the task until there is one.
func Interrupt(ctx context.Context, ask Ask) (any, error) {
	a, id, err := nextID(ctx, "Interrupt", ask.Name)
	if err != nil {
		return nil, err
	}
	t, r := a.task, a.task.level.run
	if r.log.Saver == nil {
		return nil, a.fail(fmt.Errorf("Interrupt: %w", errNoSaver))
	}
	id = cmp.Or(a.importedQuestion(), id)
	r.top.mu.Lock()
	answer, answered := r.top.progress.Answers[id]
	before, askedBefore := r.top.progress.Questions[id]
	r.top.mu.Unlock()

	q := journal.Question{ID: id, Name: ask.Name, Node: t.path(), Namespace: t.level.namespace, Schema: ask.Schema, Answerers: ask.Answerers}
	if ask.NotStarter {
		q.Answerers.Except = r.record.Options.Starter
	}
	var value any
	if answered {
		value, err = ask.Answer.Decode(answer.Value)
		// The question may have been stored without today's rule, by older code or by an import.
		err = cmp.Or(MayAnswer(answer.By, q), err)
		if err != nil {
			q.Problem = errorText(err)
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
	q.Value, err = state.Marshal(ask.Question)
	if err == nil && ask.Timed {
		q.Deadline = time.Now().Add(ask.Timeout).UnixMicro()
		q.Default, err = ask.Answer.Encode(ask.Default)
	}
	if err == nil {
		err = r.checkSize("it takes", len(q.Value)+len(q.Default))
	}
	if err != nil {
		return nil, a.fail(fmt.Errorf("question %q cannot be stored: %w", ask.Name, err))
	}
	if askedBefore && before.Deadline != 0 && ask.Timed {
		q.Deadline = before.Deadline
	}
	if ask.Timed && time.Now().UnixMicro() >= q.Deadline && r.shield == nil {
		if err := a.remember(r.top, &journal.Note{Answers: []journal.Answer{{ID: id, Value: q.Default}}}); err != nil {
			return nil, err
		}
		a.noteAnswerer(ask.Name, journal.Actor{})
		return ask.Answer.Decode(q.Default)
	}
	return nil, a.pause(stop{reason: journal.Asked, questions: []journal.Question{q}})
}

// remember adds a note to a level's open step, unless the attempt has ended
// and the level may have moved on.
func (a *attempt) remember(l *level, note *journal.Note) error {
	if l.run.shield != nil {
		return nil
	}
	return a.changeTask(func(*task) error {
		l.queueNote(note)
		return nil
	})
}

// rememberValue keeps a value for when the task runs again.
func (a *attempt) rememberValue(id string, value []byte) error {
	return a.remember(a.task.level, &journal.Note{Memos: []journal.Memo{{ID: id, Value: value}}})
}

// memoTime returns a remembered time, in Unix microseconds.
func (l *level) memoTime(id string) (micros int64, known bool) {
	micros, err := strconv.ParseInt(string(l.memo(id)), 10, 64)
	return micros, err == nil
}

func (l *level) memo(id string) []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.progress.Memos[id]
}

// Sleep returns once d has passed since the task first got here.
func Sleep(ctx context.Context, name string, d time.Duration) error {
	a, id, err := nextID(ctx, "Sleep", name)
	if err != nil {
		return err
	}
	l := a.task.level
	if l.run.shield != nil {
		return l.run.shield.sleep(a, id, name)
	}
	wake, known := l.memoTime(id)
	if !known {
		wake = time.Now().Add(d).UnixMicro()
		if err := a.rememberValue(id, strconv.AppendInt(nil, wake, 10)); err != nil {
			return err
		}
		if err := l.run.commit(ctx); err != nil {
			return err
		}
	}
	left := time.Until(time.UnixMicro(wake))
	if left > shortSleep && l.run.log.Saver != nil {
		return a.pause(stop{reason: journal.Sleeping, wake: wake})
	}
	if !wait(ctx, left) {
		return ctx.Err()
	}
	return nil
}
