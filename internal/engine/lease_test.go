package engine

import (
	"testing"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

func TestMayBeAlive(t *testing.T) {
	const never, s = 1000 * time.Hour, time.Second
	all := &liveRuns{Config: Config{Lease: 10 * s}, holder: "me"}
	cases := []struct {
		name, holder string
		dueIn        time.Duration
		// lastChance is how long ago the holder was last given time to renew.
		lastChance time.Duration
		want       bool
	}{
		{"an expired lease", "other", -s, never, true},
		{"a timer", "", -s, never, false},
		{"this process's own claim", "me", -s, never, false},
		{"a holder that is known to be dead", "other", -LongOverdue, never, false},
		{"a lease that had expired before the holder's last chance", "other", -6 * s, 5 * s, false},
		{"a lease that expired after it", "other", -s, 5 * s, true},
		{"a chance so old that an outage may have come since", "other", -time.Hour, 15 * s, true},
	}
	now := time.Now()
	for _, c := range cases {
		row := checkpoint.Thread{Status: checkpoint.Status{Owner: c.holder, DueIn: c.dueIn}}
		if got := all.mayBeAlive(row, now.Add(-c.lastChance), now); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
