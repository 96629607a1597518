//go:build unix

package proof

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

const (
	workerVariable = "HEDDLE_PROOF_WORKER"
	lease          = 250 * time.Millisecond
)

// TestMain lets the test binary be a worker process too.
func TestMain(m *testing.M) {
	if url := os.Getenv(workerVariable); url != "" {
		serve(must(backendtest.OpenURL(context.Background(), url)))
		return
	}
	m.Run()
}

// queue is a thread on which each turn reads the length of the list in one step
// and appends it in the next, so that two writers at once would show.
type queue struct {
	Turn  string              `json:"turn"`
	Draft string              `json:"draft"`
	Done  heddle.List[string] `json:"done"`
	// Mail has each signal and steering input that has reached the thread.
	Mail heddle.List[string] `json:"mail"`
}

type pauseKey struct{}

func queueGraph(db checkpoint.Saver) *heddle.Graph[queue] {
	b := heddle.New[queue]("queue")
	b.Node("read", func(_ context.Context, s *queue) error {
		s.Draft = fmt.Sprint(s.Turn, "@", s.Done.Len())
		return nil
	})
	b.Node("append", func(ctx context.Context, s *queue) error {
		if pause, ok := ctx.Value(pauseKey{}).(func()); ok {
			pause()
		}
		s.Done.Append(s.Draft)
		s.Turn = ""
		return nil
	})
	b.Node("receive", receiveAll)
	// Steering that comes too late for a turn starts a run that is none.
	b.Route(heddle.Start, func(_ context.Context, s *queue) (string, error) {
		if s.Turn == "" {
			return heddle.End, nil
		}
		return "read", nil
	}, "read", heddle.End)
	b.Edge("read", "receive")
	b.Edge("receive", "append")
	cfg := config(db)
	cfg.Lease = lease
	return must(b.Compile(cfg))
}

// receiveAll takes the signals that are there, and starts a child for each.
func receiveAll(ctx context.Context, s *queue) error {
	for {
		value, ok, err := heddle.ReceiveWithin[string](ctx, "mail", 0)
		if !ok {
			return err
		}
		s.Mail.Append(value)
		if _, err := heddle.StartChild(ctx, "echo", heddle.Child{Graph: "queue", Input: map[string]string{"draft": value}}); err != nil {
			return err
		}
	}
}

// request takes a turn, or reads the thread if Turn is empty. With Pause the
// worker reports from inside the turn's last node, and waits there for a line.
type request struct {
	Thread, Turn string
	Pause        bool
}

type reply struct {
	Done               []string
	Paused, Busy, Lost bool
	Err                string
}

// serve answers requests, beside Recover, until its input ends.
func serve(db checkpoint.Saver) {
	graph, in, out := queueGraph(db), json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	go func() { must(0, heddle.Recover(context.Background(), graph)) }()
	must(0, out.Encode(reply{}))
	for req := (request{}); in.Decode(&req) == nil; {
		ctx := context.Background()
		if req.Pause {
			ctx = context.WithValue(ctx, pauseKey{}, func() { must(0, errors.Join(out.Encode(reply{Paused: true}), in.Decode(new(request)))) })
		}
		must(0, out.Encode(perform(ctx, graph, req)))
	}
}

func perform(ctx context.Context, graph *heddle.Graph[queue], req request) reply {
	var values queue
	var err error
	if th := graph.Thread(req.Thread); req.Turn == "" {
		var s heddle.Snapshot[queue]
		s, err = th.State(ctx)
		values = s.Values
	} else {
		var result heddle.Result[queue]
		result, err = th.Run(ctx, func(s *queue) { s.Turn = req.Turn })
		values = result.Values
	}
	r := reply{Done: values.Done.Slice(), Busy: errors.Is(err, heddle.ErrBusy), Lost: errors.Is(err, heddle.ErrLost)}
	if err != nil && !r.Busy && !r.Lost {
		r.Err = err.Error()
	}
	return r
}

// worker is a process that serves.
type worker struct {
	*os.Process
	in   io.Writer
	out  *json.Decoder
	stop func()
}

func startWorker(url string) *worker {
	cmd := exec.Command(must(os.Executable()))
	cmd.Env, cmd.Stderr = append(os.Environ(), workerVariable+"="+url), os.Stderr
	w := &worker{in: must(cmd.StdinPipe()), out: json.NewDecoder(bufio.NewReader(must(cmd.StdoutPipe())))}
	must(0, cmd.Start())
	w.Process, w.stop = cmd.Process, sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may be dead already
		_ = cmd.Wait()         // it reports the kill
	})
	must(0, w.out.Decode(new(reply)))
	return w
}

// ask reports false if the worker died before it replied.
func (w *worker) ask(req request) (r reply, alive bool) {
	alive = json.NewEncoder(w.in).Encode(req) == nil && w.out.Decode(&r) == nil
	return r, alive
}
