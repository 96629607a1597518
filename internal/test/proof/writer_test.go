//go:build unix

package proof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// TestOneWriter has three processes take turns on one thread and read it, while
// they are killed and frozen. All that they saw must fit one order of events.
// A fourth signals and steers the thread meanwhile, and all of that must arrive once.
func TestOneWriter(t *testing.T) {
	usual := []backendtest.Backend{backendtest.SQLite, backendtest.Postgres, backendtest.MySQL, backendtest.Redis}
	backendtest.Each(t, scaled(usual, backendtest.Shared()), func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		url := b.URL(t)
		c := &contest{t: t, url: url, graph: queueGraph(backendtest.Connect(t, url)), began: time.Now(), counts: map[string]int{}}
		if err := c.graph.Thread("t").Create(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		var clients sync.WaitGroup
		for client := range 3 {
			clients.Go(func() { c.client(client, scaled(1, 10)) })
		}
		var sender sync.WaitGroup
		sending, stop := context.WithCancel(t.Context())
		sender.Go(func() { c.sendMail(sending) })
		clients.Wait()
		stop()
		sender.Wait()
		c.check()
		c.checkMail()
		t.Log(c.counts)
	})
}

type contest struct {
	t     *testing.T
	url   string
	graph *heddle.Graph[queue]
	began time.Time

	mu     sync.Mutex
	ops    []porcupine.Operation
	counts map[string]int

	signals, inputs []string
}

// harm is what is done to a worker during a turn.
type harm int

const (
	none harm = iota
	kill
	freeze
	// freezeInside holds a worker in a node until another has finished its run.
	freezeInside
)

func (c *contest) client(client, rounds int) {
	rng, w, turns := rand.New(rand.NewPCG(uint64(client), 3)), startWorker(c.url), 0
	defer func() { w.stop() }()
	for range rounds {
		plan := append(make([]harm, 6), kill, freeze, freezeInside)
		rng.Shuffle(len(plan), func(i, j int) { plan[i], plan[j] = plan[j], plan[i] })
		for _, h := range plan {
			for busy := true; busy && !c.t.Failed(); {
				turns++
				req := request{Thread: "t", Turn: fmt.Sprint(client, ".", turns), Pause: h == freezeInside}
				busy = c.turn(w, req, h, time.Duration(rng.IntN(8000))*time.Microsecond)
				if h == kill {
					w.stop()
					w = startWorker(c.url)
				}
				if h != freezeInside {
					h = none
				}
				c.turn(w, request{Thread: "t"}, none, 0)
				time.Sleep(time.Duration(rng.IntN(20)) * time.Millisecond)
			}
		}
	}
}

// turn makes one request and records it. It reports whether the thread was busy.
func (c *contest) turn(w *worker, req request, h harm, after time.Duration) bool {
	var harming sync.WaitGroup
	defer harming.Wait()
	if h == kill || h == freeze {
		harming.Go(func() {
			time.Sleep(after)
			if h == kill {
				c.signal(w, syscall.SIGKILL)
				return
			}
			c.signal(w, syscall.SIGSTOP)
			time.Sleep(2 * lease)
			c.signal(w, syscall.SIGCONT)
		})
	}
	op := porcupine.Operation{Input: req.Turn, Call: int64(time.Since(c.began))}
	r, alive := w.ask(req)
	if r.Paused {
		c.signal(w, syscall.SIGSTOP)
		// Bounded, since a process that is frozen inside a write holds the database's lock.
		overtaken := false
		for end := time.Now().Add(12 * lease); time.Now().Before(end) && !overtaken; time.Sleep(lease / 5) {
			overtaken = position(c.read(), req.Turn) >= 0
		}
		c.signal(w, syscall.SIGCONT)
		r, alive = w.ask(request{})
		if overtaken && !r.Lost {
			c.t.Errorf("turn %s was finished by another process, but its own was not fenced off", req.Turn)
		}
	}
	op.Output, op.Return = r, int64(time.Since(c.began))
	if r.Err != "" || !alive && h != kill {
		c.t.Errorf("%+v: alive is %t, and the error %q", req, alive, r.Err)
	}
	if !alive || r.Lost { // it may take effect at any later time, or never
		op.Output, op.Return = nil, math.MaxInt64
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ops = append(c.ops, op)
	if r.Lost {
		c.counts["fenced"]++
	}
	return r.Busy
}

func (c *contest) signal(w *worker, s syscall.Signal) {
	if err := w.Signal(s); err != nil {
		c.t.Error(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[s.String()]++
}

func (c *contest) read() []string {
	r := perform(c.t.Context(), c.graph, request{Thread: "t"})
	if r.Err != "" {
		c.t.Error(r.Err)
	}
	return r.Done
}

func position(done []string, turn string) int {
	return slices.IndexFunc(done, func(entry string) bool { return strings.HasPrefix(entry, turn+"@") })
}

func (c *contest) check() {
	t := c.t
	for must(c.graph.Thread("t").Info(t.Context())).Status == heddle.StatusBusy {
		recoverAll(t.Context(), t, c.graph)
		time.Sleep(lease / 5)
	}
	last := porcupine.Operation{Input: "", Call: int64(time.Since(c.began))}
	final := c.read()
	last.Output, last.Return = reply{Done: final}, int64(time.Since(c.began))
	for _, op := range c.ops {
		if r, known := op.Output.(reply); known && op.Input != "" && r.Busy == (position(final, op.Input.(string)) >= 0) {
			t.Errorf("turn %s got %+v, which is not what became of it", op.Input, r)
		}
	}
	// A refused turn, or an open one that never landed, is no event. If a refused one did land, no order explains it.
	ops := slices.DeleteFunc(append(c.ops, last), func(op porcupine.Operation) bool {
		r, known := op.Output.(reply)
		return r.Busy || !known && position(final, op.Input.(string)) < 0
	})
	model := porcupine.Model{
		Init:  func() any { return []string{} },
		Equal: func(a, b any) bool { return slices.Equal(a.([]string), b.([]string)) },
		Step: func(state, input, output any) (bool, any) {
			done := state.([]string)
			if input != "" {
				done = append(slices.Clip(done), fmt.Sprint(input, "@", len(done)))
			}
			r, known := output.(reply)
			// All lists are prefixes of the last, which spares trying the open turns in every order.
			return len(done) <= len(final) && slices.Equal(done, final[:len(done)]) && (!known || slices.Equal(r.Done, done)), done
		},
	}
	if !porcupine.CheckOperations(model, ops) {
		t.Errorf("the history of %d calls is not linearizable; the thread ends with %v", len(ops), final)
		for _, op := range ops {
			r, known := op.Output.(reply)
			t.Logf("from %d to %d, %q saw %d turns (answered: %t)", op.Call/1e6, op.Return/1e6, op.Input, len(r.Done), known)
		}
	}
	wantSound(t, config(backendtest.Connect(t, c.url)))
	c.counts["calls"], c.counts["turns"] = len(ops), len(final)
}

func (c *contest) sendMail(until context.Context) {
	ctx, th := c.t.Context(), c.graph.Thread("t")
	for i := 0; until.Err() == nil && i < scaled(40, 400); i++ {
		signal, input := fmt.Sprint("signal ", i), fmt.Sprint("input ", i)
		_, err := th.Start(ctx, heddle.Command[queue]{Input: func(s *queue) { s.Mail.Append(input) }}, heddle.Steer())
		if err := errors.Join(err, th.Signal(ctx, "mail", signal)); err != nil {
			c.t.Error(err)
			return
		}
		c.signals = append(c.signals, signal)
		c.inputs = append(c.inputs, input)
		time.Sleep(lease / 2)
	}
}

func (c *contest) checkMail() {
	t, ctx := c.t, c.t.Context()
	last := must(c.graph.Thread("t").Run(ctx, func(s *queue) { s.Turn = "last" }))
	mail := last.Values.Mail.Slice()
	inputs := slices.DeleteFunc(slices.Clone(mail), func(entry string) bool { return !strings.HasPrefix(entry, "input") })
	signals := slices.DeleteFunc(mail, func(entry string) bool { return !strings.HasPrefix(entry, "signal") })
	wantLines(t, "the signals", signals, c.signals)
	wantLines(t, "the steering input", slices.Sorted(slices.Values(inputs)), slices.Sorted(slices.Values(c.inputs)))

	storage := must(heddle.NewStorage(config(backendtest.Connect(t, c.url))))
	children := must(storage.Count(ctx, heddle.ThreadQuery{Metadata: map[string]any{"parent_thread_id": "t"}}))
	if children != len(signals) {
		t.Errorf("%d signals have started %d children", len(signals), children)
	}
	c.counts["signals"] = len(signals)
}
