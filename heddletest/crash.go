package heddletest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/fault"
	"github.com/heddle/heddle/internal/userjson"
	"github.com/heddle/heddle/store"
)

// Scenario is one run of a graph, for [CrashAtEveryWrite]. The graph is run
// many times, and must do the same each time: give an agent a [NewModelFunc].
type Scenario[S any] struct {
	Graph *heddle.Builder[S]
	// Config's Saver is replaced by a new one in memory for each run, and so is a nil Store.
	Config heddle.Config
	// Input may be nil. Options go with it and with every answer.
	Input   func(*S)
	Options []heddle.RunOption
	// Answer answers each question. Without it the run ends at the first, as it
	// always does at a breakpoint.
	Answer func(heddle.Question) any
	// View picks what must come out the same, compared as JSON. The default is
	// the whole state; use it to leave out random ids and times.
	View func(S) any
	// Signal gives the value of a signal that the run waits for, or nil to send none
	// with that name. One signal is sent at each pause, once the questions have
	// their answers. A run that is left waiting for a signal or a child is an error, and
	// so is one that ends at a question, for want of Answer, before its first signal.
	Signal func(heddle.Wait) any
}

// CrashAtEveryWrite plays a scenario undisturbed, and then with its process
// dying just before and just after each write to the Saver, and another one
// recovering. It returns an error for the first crash after which the run ends
// differently, or an [Effect] has happened more or less often. Each
// [heddle.Sleep] ends at once, so that what follows it is checked too.
func CrashAtEveryWrite[S any](ctx context.Context, s Scenario[S]) error {
	if s.Graph == nil {
		return errors.New("the scenario has no Graph; give it one")
	}
	want, err := s.play(ctx, fault.Point{})
	if err != nil {
		return fmt.Errorf("without any crash: %w", err)
	}
	again, err := s.play(ctx, fault.Point{})
	if err == nil {
		err = again.differs(want)
	}
	if err != nil {
		return fmt.Errorf("two runs differ without any crash; keep what is random out of the scenario's View: %w", err)
	}
	for write := 1; ; write++ {
		for _, kind := range []fault.Kind{fault.StopBefore, fault.StopAfter} {
			point := fault.Point{Kind: kind, Call: write}
			got, err := s.play(ctx, point)
			if err == nil {
				err = got.differs(want)
			}
			if err != nil {
				return fmt.Errorf("with %s: %w", point, err)
			}
			if !got.crashed {
				return nil
			}
		}
	}
}

// Effect tells [CrashAtEveryWrite] that a side effect has happened, and does
// nothing elsewhere. Call it in a node or a fake service, with the node's context.
//
// key is the effect's idempotency key, if it has one: calls with one name and
// one key count once, as they would at a service that honours it. An effect in
// [heddle.Once] that drops its key is reported, since a crash can repeat it.
func Effect(ctx context.Context, name, key string) {
	e, ok := ctx.Value(endingKey{}).(*ending)
	if !ok {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if keyed := [2]string{name, key}; key == "" || !e.keys[keyed] {
		e.keys[keyed] = true
		e.effects[fmt.Sprintf("effect %q in node %q", name, heddle.Info(ctx).Node)]++
	}
}

type endingKey struct{}

// ending is how one play of a scenario went.
type ending struct {
	crashed bool
	result  string

	mu      sync.Mutex
	effects map[string]int
	keys    map[[2]string]bool
}

func (e *ending) differs(want *ending) error {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(e.effects)), slices.Sorted(maps.Keys(want.effects))) {
		if e.effects[name] != want.effects[name] {
			return fmt.Errorf("%s happened %d times, want %d; put it in heddle.Once and pass on the key", name, e.effects[name], want.effects[name])
		}
	}
	if e.result != want.result {
		return fmt.Errorf("the run ended %s, want %s", e.result, want.result)
	}
	return nil
}

// mostPauses ends a scenario whose answers and signals never let the graph finish.
const mostPauses = 1000

func (s Scenario[S]) play(ctx context.Context, point fault.Point) (*ending, error) {
	e := &ending{effects: map[string]int{}, keys: map[[2]string]bool{}}
	ctx = engine.SkipSleeps(context.WithValue(ctx, endingKey{}, e))
	p, err := s.launch(point)
	if err != nil {
		return nil, err
	}
	cmd := heddle.Command[S]{Input: s.Input}
	if s.Input == nil {
		cmd.Input = func(*S) {}
	}
	signalled := false
	for call := range mostPauses {
		key := heddle.RequestKey(strconv.Itoa(call))
		var result heddle.Result[S]
		err := p.ask(ctx, func() (err error) {
			result, err = p.thread.Do(ctx, cmd, append(slices.Clip(s.Options), key)...)
			return err
		})
		if err != nil {
			return nil, err
		}
		switch {
		case s.Answer != nil && len(result.Interrupts) > 0:
			cmd = heddle.Command[S]{Answers: s.answers(result.Interrupts)}
		case len(result.Waits) > 0:
			name, value, err := s.nextSignal(result.Waits)
			if err != nil {
				return nil, err
			}
			err = p.ask(ctx, func() error { return p.thread.Signal(ctx, name, value, key) })
			if err != nil {
				return nil, err
			}
			signalled = true
			cmd = heddle.Command[S]{}
		case s.Signal != nil && !signalled && len(result.Interrupts) > 0:
			q := result.Interrupts[0]
			return nil, fmt.Errorf("node %q asks %q before any signal, so what follows is not checked; give the scenario an Answer", q.Node, q.Name)
		default:
			e.crashed = p.crashed
			e.result, err = s.describe(result)
			return e, err
		}
	}
	return nil, fmt.Errorf("the graph still asks after %d answers or signals; give one that lets it finish, and that is of the type which its node takes", mostPauses)
}

func (s Scenario[S]) answers(questions []heddle.Question) heddle.Answers {
	answers := heddle.Answers{}
	for _, q := range questions {
		answers[q.ID] = s.Answer(q)
	}
	return answers
}

// nextSignal returns the first signal that the scenario has for some waits.
// To have none is an error, since what follows the waits would go unchecked.
func (s Scenario[S]) nextSignal(waits []heddle.Wait) (name string, value any, _ error) {
	for _, wait := range waits {
		if wait.Signal == "" || s.Signal == nil {
			continue
		}
		if value := s.Signal(wait); value != nil {
			return wait.Signal, value, nil
		}
	}
	wait := waits[0]
	if wait.Signal == "" {
		return "", nil, fmt.Errorf("node %q waits for a child thread, which a scenario does not run; "+
			"check the child's graph in a scenario of its own, and this graph with a stand-in for that node", wait.Node)
	}
	return "", nil, fmt.Errorf("node %q waits for the signal %q, so what follows is not checked; give the scenario a Signal that returns its value", wait.Node, wait.Signal)
}

func (s Scenario[S]) describe(result heddle.Result[S]) (string, error) {
	var view any = &result.Values
	if s.View != nil {
		view = s.View(result.Values)
	}
	values, err := userjson.Marshal(view)
	if err != nil {
		return "", fmt.Errorf("the state cannot be compared as JSON; give the scenario a View: %w", err)
	}
	return fmt.Sprintf("%s with %q next and the state %s", result.Status, result.Next, values), nil
}

// process is a graph on a database that outlives it.
type process[S any] struct {
	builder *heddle.Builder[S]
	config  heddle.Config
	db      *memory.DB
	link    *fault.Saver
	thread  *heddle.Thread[S]
	crashed bool
}

const crashThread = "crash"

func (s Scenario[S]) launch(point fault.Point) (_ *process[S], err error) {
	p := &process[S]{builder: s.Graph, config: s.Config, db: memory.New()}
	p.link = fault.At(p.db, point)
	p.config.Saver = p.link
	if p.config.Logger == nil {
		p.config.Logger = slog.New(slog.DiscardHandler)
	}
	if p.config.Store == nil {
		p.config.Store, err = store.New(p.db.Store(), store.Config{})
		if err != nil {
			return nil, err
		}
	}
	return p, p.compile()
}

func (p *process[S]) compile() error {
	graph, err := p.builder.Compile(p.config)
	if err == nil {
		p.thread = graph.Thread(crashThread)
	}
	return err
}

// ask makes a request. If the process dies of it, the caller gets no reply, and asks the next process.
func (p *process[S]) ask(ctx context.Context, request func() error) error {
	err := request()
	if _, struck := p.link.Struck(); !struck || p.crashed {
		return err
	}
	p.crashed = true
	if err := p.restart(ctx); err != nil {
		return err
	}
	return request()
}

// restart ends the dead process's lease at once, and starts another process.
func (p *process[S]) restart(ctx context.Context) error {
	row, err := p.db.Get(ctx, crashThread)
	if err == nil && row.Owner != "" {
		_, err = p.db.Renew(ctx, row.Owner, []string{crashThread}, -engine.LongOverdue)
	}
	if err != nil && !errors.Is(err, heddle.ErrNotFound) {
		return err
	}
	p.config.Saver = p.db
	return p.compile()
}
