package engine

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/heddle/heddle/internal/journal"
)

// This file decides whether a task that has failed gets another attempt, and when. It does no I/O.

// The wait before a second attempt, and the most that its doubling reaches.
const (
	defaultBackoff    = 500 * time.Millisecond
	defaultMaxBackoff = time.Minute
)

// mayRetry reports whether the attempt with a number, which counts from 1, may be followed by another.
func (n *Node) mayRetry(attempt int, err error) bool {
	return attempt < n.Attempts && !journal.IsPermanent(err)
}

// backoff returns the wait after a failed attempt. An error may ask for its own. Otherwise
// the wait doubles with each attempt, and its upper half is random so that retries spread out.
func (n *Node) backoff(attempt int, err error) time.Duration {
	if asked := retryAfter(err); asked > 0 {
		return asked
	}
	longest := n.longestBackoff(attempt)
	return longest - rand.N(longest/2+1)
}

// retryAfter returns the wait that an error asks for, or 0.
func retryAfter(err error) time.Duration {
	var delayed interface{ RetryAfter() time.Duration }
	if errors.As(err, &delayed) {
		return delayed.RetryAfter()
	}
	return 0
}

func (n *Node) longestBackoff(attempt int) time.Duration {
	// Backoff may be 0 on purpose, so it is MaxBackoff that tells whether the node has set them.
	delay := n.Backoff
	if n.MaxBackoff == 0 {
		delay = defaultBackoff
	}
	most := cmp.Or(n.MaxBackoff, defaultMaxBackoff)

	for ; attempt > 1 && delay > 0; attempt-- {
		if delay > most/2 {
			return most // and doubling could overflow
		}
		delay *= 2
	}
	return min(delay, most)
}
