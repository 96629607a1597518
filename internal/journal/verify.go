package journal

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
)

// Findings is what Verify learned of a log.
type Findings struct {
	Records int
	// Damage names each record that is damaged or missing.
	Damage []error
	// LastGood is the newest top-level checkpoint that needs none of them.
	LastGood ID
}

// verifier holds an outline of a log: what is there, and what refers to what.
type verifier struct {
	Findings
	log Log
	// sound has an entry for each record that is stored or was missed.
	sound map[checkpoint.Key]bool
	// checkpoints holds those that are stored, sound or not, by seq.
	checkpoints map[uint64]*outline
	// notes holds what each checkpoint's notes refer to, and spoiled whether one is damaged.
	notes     map[uint64]*needs
	spoiled   map[uint64]bool
	snapshots []uint64
	requests  []checkpoint.Key
	newest    uint64
}

// outline is a checkpoint without its data. Its id is zero if it is damaged.
type outline struct {
	id   ID
	lane Lane
	// sources are the checkpoints that its values build on, unless it has a snapshot.
	sources          []Ref
	needsSnapshot    bool
	needs            needs
	readable, usable bool
}

// Verify opens every record and follows every reference, and shows each sound
// record's CBOR to see. A missing key is an error, not damage.
func (l Log) Verify(ctx context.Context, row checkpoint.Thread, see func(body []byte)) (Findings, error) {
	v := &verifier{log: l, sound: map[checkpoint.Key]bool{}, checkpoints: map[uint64]*outline{},
		notes: map[uint64]*needs{}, spoiled: map[uint64]bool{}}
	for r, err := range l.scan(ctx, wholeLog, false, maxPage) {
		if err != nil {
			return Findings{}, err
		}
		var record any
		body, err := l.open(r)
		if err == nil {
			record, err = l.parse(Entry{Key: r.Key, Body: body})
		}
		switch {
		case errors.Is(err, crypt.ErrKey):
			return Findings{}, err
		case err == nil:
			see(body)
		default:
			v.Damage = append(v.Damage, err)
		}
		v.add(r.Key, record)
	}
	v.follow()
	if v.newest != row.Seq {
		v.Damage = append(v.Damage, fmt.Errorf("%w %q: its log ends at record %d, but %d were written", ErrDamaged, l.Thread, v.newest, row.Seq))
	}
	return v.Findings, nil
}

// add outlines a record, which is nil if it is damaged.
func (v *verifier) add(k checkpoint.Key, record any) {
	v.Records++
	v.sound[k] = record != nil
	if !inMailbox(k) {
		v.newest = max(v.newest, seqOf(k))
	}
	switch kind(k[0]) {
	case kindSnapshot:
		v.snapshots = append(v.snapshots, seqOf(k))
	case kindRun:
		if run, ok := record.(*Run); ok && run.Keyed {
			v.requests = append(v.requests, key(kindRequest, hashLane(run.ID), 0))
		}
	case kindNote:
		seq := checkpointOfNote(k)
		if v.notes[seq] == nil {
			v.notes[seq] = new(needs)
		}
		if note, ok := record.(*Note); ok {
			v.notes[seq].add(note)
		} else {
			v.spoiled[seq] = true
		}
	case kindStep:
		o := &outline{lane: laneOf(k)}
		if step, ok := record.(*Step); ok {
			o.id, o.needs, o.needsSnapshot = step.ID, step.needs(o.lane), step.Depth == 0 && step.Parent != (ID{})
			if step.Parent != (ID{}) {
				o.sources = append(o.sources, Ref{Lane: o.lane, Seq: step.Parent.Seq()})
			}
			if len(step.Inherit) > 0 {
				o.sources = append(o.sources, step.Caller.Ref)
			}
		}
		v.checkpoints[seqOf(k)] = o
	default:
	}
}

// has reports whether a record is sound, and names it once if it is missing.
func (v *verifier) has(k checkpoint.Key) bool {
	sound, known := v.sound[k]
	if !known {
		v.sound[k], v.Damage = false, append(v.Damage, v.log.damaged(k, "is missing"))
	}
	return sound
}

// follow checks the references, oldest checkpoint first.
func (v *verifier) follow() {
	for _, seq := range slices.Sorted(maps.Keys(v.checkpoints)) {
		o := v.checkpoints[seq]
		if o.id == (ID{}) {
			continue
		}
		if _, stored := v.sound[key(kindSnapshot, Root, seq)]; stored || o.needsSnapshot {
			o.readable, o.sources = v.has(key(kindSnapshot, Root, seq)), nil
		} else {
			o.readable = true
		}
		for _, ref := range o.sources {
			o.readable = v.has(key(kindStep, ref.Lane, ref.Seq)) && v.checkpoints[ref.Seq].readable && o.readable
		}
		o.usable = v.meets(seq, &o.needs) && o.readable && !v.spoiled[seq]
		if notes := v.notes[seq]; notes != nil {
			o.usable = v.meets(seq, notes) && o.usable
		}
		if o.usable && o.lane == Root {
			v.LastGood = o.id
		}
	}
	for _, k := range v.requests {
		v.has(k)
	}
	v.findStrays()
}

// meets reports whether all that a checkpoint needs is sound.
func (v *verifier) meets(seq uint64, n *needs) bool {
	ok := true
	for _, run := range n.runs {
		ok = (run == 0 || v.has(key(kindRun, Root, run))) && ok
	}
	for _, ref := range n.steps {
		ok = v.has(key(kindStep, ref.Lane, ref.Seq)) && (ref.Seq > seq || v.checkpoints[ref.Seq].usable) && ok
	}
	return ok
}

// findStrays names the checkpoints that only their notes or snapshots tell of.
func (v *verifier) findStrays() {
	named := map[uint64]bool{}
	for k := range v.sound {
		if kind(k[0]) == kindStep {
			named[seqOf(k)] = true
		}
	}
	for _, seq := range append(slices.Sorted(maps.Keys(v.notes)), v.snapshots...) {
		if !named[seq] {
			named[seq] = true
			v.Damage = append(v.Damage, fmt.Errorf("%w %q: checkpoint record %d is missing", ErrDamaged, v.log.Thread, seq))
		}
	}
}
