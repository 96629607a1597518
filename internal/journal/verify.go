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
	// sound is true for a record that opens, and false for one that is damaged or has been reported missing.
	sound map[checkpoint.Key]bool
	// checkpoints holds those that are stored, sound or not, by seq.
	checkpoints map[uint64]*outline
	// notes holds what each checkpoint's notes refer to, and badNote whether one of them is damaged.
	notes     map[uint64]*needs
	badNote   map[uint64]bool
	snapshots []uint64
	requests  []checkpoint.Key
	newest    uint64
}

// outline is a checkpoint without its data. Its id is zero if it is damaged.
type outline struct {
	id   ID
	lane Lane
	// sources are the checkpoints that its values build on, unless it has a snapshot.
	sources       []Ref
	needsSnapshot bool
	needs         needs
	// readable says that its values can be rebuilt, and usable that all else that it needs is sound too.
	readable, usable bool
}

// Verify opens every record and follows every reference, and shows each sound
// record's CBOR to see. A missing key is an error, not damage.
func (l Log) Verify(ctx context.Context, row checkpoint.Thread, see func(body []byte)) (Findings, error) {
	v := &verifier{
		log:         l,
		sound:       map[checkpoint.Key]bool{},
		checkpoints: map[uint64]*outline{},
		notes:       map[uint64]*needs{},
		badNote:     map[uint64]bool{},
	}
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
			v.badNote[seq] = true
		}
	case kindCheckpoint:
		o := &outline{lane: laneOf(k)}
		if cp, ok := record.(*Checkpoint); ok {
			o.id = cp.ID
			o.needs = cp.needs(o.lane)
			o.needsSnapshot = cp.Depth == 0 && cp.Parent != (ID{})
			if cp.Parent != (ID{}) {
				o.sources = append(o.sources, Ref{Lane: o.lane, Seq: cp.Parent.Seq()})
			}
			if len(cp.Inherit) > 0 {
				o.sources = append(o.sources, cp.Caller.Ref)
			}
		}
		v.checkpoints[seqOf(k)] = o
	default:
	}
}

// require reports whether a record is sound. If it is missing it adds that to Damage, once. So
// callers ask for every record that they need, even after one has failed.
func (v *verifier) require(k checkpoint.Key) bool {
	sound, known := v.sound[k]
	if !known {
		v.sound[k] = false
		v.Damage = append(v.Damage, v.log.damaged(k, "is missing"))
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
		o.readable = v.requireValues(seq, o)
		ownNeeds := v.requireAll(seq, &o.needs)
		notesNeeds := true
		if notes := v.notes[seq]; notes != nil {
			notesNeeds = v.requireAll(seq, notes)
		}
		o.usable = o.readable && ownNeeds && notesNeeds && !v.badNote[seq]
		if o.usable && o.lane == Root {
			v.LastGood = o.id
		}
	}
	for _, k := range v.requests {
		v.require(k)
	}
	v.findStrays()
}

// requireValues reports whether a checkpoint's values can be rebuilt: from its snapshot, or else from its sources.
func (v *verifier) requireValues(seq uint64, o *outline) bool {
	snapshotKey := key(kindSnapshot, Root, seq)
	if _, stored := v.sound[snapshotKey]; stored || o.needsSnapshot {
		return v.require(snapshotKey)
	}
	ok := true
	for _, ref := range o.sources {
		sound := v.require(key(kindCheckpoint, ref.Lane, ref.Seq))
		if !sound || !v.checkpoints[ref.Seq].readable {
			ok = false
		}
	}
	return ok
}

// requireAll reports whether all that the checkpoint at a seq needs is sound.
func (v *verifier) requireAll(seq uint64, n *needs) bool {
	ok := true
	for _, run := range n.runs {
		if run == 0 {
			continue
		}
		sound := v.require(key(kindRun, Root, run))
		ok = ok && sound
	}
	for _, ref := range n.checkpoints {
		sound := v.require(key(kindCheckpoint, ref.Lane, ref.Seq))
		// Whether a later checkpoint is usable has not been worked out yet.
		later := ref.Seq > seq
		ok = ok && sound && (later || v.checkpoints[ref.Seq].usable)
	}
	return ok
}

// findStrays names the checkpoints that only their notes or snapshots tell of.
func (v *verifier) findStrays() {
	named := map[uint64]bool{}
	for k := range v.sound {
		if kind(k[0]) == kindCheckpoint {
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
