package main

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// entrant is a server in W7, with how far Heddle must be ahead of it.
type entrant struct {
	name  string
	run   func(ctx context.Context) error
	ahead float64
	// seconds is the length of its round. Runs end in waves, so a slow server needs longer.
	seconds int
}

// serverPeers starts the servers that Heddle's is compared with on a store.
func (b *bench) serverPeers(ctx context.Context, store string) ([]entrant, error) {
	dev, err := b.devServer(ctx)
	if err != nil {
		return nil, err
	}
	if store == "sqlite" {
		return []entrant{{name: "dev-server", run: dev.runSteps, ahead: 15, seconds: 3}}, nil
	}
	aegra, err := b.aegraServer(ctx)
	if err != nil {
		return nil, err
	}
	temporal, err := b.temporalServer(ctx)
	if err != nil {
		return nil, err
	}
	return []entrant{
		{name: "dev-server", run: dev.runSteps, ahead: 10, seconds: 3},
		{name: "aegra", run: aegra.runSteps, ahead: 20, seconds: 8},
		{name: "temporal", run: temporal.runWorkflow, ahead: 5, seconds: 8},
	}, nil
}

// streamedRuns is W7.
func (b *bench) streamedRuns(ctx context.Context, store string) error {
	const (
		rounds  = 3
		callers = 64
	)
	heddle, _, err := b.heddleOnNew(ctx, store, serverConfig{})
	if err != nil {
		return err
	}
	peers, err := b.serverPeers(ctx, store)
	if err != nil {
		return err
	}
	floor, err := b.enter(ctx, "floor", store)
	if err != nil {
		return err
	}
	series := b.current.Series
	for range rounds {
		for _, server := range append([]entrant{{name: "heddle", run: heddle.runSteps, seconds: 3}}, peers...) {
			rate, err := load(ctx, b.size(callers, 4), time.Second, b.seconds(server.seconds), func(ctx context.Context, _ int) error {
				return server.run(ctx)
			})
			if err != nil {
				return fmt.Errorf("%s: %w", server.name, err)
			}
			series[server.name] = append(series[server.name], 1/rate)
		}
		for range b.size(100, 5) {
			first, err := heddle.run(ctx, "steps")
			if err != nil {
				return err
			}
			series["first"] = append(series["first"], first.Seconds())
		}
		const commits = 200
		figures, err := floor.do(job.Job{Task: "loop-floor", Size: commits, Seconds: 0.2})
		if err != nil {
			return err
		}
		series["floor"] = append(series["floor"], figures["seconds"]/commits)
	}
	median := func(name string) float64 { return job.Median(series[name]) }
	var rows []row
	for _, peer := range peers {
		rows = append(rows, row{
			Measure: "64 callers",
			Unit:    "runs/s",
			Heddle:  1 / median("heddle"),
			Against: peer.name,
			Other:   1 / median(peer.name),
			Ahead:   peer.ahead,
		})
	}
	rows = append(rows, row{
		Measure: "first event",
		Unit:    "ms",
		Heddle:  1e3 * median("first"),
		Against: "floor",
		Other:   1e3 * median("floor"),
		Within:  20,
	})
	if err := b.record(rows...); err != nil {
		return err
	}
	return b.openStreams(ctx, store)
}

// openStreams gives each stream a run of its own, which never ends.
func (b *bench) openStreams(ctx context.Context, store string) error {
	server, _, err := b.heddleOnNew(ctx, store, serverConfig{})
	if err != nil {
		return err
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	var ended atomic.Int64
	err = job.Each(ctx, b.size(10_000, 10), 64, func(ctx context.Context, _ int) error {
		thread, err := server.newThread(ctx)
		if err != nil {
			return err
		}
		body, err := server.openStream(ctx, thread, threeSteps("endless"))
		if err != nil {
			return err
		}
		go func() { // a queued run's stream has nothing to read until its first heartbeat
			_, _ = io.Copy(io.Discard, body) // any end is counted
			_ = body.Close()
			ended.Add(1)
		}()
		return nil
	})
	if err != nil {
		return err
	}
	time.Sleep(b.seconds(6)) // past a heartbeat of each
	if n := ended.Load(); n > 0 {
		return fmt.Errorf("wrong result: %d streams have ended", n)
	}
	memory, err := job.PeakMemory(server.pid)
	if err != nil {
		return err
	}
	return b.record(row{Measure: "10,000 open streams", Unit: "MB", Heddle: memory / 1e6, AtMost: new(1000.0)})
}

// replicas adds one server at a time to one database, under runs that wait for two seconds.
func (b *bench) replicas(ctx context.Context, store string) error {
	s, err := b.scratch(ctx, store)
	if err != nil {
		return err
	}
	var servers []*client
	for _, measure := range []string{"one replica", "two replicas", "three replicas"} {
		server, err := b.heddleServer(ctx, s, serverConfig{})
		if err != nil {
			return err
		}
		servers = append(servers, server)
		callers := b.size(replicaCallers, 10) * len(servers)
		rate, err := load(ctx, callers, 3*time.Second, b.seconds(20), func(ctx context.Context, caller int) error {
			_, err := servers[caller%len(servers)].run(ctx, "waits")
			return err
		})
		if err == nil {
			err = b.record(row{Measure: measure, Unit: "runs/s", Heddle: rate})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// replicaCallers is more than one replica runs at once.
const replicaCallers = 300

func (b *bench) seconds(full int) time.Duration { return time.Duration(b.size(full, 1)) * time.Second }

// load keeps each caller in one run after another, and returns the runs a second
// after the warm-up. The window stays open until it has seen a run for each caller.
func load(ctx context.Context, callers int, warmUp, window time.Duration, run func(ctx context.Context, caller int) error) (rate float64, err error) {
	from := time.Now().Add(warmUp)
	var (
		mu   sync.Mutex
		runs = -1
	)
	countRun := func() (done bool) {
		mu.Lock()
		defer mu.Unlock()
		switch since := time.Since(from); {
		case since < 0 || rate > 0:
		case runs < 0: // runs end in waves, so the window opens as it closes, at the end of one
			from = time.Now()
			runs = 0
		default:
			runs++
			if since >= window && runs >= callers {
				rate = float64(runs) / since.Seconds()
			}
		}
		return rate > 0
	}
	err = job.Each(ctx, callers, callers, func(ctx context.Context, caller int) error {
		for {
			if err := run(ctx, caller); err != nil || countRun() {
				return err
			}
		}
	})
	return rate, err
}
