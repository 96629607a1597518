package journal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

// A mailbox that holds this much takes no more.
const (
	MaxLetters     = 1000
	MaxLetterBytes = 16 << 20
)

// ErrBacklog means that a thread's mailbox is full.
var ErrBacklog = errors.New("the backlog is full")

// Posted is what became of a post.
type Posted struct {
	// Repeat says that the thread had it already, and Woke that it has become overdue.
	Repeat, Woke bool
}

// Post gives a letter the thread's next number, and adds it. If the thread has one
// of the labels in wake, and no run, it becomes overdue.
func (l Log) Post(ctx context.Context, to checkpoint.Mailbox, letter Letter, wake []string) (Posted, error) {
	nonce := rand.Text()
	for try := 1; ; try++ {
		number, held, err := l.nextNumber(ctx)
		if err != nil {
			return Posted{}, err
		}
		// An imported thread can have a letter without its receipt, so never try a number twice.
		letter.Number = max(number, letter.Number+1)
		full := held.checkRoom(l.Thread)
		if full == nil {
			held.Nonce = nonce
			posted, err := l.postLetter(ctx, to, &letter, held, wake)
			if !errors.Is(err, checkpoint.ErrConflict) {
				return posted, err
			}
		}
		// The letter was not added. That is a success if the thread has had one with its key.
		repeat, err := l.hasKeyOf(ctx, &letter)
		switch {
		case err != nil:
			return Posted{}, err
		case repeat:
			return Posted{Repeat: true}, nil
		case full != nil:
			return Posted{}, full
		}
		// Another sender took the number.
		time.Sleep(mathrand.N(time.Duration(min(try, 20)) * time.Millisecond))
	}
}

func (l Log) hasKeyOf(ctx context.Context, letter *Letter) (bool, error) {
	if letter.Key == "" {
		return false, nil
	}
	return l.has(ctx, span(kindLetterKey, letterKeyLane(letter.Name, letter.Key), 0, 0))
}

func (r receipt) checkRoom(thread string) error {
	if r.Letters < MaxLetters && r.Bytes < MaxLetterBytes {
		return nil
	}
	return fmt.Errorf("%w: thread %q has %d signals and inputs of %d bytes that no run has taken, and the limits are %d and %d; try again when it has taken some",
		ErrBacklog, thread, r.Letters, r.Bytes, MaxLetters, MaxLetterBytes)
}

// nextNumber returns the number for a new letter, and an upper bound on what the mailbox holds.
// That is the last receipt's. Only if it says that the mailbox is full are the letters counted.
func (l Log) nextNumber(ctx context.Context) (number uint64, held receipt, _ error) {
	for r, err := range l.scan(ctx, allOf(kindLetterNumber, kindLetterNumber), true, 1) {
		if err == nil {
			err = l.decode(r, &held)
		}
		if err != nil {
			return 0, held, err
		}
		number = seqOf(r.Key)
		break
	}
	if held.checkRoom(l.Thread) == nil {
		return number + 1, held, nil
	}
	held = receipt{}
	for r, err := range l.scan(ctx, allOf(kindLetter, kindLetter), false, maxPage) {
		if err != nil {
			return 0, held, err
		}
		held.Letters++
		held.Bytes += len(r.Data)
	}
	return number + 1, held, nil
}

// postLetter fails with ErrConflict if another letter has that number or key.
func (l Log) postLetter(ctx context.Context, to checkpoint.Mailbox, letter *Letter, held receipt, wake []string) (Posted, error) {
	records, err := l.sealAll(queued{letter.key(), letter})
	if err != nil {
		return Posted{}, err
	}
	held.Letters++
	for _, part := range records {
		held.Bytes += len(part.Data)
	}
	receipts := []queued{{key(kindLetterNumber, Root, letter.Number), &held}}
	if letter.Key != "" {
		receipts = append(receipts, queued{key(kindLetterKey, letterKeyLane(letter.Name, letter.Key), 0), &receipt{}})
	}
	sealed, err := l.sealAll(receipts...)
	if err != nil {
		return Posted{}, err
	}
	woke, err := l.post(ctx, to, append(records, sealed...), wake)
	if !errors.Is(err, checkpoint.ErrConflict) {
		return Posted{Woke: woke}, err
	}
	stored, err := first[receipt](ctx, l, span(kindLetterNumber, Root, letter.Number, letter.Number), false)
	switch {
	case err != nil:
		return Posted{}, fmt.Errorf("post to thread %q (it may or may not be stored): %w", l.Thread, err)
	case stored != nil && stored.Nonce == held.Nonce: // an earlier try was applied
		return Posted{Woke: true}, nil
	}
	return Posted{}, checkpoint.ErrConflict
}

// PostChildEnd adds a child's end. Only the first of each child counts.
func (l Log) PostChildEnd(ctx context.Context, to checkpoint.Mailbox, end *ChildEnd, wake []string) (Posted, error) {
	return l.postOnce(ctx, to, queued{key(kindChildEnd, hashLane(end.Child), 0), end}, wake)
}

// Withdraw makes void the input with a key, unless a run has taken it.
func (l Log) Withdraw(ctx context.Context, to checkpoint.Mailbox, inputKey string) error {
	_, err := l.postOnce(ctx, to, queued{key(kindLetterKey, withdrawalLane(inputKey), 0), &receipt{}}, nil)
	return err
}

func (l Log) postOnce(ctx context.Context, to checkpoint.Mailbox, q queued, wake []string) (Posted, error) {
	records, err := l.sealAll(q)
	if err != nil {
		return Posted{}, err
	}
	woke, err := l.post(ctx, to, records, wake)
	if errors.Is(err, checkpoint.ErrConflict) {
		return Posted{Repeat: true}, nil
	}
	return Posted{Woke: woke}, err
}

// post calls the Mailbox's Post, and tries again after a failure as a commit does. So a conflict
// may be with an earlier try of its own, whose reply was lost.
func (l Log) post(ctx context.Context, to checkpoint.Mailbox, records []checkpoint.Record, wake []string) (woke bool, _ error) {
	s := &sending{commit: checkpoint.Commit{Put: records}, began: time.Now()}
	for {
		err := s.try(ctx, func(ctx context.Context) (err error) {
			woke, err = to.Post(ctx, checkpoint.Post{Thread: l.Thread, Put: records, Wake: wake})
			return err
		})
		if err == nil || errors.Is(err, checkpoint.ErrConflict) {
			return woke, err
		}
		if errors.Is(err, checkpoint.ErrNotFound) {
			return false, fmt.Errorf("thread %q: %w", l.Thread, err)
		}
		s.failures++
		s.failure = err
		if s.afterFailure(time.Since(s.began), l.Patience.limit(), l.Patience.left()) != tryAgain {
			return false, fmt.Errorf("post to thread %q (it may or may not be stored): %w", l.Thread, err)
		}
		time.Sleep(pauseAfter(s.failures))
	}
}
