package agent_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

// The environment of a process that is to be killed.
const (
	victimDB    = "HEDDLE_TEST_VICTIM_DB"
	victimShape = "HEDDLE_TEST_VICTIM_SHAPE"
)

func TestMain(m *testing.M) {
	if path := os.Getenv(victimDB); path != "" {
		beVictim(path, os.Getenv(victimShape))
	}
	os.Exit(m.Run())
}

// crashGraph has an agent that makes two calls in one reply, alone or under a
// supervisor. It notes each model call and tool call.
func crashGraph(db *sqlite.DB, shape string, note func(string), middleware ...heddle.Middleware) *heddle.Graph[state] {
	scripted := func(name string, first ...chat.ToolCall) chat.Model {
		return ht.NewModelFunc(func(_ context.Context, req chat.Request) (chat.Message, error) {
			if len(req.Messages) == 1 {
				note(name + ":plan")
				return chat.Assistant("", first...), nil
			}
			note(name + ":answer")
			return chat.Assistant(transcript(req.Messages[2:])), nil
		})
	}
	tool := agent.Func("echo", "", func(_ context.Context, w word) (string, error) { note(w.Word); return w.Word + "!", nil })
	a := agent.New(config{Name: "clerk", Model: scripted("clerk", echo("charge"), echo("ship")), Tools: tools{tool}})
	if shape == "specialist" {
		a = agent.Supervisor(config{Model: scripted("boss", task("clerk", "x"))}, a)
	}
	return must(a.Compile(heddle.Config{Saver: db, Lease: time.Second, Middleware: middleware}))
}

// beVictim runs the first tool call, says when that is saved, and hangs before the second.
func beVictim(path, shape string) {
	ctx, calls := context.Background(), 0
	hang := func(ctx context.Context, next func(context.Context) error) error {
		if heddle.Info(ctx).Node == "tools" {
			calls++
			if calls == 2 {
				must(io.Copy(io.Discard, os.Stdin)) // ends only if the test has gone
				os.Exit(1)
			}
		}
		return next(ctx)
	}
	graph := crashGraph(must(sqlite.Open(ctx, path, sqlite.Config{})), shape, func(s string) { fmt.Println(s) }, hang)
	for event, err := range graph.Thread("t").Stream(ctx, heddle.Command[state]{Input: say("go")}, heddle.EventUpdate, heddle.Concurrency(1)) {
		must(event, err)
		if event.Task != nil && event.Task.Node == "tools" {
			fmt.Println("saved")
		}
	}
	os.Exit(1)
}

// killVictim returns what the process had done by the time it was killed.
func killVictim(t *testing.T, path, shape string) string {
	cmd := exec.CommandContext(t.Context(), must(os.Executable()))
	cmd.Env, cmd.Stderr = append(os.Environ(), victimDB+"="+path, victimShape+"="+shape), os.Stderr
	must(cmd.StdinPipe())
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	equal(t, cmd.Start(), nil)
	var did journal
	for lines.Scan() {
		if lines.Text() == "saved" {
			equal(t, cmd.Process.Kill(), nil)
		} else {
			did.add(lines.Text())
		}
	}
	contains(t, cmd.Wait(), "signal: killed")
	return did.String()
}

func TestAnAgentKilledBetweenTwoToolCallsRepeatsNothing(t *testing.T) {
	for shape, want := range map[string]struct{ before, after string }{
		"alone":      {"charge clerk:plan", "clerk:answer ship"},
		"specialist": {"boss:plan charge clerk:plan", "boss:answer clerk:answer ship"},
	} {
		t.Run(shape, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "agent.db")
			equal(t, killVictim(t, path, shape), want.before)

			db := must(sqlite.Open(t.Context(), path, sqlite.Config{}))
			defer func() { equal(t, db.Close(), nil) }()
			var did journal
			graph := crashGraph(db, shape, did.add)
			ctx, stop := context.WithCancel(t.Context())
			recovered := make(chan error)
			go func() { recovered <- heddle.Recover(ctx, graph) }()
			snap, err := graph.Thread("t").Wait(ctx)
			stop()
			equal(t, <-recovered, nil)

			equal(t, must(snap, err).Status, heddle.StatusIdle)
			equal(t, snap.Values.Answer(), "charge! | ship!")
			equal(t, did.String(), want.after)
		})
	}
}
