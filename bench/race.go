package main

import (
	"context"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// rival is a contender, with how far Heddle must be ahead of it or may be behind.
type rival struct {
	name          string
	ahead, within float64
}

// loop is W1.
func (b *bench) loop(ctx context.Context, store string) error {
	steps := b.size(1000, 10)
	err := b.race(ctx, store, "loop", steps, "1,000 steps", map[string][]rival{
		"none":     {{"langgraph", 100, 0}, {"eino", 2.5, 0}},
		"memory":   {{"langgraph", 50, 0}},
		"sqlite":   {{"langgraph", 4, 0}, {"floor", 0, 1.5}},
		"postgres": {{"langgraph", 6, 0}, {"dbos", 2.5, 0}, {"floor", 0, 0}},
	}[store])
	if err != nil || store != "postgres" {
		return err
	}
	figures, _, err := b.once(ctx, "heddle", store, job.Job{Task: "round-trips", Size: steps})
	if err != nil {
		return err
	}
	// The hundredth is for the run's start and end.
	return b.record(row{Measure: "round trips a step", Heddle: figures["trips"] / float64(steps), AtMost: new(1.01)})
}

// fanOut is W2.
func (b *bench) fanOut(ctx context.Context, store string) error {
	rivals := []rival{{"langgraph", 50, 0}}
	if store == "none" {
		rivals = []rival{{"langgraph", 150, 0}, {"eino", 1.5, 0}}
	}
	return b.race(ctx, store, "fan-out", b.size(1000, 10), "1,000 branches", rivals)
}

// threads is W4.
func (b *bench) threads(ctx context.Context, store string) error {
	return b.race(ctx, store, "threads", b.size(256, 10), "256 threads of 20 steps", map[string][]rival{
		"sqlite":   {{"langgraph", 40, 0}, {"floor", 0, 0}},
		"postgres": {{"langgraph", 50, 0}, {"dbos", 8, 0}, {"floor", 0, 0}},
	}[store])
}

// race has Heddle and its rivals take turns at a task, and compares their
// medians. A contender sits out once it has used up its share of the time.
func (b *bench) race(ctx context.Context, store, task string, size int, measure string, rivals []rival) error {
	rounds := 5
	seconds := 0.2
	share := 15 * time.Second
	if b.quick {
		rounds = 3
		seconds = 0.1
		share = 4 * time.Second
	}
	var contenders []*contender
	for _, r := range append([]rival{{name: "heddle"}}, rivals...) {
		c, err := b.enter(ctx, r.name, store)
		if err != nil {
			return err
		}
		contenders = append(contenders, c)
	}
	times := b.current.Series
	used := map[string]time.Duration{}
	for range rounds {
		for _, c := range contenders {
			if used[c.name] > share {
				continue
			}
			j := job.Job{Task: task, Size: size, Seconds: seconds}
			if c.name == "floor" {
				j.Task += "-floor"
			}
			began := time.Now()
			figures, err := c.do(j)
			if err != nil {
				return err
			}
			used[c.name] += time.Since(began)
			times[c.name] = append(times[c.name], figures["seconds"])
		}
	}
	var rows []row
	for _, r := range rivals {
		rows = append(rows, row{
			Measure: measure,
			Unit:    "ms",
			Heddle:  1e3 * job.Median(times["heddle"]),
			Against: r.name,
			Other:   1e3 * job.Median(times[r.name]),
			Ahead:   r.ahead,
			Within:  r.within,
		})
	}
	return b.record(rows...)
}
