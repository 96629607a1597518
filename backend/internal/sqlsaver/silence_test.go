package sqlsaver

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// answering returns a Querier whose nth call takes the nth list of delays, each before a row.
func answering(calls ...[]time.Duration) Querier {
	return func(ctx context.Context, _ string, _ []any, each func(Rows) error) error {
		delays := calls[0]
		calls = calls[1:]
		for _, delay := range delays {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(delay):
			}
			if err := each(nil); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestSilence(t *testing.T) {
	const s, never = time.Second, time.Hour
	type delays = []time.Duration
	cases := []struct {
		name string
		run  Querier
		rows int
		took time.Duration
		err  error
	}{
		{"rows that keep coming", Watched(answering(delays{9 * s, 9 * s, 9 * s})), 3, 27 * s, nil},
		{"a silent write", Watched(answering(delays{never})), 0, 10 * s, errSilent},
		{"a silent read", WatchedAndRepeated(answering(delays{never}, delays{s})), 1, 11 * s, nil},
		{"a slow read", WatchedAndRepeated(answering(delays{30 * s}, delays{30 * s})), 1, 40 * s, nil},
		{"a read that stops halfway", WatchedAndRepeated(answering(delays{s, never})), 1, 11 * s, errSilent},
		{"a silent database", WatchedAndRepeated(answering(delays{never}, delays{never}, delays{never})), 0, 210 * s, errSilent},
	}
	for _, c := range cases {
		synctest.Test(t, func(t *testing.T) {
			rows, began := 0, time.Now()
			err := c.run(t.Context(), "", nil, func(Rows) error { rows++; return nil })
			if took := time.Since(began); rows != c.rows || took != c.took || !errors.Is(err, c.err) {
				t.Errorf("%s: got %d rows and %v after %v, want %d and %v after %v", c.name, rows, err, took, c.rows, c.err, c.took)
			}
		})
	}
}
