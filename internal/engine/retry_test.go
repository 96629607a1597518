package engine

import (
	"errors"
	"math"
	"testing"
	"time"
)

func TestMayRetry(t *testing.T) {
	failure := errors.New("failed")
	for _, c := range []struct {
		attempts, attempt int
		err               error
		want              bool
	}{
		{0, 1, failure, false},
		{3, 2, failure, true},
		{3, 3, failure, false},
		{3, 1, Permanent(failure), false},
	} {
		n := Node{Attempts: c.attempts}
		if got := n.mayRetry(c.attempt, c.err); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}

func TestBackoff(t *testing.T) {
	const s = time.Second
	failure := errors.New("failed")
	for _, c := range []struct {
		name        string
		node        Node
		attempt     int
		err         error
		least, most time.Duration
	}{
		{"the default", Node{}, 1, failure, s / 4, s / 2},
		{"it doubles", Node{}, 3, failure, s, 2 * s},
		{"up to a minute", Node{}, 1000, failure, 30 * s, 60 * s},
		{"the node's own", Node{Backoff: 2 * s, MaxBackoff: 5 * s}, 3, failure, 5 * s / 2, 5 * s},
		{"none, on purpose", Node{MaxBackoff: s}, 5, failure, 0, 0},
		{"no overflow", Node{Backoff: s, MaxBackoff: math.MaxInt64}, 100, failure, math.MaxInt64 / 2, math.MaxInt64},
		{"the error's own", Node{}, 1, RetryAfter(failure, time.Hour), time.Hour, time.Hour},
	} {
		if got := c.node.longestBackoff(c.attempt); retryAfter(c.err) == 0 && got != c.most {
			t.Errorf("%s: the longest is %v, want %v", c.name, got, c.most)
		}
		if got := c.node.backoff(c.attempt, c.err); got < c.least || got > c.most {
			t.Errorf("%s: got %v, want from %v to %v", c.name, got, c.least, c.most)
		}
	}
}
