// Package fault makes a Saver go wrong at a chosen call.
package fault

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

// Kind is what goes wrong. Fail counts calls of every method, and the others
// only commits, since a read changes nothing that outlives its process.
type Kind int

// The kinds of fault.
const (
	// Fail returns an error from one call, which never reaches the database.
	Fail Kind = iota
	// LoseReply applies one commit, and then returns an error.
	LoseReply
	// Outage fails a commit and all calls after it, until [Saver.Mend].
	Outage
	// Hiccup is an Outage that ends by itself after a minute.
	Hiccup
	// StopBefore ends the process just before a commit: nothing more reaches the database.
	StopBefore
	// StopAfter ends the process just after a commit, before it hears the reply.
	StopAfter
)

// Stops reports whether the process is gone after the fault.
func (k Kind) Stops() bool { return k >= StopBefore }

// Point is a fault and its call, counted from 1. The zero Point never strikes.
type Point struct {
	Kind Kind
	Call int
}

// String describes the point, as in "a crash before write 3".
func (p Point) String() string {
	if p.Call == 0 {
		return "no fault"
	}
	return fmt.Sprint([...]string{
		Fail:       "a failure of call ",
		LoseReply:  "a lost reply to write ",
		Outage:     "an outage from write ",
		Hiccup:     "a minute's outage from write ",
		StopBefore: "a crash before write ",
		StopAfter:  "a crash after write ",
	}[p.Kind], p.Call)
}

var (
	errInjected = errors.New("injected storage fault")
	// A stopped process is told that it is fenced off, which ends its run with no retries.
	errStopped = fmt.Errorf("the process has stopped: %w", checkpoint.ErrConflict)
)

// Saver is one process's connection to a database.
type Saver struct {
	db    checkpoint.Saver
	point Point

	mu     sync.Mutex
	calls  int
	struck time.Time
	down   error
}

// At returns a connection to db with one fault.
func At(db checkpoint.Saver, point Point) *Saver { return &Saver{db: db, point: point} }

// Struck returns when the fault happened, and whether it has.
func (s *Saver) Struck() (time.Time, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.struck, !s.struck.IsZero()
}

// Mend ends an outage.
func (s *Saver) Mend() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.point.Kind.Stops() {
		s.down = nil
	}
}

// admit says whether a call reaches the database, and which error replaces its reply.
func (s *Saver) admit(commit bool) (reaches bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	kind := s.point.Kind
	if kind == Hiccup && time.Since(s.struck) >= time.Minute {
		s.down = nil
	}
	if s.down != nil || !commit && kind != Fail {
		return s.down == nil, s.down
	}
	s.calls++
	if s.calls != s.point.Call {
		return true, nil
	}
	s.struck = time.Now()
	err = errInjected
	if kind.Stops() {
		err = errStopped
	}
	if kind >= Outage {
		s.down = err
	}
	return kind == LoseReply || kind == StopAfter, err
}

func through[T any](s *Saver, call func() (T, error)) (none T, _ error) {
	if _, err := s.admit(false); err != nil {
		return none, err
	}
	return call()
}

// Commit implements [checkpoint.Saver].
func (s *Saver) Commit(ctx context.Context, c checkpoint.Commit) error {
	reaches, injected := s.admit(true)
	if reaches {
		if err := s.db.Commit(ctx, c); err != nil {
			return err
		}
	}
	return injected
}

// Post implements [checkpoint.Mailbox]. It counts as a commit.
func (s *Saver) Post(ctx context.Context, p checkpoint.Post) (woke bool, err error) {
	mailbox, ok := s.db.(checkpoint.Mailbox)
	if !ok {
		return false, errors.New("the Saver is not a checkpoint.Mailbox")
	}
	reaches, injected := s.admit(true)
	if reaches {
		woke, err = mailbox.Post(ctx, p)
	}
	return woke, cmp.Or(err, injected)
}

// Get implements [checkpoint.Saver].
func (s *Saver) Get(ctx context.Context, id string) (checkpoint.Thread, error) {
	return through(s, func() (checkpoint.Thread, error) { return s.db.Get(ctx, id) })
}

// Read implements [checkpoint.Saver].
func (s *Saver) Read(ctx context.Context, id string, span checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	return through(s, func() ([]checkpoint.Record, error) { return s.db.Read(ctx, id, span, desc, limit) })
}

// List implements [checkpoint.Saver].
func (s *Saver) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	return through(s, func() ([]checkpoint.Thread, error) { return s.db.List(ctx, q) })
}

// Count implements [checkpoint.Saver].
func (s *Saver) Count(ctx context.Context, q checkpoint.Query) (int, error) {
	return through(s, func() (int, error) { return s.db.Count(ctx, q) })
}

// Renew implements [checkpoint.Saver].
func (s *Saver) Renew(ctx context.Context, owner string, ids []string, ttl time.Duration) ([]string, error) {
	return through(s, func() ([]string, error) { return s.db.Renew(ctx, owner, ids, ttl) })
}

// Label implements [checkpoint.Saver].
func (s *Saver) Label(ctx context.Context, id string, labels map[string]string) error {
	if _, err := s.admit(false); err != nil {
		return err
	}
	return s.db.Label(ctx, id, labels)
}
