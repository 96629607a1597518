package proof

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/heddle/heddle"
)

// sheet is the state of every random graph. Each task writes down what it saw,
// so a wrong value at any step shows in all later ones.
type sheet struct {
	Log    heddle.List[string] `json:"log"`
	Sum    heddle.Sum[int]     `json:"sum"`
	Visits heddle.Map[int]     `json:"visits"`
	Notes  heddle.Object       `json:"notes"`
	Topic  string              `json:"topic" heddle:"index"`
	// Late has the input that steered.
	Late heddle.List[string] `json:"late"`
	// Churn is overwritten to force snapshots, and is left out of comparisons.
	Churn heddle.Map[string] `json:"churn"`
}

// recipe makes the same graph from the same seed.
type recipe struct {
	seed uint64
	// timed nodes take time and sleep for an hour, so they need fake time.
	timed bool
	churn bool
	// controls, if set, give nodes sleeps and deadlines that need no fake time.
	controls *controls
	// mail has nodes receive signals, start children and be steered, and not sleep.
	mail bool
	// changed, if set, makes one node differ from that of the same seed.
	changed change
}

// randomGraph is a graph with the names of its top-level nodes and the paths of all.
type randomGraph struct {
	*heddle.Builder[sheet]
	recipe
	rng          *rand.Rand
	nodes, paths []string
}

func (r recipe) graph() *randomGraph {
	g := &randomGraph{recipe: r, rng: rand.New(rand.NewPCG(r.seed, 1))}
	g.Builder = g.level("", 0)
	return g
}

func (g *randomGraph) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

func (g *randomGraph) level(path string, depth int) *heddle.Builder[sheet] {
	b, names := heddle.New[sheet]("random"), []string{heddle.Start}
	earlier := func() string { return names[g.rng.IntN(len(names))] }
	for i := range 4 - depth + g.rng.IntN(2) - min(depth, 1) {
		name := string(rune('a' + i))
		switch send := g.add(b, path, name, depth); {
		case send != nil:
			b.Route(earlier(), func(ctx context.Context, s *sheet) (string, error) {
				for arg := range 2 + s.Sum.Get()%2 {
					if err := send.Send(ctx, arg+1); err != nil {
						return "", err
					}
				}
				return "", nil
			}, name)
		case i > 1 && g.oneIn(3):
			b.Join([]string{names[i], names[1+g.rng.IntN(i-1)]}, name)
		default:
			b.Edge(earlier(), name)
		}
		names, g.paths = append(names, name), append(g.paths, path+name)
	}
	g.nodes = names[1:]
	return b
}

// add adds a node of any kind, and returns its sender if it is a worker.
func (g *randomGraph) add(b *heddle.Builder[sheet], path, name string, depth int) *heddle.Sender[int] {
	var opts []heddle.NodeOption
	worker := g.oneIn(4 + 4*depth)
	if !worker && g.oneIn(8) {
		opts = append(opts, heddle.Defer())
	}
	handled := g.oneIn(6)
	if handled {
		b.Node(name+"-undo", func(ctx context.Context, s *sheet) error {
			s.Log.Append("undo " + heddle.Info(ctx).Failure.Node)
			return nil
		})
		opts = append(opts, heddle.OnError(name+"-undo"))
	}
	if depth < 2 && g.oneIn(3+2*depth) {
		return g.addSubgraph(b, name, g.level(path+name+"/", depth+1), worker, opts)
	}
	do := habits{path: path + name, node: name, recipe: g.recipe, takes: time.Duration(1+g.rng.IntN(40)) * time.Millisecond,
		asks: g.oneIn(4), once: g.oneIn(2), oncePerThread: g.oneIn(8), sleeps: g.oneIn(10), flaky: g.oneIn(6),
		brittle: g.oneIn(4), doomed: handled && g.oneIn(2), loops: !worker && g.oneIn(6), exits: depth > 0 && g.oneIn(10)}
	if g.controls != nil {
		// Timers are where a server and the library have most to disagree on.
		do.sleeps = g.oneIn(3)
		do.hurries = g.oneIn(2)
	}
	if g.mail {
		do.sleeps = false
		do.isWorker = worker
		do.receives = g.oneIn(2)
		do.hasChildren = g.oneIn(3)
		do.isSteered = g.oneIn(3)
	}
	opts = append(opts, heddle.Attempts(2), heddle.Backoff(time.Millisecond, time.Millisecond), heddle.MayGoto(name))
	if g.changed.path == do.path {
		b.Node("elsewhere", func(context.Context, *sheet) error { return nil })
		opts = append(opts, heddle.MayGoto("elsewhere"))
	}
	if worker {
		return new(heddle.Worker(b, name, do.run, opts...))
	}
	b.Node(name, func(ctx context.Context, s *sheet) error { return do.run(ctx, s, 0) }, opts...)
	return nil
}

func (g *randomGraph) addSubgraph(b *heddle.Builder[sheet], name string, child *heddle.Builder[sheet], worker bool, opts []heddle.NodeOption) *heddle.Sender[int] {
	switch {
	case worker:
		return new(heddle.SubgraphWorker(b, name, child, func(ctx context.Context, _ *sheet, arg int, child *sheet) error {
			if !isLate(ctx) {
				child.Sum.Add(arg)
			}
			return nil
		}, nil, opts...))
	case g.oneIn(2):
		heddle.Subgraph(b, name, child, opts...)
		return nil
	}
	heddle.SubgraphFunc(b, name, child, func(ctx context.Context, parent, child *sheet) error {
		if !isLate(ctx) {
			child.Sum.Add(parent.Sum.Get() % 7)
		}
		return nil
	}, func(ctx context.Context, child, parent *sheet) error {
		if !isLate(ctx) {
			parent.Log.Append(fmt.Sprintf("%s remembers %d %d", name, child.Log.Len(), child.Sum.Get()))
		}
		return nil
	}, append(opts, heddle.PerThread())...)
	return nil
}

// habits is what one node does. Its writes depend only on its state, argument and run.
type habits struct {
	recipe
	path, node string
	takes      time.Duration

	asks, once, oncePerThread, sleeps, loops, exits bool
	isWorker, receives, hasChildren, isSteered      bool
	// hurries gives the node's question a deadline.
	hurries bool
	// A flaky node fails its first attempt, a brittle one fails in a run marked
	// rough, and a doomed one always does.
	flaky, brittle, doomed bool
}

func (h habits) run(ctx context.Context, s *sheet, arg int) error {
	if isLate(ctx) {
		return nil
	}
	if h.timed {
		time.Sleep(h.takes + time.Duration(arg)*time.Millisecond)
	}
	if h.controls != nil {
		if err := h.controls.enterNode(ctx); err != nil {
			return err
		}
	}
	entry := fmt.Sprintf("%s(%d) saw %d %d %s", h.path, arg, s.Sum.Get(), s.Log.Len(), s.Topic)
	heard, err := h.talk(ctx, entry)
	info := heddle.Info(ctx)
	switch {
	case err != nil:
		return err
	case h.flaky && info.Attempt == 1, h.doomed, h.brittle && info.Metadata["rough"] != nil:
		return errors.New("planned failure")
	}
	visits, _ := s.Visits.Get(h.path)
	s.Visits.Put(h.path, visits+1)
	s.Log.Append(entry + heard)
	s.Sum.Add(1 + arg + len(heard))
	s.Notes.Merge(map[string]any{h.node: map[string]any{"arg": arg}})
	if h.churn {
		s.Churn.Put("", strings.Repeat("x", 8<<10))
	}
	if h.loops && visits%2 == 0 {
		err = heddle.Goto(ctx, h.node)
	} else if h.exits {
		err = heddle.GotoParent(ctx)
	}
	if h.changed.path == h.path && err == nil {
		err = h.changed.apply(ctx, h, s)
	}
	ledgerOf(ctx).add("task " + info.Task)
	return err
}

// talk makes the node's durable calls, with an effect on each side of its pauses.
func (h habits) talk(ctx context.Context, entry string) (heard string, _ error) {
	effect := func(ctx context.Context, key string) (string, error) {
		ledgerOf(ctx).add("effect " + key)
		return " did", nil
	}
	for _, call := range []struct {
		wanted bool
		make   func() (string, error)
	}{
		{h.once, func() (string, error) { return heddle.Once(ctx, "effect", effect) }},
		{h.isSteered, func() (string, error) { return "", h.getSteered(ctx) }},
		{h.receives, func() (string, error) { return h.receive(ctx) }},
		{h.hasChildren, func() (string, error) { return h.awaitChildren(ctx) }},
		{h.asks, func() (string, error) { return h.ask(ctx, entry) }},
		{h.sleeps, func() (string, error) { return "", h.sleep(ctx) }},
		{h.once && h.asks, func() (string, error) { return heddle.Once(ctx, "effect", effect) }},
		{h.oncePerThread, func() (string, error) { return heddle.OncePerThread(ctx, h.path, effect) }},
	} {
		if call.wanted {
			text, err := call.make()
			if err != nil {
				return "", err
			}
			heard += text
		}
	}
	return heard, nil
}

func (h habits) ask(ctx context.Context, question string) (string, error) {
	const unanswered = " too late"
	switch {
	case !h.hurries:
		return heddle.Interrupt[string](ctx, "question", question)
	case h.controls.hasPassed(ctx, "question"):
		return unanswered, nil
	}
	return heddle.InterruptWithin(ctx, "question", question, time.Hour, unanswered)
}

func (h habits) sleep(ctx context.Context) error {
	if h.timed || h.controls != nil && !h.controls.hasPassed(ctx, "nap") {
		return heddle.Sleep(ctx, "nap", time.Hour)
	}
	return nil
}
