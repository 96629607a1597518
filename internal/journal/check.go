package journal

import (
	"errors"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
)

// A record's check runs when it is decoded. It fills in what the key says, and
// refuses what would make a reader loop or index out of range.

func (s *Checkpoint) check(k checkpoint.Key) error {
	seq := seqOf(k)
	if s.Seq() != seq || s.Parent.Seq() >= seq || s.Source > Fork || s.Depth < 0 {
		return errors.New("its id, parent or source is impossible")
	}
	if !s.hasPossibleCaller(k) {
		return errors.New("its caller is impossible")
	}
	for _, w := range s.Writes {
		if err := checkOps(w.Ops); err != nil {
			return err
		}
	}
	return errors.Join(checkOps(s.Results), checkOps(s.Input))
}

// hasPossibleCaller reports whether the caller is an earlier checkpoint of another lane, or there is none and none is needed.
func (s *Checkpoint) hasPossibleCaller(k checkpoint.Key) bool {
	if s.Caller == nil {
		return len(s.Inherit) == 0
	}
	return s.Caller.Ref.Seq < seqOf(k) && s.Caller.Ref.Lane != laneOf(k) && s.Caller.Task >= 0
}

func (n *Note) check(k checkpoint.Key) error {
	n.Seq = seqOf(k)
	for _, o := range n.Outcomes {
		if o.Reason > Failed {
			return errors.New("a task has an unknown outcome")
		}
		if err := checkOps(o.Write.Ops); err != nil {
			return err
		}
	}
	if n.Stop != nil && n.Stop.Reason > Failed {
		return errors.New("it has an unknown reason to stop")
	}
	return nil
}

func (r *Run) check(k checkpoint.Key) error {
	r.Seq = seqOf(k)
	return nil
}

func (s *snapshot) check(checkpoint.Key) error { return checkOps(s.Ops) }

func checkOps(ops []state.Op) error {
	for _, op := range ops {
		if err := op.Check(); err != nil {
			return err
		}
		for _, item := range op.Items {
			if len(item.JSON) == 0 && op.Verb != state.Remove {
				return fmt.Errorf("field %q has a write without a value", op.Field)
			}
		}
	}
	return nil
}
