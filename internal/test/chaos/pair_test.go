//go:build unix

package chaos

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server"
)

// pair is an owner that runs payments, and a standby on the same database that is ready to take them over.
type pair interface {
	// start has the owner begin a payment on the thread.
	start(thread string)
	// outcome asks the standby how the thread's run stands.
	outcome(ctx context.Context, thread string) (outcome, error)
}

// outcome is how a run stands. Its steps are known once it has succeeded.
type outcome struct {
	status    string
	ended     bool
	succeeded bool
	steps     []string
}

// pairStarter starts a pair that lasts until the test ends.
type pairStarter func(t *testing.T, graph *heddle.Builder[payment], owner, standby heddle.Config) pair

// libraryPair is two compiled graphs, each with its Recover.
type libraryPair struct {
	t       *testing.T
	owner   *heddle.Graph[payment]
	standby *heddle.Graph[payment]
	running sync.WaitGroup

	mu sync.Mutex
	// returned holds the error of each call of Run that has returned.
	returned map[string]error
}

func startLibraryPair(t *testing.T, graph *heddle.Builder[payment], owner, standby heddle.Config) pair {
	p := &libraryPair{t: t, returned: map[string]error{}}
	t.Cleanup(p.running.Wait)
	compile := func(cfg heddle.Config) *heddle.Graph[payment] {
		compiled, err := graph.Compile(cfg)
		must(t, err)
		p.running.Go(func() {
			if err := heddle.Recover(t.Context(), compiled); err != nil {
				t.Errorf("Recover: %v", err)
			}
		})
		return compiled
	}
	p.owner = compile(owner)
	p.standby = compile(standby)
	return p
}

func (p *libraryPair) start(thread string) {
	p.running.Go(func() {
		_, err := p.owner.Thread(thread).Run(p.t.Context(), func(s *payment) { s.Thread = thread })
		p.mu.Lock()
		defer p.mu.Unlock()
		p.returned[thread] = err
	})
}

func (p *libraryPair) outcome(ctx context.Context, thread string) (outcome, error) {
	p.mu.Lock()
	runErr, returned := p.returned[thread]
	p.mu.Unlock()
	if !returned {
		return outcome{status: "still in its call of Run"}, nil
	}
	state, err := p.standby.Thread(thread).State(ctx)
	if err != nil {
		return outcome{}, err
	}
	// After a Run that failed, this waits for Recover, so that the effects which that repeats are counted.
	return outcome{
		status:    fmt.Sprintf("%s, and Run returned %v", state.Status, runErr),
		ended:     state.Status == heddle.StatusIdle || state.Status == heddle.StatusError,
		succeeded: state.Status == heddle.StatusIdle && runErr == nil,
		steps:     state.Values.Done.Slice(),
	}, nil
}

// serverPair is two replicas of the server, in this process.
type serverPair struct {
	client
	t       *testing.T
	owner   string
	standby string
	// runs holds the path of each thread's run.
	runs map[string]string
}

func startServerPair(t *testing.T, graph *heddle.Builder[payment], owner, standby heddle.Config) pair {
	return &serverPair{t: t, owner: startServer(t, owner, graph), standby: startServer(t, standby, graph), runs: map[string]string{}}
}

// startServer returns the URL of a replica that serves until the test ends.
func startServer(t *testing.T, runtime heddle.Config, graphs ...heddle.Definition) string {
	t.Helper()
	srv, err := server.New(t.Context(), server.Config{Graphs: graphs, Runtime: runtime})
	must(t, err)
	front := httptest.NewServer(srv)
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		_ = srv.Shutdown(ctx) // it fails if runs are left, which the test has reported
		front.Close()
	})
	return front.URL
}

func (p *serverPair) start(thread string) {
	p.runs[thread] = p.submit(thread, thread)
}

// submit gives the owner a run whose effects are those of name, and returns the run's path.
func (p *serverPair) submit(thread, name string) string {
	p.t.Helper()
	runs := "/threads/" + thread + "/runs"
	var made run
	must(p.t, p.call(p.t.Context(), "POST "+p.owner+runs, runOf("payment", object{"thread": name}), &made))
	return runs + "/" + made.ID
}

func (p *serverPair) ready() error {
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	return p.call(ctx, "GET "+p.owner+"/ready", nil, nil)
}

func (p *serverPair) wantUnready() {
	p.t.Helper()
	err := p.ready()
	if statusOf(err) != http.StatusServiceUnavailable {
		p.t.Errorf("while the replica could not write, /ready gave the error %v, want a 503", err)
	}
}

func (p *serverPair) awaitReady() {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for err := p.ready(); err != nil; err = p.ready() {
		if time.Now().After(deadline) {
			p.t.Errorf("the replica is not ready again: %v", err)
			return
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func (p *serverPair) outcome(ctx context.Context, thread string) (outcome, error) {
	var shown run
	if err := p.call(ctx, "GET "+p.standby+p.runs[thread], nil, &shown); err != nil {
		return outcome{}, err
	}
	if shown.Status != "success" {
		ended := shown.Status != "pending" && shown.Status != "running"
		return outcome{status: shown.Status + " " + shown.Error.Message, ended: ended}, nil
	}
	var state struct{ Values struct{ Done []string } }
	err := p.call(ctx, "GET "+p.standby+"/threads/"+thread+"/state", nil, &state)
	return outcome{status: shown.Status, ended: true, succeeded: true, steps: state.Values.Done}, err
}
