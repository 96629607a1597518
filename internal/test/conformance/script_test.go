package conformance

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/heddle/heddle"
)

type state struct {
	Log   heddle.List[string]  `json:"log"`
	Total heddle.Sum[int]      `json:"total"`
	Text  heddle.Value[string] `json:"text"`
	N     heddle.Value[int]    `json:"n"`
	Meta  heddle.Object        `json:"meta"`
	// Up carries the write of a private child's parent command.
	Up heddle.Value[*write] `json:"up"`
}

func (s *state) view() view { return view{s.N.Get(), s.Total.Get(), s.Log.Len(), s.Text.Get()} }

type write struct {
	Log       []string
	Total, N  *int
	Text      *string
	Meta      map[string]any
	Overwrite []string
}

func (w write) apply(s *state) {
	if slices.Contains(w.Overwrite, "log") {
		s.Log.Replace(w.Log...)
	} else {
		s.Log.Append(w.Log...)
	}
	if slices.Contains(w.Overwrite, "total") {
		s.Total.Replace(*w.Total)
	} else if w.Total != nil {
		s.Total.Add(*w.Total)
	}
	if slices.Contains(w.Overwrite, "meta") {
		s.Meta.Replace(w.Meta)
	} else if w.Meta != nil {
		s.Meta.Merge(w.Meta)
	}
	if w.Text != nil {
		s.Text.Set(*w.Text)
	}
	if w.N != nil {
		s.N.Set(*w.N)
	}
}

var errScripted = errors.New("scripted failure")

// script builds a case's graph and counts what its nodes do.
type script struct {
	mu       sync.Mutex
	runs     map[string]int
	failures map[string]int
}

func (sc *script) count(counts map[string]int, key string) int {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	counts[key]++
	return counts[key]
}

// scope is one graph of a case.
type scope struct {
	*script
	parent  *scope
	prefix  string
	private bool
	workers map[string]heddle.Sender[int]
}

func (sc scope) build(spec *graphSpec) *heddle.Builder[state] {
	sc.workers = map[string]heddle.Sender[int]{}
	b := heddle.New[state]("case")
	b.Defaults(heddle.BreakBefore(spec.BreakBefore...), heddle.BreakAfter(spec.BreakAfter...))
	for _, name := range slices.Sorted(maps.Keys(spec.Nodes)) {
		sc.addNode(b, name, spec.Nodes[name])
	}
	for _, edge := range spec.Edges {
		b.Edge(edge[0], edge[1])
	}
	for _, join := range spec.Joins {
		b.Join(join.From, join.To)
	}
	for _, branch := range spec.Branches {
		b.Route(branch.From, func(ctx context.Context, s *state) (string, error) {
			return "", sc.follow(ctx, &branch, s.view(), heddle.Goto)
		}, branch.names()...)
	}
	return b
}

func (sc *scope) addNode(b *heddle.Builder[state], name string, node nodeSpec) {
	opts := []heddle.NodeOption{heddle.Attempts(max(node.Retry, 1)), heddle.Backoff(0, 0)}
	if node.Defer {
		opts = append(opts, heddle.Defer())
	}
	if !node.Parent {
		opts = append(opts, heddle.MayGoto(node.Goto.names()...))
	}
	switch {
	case node.Subgraph != nil:
		sc.addSubgraph(b, name, node, opts)
	case node.Worker:
		sc.workers[name] = heddle.Worker(b, name, func(ctx context.Context, s *state, n int) error {
			return sc.body(ctx, name, node, s, view{n: n})
		}, opts...)
	default:
		b.Node(name, func(ctx context.Context, s *state) error { return sc.body(ctx, name, node, s, s.view()) }, opts...)
	}
}

func (sc *scope) addSubgraph(b *heddle.Builder[state], name string, node nodeSpec, opts []heddle.NodeOption) {
	path, private := sc.prefix+name, node.Mode == "private" || node.Mode == "thread"
	child := scope{script: sc.script, parent: sc, prefix: path + "/", private: private}.build(node.Subgraph)
	for _, inner := range node.Subgraph.Nodes {
		if inner.Parent {
			opts = append(opts, heddle.MayGoto(inner.Goto.names()...))
		}
	}
	if node.Mode == "thread" {
		opts = append(opts, heddle.PerThread())
	}
	in := func(_ context.Context, _ *state, n int, child *state) error {
		child.Up.Set(nil)
		child.Log.Append(fmt.Sprintf("in:%d", n))
		if n != 0 {
			child.N.Set(n)
		}
		return nil
	}
	out := func(_ context.Context, child, parent *state) error {
		w := child.Up.Get()
		if w == nil {
			w = &write{Log: []string{path + "[" + strings.Join(child.Log.Slice(), ",") + "]"}, Total: new(child.Total.Get())}
		}
		w.apply(parent)
		return nil
	}
	switch {
	case node.Worker && private:
		sc.workers[name] = heddle.SubgraphWorker(b, name, child, in, out, opts...)
	case node.Worker:
		// A worker's view is the zero state, so none of the parent's fields go down.
		sc.workers[name] = heddle.SubgraphWorker(b, name, child, func(_ context.Context, _ *state, n int, child *state) error {
			write{N: &n, Total: new(0), Text: new(""), Overwrite: []string{"log", "total", "meta"}}.apply(child)
			return nil
		}, nil, opts...)
	case private:
		heddle.SubgraphFunc(b, name, child, func(ctx context.Context, parent, child *state) error {
			return in(ctx, parent, parent.N.Get(), child)
		}, out, opts...)
	default:
		heddle.Subgraph(b, name, child, opts...)
	}
}

func (sc *scope) body(ctx context.Context, name string, node nodeSpec, s *state, v view) error {
	path := sc.prefix + name
	sc.count(sc.runs, path)
	if node.Emit != nil {
		heddle.Emit(ctx, node.Emit.in(v))
	}
	w := write{Meta: node.Write.Meta, Overwrite: node.Overwrite}
	if node.When.holds(v) {
		for _, question := range node.Interrupts {
			answer, err := heddle.Interrupt[string](ctx, "ask", question.in(v))
			if err != nil {
				return err
			}
			w.Log = append(w.Log, question.in(v)+"="+answer)
		}
		if sc.count(sc.failures, fmt.Sprint(path, " ", v.n)) <= node.Fail {
			return errScripted
		}
	}
	for _, entry := range node.Write.Log {
		w.Log = append(w.Log, entry.in(v))
	}
	if node.Write.Total != nil {
		w.Total = new(node.Write.Total.in(v))
	}
	if node.Write.N != nil {
		w.N = new(node.Write.N.in(v))
	}
	if node.Write.Text != nil {
		w.Text = new(node.Write.Text.in(v))
	}
	if !node.Parent {
		w.apply(s)
		return sc.follow(ctx, node.Goto, v, heddle.Goto)
	}
	if sc.private {
		s.Up.Set(&w)
	} else {
		w.apply(s)
	}
	return errors.Join(heddle.GotoParent(ctx), sc.parent.follow(ctx, node.Goto, v, heddle.GotoParent))
}

func (sc *scope) follow(ctx context.Context, r *route, v view, jump func(context.Context, ...string) error) (err error) {
	if r == nil {
		return nil
	}
	targets := r.Else
	if r.If.holds(v) {
		targets = r.Then
	}
	for _, t := range targets {
		if t.Send == "" {
			err = errors.Join(err, jump(ctx, t.node))
			continue
		}
		for _, arg := range t.args(v) {
			err = errors.Join(err, sc.workers[t.Send].Send(ctx, arg))
		}
	}
	return err
}
