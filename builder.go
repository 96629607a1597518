package heddle

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
)

// The two ends of a graph, for use in edges and routes.
const (
	// Start leads to the nodes that run first.
	Start = engine.Start
	// End leads nowhere. A run ends when no task is left, so an edge to End is optional.
	End = engine.End
)

// Builder collects the nodes and edges of a graph over the state S, in any
// order. [Builder.Compile] reports its mistakes. It is not safe for concurrent use.
type Builder[S any] struct {
	_ [0]func() // not comparable, so that it can gain any field

	def *definition
}

// Definition is a [Builder] of any state type. A command or server takes these,
// and calls [Compile] once it knows its database.
type Definition interface {
	// Name returns the graph's name.
	Name() string
	definition() *definition
}

// definition is a builder without its type.
type definition struct {
	name       string
	about      string
	state      reflect.Type
	settings   reflect.Type
	nodes      []*nodeDef
	edges      [][2]string
	routes     []routeDef
	joins      []journal.Join
	defaults   []RunOption
	migrations []Migration
	problems   []error
}

type nodeDef struct {
	engine.Node
	arg   reflect.Type
	child *childDef
	// These are only for a subgraph.
	perThread, shares bool
	unshared          []string
}

type routeDef struct {
	from string
	engine.Route
}

// New starts a graph. S is a struct of plain fields and cells. The name is
// stored with each thread, so it must not change.
func New[S any](name string) *Builder[S] {
	return &Builder[S]{def: &definition{name: name, state: reflect.TypeFor[S]()}}
}

// Name returns the graph's name.
func (b *Builder[S]) Name() string { return b.def.name }

// Describe says what the graph is for. A server tells that to other agents, which choose by it what to call.
func (b *Builder[S]) Describe(text string) { b.def.about = text }

func (b *Builder[S]) definition() *definition { return b.def }

func (d *definition) problem(format string, args ...any) {
	d.problems = append(d.problems, fmt.Errorf(format, args...))
}

func (d *definition) add(n *nodeDef, complete bool, opts []NodeOption) {
	if !complete {
		d.problem("node %q has a nil function or subgraph; give it one", n.Name)
	}
	n.Attempts = 1
	for _, opt := range opts {
		if opt == nil {
			d.problem("node %q has a nil option; leave it out", n.Name)
			continue
		}
		opt(n)
	}
	d.nodes = append(d.nodes, n)
}

// Node adds a node. Each run of it, a task, gets its own copy of the state, and
// what it writes there is applied when its step ends. A task that pauses, fails
// or is cut off by a crash runs again from the top, so put side effects in [Once].
//
// A name has up to 255 bytes, without control characters or any of "/:|*".
func (b *Builder[S]) Node(name string, fn func(ctx context.Context, s *S) error, opts ...NodeOption) {
	body := func(ctx context.Context, s, _ any) error { return fn(ctx, s.(*S)) }
	b.def.add(&nodeDef{Node: engine.Node{Name: name, Body: body}}, fn != nil, opts)
}

// Edge runs to in the step after from.
func (b *Builder[S]) Edge(from, to string) { b.def.edges = append(b.def.edges, [2]string{from, to}) }

// Route lets a function choose what follows from. It runs inside each task of
// from and sees that task's writes, but must not write itself. It returns one of
// targets, or [End] or "" for none, and may add more with [Goto] and [Sender.Send].
// If it fails, only the routes run again, not the node.
func (b *Builder[S]) Route(from string, fn func(ctx context.Context, s *S) (string, error), targets ...string) {
	if fn == nil {
		b.def.problem("a route from %q has a nil function; give it one", from)
	}
	choose := func(ctx context.Context, s any) (string, error) { return fn(ctx, s.(*S)) }
	b.def.routes = append(b.def.routes, routeDef{from, engine.Route{Choose: choose, Targets: slices.Clone(targets)}})
}

// Join runs to once every node in from has run, in however many steps.
func (b *Builder[S]) Join(from []string, to string) {
	b.def.joins = append(b.def.joins, journal.Join{From: slices.Compact(slices.Sorted(slices.Values(from))), To: to})
}

// Defaults sets the [StepLimit], [Concurrency], [Durability] and breakpoints of
// every run. A run's own options win, and its breakpoints add to these.
func (b *Builder[S]) Defaults(opts ...RunOption) { b.def.defaults = append(b.def.defaults, opts...) }

// Reject adds a mistake to those that Compile reports. It is for packages that
// build graphs from their users' parts.
func (b *Builder[S]) Reject(err error) { b.def.problem("%w", err) }

// DeclareSettings gives the type of the graph's [Settings], for its schemas.
func DeclareSettings[T any](graph Definition) { graph.definition().settings = reflect.TypeFor[T]() }

// Sender starts tasks of a worker.
type Sender[A any] struct {
	graph *definition
	name  string
}

// Worker adds a node that runs once for each argument sent to it. All tasks sent
// in one step run in parallel in the next, and their writes apply in the order
// they were sent. List its name in the sender's [MayGoto] or route targets.
func Worker[S, A any](b *Builder[S], name string, fn func(ctx context.Context, s *S, arg A) error, opts ...NodeOption) Sender[A] {
	body := func(ctx context.Context, s, arg any) error { return fn(ctx, s.(*S), as[A](arg)) }
	b.def.add(&nodeDef{Node: engine.Node{Name: name, Body: body}, arg: reflect.TypeFor[A]()}, fn != nil, opts)
	return Sender[A]{b.def, name}
}

// Name returns the worker's name.
func (w Sender[A]) Name() string { return w.name }

// Send adds a task for the worker to the next step. Call it in a node or route.
// Called in a subgraph of the worker's graph, it ends that as [GotoParent] does.
// A step has at most 1,000,000 tasks.
func (w Sender[A]) Send(ctx context.Context, arg A) error {
	return engine.Send(ctx, w.graph, w.name, arg)
}

// Migration brings stored threads to a new version of their graph. Reading a
// thread migrates it in memory; its next run adds a migrated checkpoint. A
// program with an older version then refuses the thread.
//
// Adding a field or a node needs no migration. Removing one field and adding another
// does, even an empty one, and so does removing a node at which a thread waits.
type Migration struct {
	// To is the version that it leads to. A graph without migrations has version 0.
	To int
	// Fields and Nodes map old names to new ones. Fields go by their JSON names.
	Fields, Nodes map[string]string
	// State reshapes the fields, after their renames. One that was never written
	// is absent. It is called on each read of an older checkpoint, and again with
	// an unfinished step's writes applied, so it must be a pure function.
	State func(fields map[string]JSON) error
	// Arg reshapes an argument that was sent to a worker and still waits.
	Arg func(worker string, arg JSON) (JSON, error)
}

// Migrate declares a migration. Keep it for as long as older checkpoints exist.
// A subgraph declares its own.
func (b *Builder[S]) Migrate(m Migration) { b.def.migrations = append(b.def.migrations, m) }
