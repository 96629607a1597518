package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// streamedRuns is W7.
func (b *bench) streamedRuns(ctx context.Context, store string) error {
	const rounds, callers = 3, 64
	heddle, err := b.heddleOnNew(ctx, store)
	if err != nil {
		return err
	}
	peer, err := b.devServer(ctx)
	if err != nil {
		return err
	}
	floor, err := b.enter(ctx, "floor", store)
	if err != nil {
		return err
	}
	series := b.current.Series
	for range rounds {
		for _, name := range []string{"heddle", "dev-server"} {
			server := map[string]*client{"heddle": heddle, "dev-server": peer}[name]
			rate, err := load(ctx, []*client{server}, "steps", b.size(callers, 4), time.Second, b.seconds(3))
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			series[name] = append(series[name], 1/rate)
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
	err = b.record(
		row{Measure: "64 callers", Unit: "runs/s", Heddle: 1 / median("heddle"), Against: "dev-server", Other: 1 / median("dev-server"), Ahead: 10},
		row{Measure: "first event", Unit: "ms", Heddle: 1e3 * median("first"), Against: "floor", Other: 1e3 * median("floor"), Within: 20},
	)
	if err != nil {
		return err
	}
	return b.openStreams(ctx, store)
}

// openStreams gives each stream a run of its own, which never ends.
func (b *bench) openStreams(ctx context.Context, store string) error {
	server, err := b.heddleOnNew(ctx, store)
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
		body, err := server.stream(ctx, thread, "endless")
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
		server, err := b.heddleServer(ctx, s)
		if err != nil {
			return err
		}
		servers = append(servers, server)
		rate, err := load(ctx, servers, "waits", b.size(replicaCallers, 10)*len(servers), 3*time.Second, b.seconds(20))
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
func load(ctx context.Context, servers []*client, graph string, callers int, warmUp, window time.Duration) (rate float64, err error) {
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
			from, runs = time.Now(), 0
		default:
			if runs++; since >= window && runs >= callers {
				rate = float64(runs) / since.Seconds()
			}
		}
		return rate > 0
	}
	err = job.Each(ctx, callers, callers, func(ctx context.Context, caller int) error {
		for {
			if _, err := servers[caller%len(servers)].run(ctx, graph); err != nil || countRun() {
				return err
			}
		}
	})
	return rate, err
}

func (b *bench) heddleOnNew(ctx context.Context, store string) (*client, error) {
	s, err := b.scratch(ctx, store)
	if err != nil {
		return nil, err
	}
	return b.heddleServer(ctx, s)
}

func (b *bench) heddleServer(ctx context.Context, s scratch) (*client, error) {
	return b.serve(ctx, func(port string) *exec.Cmd {
		cmd := b.command(ctx, b.program("server"), "127.0.0.1:"+port)
		cmd.Env = append(cmd.Env, "BENCH_STORE="+s.kind, "BENCH_TARGET="+s.target)
		return cmd
	})
}

func (b *bench) devServer(ctx context.Context) (*client, error) {
	dir := filepath.Join(b.cache, "js")
	if err := os.RemoveAll(filepath.Join(dir, ".langgraph_api")); err != nil {
		return nil, err
	}
	return b.serve(ctx, func(port string) *exec.Cmd {
		// An idle worker looks for work only twice a second, so its default of 10 would hold the peer back.
		cmd := b.command(ctx, "node", "node_modules/.bin/langgraphjs", "dev", "--host", "127.0.0.1", "--port", port,
			"--no-browser", "--no-reload", "--n-jobs-per-worker", "40")
		cmd.Dir, cmd.Env = dir, append(cmd.Env, "LOG_LEVEL=error")
		return cmd
	})
}

// serve starts a server on a free loopback port until the case ends, and waits until it has done a run.
func (b *bench) serve(ctx context.Context, command func(port string) *exec.Cmd) (*client, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().(*net.TCPAddr)
	if err := listener.Close(); err != nil {
		return nil, err
	}
	cmd := command(strconv.Itoa(address.Port))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // the dev server has children
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait(); close(exited) }()
	// Node closes a connection that has idled for five seconds, which would race with the next round.
	transport := &http.Transport{MaxIdleConnsPerHost: 1000, IdleConnTimeout: 2 * time.Second}
	b.afterCase(func() error {
		transport.CloseIdleConnections()
		if err := syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL); err != nil && !errors.Is(err, syscall.ESRCH) {
			return err
		}
		<-exited //nolint:errcheck // it reports only the kill
		return nil
	})
	c := &client{url: "http://" + address.String(), pid: cmd.Process.Pid, http: &http.Client{Transport: transport}}
	for deadline := time.Now().Add(2 * time.Minute); ; {
		if _, err := c.run(ctx, "steps"); err == nil {
			return c, nil
		} else if !errors.Is(err, syscall.ECONNREFUSED) || time.Now().After(deadline) {
			return nil, err
		}
		select {
		case err := <-exited:
			return nil, errors.Join(fmt.Errorf("%s stopped as it started", cmd.Path), err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}
