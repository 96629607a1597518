package journal

import (
	"errors"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
)

// A record's check runs when it is decoded. It fills in what the key says, and
// refuses what would make a reader loop or index out of range.

func (s *Step) check(k checkpoint.Key) error {
	switch seq := seqOf(k); {
	case s.Seq() != seq || s.Parent.Seq() >= seq || s.Source > Fork || s.Depth < 0:
		return errors.New("its id, parent or source is impossible")
	case s.Caller != nil && (s.Caller.Ref.Seq >= seq || s.Caller.Task < 0 || s.Caller.Ref.Lane == laneOf(k)), s.Caller == nil && len(s.Inherit) > 0:
		return errors.New("its caller is impossible")
	}
	for _, w := range s.Writes {
		if err := checkOps(w.Ops); err != nil {
			return err
		}
	}
	return errors.Join(checkOps(s.Results), checkOps(s.Input))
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
