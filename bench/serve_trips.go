package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// commitsQuery counts the commits between two places in the write-ahead log that
// wrote to this database. Postgres's own counters take in reads, or other databases.
const commitsQuery = `
	WITH records AS MATERIALIZED (
		SELECT xid::text, resource_manager, record_type, description, block_ref FROM pg_get_wal_records_info('%s', '%s')
	), writers AS (
		SELECT DISTINCT xid FROM records
		WHERE block_ref ~ ('rel \d+/' || (SELECT oid FROM pg_database WHERE datname = current_database()) || '/')
	)
	SELECT count(DISTINCT commit.xid)
	FROM records commit,
		unnest(commit.xid || string_to_array(substring(description FROM 'subxacts: ([0-9 ]+)'), ' ')) part
	WHERE resource_manager = 'Transaction' AND record_type = 'COMMIT' AND part IN (SELECT xid FROM writers)`

// traffic is what a server asked of Postgres in some time.
type traffic struct{ seconds, trips, commits float64 }

// less takes out what the idle server asks in the same time.
func (t traffic) less(idle traffic) traffic {
	share := t.seconds / idle.seconds
	t.trips -= share * idle.trips
	t.commits -= share * idle.commits
	return t
}

// tripsDuring measures the time and the round trips of work.
func (p *proxy) tripsDuring(work func() error) (traffic, error) {
	began := time.Now()
	before := p.trips.Load()
	err := work()
	return traffic{seconds: time.Since(began).Seconds(), trips: float64(p.trips.Load() - before)}, err
}

// trafficDuring counts the commits too. The database needs the extension pg_walinspect.
func (p *proxy) trafficDuring(ctx context.Context, work func() error) (traffic, error) {
	const logPosition = "SELECT pg_current_wal_flush_lsn()::text"
	var from, to string
	if err := ask(ctx, p.directURL, logPosition, &from); err != nil {
		return traffic{}, err
	}
	t, err := p.tripsDuring(work)
	if err != nil {
		return t, err
	}
	if err := ask(ctx, p.directURL, logPosition, &to); err != nil {
		return t, err
	}
	if from == to {
		return t, nil
	}
	err = ask(ctx, p.directURL, fmt.Sprintf(commitsQuery, from, to), &t.commits)
	return t, err
}

// idleFor returns work that does nothing.
func idleFor(wait time.Duration) func() error {
	return func() error {
		time.Sleep(wait)
		return nil
	}
}

// runTrips is W13.
func (b *bench) runTrips(ctx context.Context, _ string) error {
	server, p, err := b.heddleBehindProxy(ctx, 0, serverConfig{})
	if err != nil {
		return err
	}
	if err := ask(ctx, p.directURL, "CREATE EXTENSION pg_walinspect"); err != nil {
		return err
	}
	// This opens all of the server's connections, and has each prepare its statements.
	err = job.Each(ctx, 500, 32, func(ctx context.Context, _ int) error { return server.runSteps(ctx) })
	if err != nil {
		return err
	}
	threads, err := server.newThreads(ctx, b.size(500, 50))
	if err != nil {
		return err
	}
	time.Sleep(2 * time.Second) // for the last work that the warm-up left
	idle, err := p.trafficDuring(ctx, idleFor(b.seconds(10)))
	if err != nil {
		return err
	}
	busy, err := p.trafficDuring(ctx, func() error {
		for _, thread := range threads {
			if _, err := server.runOn(ctx, thread, "steps"); err != nil {
				return err
			}
			// What follows a run's end must not share a commit with the next run.
			time.Sleep(20 * time.Millisecond)
		}
		return nil
	})
	if err != nil {
		return err
	}
	net := busy.less(idle)
	runs := float64(len(threads))
	return b.record(
		row{Measure: "round trips of a streamed run", Heddle: toTenth(net.trips / runs), AtMost: new(8.0)},
		row{Measure: "commits of a streamed run", Heddle: toTenth(net.commits / runs), AtMost: new(4.0)},
		row{Measure: "round trips of the idle server", Unit: "trips/s", Heddle: idle.trips / idle.seconds},
	)
}

// toTenth rounds off what is left of the idle server's polling, which is not perfectly even.
func toTenth(v float64) float64 { return math.Round(10*v) / 10 }

// batchTrips is W14. One endless run takes the server's only worker, so that
// the batch's runs are due but none starts, and only their acceptance is counted.
func (b *bench) batchTrips(ctx context.Context, _ string) error {
	const rounds = 9
	server, p, err := b.heddleBehindProxy(ctx, 0, serverConfig{workers: 1})
	if err != nil {
		return err
	}
	if err := server.post(ctx, "/runs", threeSteps("endless"), nil); err != nil {
		return err
	}
	time.Sleep(time.Second) // for that run to reach its wait
	idle, err := p.tripsDuring(idleFor(b.seconds(5)))
	if err != nil {
		return err
	}
	batch := slices.Repeat([]runRequest{threeSteps("endless")}, b.size(200, 10))
	var trips []float64
	var accepted []runRecord
	for range rounds {
		var runs []runRecord
		busy, err := p.tripsDuring(func() error {
			err := server.post(ctx, "/runs/batch", batch, &runs)
			time.Sleep(100 * time.Millisecond) // what the server puts off until after its answer counts too
			return err
		})
		if err != nil {
			return err
		}
		trips = append(trips, busy.less(idle).trips)
		accepted = append(accepted, runs...)
	}
	if err := checkPending(ctx, server, accepted, rounds*len(batch)); err != nil {
		return err
	}
	return b.record(row{Measure: "round trips to accept 200 runs", Heddle: math.Round(job.Median(trips)), AtMost: new(20.0)})
}

// checkPending checks that the server has so many different runs, and has started none of them.
func checkPending(ctx context.Context, server *client, runs []runRecord, want int) error {
	pending := map[string]bool{}
	for _, run := range runs {
		var stored runRecord
		if err := server.get(ctx, "/threads/"+run.Thread+"/runs/"+run.ID, &stored); err != nil {
			return err
		}
		if stored.Status == "pending" {
			pending[stored.ID] = true
		}
	}
	if len(pending) != want {
		return fmt.Errorf("wrong result: %d runs are pending, not %d", len(pending), want)
	}
	return nil
}
