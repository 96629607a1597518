package journal

import (
	"errors"
	"testing"
	"time"
)

type diskFull struct{ error }

func (diskFull) Permanent() bool { return true }

func TestAfterFailure(t *testing.T) {
	const s, limit = time.Second, 5 * time.Minute
	away := errors.New("the database is away")
	cases := []struct {
		name        string
		sent        sending
		took, limit time.Duration
		callerLeft  bool
		want        nextMove
	}{
		{"a first failure outside a run", sending{failures: 1, failure: away}, 0, 0, false, tryAgain},
		{"a fifth outside a run", sending{failures: 5, failure: away}, 3 * s, 0, false, giveUp},
		{"slow failures outside a run", sending{failures: 2, timeouts: 2, failure: away}, 3 * time.Minute, 0, false, giveUp},
		{"a run within its limit", sending{failures: 90, failure: away}, limit - s, limit, false, tryAgain},
		{"a run past its limit", sending{failures: 90, failure: away}, limit, limit, false, giveUp},
		{"a first permanent error", sending{failures: 1, failure: diskFull{}}, 0, limit, false, tryAgain},
		{"a fifth permanent error", sending{failures: 5, failure: diskFull{}}, 3 * s, limit, false, giveUp},
		{"a hiccup after the caller has left", sending{failures: 1, failure: away}, 0, limit, true, tryAgain},
		{"an outage after the caller has left", sending{failures: 5, failure: away}, 3 * s, limit, true, leaveUnsaved},
		{"silence after the caller has left", sending{failures: 1, timeouts: 1, failure: away}, 10 * s, limit, true, leaveUnsaved},
	}
	for _, c := range cases {
		if got := c.sent.afterFailure(c.took, c.limit, c.callerLeft); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
