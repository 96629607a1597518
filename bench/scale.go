package main

import (
	"context"

	"github.com/heddle/heddle/bench/internal/job"
)

// manyStored is W5.
func (b *bench) manyStored(ctx context.Context, store string) error {
	const (
		rounds = 10
		few    = 1000
	)
	sizes := []int{few, b.size(1_000_000, 2*few)}
	script, err := b.script(2)
	if err != nil {
		return err
	}
	var visitors []*contender
	for _, size := range sizes {
		_, s, err := b.once(ctx, "heddle", store, job.Job{Task: "fill", Size: size, Script: script})
		if err == nil && store == "postgres" {
			err = ask(ctx, s.target, "VACUUM ANALYZE") // or autovacuum would, during the measurement
		}
		if err != nil {
			return err
		}
		visitor, err := b.enterOn(ctx, "heddle", s)
		if err != nil {
			return err
		}
		visitors = append(visitors, visitor)
	}
	if store != "redis" {
		stored, err := visitors[1].store.bytes(ctx)
		if err == nil {
			err = b.record(row{Measure: "stored for a thread of one turn", Unit: "KB", Heddle: stored / 1e3 / float64(sizes[1])})
		}
		if err != nil {
			return err
		}
	}
	times := b.current.Series
	for round := range rounds {
		for i, name := range []string{"thousand", "million"} {
			figures, err := visitors[i].do(job.Job{
				Task:   "visit",
				Size:   sizes[i],
				From:   round * few / rounds,
				Count:  few / rounds,
				Script: script,
			})
			if err != nil {
				return err
			}
			times[name] = append(times[name], figures["seconds"])
		}
	}
	turns := b.size(50_000, few)
	crowd, err := visitors[1].do(job.Job{Task: "crowd", Size: sizes[1], From: few, Count: turns, Script: script})
	if err != nil {
		return err
	}
	return b.record(
		row{
			Measure: "a turn among a million threads",
			Unit:    "ms",
			Heddle:  1e3 * job.Median(times["million"]),
			Against: "thousand",
			Other:   1e3 * job.Median(times["thousand"]),
			Within:  1.5,
		},
		row{Measure: "256 callers", Unit: "turns/s", Heddle: float64(turns) / crowd["seconds"]},
		row{Measure: "resident after 50,000 turns", Unit: "MB", Heddle: crowd["memory"] / 1e6, AtMost: new(300.0)},
	)
}

// inFlight is W6. It holds the runs for two leases.
func (b *bench) inFlight(ctx context.Context, store string) error {
	runs := b.size(100_000, 100)
	figures, _, err := b.once(ctx, "heddle", store, job.Job{Task: "in-flight", Size: runs, Seconds: float64(b.size(20, 3))})
	if err != nil {
		return err
	}
	return b.record(
		row{Measure: "memory for each of 100,000 runs", Unit: "KB", Heddle: figures["memory"] / 1e3 / float64(runs), AtMost: new(30.0)},
		row{Measure: "most leases overdue at once", Heddle: figures["overdue"], AtMost: new(0.0)},
	)
}

// largeState is W8.
func (b *bench) largeState(ctx context.Context, store string) error {
	figures, _, err := b.once(ctx, "heddle", store, job.Job{Task: "large-state", Size: b.size(100_000, 100), Count: b.size(500, 20)})
	if err != nil {
		return err
	}
	return b.record(row{
		Measure: "a step on a 100 MB state",
		Unit:    "ms",
		Heddle:  1e3 * figures["large"],
		Against: "small",
		Other:   1e3 * figures["small"],
		Within:  1.2,
	})
}

func (b *bench) search(ctx context.Context, store string) error {
	items := b.size(100_000, 100)
	figures, s, err := b.once(ctx, "heddle", store, job.Job{Task: "search", Size: items, Count: 30})
	if err != nil {
		return err
	}
	if store == "postgres" {
		var version string
		err := ask(ctx, s.target, "SELECT extversion FROM pg_extension WHERE extname = 'vector'", &version)
		if err != nil {
			return err
		}
		if b.publish {
			b.current.Setting["pgvector"] = version
		}
	}
	warm := row{Measure: "10 nearest of 100,000 items", Unit: "ms", Heddle: 1e3 * figures["seconds"]}
	if store == "sqlite" {
		warm.AtMost = new(50.0)
	}
	return b.record(
		warm,
		row{Measure: "recall", Unit: "%", Heddle: 100 * figures["recall"]},
		row{Measure: "the first search", Unit: "ms", Heddle: 1e3 * figures["first"]},
		row{Measure: "storing the last 1,000", Unit: "items/s", Heddle: 1 / figures["put"]},
	)
}
