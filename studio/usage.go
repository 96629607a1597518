package studio

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle"
)

const (
	// A graph's sample is the newest sampleDepth checkpoints of its sampleThreads
	// latest threads, subgraphs' included.
	sampleThreads, sampleDepth = 200, 250
	// threadDepth is the sample of a single thread.
	threadDepth = 2000
)

type edge struct{ From, To string }

// usage is what a sample of threads did in one graph or subgraph.
type usage struct {
	// topology is nil if the graph is to be inferred.
	topology *heddle.Topology
	declared map[edge]heddle.EdgeKind
	taken    map[edge]int
	nodes    map[string]*nodeUsage
}

type nodeUsage struct {
	durations       []time.Duration
	failed, retries int
	calls           []heddle.Call
	worker          bool
	subgraph        *usage
}

func newUsage(t *heddle.Topology) *usage {
	u := &usage{topology: t, declared: map[edge]heddle.EdgeKind{}, taken: map[edge]int{}, nodes: map[string]*nodeUsage{}}
	if t == nil {
		return u
	}
	for _, e := range t.Edges {
		if _, seen := u.declared[edge{e.From, e.To}]; !seen {
			u.declared[edge{e.From, e.To}] = e.Kind
		}
	}
	for _, n := range t.Nodes {
		node := u.node(n.Name)
		if node.worker = n.Arg != nil; n.Subgraph != nil {
			node.subgraph = newUsage(n.Subgraph)
		}
	}
	return u
}

func (u *usage) node(name string) *nodeUsage {
	if u.nodes[name] == nil {
		u.nodes[name] = &nodeUsage{}
	}
	return u.nodes[name]
}

// walk visits every node at any depth, in order, with its path.
func (u *usage) walk(prefix string, visit func(path string, n *nodeUsage)) {
	for _, name := range slices.Sorted(maps.Keys(u.nodes)) {
		n := u.nodes[name]
		if visit(prefix+name, n); n.subgraph != nil {
			n.subgraph.walk(prefix+name+"/", visit)
		}
	}
}

// sample says what a usage rests on.
type sample struct {
	Threads     int `json:"threads"`
	Checkpoints int `json:"checkpoints"`
	// Unreadable counts the threads that are damaged, or sealed with another key.
	Unreadable int                   `json:"unreadable"`
	Statuses   map[heddle.Status]int `json:"statuses"`
}

// measure samples the thread or else the graph that the parameters name.
func (r *request) measure(ctx context.Context) (*usage, sample, error) {
	q, depth := newest(sampleThreads), sampleDepth
	q.Graph = r.query.Get("graph")
	if id := r.query.Get("thread"); id != "" {
		q.IDs, depth = []string{id}, threadDepth
	}
	u, s := newUsage(nil), sample{Statuses: map[heddle.Status]int{}}
	if served := r.graphs[q.Graph]; served != nil {
		u = newUsage(&served.topology)
	} else if !r.readOnly() || q.Graph == "" {
		return nil, s, notFound("graph", q.Graph)
	}
	found, err := r.list(ctx, q)
	if err != nil {
		return nil, s, err
	}
	for _, info := range found {
		left := depth
		thread, err := r.read(info)
		if err == nil {
			err = u.add(ctx, thread, &left, map[string]bool{})
		}
		if ctx.Err() != nil {
			return nil, s, ctx.Err()
		}
		if err != nil {
			s.Unreadable++
		}
		s.Threads++
		s.Statuses[info.Status]++
		s.Checkpoints += depth - left
	}
	return u, s, nil
}

// add reads a thread's checkpoints, and those of its subgraphs, while any are left.
func (u *usage) add(ctx context.Context, thread reader, left *int, entered map[string]bool) error {
	for s, err := range thread.history(ctx, heddle.HistoryQuery{Limit: *left}) {
		if errors.Is(err, heddle.ErrNotFound) || *left == 0 { // deleted, not begun or pruned
			return nil
		}
		if err != nil {
			return err
		}
		*left--
		u.addEdges(s)
		for _, task := range s.Tasks {
			node := u.addTask(task)
			if node == nil || task.Namespace == "" || entered[task.Namespace] {
				continue
			}
			if node.subgraph == nil {
				node.subgraph = newUsage(nil)
			}
			if entered[task.Namespace] = true; *left > 0 {
				if err := node.subgraph.add(ctx, thread.in(task.Namespace), left, entered); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// addTask returns nil for the start, and for a node that the graph no longer has.
func (u *usage) addTask(task heddle.Task) *nodeUsage {
	if task.Node == heddle.Start || u.topology != nil && u.nodes[task.Node] == nil {
		return nil
	}
	node := u.node(task.Node)
	node.worker = node.worker || task.Arg != nil
	if task.Result == nil {
		return node
	}
	node.calls = append(node.calls, task.Result.Calls...)
	node.retries += len(task.Result.Errors)
	if task.Error != "" {
		node.failed++
		node.retries--
	}
	if task.Done || task.Error != "" {
		node.durations = append(node.durations, task.Result.Duration)
	}
	return node
}

// addEdges counts the edges that a step's tasks took.
func (u *usage) addEdges(s snapshot) {
	if s.Source != heddle.SourceLoop {
		return
	}
	planned := map[string]bool{}
	for _, task := range s.Tasks {
		planned[task.Node] = planned[task.Node] || task.Arg == nil
	}
	left := map[string]bool{}
	take := func(from, to string) {
		u.taken[edge{from, to}]++
		left[from] = true
	}
	chosen := map[string]bool{}
	for _, write := range s.Writes {
		for _, to := range write.Goto {
			chosen[to] = true
		}
	}
	for _, write := range s.Writes {
		targets := slices.Concat(write.Goto, u.fixedTargets(write, planned, chosen))
		slices.Sort(targets)
		for _, to := range slices.Compact(targets) {
			if to != heddle.End || u.topology != nil || len(planned) == 0 {
				take(write.Node, to)
			}
		}
	}
	// History does not say which task sent a worker its argument.
	for _, task := range s.Tasks {
		i := slices.IndexFunc(s.Writers, func(from string) bool {
			return u.topology == nil || u.declared[edge{from, task.Node}] == heddle.EdgeSend
		})
		if task.Arg != nil && i >= 0 {
			take(s.Writers[i], task.Node)
		}
	}
	for _, from := range s.Writers {
		if !left[from] && len(planned) == 0 {
			u.taken[edge{from, heddle.End}]++
		}
	}
}

// fixedTargets returns where a task led without choosing. Without a topology that
// is every planned node that no task chose.
func (u *usage) fixedTargets(write heddle.Write, planned, chosen map[string]bool) (targets []string) {
	if u.topology == nil {
		for to, plain := range planned {
			if plain && !chosen[to] {
				targets = append(targets, to)
			}
		}
		return targets
	}
	for _, e := range u.topology.Edges {
		if e.From != write.Node {
			continue
		}
		_, handled := planned[e.To]
		if e.Kind == heddle.EdgeError && handled && len(write.Errors) > 0 {
			return []string{e.To}
		}
		if e.Kind == heddle.EdgeAlways || e.Kind == heddle.EdgeJoin {
			targets = append(targets, e.To)
		}
	}
	return targets
}
