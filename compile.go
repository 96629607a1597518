package heddle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/suggest"
)

// Compile checks the graph and its subgraphs, and returns it ready to run. Its
// error lists every mistake, each with its fix. Later changes to the builder do
// not affect the graph.
func (b *Builder[S]) Compile(cfg Config) (*Graph[S], error) { return compile[S](b.def, cfg) }

// Compile is [Builder.Compile] followed by [Graph.Untyped].
func Compile(graph Definition, cfg Config) (*Untyped, error) {
	return compile[JSON](graph.definition(), cfg)
}

func compile[S any](def *definition, cfg Config) (*Graph[S], error) {
	c := &compiler{done: map[*definition]*engine.Graph{}}
	g := c.graph(def)
	env, err := cfg.resolve()
	if err != nil {
		c.problems = append(c.problems, err)
	}
	if depth(g, map[*engine.Graph]int{}) > engine.MaxDepth {
		c.problems = append(c.problems, fmt.Errorf("subgraphs nest more than %d deep; flatten some", engine.MaxDepth))
	}
	if len(c.problems) > 0 {
		return nil, fmt.Errorf("compile graph %.255q:\n%w", def.name, errors.Join(c.problems...))
	}
	runtime := engine.New(g, env)
	return &Graph[S]{runtimeHandle: engine.HandleOf(runtime), runtime: runtime, settings: def.settings}, nil
}

func depth(g *engine.Graph, known map[*engine.Graph]int) int {
	if d, ok := known[g]; ok {
		return d
	}
	deepest := 0
	for _, n := range g.Nodes {
		if n.Subgraph != nil {
			deepest = max(deepest, 1+depth(n.Subgraph.Graph, known))
		}
	}
	known[g] = deepest
	return deepest
}

type compiler struct {
	// done holds nil for a graph that is being compiled.
	done     map[*definition]*engine.Graph
	problems []error
}

// graphCompiler compiles one graph.
type graphCompiler struct {
	*compiler
	*engine.Graph
	prefix string
}

func (c *graphCompiler) problem(format string, args ...any) {
	c.problems = append(c.problems, fmt.Errorf("%s%w", c.prefix, fmt.Errorf(format, args...)))
}

func (c *compiler) graph(def *definition) *engine.Graph {
	gc := &graphCompiler{compiler: c, Graph: &engine.Graph{
		Name: def.name, Description: def.about, Identity: def, Nodes: map[string]*engine.Node{Start: {Name: Start}}}}
	if len(c.done) > 0 {
		gc.prefix = fmt.Sprintf("subgraph %q: ", def.name)
	}
	c.done[def] = nil
	if err := engine.CheckID("graph's name", def.name, checkpoint.MaxIDBytes); err != nil {
		gc.problem("%w", err)
	}
	var fieldProblems []error
	gc.Schema, fieldProblems = state.NewSchema(def.state, cellSpec)
	for _, err := range slices.Concat(def.problems, fieldProblems) {
		gc.problem("%w", err)
	}
	for _, n := range def.nodes {
		gc.addNode(n)
	}
	gc.connect(def)
	gc.checkReach()
	gc.setDefaults(def.defaults)
	gc.setMigrations(def.migrations)
	c.done[def] = gc.Graph
	return gc.Graph
}

func (c *graphCompiler) addNode(def *nodeDef) {
	n := new(def.Node)
	n.MayGoto = slices.Clone(n.MayGoto)
	if err := engine.CheckID("name of a node", n.Name, checkpoint.MaxIDBytes); err != nil {
		c.problem("%w", err)
	} else if n.Name == Start || n.Name == End {
		c.problem("the node name %q is reserved; choose another", n.Name)
		return
	} else if strings.ContainsAny(n.Name, "/:|*") || strings.ContainsFunc(n.Name, unicode.IsControl) {
		c.problem(`the node name %q has a control character or one of "/:|*"; choose another`, n.Name)
	}
	if c.Nodes[n.Name] != nil {
		c.problem("node %q is added twice; rename or remove one", n.Name)
		return
	}
	c.Nodes[n.Name] = n
	if n.Attempts < 1 || n.Timeout < 0 || n.Backoff < 0 {
		c.problem("node %q has fewer than 1 attempt, or a negative timeout or backoff; correct that option", n.Name)
	}
	for _, rule := range n.Limits {
		if err := engine.CheckLimit(rule); err != nil {
			c.problem("node %q: %w", n.Name, err)
		}
	}
	if def.arg != nil {
		var err error
		n.Arg, err = state.CodecFor(def.arg)
		if err != nil {
			c.problem("the argument of worker %q cannot be stored: %w", n.Name, err)
		}
		if n.Defer || def.perThread {
			c.problem("worker %q cannot take Defer or PerThread, since many of its tasks run at once; remove that option", n.Name)
		}
	}
	if def.child != nil {
		c.addChild(n, def)
	} else if def.perThread || def.shares {
		c.problem("node %q is not a subgraph; remove PerThread and ShareExcept", n.Name)
	}
}

func (c *graphCompiler) addChild(n *engine.Node, def *nodeDef) {
	child, seen := c.done[def.child.def]
	if !seen {
		child = c.graph(def.child.def)
	} else if child == nil {
		c.problem("node %q makes graph %q contain itself; use a cycle of edges instead", n.Name, def.child.def.name)
		return
	}
	n.Subgraph = &engine.Subgraph{Graph: child, Memory: journal.PerCall, In: def.child.in, Out: def.child.out}
	if def.perThread {
		n.Subgraph.Memory = journal.PerThread
	}
	if def.child.out != nil && !def.shares {
		return
	}
	for _, name := range def.unshared {
		if child.Schema.Field(name) == nil {
			c.problem("ShareExcept of node %q names unknown field %q; %s", n.Name, name, suggest.Hint(name, child.Schema.Names()))
		}
	}
	for _, f := range child.Schema.Fields() {
		if own := c.Schema.Field(f.Name); own != nil && own.Type == f.Type && own.Transient == f.Transient && !slices.Contains(def.unshared, f.Name) {
			n.Subgraph.Shared = append(n.Subgraph.Shared, f.Name)
		}
	}
}

// source returns the node that something leads from, or reports it.
func (c *graphCompiler) source(what, name string) *engine.Node {
	n := c.Nodes[name]
	if n == nil && name == End {
		c.problem("%s starts at End, which nothing follows; remove it", what)
	} else if n == nil {
		c.problem("%s starts at unknown node %q; %s", what, name, suggest.Hint(name, c.NodeNames()))
	}
	return n
}

// checkTarget reports what cannot be led to. Only a Send leads to a worker.
func (c *graphCompiler) checkTarget(what, name string, maySend bool) {
	switch n := c.Nodes[name]; {
	case name == End:
	case name == Start:
		c.problem("%s leads to Start; lead to the first node instead", what)
	case n == nil:
		c.problem("%s leads to unknown node %q; %s", what, name, suggest.Hint(name, c.NodeNames()))
	case n.Arg != nil && !maySend:
		c.problem("%s leads to worker %q, which needs an argument; call its Send in a node or route", what, name)
	}
}

func (c *graphCompiler) connect(def *definition) {
	for _, edge := range def.edges {
		what := fmt.Sprintf("the edge %q -> %q", edge[0], edge[1])
		c.checkTarget(what, edge[1], false)
		if n := c.source(what, edge[0]); n != nil && !slices.Contains(n.Edges, edge[1]) {
			n.Edges = append(n.Edges, edge[1])
		}
	}
	for _, route := range def.routes {
		what := fmt.Sprintf("a route from %q", route.from)
		if len(route.Targets) == 0 {
			c.problem("%s lists no targets; list the nodes that it may choose", what)
		}
		for _, target := range route.Targets {
			c.checkTarget(what, target, true)
		}
		if n := c.source(what, route.from); n != nil {
			n.Routes = append(n.Routes, route.Route)
		}
	}
	for _, join := range def.joins {
		what := fmt.Sprintf("the join %q -> %q", join.From, join.To)
		if len(join.From) == 0 {
			c.problem("%s waits for nothing; list its sources", what)
		}
		for _, from := range join.From {
			c.source(what, from)
		}
		c.checkTarget(what, join.To, false)
		c.Joins = append(c.Joins, join)
	}
	for _, name := range c.NodeNames() {
		n := c.Nodes[name]
		for _, target := range n.MayGoto {
			c.checkTarget(fmt.Sprintf("MayGoto of %q", name), target, true)
		}
		if n.OnError == End {
			c.problem("OnError of %q leads to End, which would hide the error; name a node that handles it", name)
		} else if n.OnError != "" {
			c.checkTarget(fmt.Sprintf("OnError of %q", name), n.OnError, false)
		}
	}
}

func (c *graphCompiler) checkReach() {
	next := map[string][]string{}
	for _, edge := range edgesOf(c.Graph) {
		next[edge.From] = append(next[edge.From], edge.To)
	}
	if len(next[Start]) == 0 {
		c.problem("the graph has no entry; add an edge or a route from heddle.Start")
		return
	}
	reached := map[string]bool{Start: true}
	for queue := []string{Start}; len(queue) > 0; queue = queue[1:] {
		for _, name := range next[queue[0]] {
			if !reached[name] {
				reached[name] = true
				queue = append(queue, name)
			}
		}
	}
	for _, name := range c.NodeNames() {
		if !reached[name] {
			c.problem("node %q is unreachable; add an edge to it, or list it in a route's targets or in MayGoto", name)
		}
	}
}

func (c *graphCompiler) setDefaults(opts []RunOption) {
	o, err := engine.ApplyRunOptions(opts)
	if err == nil {
		err = c.CheckBreakpoints(o.Options)
	}
	if err != nil {
		c.problem("Defaults: %w", err)
	}
	if o.Key != "" || o.Steer || o.Metadata != nil || o.Settings != nil || o.Managed || o.By.Subject != "" {
		c.problem("Defaults takes only limits, durability and breakpoints; give the other options to each run")
	}
	c.Defaults = o.Options
}

func (c *graphCompiler) setMigrations(migrations []Migration) {
	version := 0
	for _, m := range slices.SortedFunc(slices.Values(migrations), func(a, b Migration) int { return cmp.Compare(a.To, b.To) }) {
		if m.To <= version {
			c.problem("a migration leads to version %d; give each its own version, from 1 up", m.To)
		}
		version = m.To
		c.Migrations = append(c.Migrations, engine.Migration(m))
	}
}
