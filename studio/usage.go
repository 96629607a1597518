package studio

import (
	"cmp"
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
	sampleThreads = 200
	sampleDepth   = 250
	// threadDepth is the sample of a single thread.
	threadDepth = 2000
)

type edge struct{ From, To string }

// usage is what a sample of threads did in one graph or subgraph.
type usage struct {
	// topology is nil if the graph is to be inferred.
	topology *heddle.Topology
	declared map[edge]heddle.EdgeKind
	taken    map[edge]*edgeUsage
	nodes    map[string]*nodeUsage
	// left counts the tasks of each node that went on along its edges.
	left map[string]int
}

type edgeUsage struct {
	// kind is as far as history tells: always, goto, send or error.
	kind heddle.EdgeKind
	// times counts each send, and tasks those that took the edge at all.
	times, tasks int
}

type nodeUsage struct {
	durations       []time.Duration
	failed, retries int
	calls           []heddle.Call
	worker          bool
	subgraph        *usage
}

func newUsage(t *heddle.Topology) *usage {
	u := &usage{
		topology: t,
		declared: map[edge]heddle.EdgeKind{},
		taken:    map[edge]*edgeUsage{},
		nodes:    map[string]*nodeUsage{},
		left:     map[string]int{},
	}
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
		node.worker = n.Arg != nil
		if n.Subgraph != nil {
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
		visit(prefix+name, n)
		if n.subgraph != nil {
			n.subgraph.walk(prefix+name+"/", visit)
		}
	}
}

// sample says what a usage rests on.
type sample struct {
	Threads     int `json:"threads"`
	Checkpoints int `json:"checkpoints"`
	// Unreadable counts the threads that are damaged, or sealed with another key.
	// Problem says why the first could not be read.
	Unreadable int                   `json:"unreadable"`
	Problem    string                `json:"problem,omitempty"`
	Statuses   map[heddle.Status]int `json:"statuses"`
}

// measure samples the thread or else the graph that the parameters name.
func (r *request) measure(ctx context.Context) (*usage, sample, error) {
	q := newest(sampleThreads)
	depth := sampleDepth
	q.Graph = r.query.Get("graph")
	if id := r.query.Get("thread"); id != "" {
		q.IDs = []string{id}
		depth = threadDepth
	}
	u := newUsage(nil)
	s := sample{Statuses: map[heddle.Status]int{}}
	if served := r.graphs[q.Graph]; served != nil {
		u = newUsage(&served.topology)
	} else if !r.readOnly() || q.Graph == "" {
		return nil, s, notFound("graph", q.Graph)
	}
	found, err := r.list(ctx, q)
	if err != nil {
		return nil, s, err
	}
	counted := map[event]bool{}
	for _, info := range found {
		walk := threadWalk{left: depth, entered: map[string]bool{}, counted: counted}
		thread, err := r.read(info)
		if err == nil {
			err = walk.add(ctx, u, thread)
		}
		if ctx.Err() != nil {
			return nil, s, ctx.Err()
		}
		if err != nil {
			s.Unreadable++
			s.Problem = cmp.Or(s.Problem, explain(err))
		}
		s.Threads++
		s.Statuses[info.Status]++
		s.Checkpoints += depth - walk.left
	}
	return u, s, nil
}

// event is a step, or with a task one of that task's runs. A copy of a thread has the same events as its original.
type event struct {
	checkpoint, task string
	try              int
	started          int64
}

// threadWalk adds one thread to a sample.
type threadWalk struct {
	// left is how many more checkpoints it may read.
	left int
	// entered holds the namespaces that it has read, and counted the events of the whole sample.
	entered map[string]bool
	counted map[event]bool
}

// isNew reports whether an event has yet to be counted, and notes that it now is.
func (w *threadWalk) isNew(e event) bool {
	seen := w.counted[e]
	w.counted[e] = true
	return !seen
}

// add reads a thread's checkpoints, and those of its subgraphs, while any are left.
func (w *threadWalk) add(ctx context.Context, u *usage, thread reader) error {
	for s, err := range thread.history(ctx, heddle.HistoryQuery{Limit: w.left}) {
		if errors.Is(err, heddle.ErrNotFound) || w.left == 0 { // deleted, not begun or pruned
			return nil
		}
		if err != nil {
			return err
		}
		w.left--
		if s.Source == heddle.SourceLoop && w.isNew(event{checkpoint: s.ID}) {
			u.addEdges(s)
		}
		for _, task := range s.Tasks {
			// The graph may no longer have the node.
			if task.Node == heddle.Start || u.topology != nil && u.nodes[task.Node] == nil {
				continue
			}
			node := u.node(task.Node)
			w.addTask(node, s.ID, task)
			if err := w.addSubgraph(ctx, node, thread, task.Namespace); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *threadWalk) addSubgraph(ctx context.Context, node *nodeUsage, thread reader, namespace string) error {
	if namespace == "" || w.entered[namespace] {
		return nil
	}
	w.entered[namespace] = true
	if node.subgraph == nil {
		node.subgraph = newUsage(nil)
	}
	if w.left == 0 {
		return nil
	}
	return w.add(ctx, node.subgraph, thread.in(namespace))
}

// addTask counts each run that a task had at a checkpoint.
func (w *threadWalk) addTask(node *nodeUsage, checkpoint string, task heddle.Task) {
	node.worker = node.worker || task.Arg != nil
	var took time.Duration
	for number, try := range triesOf(task) {
		if try.Result == nil || try.Carried {
			continue
		}
		// A node starts afresh after a pause, but a subgraph goes on.
		if task.Namespace == "" {
			took = 0
		}
		took += try.Result.Duration
		if w.isNew(event{checkpoint, task.ID, number, try.Result.Started.UnixMicro()}) {
			node.addTry(try, took)
		}
	}
}

func (n *nodeUsage) addTry(try heddle.Task, took time.Duration) {
	n.calls = append(n.calls, ownCalls(try)...)
	n.retries += len(try.Result.Errors)
	if try.Error != "" {
		n.failed++
		n.retries--
	}
	if try.Done || try.Error != "" {
		n.durations = append(n.durations, took)
	}
}

// addEdges counts the edges that a step's tasks took.
func (u *usage) addEdges(s snapshot) {
	workers := map[string]bool{}
	for _, task := range s.Tasks {
		workers[task.Node] = task.Arg != nil
	}
	for _, write := range s.Writes {
		u.left[write.Node]++
		taken := map[string]bool{}
		take := func(to string, kind heddle.EdgeKind) {
			e := u.edge(edge{write.Node, to}, kind)
			if !taken[to] {
				e.tasks++
			}
			if !taken[to] || kind == heddle.EdgeSend {
				e.times++
			}
			taken[to] = true
		}
		failed := false
		for _, to := range write.Sent {
			if workers[to] {
				take(to, heddle.EdgeSend)
			} else {
				take(to, heddle.EdgeError)
				failed = true
			}
		}
		for _, to := range write.Goto {
			take(to, heddle.EdgeGoto)
		}
		if !failed {
			for _, to := range u.fixedTargets(write) {
				take(to, heddle.EdgeAlways)
			}
		}
	}
}

func (u *usage) edge(e edge, kind heddle.EdgeKind) *edgeUsage {
	if u.taken[e] == nil {
		u.taken[e] = &edgeUsage{kind: kind}
	}
	// A way that is ever taken without a choice is a fixed one.
	if kind == heddle.EdgeAlways {
		u.taken[e].kind = kind
	}
	return u.taken[e]
}

// fixedTargets returns where a task led without choosing. An earlier release did
// not store that for a step of several nodes, and then only a declared graph tells.
func (u *usage) fixedTargets(write heddle.Write) (targets []string) {
	if len(write.Edges) > 0 || u.topology == nil {
		return write.Edges
	}
	for _, e := range u.topology.Edges {
		if e.From == write.Node && (e.Kind == heddle.EdgeAlways || e.Kind == heddle.EdgeJoin) {
			targets = append(targets, e.To)
		}
	}
	return targets
}
