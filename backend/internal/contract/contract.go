// Package contract holds the rules of checkpoint.Saver that do not depend on
// a database, so that every back end applies them alike.
package contract

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

func isText(s string, limit int) bool {
	return len(s) <= limit && utf8.ValidString(s) && strings.IndexByte(s, 0) < 0
}

// IsName reports whether s can be stored as an id, graph, phase, holder or label name.
func IsName(s string) bool { return isText(s, checkpoint.MaxIDBytes) }

func checkText(what, s string, limit int) error {
	if isText(s, limit) {
		return nil
	}
	return fmt.Errorf("%s must be valid UTF-8 without NUL, of at most %d bytes (it has %d)", what, limit, len(s))
}

// CheckCommit refuses a commit that is beyond the contract's limits, which a
// database might otherwise cut short in silence.
func CheckCommit(c *checkpoint.Commit) error {
	if err := checkCommit(c); err != nil {
		return Permanent(err)
	}
	return nil
}

func checkCommit(c *checkpoint.Commit) error {
	if err := checkText("a thread id", c.Thread, checkpoint.MaxIDBytes); err != nil {
		return err
	}
	if c.Seq >= 1<<48 {
		return fmt.Errorf("a commit's Seq must be below 2^48 (it is %d)", c.Seq)
	}
	if s := c.Status; s != nil {
		for _, name := range []string{s.Graph, s.Phase, s.Owner} {
			if err := checkText("a graph name, phase or owner", name, checkpoint.MaxIDBytes); err != nil {
				return err
			}
		}
	}
	for i := range c.Put {
		if n := len(c.Put[i].Data); n > checkpoint.MaxRecordBytes {
			return fmt.Errorf("a record may have at most %d bytes (it has %d)", checkpoint.MaxRecordBytes, n)
		}
	}
	return CheckLabels(c.Labels)
}

// CheckLabels refuses labels that are beyond the contract's limits.
func CheckLabels(labels map[string]string) error {
	for name, value := range labels {
		if err := checkText("a label's name", name, checkpoint.MaxIDBytes); err != nil {
			return err
		}
		if err := checkText("a label's value", value, checkpoint.MaxLabelBytes); err != nil {
			return fmt.Errorf("label %q: %w", name, err)
		}
	}
	return nil
}

// Decide compares a thread's revision with a commit's. It reports whether the
// commit is to be applied, and if not, what Commit returns.
func Decide(stored checkpoint.Rev, c *checkpoint.Commit) (apply bool, err error) {
	switch stored {
	case c.Next:
		return false, nil
	case c.If:
		return true, nil
	}
	return false, checkpoint.ErrConflict
}

// DueIn turns the microseconds left until a due time into a Status.DueIn,
// which is never zero because that means never.
func DueIn(micros int64) time.Duration {
	const most = math.MaxInt64 / int64(time.Microsecond)
	if micros == 0 {
		return -time.Microsecond
	}
	return time.Duration(min(max(micros, -most), most)) * time.Microsecond
}

// Names returns the ids that a thread could have.
func Names(ids []string) []string {
	names := make([]string, 0, len(ids))
	for _, id := range ids {
		if IsName(id) {
			names = append(names, id)
		}
	}
	return names
}

// Lost returns the ids that are not among the renewed ones, in their order.
func Lost(ids, renewed []string) []string {
	kept := make(map[string]bool, len(renewed))
	for _, id := range renewed {
		kept[id] = true
	}
	var lost []string
	for _, id := range ids {
		if !kept[id] {
			lost = append(lost, id)
		}
	}
	return lost
}

// Wrap names the back end and the operation in an error. The contract's own
// errors are answers, not faults, and pass unchanged.
func Wrap(op string, err error) error {
	if err == nil || IsRefusal(err) {
		return err
	}
	return fmt.Errorf("%s: %w", op, err)
}

// IsRefusal reports whether err is ErrConflict, ErrNotFound or the refusal of an attached change.
func IsRefusal(err error) bool {
	return errors.Is(err, checkpoint.ErrConflict) || errors.Is(err, checkpoint.ErrNotFound) || errors.Is(err, track.ErrRollbackAsked)
}

// CheckPost refuses a post that is beyond the contract's limits.
func CheckPost(p *checkpoint.Post) error {
	for _, name := range p.Wake {
		if err := checkText("a label's name", name, checkpoint.MaxIDBytes); err != nil {
			return Permanent(err)
		}
	}
	return CheckCommit(&checkpoint.Commit{Put: p.Put})
}
