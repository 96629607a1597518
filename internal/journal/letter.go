package journal

import (
	"context"
	"errors"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
)

// A thread's mailbox is records of its log that others add, beside its one writer.
// A letter waits there until the commit that delivers it, which drops it. The types
// in this file are stored, as those in records.go are, and need format 2.

// Letter is a signal or, without a Name, input for a run.
type Letter struct {
	Name string `cbor:"1,keyasint,omitempty"`
	// Number is its place in the order of the thread's letters.
	Number uint64 `cbor:"2,keyasint,omitempty"`
	// Key, if set, makes a second letter with the same name and key be ignored. For input it is the request key.
	Key string `cbor:"3,keyasint,omitempty"`
	// Sent is in Unix microseconds.
	Sent int64 `cbor:"4,keyasint,omitempty"`
	// Value is JSON. Input may have Ops instead, which are writes to the state as the graph had it at Version.
	Value   []byte     `cbor:"5,keyasint,omitempty"`
	Ops     []state.Op `cbor:"6,keyasint,omitempty"`
	Version int        `cbor:"7,keyasint,omitempty"`
	// Options are for a run that starts from the input. Trace lets telemetry link that run to the sender.
	Options Options `cbor:"8,keyasint,omitzero"`
	Trace   string  `cbor:"9,keyasint,omitempty"`
	// Tracked says that only a server starts that run.
	Tracked bool `cbor:"10,keyasint,omitempty"`
}

// IsInput reports whether the letter is input, and not a signal.
func (l *Letter) IsInput() bool { return l.Name == "" }

func (l *Letter) key() checkpoint.Key { return key(kindLetter, hashLane(l.Name), l.Number) }

func (l *Letter) check(k checkpoint.Key) error {
	if l.key() != k {
		return errors.New("its name or number is impossible")
	}
	return checkOps(l.Ops)
}

// Delivery is a letter that has left the mailbox. Of input it has only the number, the key and the sender.
type Delivery struct {
	Letter Letter `cbor:"1,keyasint"`
	// Node is the path of the node that asked for a signal, and Memo the id under which it finds it again.
	Node string `cbor:"2,keyasint,omitempty"`
	Memo string `cbor:"3,keyasint,omitempty"`
	// Problem says why the letter was set aside.
	Problem string `cbor:"4,keyasint,omitempty"`
}

// Wait is a signal or a child thread for which a task has paused.
type Wait struct {
	Node   string `cbor:"1,keyasint,omitempty"` // its path
	Signal string `cbor:"2,keyasint,omitempty"`
	Child  string `cbor:"3,keyasint,omitempty"`
	// Deadline is in Unix microseconds.
	Deadline int64 `cbor:"4,keyasint,omitempty"`
}

// ChildEnd is how a child thread's run ended. Its parent keeps it for good.
type ChildEnd struct {
	Child string `cbor:"1,keyasint"`
	// Values is the JSON of its state, if it has neither an Error nor was Cancelled.
	Values    []byte `cbor:"2,keyasint,omitempty"`
	Error     string `cbor:"3,keyasint,omitempty"`
	Cancelled bool   `cbor:"4,keyasint,omitempty"`
	// Ended is in Unix microseconds.
	Ended int64 `cbor:"5,keyasint,omitempty"`
}

// receipt is stored under a letter's number, and under its key, so that another letter with either
// conflicts. It stays when the letter is delivered.
type receipt struct {
	// Nonce tells a sender whose reply was lost that the receipt is its own.
	Nonce string `cbor:"1,keyasint,omitempty"`
	// Letters and Bytes are an upper bound on what the mailbox holds with this letter. A delivery does not lower them.
	Letters int `cbor:"2,keyasint,omitempty"`
	Bytes   int `cbor:"3,keyasint,omitempty"`
}

func letterKeyLane(name, letterKey string) Lane { return hashLane(name + "\x00" + letterKey) }

// withdrawalLane is where the withdrawal of an input is noted. No letter's key leads there, since no key holds NUL.
func withdrawalLane(inputKey string) Lane { return letterKeyLane("", "\x00"+inputKey) }

func allOf(from, to kind) checkpoint.Span {
	return checkpoint.Span{From: checkpoint.Key{byte(from)}, To: checkpoint.Key{byte(to) + 1}}
}

// NextLetter returns the oldest letter with a name whose number is from or higher, or nil.
func (l Log) NextLetter(ctx context.Context, name string, from uint64) (*Letter, error) {
	return first[Letter](ctx, l, span(kindLetter, hashLane(name), from, MaxSeq), false)
}

// Withdrawn reports whether the input with a key has been withdrawn.
func (l Log) Withdrawn(ctx context.Context, inputKey string) (bool, error) {
	return l.has(ctx, span(kindLetterKey, withdrawalLane(inputKey), 0, 0))
}

// HasPostFor reports whether the mailbox has what a task waits for.
func (l Log) HasPostFor(ctx context.Context, w Wait) (bool, error) {
	if w.Child != "" {
		return l.has(ctx, span(kindChildEnd, hashLane(w.Child), 0, 0))
	}
	return l.has(ctx, span(kindLetter, hashLane(w.Signal), 0, MaxSeq))
}

// HasHadMail reports whether anything was ever posted to the thread.
func (l Log) HasHadMail(ctx context.Context) (bool, error) {
	return l.has(ctx, allOf(kindLetterKey, kindChildEnd))
}

func (l Log) has(ctx context.Context, s checkpoint.Span) (bool, error) {
	for _, err := range l.scan(ctx, s, false, 1) {
		return err == nil, err
	}
	return false, nil
}

// ChildEnds returns the ends of those among some children that have one.
func (l Log) ChildEnds(ctx context.Context, children []string) (map[string]*ChildEnd, error) {
	// Beyond this, reading all of the thread's takes fewer round trips.
	const mostReads = 8
	wanted := map[checkpoint.Key]bool{}
	var spans []checkpoint.Span
	for _, child := range children {
		wanted[key(kindChildEnd, hashLane(child), 0)] = true
		spans = append(spans, span(kindChildEnd, hashLane(child), 0, 0))
	}
	if len(spans) > mostReads {
		spans = []checkpoint.Span{allOf(kindChildEnd, kindChildEnd)}
	}
	ends := map[string]*ChildEnd{}
	for _, s := range spans {
		for r, err := range l.scan(ctx, s, false, maxPage) {
			if err != nil {
				return nil, err
			}
			if !wanted[r.Key] {
				continue
			}
			end := new(ChildEnd)
			if err := l.decode(r, end); err != nil {
				return nil, err
			}
			ends[end.Child] = end
		}
	}
	return ends, nil
}

// FirstLetter returns the records with which a new thread starts, if it is to have one letter.
func (l Log) FirstLetter(letter *Letter) ([]checkpoint.Record, error) {
	return l.sealAll(queued{letter.key(), letter})
}

// Span returns the span of a letter's record.
func (l *Letter) Span() checkpoint.Span {
	return span(kindLetter, hashLane(l.Name), l.Number, l.Number)
}
