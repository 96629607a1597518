package journal

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

const (
	// Even without Patience a commit gets quickTries. They take about 2.5 seconds if
	// each fails at once. If they are slow to fail, none starts after quickLimit.
	quickTries = 5
	quickLimit = 2 * time.Minute

	firstPause   = 30 * time.Millisecond
	longestPause = 2 * time.Second

	// A commit's try may take tryLimit, and a second more for each tryBytes.
	tryLimit = 10 * time.Second
	tryBytes = 1 << 20
)

// ErrUnsaved means that a flush has stopped waiting for a commit, which the Writer still holds.
var ErrUnsaved = errors.New("it is not saved yet")

// Patience makes a run's reads and commits outlast a database's outage.
type Patience struct {
	// Limit returns for how long a read or a commit is tried. It is zero while the run has nothing to lose.
	Limit func() time.Duration
	// Leave, once closed, makes a flush return ErrUnsaved and not wait.
	Leave <-chan struct{}
	// Failed hears of each failure that is to be tried again.
	Failed func(err error)
}

func (p *Patience) limit() time.Duration {
	if p == nil {
		return 0
	}
	return p.Limit()
}

func (p *Patience) left() bool {
	if p == nil {
		return false
	}
	select {
	case <-p.Leave:
		return true
	default:
		return false
	}
}

// IsPermanent reports whether an error says that another try is of no use.
func IsPermanent(err error) bool {
	var cause interface{ Permanent() bool }
	return errors.As(err, &cause) && cause.Permanent()
}

// sending is a commit, and how its tries have gone.
type sending struct {
	commit checkpoint.Commit
	began  time.Time
	// failures counts the tries that have failed, and timeouts those among them that took too long.
	failures, timeouts int
	// failure is the last try's error.
	failure error

	onMark onMark
	// mayAdopt lets a commit that creates its thread go on if the thread exists already, but is blank. See isBlank.
	mayAdopt bool
	// rival, if set, is the revision that the thread has if a user's transaction has committed. See settleTx.
	rival checkpoint.Rev
}

// nextMove is what follows a failed try.
type nextMove int

const (
	tryAgain nextMove = iota
	giveUp
	// leaveUnsaved returns to the caller, and keeps the commit for later.
	leaveUnsaved
)

// afterFailure decides what to do about a commit that was first sent some time ago.
func (s *sending) afterFailure(took, limit time.Duration, callerLeft bool) nextMove {
	patient := took < limit && !IsPermanent(s.failure)
	hasQuickTries := s.failures < quickTries && took < quickLimit
	// A try that has timed out shows that the next would not be quick either.
	nextIsQuick := hasQuickTries && s.timeouts == 0
	switch {
	case patient && callerLeft && !nextIsQuick:
		return leaveUnsaved
	case patient, nextIsQuick:
		return tryAgain
	case hasQuickTries && limit == 0:
		// Without Patience these are all the tries that it gets, so it gets them even if they are slow.
		return tryAgain
	}
	return giveUp
}

// pauseAfter returns the wait after a number of failures. The longest is partly random, so that runs do not come back together.
func pauseAfter(failures int) time.Duration {
	if failures >= quickTries {
		return longestPause - rand.N(longestPause/2)
	}
	return firstPause << (2 * (failures - 1))
}

// timeout returns how long the next try may take. That grows with the timeouts so far, in case the database is only slow.
func (s *sending) timeout() time.Duration {
	size := 0
	for _, record := range s.commit.Put {
		size += len(record.Data)
	}
	return time.Duration(1+s.timeouts/2)*tryLimit + time.Duration(size/tryBytes)*time.Second
}

// Commit applies c to the log's thread. Cancelling ctx does not abandon it, and
// a failure is tried again, which also settles a commit whose reply was lost.
func (l Log) Commit(ctx context.Context, c checkpoint.Commit) error {
	return l.send(ctx, &sending{commit: c}, false)
}

// send tries a commit until its fate is known, or with mayLeave until the caller has left.
func (l Log) send(ctx context.Context, s *sending, mayLeave bool) error {
	s.commit.Thread = l.Thread
	if s.began.IsZero() {
		s.began = time.Now()
	}
	if IsMarked(s.commit.If) {
		s.meetMark()
	}
	for {
		err := s.try(ctx, func(ctx context.Context) error { return l.commitPastPosts(ctx, s) })
		conflict := errors.Is(err, checkpoint.ErrConflict)
		refused := conflict && s.failures == 0 || errors.Is(err, track.ErrRollbackAsked) || errors.Is(err, errRivalCommitted)
		if err == nil || refused {
			return err
		}
		// A conflict after a failed try does not prove that the commit was refused. That
		// try may have been applied, and another writer may have committed since.
		move := giveUp
		if !conflict {
			s.failures++
			s.failure = err
			move = s.afterFailure(time.Since(s.began), l.Patience.limit(), mayLeave && l.Patience.left())
		}
		switch move {
		case giveUp:
			return fmt.Errorf("save thread %q (the last change may or may not be stored): %w", l.Thread, s.failure)
		case leaveUnsaved:
			return s.unsaved()
		}
		if l.Patience.limit() > 0 {
			l.Patience.Failed(err)
		}
		time.Sleep(pauseAfter(s.failures))
	}
}

func (s *sending) unsaved() error {
	return fmt.Errorf("thread %q: %w: %w", s.commit.Thread, ErrUnsaved, s.failure)
}

func (s *sending) try(ctx context.Context, write func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.timeout())
	defer cancel()
	err := write(ctx)
	if err != nil && ctx.Err() != nil {
		s.timeouts++
	}
	return err
}

// readRows is the Saver's Read. For a run that has something to lose it waits for the database, until ctx ends.
func (l Log) readRows(ctx context.Context, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	var began time.Time
	for failures := 1; ; failures++ {
		rows, err := l.Saver.Read(ctx, l.Thread, s, desc, limit)
		if err == nil {
			return rows, nil
		}
		if failures == 1 {
			began = time.Now()
		}
		if ctx.Err() != nil || IsPermanent(err) || time.Since(began) >= l.Patience.limit() {
			return nil, err
		}
		l.Patience.Failed(err)
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(pauseAfter(failures)):
		}
	}
}
