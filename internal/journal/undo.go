package journal

import (
	"context"
	"errors"

	"github.com/heddle/heddle/checkpoint"
)

// SpansOf returns the spans that hold what the thread's last run wrote. It reads
// only that, and the checkpoints that the run went on from. Thread-scoped effects
// are not among them, since they have happened.
func (l Log) SpansOf(ctx context.Context, run *Run) ([]checkpoint.Span, error) {
	spans := []checkpoint.Span{
		span(kindRun, Root, run.Seq, MaxSeq),
		span(kindSnapshot, Root, run.Seq, MaxSeq),
		notesSpan(run.Seq, MaxSeq),
	}
	if run.Keyed {
		spans = append(spans, span(kindRequest, hashLane(run.ID), 0, 0))
	}
	seen := map[Lane]bool{Root: true}
	for queue := []Lane{Root}; len(queue) > 0; queue = queue[1:] {
		lane := queue[0]
		spans = append(spans, span(kindCheckpoint, lane, run.Seq, MaxSeq))
		for cp, err := range l.Checkpoints(ctx, lane, MaxSeq, 8) {
			if err != nil {
				return nil, err
			}
			for _, child := range cp.childLanes(run.Seq) {
				if !seen[child] {
					seen[child] = true
					queue = append(queue, child)
				}
			}
			// Only a lane's newest checkpoint takes notes, so the run left none on any older one.
			if cp.Seq() < run.Seq {
				spans = append(spans,
					span(kindNote, noteLane(cp.Seq(), false), run.Seq, MaxSeq),
					span(kindNote, noteLane(cp.Seq(), true), run.Seq, MaxSeq))
				break
			}
		}
	}
	return spans, nil
}

// childLanes returns the lanes of the subgraphs that the checkpoint plans to call,
// and of those whose memory has changed since a seq.
func (s *Checkpoint) childLanes(since uint64) []Lane {
	var lanes []Lane
	for i, task := range s.Next {
		if task.Subgraph != NoSubgraph {
			lanes = append(lanes, s.SubgraphLane(i))
		}
	}
	for _, ref := range s.Memories {
		if ref.Seq >= since {
			lanes = append(lanes, ref.Lane)
		}
	}
	return lanes
}

// SubgraphLane returns the lane of the subgraph that a planned task calls.
func (s *Checkpoint) SubgraphLane(index int) Lane {
	if ref, ok := s.Memories[s.Next[index].Node]; ok && s.Next[index].Subgraph == PerThread {
		return ref.Lane
	}
	return s.TaskID(index).Lane()
}

// HasEffects reports whether the log holds the result of any thread-scoped effect.
func (l Log) HasEffects(ctx context.Context) (bool, error) {
	return l.has(ctx, allOf(kindEffect, kindEffect))
}

// UndoDeliveries returns what a rollback that drops some spans does about the letters
// delivered there. Signals go back into the mailbox. Input goes with its run, and so do its keys.
func (l Log) UndoDeliveries(ctx context.Context, dropped []checkpoint.Span) (signals []Letter, keys []checkpoint.Span, _ error) {
	for _, s := range dropped {
		if kind(s.From[0]) != kindNote {
			continue
		}
		for r, err := range l.scan(ctx, s, false, maxPage) {
			if err != nil {
				return nil, nil, err
			}
			note := new(Note)
			err = l.decode(r, note)
			// A rollback is a way to get rid of a damaged note, so one must not stop it.
			if err != nil && !errors.Is(err, ErrDamaged) {
				return nil, nil, err
			}
			for _, d := range note.Deliveries {
				if !d.Letter.IsInput() {
					signals = append(signals, d.Letter)
					continue
				}
				keys = append(keys, span(kindRequest, hashLane(d.Letter.Key), 0, 0), span(kindLetterKey, letterKeyLane("", d.Letter.Key), 0, 0))
			}
		}
	}
	return signals, keys, nil
}
