// Package journal is a thread's log: its records, how they are sealed and
// keyed, and how a checkpoint's values are rebuilt from them.
//
// One thread has one log, and one sequence number that every record advances.
// The top-level graph and each subgraph call write their checkpoints in a lane
// of their own. A checkpoint names its parent, so forks share a lane. Only a
// lane's newest checkpoint is ever extended; anything else is first copied.
//
// Start with records.go, which has what is stored, and this file, which has the keys. envelope.go
// turns a record into stored bytes, writer.go commits records, and read.go and replay.go read them.
package journal

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
)

// MaxSeq is the highest sequence number.
const MaxSeq = 1<<48 - 1

// Lane identifies the checkpoints of one graph or subgraph call.
type Lane [15]byte

// Root is the lane of the top-level graph.
var Root Lane

// Ref locates a checkpoint.
type Ref struct {
	_    struct{} `cbor:",toarray"`
	Lane Lane
	Seq  uint64
}

// kind is the first byte of a key. Its numbers are stored.
type kind byte

const (
	kindRun        kind = 1 // lane Root
	kindRequest    kind = 2 // lane: hash of the request key; seq 0
	kindEffect     kind = 3 // lane: hash of the caller's key; seq 0
	kindSnapshot   kind = 4 // lane Root; seq of its checkpoint
	kindNote       kind = 5 // lane: seq of its checkpoint, and whether it is interim
	kindCheckpoint kind = 6

	// The mailbox. A copy of a thread reads records in key order while others may post. Since a
	// letter comes after its key and number, a copy that has either of those has the letter too.
	kindLetterKey    kind = 7  // lane: hash of the name and the key; seq 0
	kindLetterNumber kind = 8  // lane Root; seq: the number
	kindLetter       kind = 9  // lane: hash of the name; seq: the number
	kindChildEnd     kind = 10 // lane: hash of the child's id; seq 0
)

// key lays out kind (1), lane (15), seq (6) and part (2), here zero.
func key(k kind, lane Lane, seq uint64) checkpoint.Key {
	var out checkpoint.Key
	out[0] = byte(k)
	copy(out[1:16], lane[:])
	binary.BigEndian.PutUint64(out[16:], seq<<16)
	return out
}

// inMailbox reports whether a record is one that others add. Its seq is none of the log's.
func inMailbox(k checkpoint.Key) bool {
	return kind(k[0]) >= kindLetterKey && kind(k[0]) <= kindChildEnd
}

func seqOf(k checkpoint.Key) uint64 { return binary.BigEndian.Uint64(k[16:]) >> 16 }
func partOf(k checkpoint.Key) int   { return int(binary.BigEndian.Uint16(k[22:])) }
func laneOf(k checkpoint.Key) Lane  { return Lane(k[1:16]) }

func withPart(k checkpoint.Key, part int) checkpoint.Key {
	binary.BigEndian.PutUint16(k[22:], uint16(part))
	return k
}

const lastPart = 1<<16 - 1

// span covers every part of the records from one seq to another.
func span(k kind, lane Lane, from, to uint64) checkpoint.Span {
	return checkpoint.Span{From: key(k, lane, from), To: withPart(key(k, lane, to), lastPart)}
}

// wholeLog covers every record.
var wholeLog = checkpoint.Span{To: checkpoint.Key{0xff}}

func noteLane(checkpointSeq uint64, interim bool) Lane {
	var lane Lane
	binary.BigEndian.PutUint64(lane[:], checkpointSeq)
	if interim {
		lane[8] = 1
	}
	return lane
}

// notesSpan covers the notes of the checkpoints from one seq to another.
func notesSpan(from, to uint64) checkpoint.Span {
	return checkpoint.Span{From: key(kindNote, noteLane(from, false), 0), To: span(kindNote, noteLane(to, true), 0, MaxSeq).To}
}

func checkpointOfNote(k checkpoint.Key) uint64 { return binary.BigEndian.Uint64(k[1:]) }

func hashLane(name string) Lane {
	sum := sha256.Sum256([]byte(name))
	return Lane(sum[:])
}

// describe names a record for an error message.
func describe(k checkpoint.Key) string {
	names := map[kind]string{
		kindRun:          "run",
		kindRequest:      "request key",
		kindEffect:       "effect",
		kindSnapshot:     "snapshot",
		kindNote:         "note",
		kindCheckpoint:   "checkpoint",
		kindLetterKey:    "letter's key",
		kindLetterNumber: "letter's number",
		kindLetter:       "letter",
		kindChildEnd:     "child's end",
	}
	return fmt.Sprintf("%s record %d (key %x)", names[kind(k[0])], seqOf(k), k)
}

// ID is a checkpoint's or a task's UUID.
type ID [16]byte

// newID returns a version 7 UUID that holds the time in milliseconds, never
// before floor, then seq and 26 random bits. So ids sort in commit order, and
// give a checkpoint's key without an index.
func newID(now time.Time, floor int64, seq uint64) ID {
	var id ID
	millis := uint64(max(now.UnixMilli(), floor))
	// The time (48 bits), the version (4), and the top 12 bits of seq.
	binary.BigEndian.PutUint64(id[:8], millis<<16|0x7000|seq>>36)
	// The variant (2 bits), the other 36 bits of seq, and the random bits.
	binary.BigEndian.PutUint64(id[8:], 1<<63|seq&(1<<36-1)<<26|rand.Uint64()>>38)
	return id
}

// ParseID reads the text form of an id.
func ParseID(text string) (ID, bool) {
	id, err := uuid.Parse(text)
	return ID(id), err == nil
}

// String returns the usual form of a UUID, or nothing for the zero ID.
func (id ID) String() string {
	if id == (ID{}) {
		return ""
	}
	return uuid.UUID(id).String()
}

// Seq returns the sequence number in a checkpoint's id, which is 0 for none.
func (id ID) Seq() uint64 {
	top := binary.BigEndian.Uint64(id[:8]) & 0xfff
	rest := binary.BigEndian.Uint64(id[8:]) >> 26 & (1<<36 - 1)
	return top<<36 | rest
}

// IsForeign reports whether the id is one of LangGraph's, which are UUIDs of version 6.
func (id ID) IsForeign() bool { return uuid.UUID(id).Version() == 6 }

// Time returns when a checkpoint was made.
func (id ID) Time() time.Time { return time.UnixMilli(int64(binary.BigEndian.Uint64(id[:8]) >> 16)) }

// Lane returns the lane of the subgraph that the task with this id starts.
func (id ID) Lane() Lane { return Lane(id[:]) }

// TaskID derives the id of a planned task, so that it is the same after a restart.
func (s *Checkpoint) TaskID(index int) ID { return s.TaskSeed().Task(index) }

// Task is TaskID for the checkpoint whose TaskSeed this is.
func (id ID) Task(index int) ID {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64(id[:], uint64(index)))
	sum[6] = sum[6]&0x0f | 0x80 // UUID version 8
	sum[8] = sum[8]&0x3f | 0x80 // the usual variant
	return ID(sum[:])
}
