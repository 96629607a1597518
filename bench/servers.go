package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// serverConfig is what a workload changes in Heddle's server. The zero value changes nothing.
type serverConfig struct {
	workers int
	script  string // the path of the chat that its model plays
}

func (b *bench) heddleOnNew(ctx context.Context, store string, cfg serverConfig) (*client, scratch, error) {
	s, err := b.scratch(ctx, store)
	if err != nil {
		return nil, s, err
	}
	server, err := b.heddleServer(ctx, s, cfg)
	return server, s, err
}

// heddleBehindProxy starts a server on a new Postgres database, which it reaches through a proxy.
func (b *bench) heddleBehindProxy(ctx context.Context, delay time.Duration, cfg serverConfig) (*client, *proxy, error) {
	s, err := b.scratch(ctx, "postgres")
	if err != nil {
		return nil, nil, err
	}
	p, err := startProxy(s.target, delay)
	if err != nil {
		return nil, nil, err
	}
	b.afterCase(p.stop)
	server, err := b.heddleServer(ctx, scratch{s.kind, p.url}, cfg)
	return server, p, err
}

func (b *bench) heddleServer(ctx context.Context, s scratch, cfg serverConfig) (*client, error) {
	b.servers++
	var profile string
	if b.profiles != "" {
		profile = filepath.Join(b.profiles, fmt.Sprintf("%s-%s-%d.pprof", b.current.Workload, s.kind, b.servers))
	}
	server, err := b.serve(ctx, (*client).runSteps, func(port string) *exec.Cmd {
		cmd := b.command(ctx, b.program("server"), "-workers", strconv.Itoa(cfg.workers),
			"-script", cfg.script, "-cpuprofile", profile, "127.0.0.1:"+port)
		cmd.Env = append(cmd.Env, "BENCH_STORE="+s.kind, "BENCH_TARGET="+s.target)
		return cmd
	})
	if err == nil && profile != "" {
		b.afterCase(func() error { return server.post(ctx, "/bench/end-profile", object{}, nil) })
	}
	return server, err
}

func (b *bench) devServer(ctx context.Context) (*client, error) {
	dir := filepath.Join(b.cache, "js")
	if err := os.RemoveAll(filepath.Join(dir, ".langgraph_api")); err != nil {
		return nil, err
	}
	return b.serve(ctx, (*client).runSteps, func(port string) *exec.Cmd {
		// An idle worker looks for work only twice a second, so its default of 10 would hold the peer back.
		cmd := b.command(ctx, "node", "node_modules/.bin/langgraphjs", "dev", "--host", "127.0.0.1", "--port", port,
			"--no-browser", "--no-reload", "--n-jobs-per-worker", "40")
		cmd.Dir = dir
		cmd.Env = append(cmd.Env, "LOG_LEVEL=error")
		return cmd
	})
}

func (b *bench) aegraPython() string { return filepath.Join(b.cache, "aegra", "bin", "python") }

func (b *bench) aegraServer(ctx context.Context) (*client, error) {
	s, err := b.scratch(ctx, "postgres")
	if err != nil {
		return nil, err
	}
	return b.serve(ctx, (*client).runSteps, func(port string) *exec.Cmd {
		cmd := b.command(ctx, b.aegraPython(), "-B", "serve.py", port)
		cmd.Dir = "peers/aegra"
		cmd.Stdout = os.Stderr // it logs its errors there
		cmd.Env = append(cmd.Env, "DATABASE_URL="+s.target)
		return cmd
	})
}

func (b *bench) temporalServer(ctx context.Context) (*client, error) {
	history, err := b.scratch(ctx, "postgres")
	if err != nil {
		return nil, err
	}
	visibility, err := b.scratch(ctx, "postgres")
	if err != nil {
		return nil, err
	}
	return b.serve(ctx, (*client).runWorkflow, func(port string) *exec.Cmd {
		cmd := b.command(ctx, b.program("temporal"), "127.0.0.1:"+port)
		cmd.Env = append(cmd.Env, "BENCH_TARGET="+history.target, "BENCH_VISIBILITY="+visibility.target)
		return cmd
	})
}

// serve starts a server on a free loopback port until the case ends, and waits until it has done a run.
func (b *bench) serve(ctx context.Context, run func(*client, context.Context) error, command func(port string) *exec.Cmd) (*client, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().(*net.TCPAddr)
	if err := listener.Close(); err != nil {
		return nil, err
	}
	cmd := command(strconv.Itoa(address.Port))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // the dev server and aegra have children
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
		if err := run(c, ctx); err == nil {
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
