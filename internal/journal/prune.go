package journal

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
)

// Keep says which top-level checkpoints stay: the Last ones, those made from
// Since on unless that is zero, and always the newest.
type Keep struct {
	Last  int
	Since time.Time
}

// Pruning is the change that leaves a log with only what is to be kept.
type Pruning struct {
	Drop []checkpoint.Span
	Put  []checkpoint.Record
	// Checkpoints counts those dropped from all lanes, and Freed the bytes saved.
	Checkpoints int
	Freed       int64
}

// pruner works out what stays. That is everything from one top-level checkpoint
// on, the cut, and whatever that needs from before. It opens only those records,
// and those that their values are built from. So a damaged record that goes does not stop it.
type pruner struct {
	log Log
	cut *Checkpoint
	// steps are the checkpoints that stay, and lanes their lanes, by seq.
	steps map[uint64]*Checkpoint
	lanes map[uint64]Lane
	runs  map[uint64]bool
	// lastLetter is the highest number that a letter has had.
	lastLetter uint64
}

// keptNumbers is how many receipts of letters' numbers stay, for senders whose reply was lost.
const keptNumbers = 100

// Prune plans a pruning, which is empty if all checkpoints are to be kept.
func (l Log) Prune(ctx context.Context, keep Keep) (Pruning, error) {
	l.rewriting = true
	cut, err := l.cut(ctx, keep)
	if cut == nil {
		return Pruning{}, err
	}
	p := &pruner{log: l, cut: cut, steps: map[uint64]*Checkpoint{}, lanes: map[uint64]Lane{}, runs: map[uint64]bool{}}
	stored, err := p.survey(ctx)
	if err != nil {
		return Pruning{}, err
	}
	if err := p.keepNeeded(ctx); err != nil {
		return Pruning{}, err
	}
	var out Pruning
	dropping := false
	for _, r := range stored {
		if p.stays(r.key) {
			dropping = false
			continue
		}
		// Neighbours share a span, but not in the mailbox: a new post could land between them.
		if !dropping || inMailbox(r.key) {
			out.Drop = append(out.Drop, checkpoint.Span{From: r.key})
			dropping = true
		}
		out.Drop[len(out.Drop)-1].To = withPart(r.key, lastPart)
		out.Freed += int64(r.size)
		if kind(r.key[0]) == kindCheckpoint {
			out.Checkpoints++
		}
	}
	return out, p.addSnapshots(ctx, stored, &out)
}

// cut returns the oldest top-level checkpoint to keep, or nil if none is older.
func (l Log) cut(ctx context.Context, keep Keep) (*Checkpoint, error) {
	last := max(keep.Last, 1)
	kept := 0
	var oldestKept checkpoint.Record
	for r, err := range l.scan(ctx, span(kindCheckpoint, Root, 0, MaxSeq), true, min(last, maxPage)+1) {
		if err != nil {
			return nil, err
		}
		stays := kept < last
		if !stays && !keep.Since.IsZero() {
			cp := new(Checkpoint)
			if err := l.decode(r, cp); err != nil {
				return nil, err
			}
			stays = !cp.ID.Time().Before(keep.Since)
		}
		if !stays {
			cut := new(Checkpoint)
			if err := l.decode(oldestKept, cut); err != nil {
				return nil, err
			}
			return cut, nil
		}
		oldestKept = r
		kept++
	}
	return nil, nil
}

type storedRecord struct {
	key  checkpoint.Key
	size int
}

// survey lists all records in key order, and keeps the checkpoints from the cut on.
func (p *pruner) survey(ctx context.Context) (stored []storedRecord, _ error) {
	for r, err := range p.log.scan(ctx, wholeLog, false, maxPage) {
		if err != nil {
			return nil, err
		}
		if kind(r.Key[0]) == kindCheckpoint && seqOf(r.Key) >= p.cut.Seq() {
			cp := new(Checkpoint)
			if err := p.log.decode(r, cp); err != nil {
				return nil, err
			}
			p.keep(laneOf(r.Key), cp)
		}
		if kind(r.Key[0]) == kindLetterNumber {
			p.lastLetter = seqOf(r.Key)
		}
		stored = append(stored, storedRecord{r.Key, len(r.Data)})
	}
	return stored, nil
}

func (p *pruner) keep(lane Lane, cp *Checkpoint) {
	p.steps[cp.Seq()] = cp
	p.lanes[cp.Seq()] = lane
}

// keepNeeded adds what the checkpoints from the cut on refer to.
func (p *pruner) keepNeeded(ctx context.Context) error {
	// A subgraph passes up what it wrote since its call began, and reads that from the log.
	// So a call that has a checkpoint which stays keeps all of them, back to its input.
	for _, seq := range slices.Sorted(maps.Keys(p.steps)) {
		cp := p.steps[seq]
		lane := p.lanes[seq]
		if lane == Root || cp.Source == Input || p.steps[cp.Parent.Seq()] != nil {
			continue
		}
		for older, err := range p.log.Ancestors(ctx, lane, cp) {
			if err != nil {
				return err
			}
			p.keep(lane, older)
			if older.Source == Input {
				break
			}
		}
	}
	recent, err := p.log.Notes(ctx, p.cut.Seq(), MaxSeq)
	if err != nil {
		return err
	}
	for queue := slices.Collect(maps.Keys(p.steps)); len(queue) > 0; queue = queue[1:] {
		seq := queue[0]
		notes := recent
		if seq < p.cut.Seq() {
			notes, err = p.log.Notes(ctx, seq, seq)
			if err != nil {
				return err
			}
		}
		needs := p.steps[seq].needs(p.lanes[seq])
		for _, note := range notes[seq] {
			needs.add(note)
		}
		for _, run := range needs.runs {
			p.runs[run] = true
		}
		for _, ref := range needs.checkpoints {
			if p.steps[ref.Seq] != nil {
				continue
			}
			cp, err := p.log.CheckpointAt(ctx, ref)
			if err != nil {
				return err
			}
			p.keep(ref.Lane, cp)
			queue = append(queue, ref.Seq)
		}
	}
	return nil
}

// needs is what a checkpoint refers to, besides the sources of its values.
type needs struct {
	checkpoints []Ref
	runs        []uint64
}

func (s *Checkpoint) needs(lane Lane) needs {
	n := needs{checkpoints: slices.Collect(maps.Values(s.Memories)), runs: []uint64{s.Run}}
	if s.InputInNext {
		n.checkpoints = append(n.checkpoints, Ref{Lane: lane, Seq: s.Seq() + 1})
	}
	return n
}

func (n *needs) add(note *Note) {
	n.runs = append(n.runs, note.Run)
	for _, answer := range note.Answers {
		n.runs = append(n.runs, answer.Run)
	}
	for _, outcome := range note.Outcomes {
		if outcome.Memory != nil {
			n.checkpoints = append(n.checkpoints, *outcome.Memory)
		}
	}
}

func (p *pruner) stays(k checkpoint.Key) bool {
	switch kind(k[0]) {
	case kindRun:
		// A run ends where the next begins, so there must be no gap from the cut on.
		return seqOf(k) >= p.cut.Run || p.runs[seqOf(k)]
	case kindCheckpoint, kindSnapshot:
		return p.steps[seqOf(k)] != nil
	case kindNote:
		return p.steps[checkpointOfNote(k)] != nil
	case kindLetterNumber:
		return seqOf(k)+keptNumbers > p.lastLetter
	default:
		return true
	}
}

// addSnapshots gives a snapshot to each checkpoint that loses its parent or its caller, from which its values were built.
func (p *pruner) addSnapshots(ctx context.Context, stored []storedRecord, out *Pruning) error {
	sizes := map[checkpoint.Key]int{}
	for _, r := range stored {
		if p.stays(r.key) {
			sizes[r.key] = r.size
		}
	}
	for _, seq := range slices.Sorted(maps.Keys(p.steps)) {
		cp := *p.steps[seq]
		lane := p.lanes[seq]
		losesParent := cp.Parent != (ID{}) && p.steps[cp.Parent.Seq()] == nil
		losesCaller := len(cp.Inherit) > 0 && p.steps[cp.Caller.Ref.Seq] == nil
		_, hasSnapshot := sizes[key(kindSnapshot, Root, seq)]
		if hasSnapshot || !losesParent && !losesCaller {
			continue
		}
		values, _, err := p.log.Values(ctx, lane, &cp, state.Raw)
		if err != nil {
			return err
		}
		ops, err := values.Snapshot()
		if err != nil {
			return p.log.atCheckpoint(&cp, err)
		}
		cp.Depth = 0
		records, err := p.log.sealAll(queued{key(kindSnapshot, Root, seq), &snapshot{ops}}, queued{key(kindCheckpoint, lane, seq), &cp})
		if err != nil {
			return fmt.Errorf("prune thread %q: %w", p.log.Thread, err)
		}
		out.Put = append(out.Put, records...)
		out.Drop = append(out.Drop, span(kindCheckpoint, lane, seq, seq)) // it may now have fewer parts
		out.Freed += int64(sizes[key(kindCheckpoint, lane, seq)])
	}
	for _, r := range out.Put {
		out.Freed -= int64(len(r.Data))
	}
	return nil
}
