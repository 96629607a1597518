package engine

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// A task that runs again starts from the top of its node. So each call inside a node that must not
// happen twice has an id, which comes out the same every time. What the call has found out is kept
// under that id as a memo, in a note of the open step.

// digest returns 32 hex digits that stand for some texts. Digests are stored, so this must not change.
func digest(parts ...string) string {
	var joined []byte
	for _, part := range parts {
		joined = strconv.AppendInt(joined, int64(len(part)), 10)
		joined = append(joined, ':')
		joined = append(joined, part...)
	}
	sum := sha256.Sum256(joined)
	return hex.EncodeToString(sum[:16])
}

// nextID returns the attempt that ctx belongs to, and the id of its next call of a function such as Once
// with a name. Calls are counted by name, so ids stay the same when a node's goroutines run in another order.
func nextID(ctx context.Context, function, name string) (a *attempt, id string, err error) {
	a, err = attemptOf(ctx)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", function, err)
	}
	err = a.changeTask(func(t *task) error {
		if t.isUpdate() {
			return errInsideUpdate
		}
		if ctx.Value(inTxKey{}) != nil {
			return errInsideTx
		}
		if err := CheckID("name given to "+function, name, checkpoint.MaxIDBytes); err != nil {
			return err
		}

		// A route's calls are counted apart from the body's, since a later attempt may skip the body.
		scope := function
		if a.route != nil {
			scope += " in a route"
		}
		if a.uses == nil {
			a.uses = map[string]int{}
		}
		counted := scope + ":" + name
		a.uses[counted]++
		id = digest(t.id().String(), scope, name, strconv.Itoa(a.uses[counted]))
		return nil
	})
	return a, id, err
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

// memo returns a remembered value, or nil.
func (l *level) memo(id string) []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.progress.Memos[id]
}
