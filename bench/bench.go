package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// bench runs one case at a time: a workload on a store.
type bench struct {
	options
	cache string
	dir   string // scratch files
	// profiles is a folder for CPU profiles of Heddle's servers, or empty.
	profiles string

	current *result
	undo    []func() error
	servers int // how many of Heddle's servers the case has started
}

func newBench(o options) (b *bench, err error) {
	b = &bench{options: o, cache: os.Getenv("HEDDLE_BENCH_CACHE"), profiles: os.Getenv("BENCH_PROFILE")}
	if b.cache == "" {
		return nil, errors.New("start the benchmarks with bench/run")
	}
	b.dir, err = os.MkdirTemp(b.cache, "scratch-")
	return b, err
}

func (b *bench) runCase(ctx context.Context, w workload, store string) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Minute)
	defer cancel()
	b.current = &result{Workload: w.name, Store: store, Series: map[string][]float64{}}
	b.undo = nil
	b.servers = 0
	var err error
	if b.publish {
		b.current.Setting, err = b.setting(ctx, store)
	}
	if err == nil {
		err = w.run(b, ctx, store)
	}
	for _, undo := range slices.Backward(b.undo) {
		err = errors.Join(err, undo())
	}
	if b.publish && ctx.Err() != context.Canceled { //nolint:errorlint // Err returns it unwrapped
		b.current.Failed = err != nil
		err = errors.Join(err, b.current.save())
	}
	return err
}

// afterCase has undo called when the case ends, last first.
func (b *bench) afterCase(undo func() error) { b.undo = append(b.undo, undo) }

// size applies --scale.
func (b *bench) size(full, least int) int { return max(int(float64(full)*b.scale), least) }

func (b *bench) program(name string) string { return filepath.Join(b.cache, "bin", name) }
func (b *bench) python() string             { return filepath.Join(b.cache, "python", "bin", "python") }

// command passes on none of the caller's settings, such as GOGC or a key for tracing.
func (b *bench) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "LANG=C.UTF-8",
		"LANGSMITH_TRACING=false", "LANGCHAIN_TRACING_V2=false", "LANGGRAPH_CLI_NO_ANALYTICS=1",
	}
	cmd.Stderr = os.Stderr
	return cmd
}

// contender is a process with a store of its own, for the length of a case.
type contender struct {
	name  string
	store scratch
	in    *json.Encoder
	out   *json.Decoder
}

// enter starts heddle, floor, langgraph, eino or dbos on a new store.
func (b *bench) enter(ctx context.Context, name, store string) (*contender, error) {
	s, err := b.scratch(ctx, store)
	if err != nil {
		return nil, err
	}
	return b.enterOn(ctx, name, s)
}

func (b *bench) enterOn(ctx context.Context, name string, s scratch) (*contender, error) {
	cmd := b.command(ctx, b.program("worker"))
	switch name {
	case "langgraph":
		cmd = b.command(ctx, b.python(), "peers/python/langgraph_peer.py")
	case "eino", "dbos":
		cmd = b.command(ctx, b.program("go-peers"))
	}
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	b.afterCase(func() error { return errors.Join(in.Close(), cmd.Wait()) })
	return &contender{name, s, json.NewEncoder(in), json.NewDecoder(out)}, nil
}

func (c *contender) do(j job.Job) (figures job.Figures, err error) {
	j.Store = c.store.kind
	j.Target = c.store.target
	err = c.in.Encode(j)
	if err == nil {
		err = c.out.Decode(&figures)
	}
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s stopped during %s, and says why above", c.name, j.Task)
	}
	return figures, err
}

// once does one job in a new process, on a new store.
func (b *bench) once(ctx context.Context, name, store string, j job.Job) (job.Figures, scratch, error) {
	c, err := b.enter(ctx, name, store)
	if err != nil {
		return nil, scratch{}, err
	}
	figures, err := c.do(j)
	return figures, c.store, err
}
