package main

import (
	"context"

	"github.com/heddle/heddle/bench/internal/job"
)

// signals is W17.
func (b *bench) signals(ctx context.Context, store string) error {
	return b.race(ctx, store, "signal", b.size(50, 5), "from a signal to the woken node", []rival{{"dbos", 2, 0}})
}

// parked is W18. One process parks the threads, and a new one looks after them.
func (b *bench) parked(ctx context.Context, store string) error {
	const few = 1000
	var tended []job.Figures
	for _, size := range []int{few, b.size(100_000, 2*few)} {
		_, s, err := b.once(ctx, "heddle", store, job.Job{Task: "park", Size: size})
		if err == nil && store == "postgres" {
			err = ask(ctx, s.target, "VACUUM ANALYZE") // or autovacuum would, during the measurement
		}
		if err != nil {
			return err
		}
		tender, err := b.enterOn(ctx, "heddle", s)
		if err != nil {
			return err
		}
		figures, err := tender.do(job.Job{Task: "tend", Size: size, Seconds: float64(b.size(10, 2)) + 0.5, Count: 100})
		if err != nil {
			return err
		}
		tended = append(tended, figures)
	}
	compare := func(measure, unit, figure string, scale, within float64) row {
		return row{
			Measure: measure,
			Unit:    unit,
			Heddle:  scale * tended[1][figure],
			Against: "thousand",
			Other:   scale * tended[0][figure],
			Within:  within,
		}
	}
	return b.record(
		compare("live heap beside 100,000 parked threads", "MB", "heap", 1e-6, 1.2),
		compare("queries a second", "", "reads", 1, 1.2),
		compare("one such query", "ms", "read", 1e3, 0),
		compare("waking one of them", "ms", "wake", 1e3, 0),
	)
}
