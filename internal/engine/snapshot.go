package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Snapshot is a checkpoint as a reader sees it.
type Snapshot struct {
	Graph      *Graph // nil if unknown
	Namespace  string
	Checkpoint *journal.Checkpoint
	// Run wrote the checkpoint; in the result of a call it is the call's own.
	Run      *journal.Run
	Progress journal.Progress
	// Successor is the checkpoint that the plan went on to commit, if any.
	Successor *journal.Checkpoint
	// AnsweredBy holds the runs that brought the answers, by seq.
	AnsweredBy map[uint64]*journal.Run

	Values    state.Values
	HasValues bool
	// Live says that this is where the thread is now: Values then include the
	// writes of finished tasks.
	Live  bool
	Phase string
}

// TaskNamespace returns the namespace of a planned task's subgraph, if it has one.
func TaskNamespace(namespace string, cp *journal.Checkpoint, index int) string {
	if cp.Next[index].Subgraph == journal.NoSubgraph {
		return ""
	}
	return subgraphNamespace(namespace, cp, index)
}

func (s *Snapshot) setValues(values state.Values, live, strict bool) (err error) {
	s.Values = values.Stored()
	s.HasValues = true
	s.Live = live
	if live && len(s.Progress.Outcomes) > 0 {
		done, err := finishedResults(schemaOf(s.Graph), &s.Progress)
		if err != nil {
			return err
		}
		// Writes that cannot commit are not shown; the run's error says why.
		if resolve(done) == nil {
			if applied, err := s.Graph.apply(s.Values, done, nil, encoding{}); err == nil {
				s.Values = applied
			}
		}
	}
	if strict {
		s.Values, err = s.Values.Clone()
	}
	return err
}

// State reads one checkpoint. Without a checkpoint's id it is the live state.
func (rt *Runtime) State(ctx context.Context, target Target) (*Snapshot, error) {
	row, err := rt.Row(ctx, target.Thread)
	if err != nil {
		return nil, err
	}
	var s *Snapshot
	err = rt.reread(ctx, row, func(now checkpoint.Thread) (err error) {
		if now.ID == "" {
			return fmt.Errorf("thread %q: %w", target.Thread, checkpoint.ErrNotFound)
		}
		s, err = rt.state(ctx, now, target)
		return err
	})
	return s, err
}

func (rt *Runtime) state(ctx context.Context, row checkpoint.Thread, target Target) (*Snapshot, error) {
	if err := rt.checkGraph(row); err != nil {
		return nil, err
	}
	log := rt.Log(row.ID)
	var p position
	g := rt.Graph
	if target.Namespace == "" && target.Checkpoint == "" {
		var err error
		p, _, err = rt.head(ctx, log, row)
		if err == nil && g != nil {
			err = p.values.CheckRenames()
		}
		if err != nil {
			return nil, err
		}
	} else {
		at, err := rt.locate(ctx, row, target)
		if err != nil {
			return nil, err
		}
		p, err = load(ctx, log, at.graph, at.lane, at.checkpoint, row.Seq)
		if err != nil {
			return nil, err
		}
		g = at.graph
	}
	s := &Snapshot{Graph: g, Namespace: target.Namespace, Checkpoint: p.checkpoint, Progress: p.progress(), Phase: row.Phase}
	var err error
	if target.Checkpoint != "" {
		// Damage after a checkpoint must not hide it.
		s.Successor, err = log.Successor(ctx, p.lane, p.checkpoint)
		if err != nil && !errors.Is(err, journal.ErrDamaged) {
			return nil, err
		}
	}
	if err := (runRecords{}).attach(ctx, log, s); err != nil {
		return nil, err
	}
	return s, s.setValues(p.values, target.Checkpoint == "", rt.Strict)
}

// locate finds a target without loading any values.
func (rt *Runtime) locate(ctx context.Context, row checkpoint.Thread, target Target) (*location, error) {
	log := rt.Log(row.ID)
	head := emptyPosition(rt.Graph, journal.Root)
	if target.Namespace != "" {
		cp, err := log.Newest(ctx, journal.Root, row.Seq)
		if err != nil {
			return nil, err
		}
		if cp != nil {
			head.checkpoint = cp
		}
	}
	return locate(ctx, log, rt.Graph, target, &head)
}

// resultAt returns the thread as the run with a seq left it at its end.
func (rt *Runtime) resultAt(ctx context.Context, log journal.Log, runSeq, end uint64) (*Snapshot, error) {
	record, err := log.RunAt(ctx, runSeq)
	if err != nil {
		return nil, err
	}
	cp, err := log.Newest(ctx, journal.Root, end)
	if err != nil {
		return nil, err
	}
	if record == nil || record.Seq != runSeq || cp == nil {
		return nil, fmt.Errorf("%w: the request was served, but its result is no longer stored", ErrPruned)
	}
	p, err := load(ctx, log, rt.Graph, journal.Root, cp, end)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Graph: rt.Graph, Checkpoint: p.checkpoint, Run: record, Progress: p.progress()}
	s.Phase, _ = phaseOf(p.checkpoint, &s.Progress, time.Now())
	return s, s.setValues(p.values, true, rt.Strict)
}

// runRecords remembers the run records that a reader has fetched, by seq.
type runRecords map[uint64]*journal.Run

func (known runRecords) get(ctx context.Context, log journal.Log, seq uint64) (*journal.Run, error) {
	if run, ok := known[seq]; ok || seq == 0 {
		return run, nil
	}
	run, err := log.RunAt(ctx, seq)
	if run != nil && run.Seq != seq {
		run = nil
	}
	known[seq] = run
	return run, err
}

func (known runRecords) attach(ctx context.Context, log journal.Log, s *Snapshot) (err error) {
	s.Run, err = known.get(ctx, log, s.Checkpoint.Run)
	if err != nil {
		return err
	}
	s.AnsweredBy = map[uint64]*journal.Run{}
	for _, answer := range s.Progress.Answers {
		s.AnsweredBy[answer.Run], err = known.get(ctx, log, answer.Run)
		if err != nil {
			return err
		}
	}
	return nil
}
