package studio

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/heddle/heddle"
)

type snapshot = heddle.Snapshot[heddle.JSON]

type servedGraph struct {
	graph    *heddle.Untyped
	topology heddle.Topology
	fields   *fields
}

func serveGraph(g *heddle.Untyped) (*servedGraph, error) {
	served := &servedGraph{graph: g, topology: g.Topology()}
	var err error
	served.fields, err = publicFields(&served.topology, nil)
	return served, err
}

// fields names the state fields that may be shown, in a graph and its subgraphs.
// Nil allows all. It lists the public ones, so that a private field stays hidden
// after it has been renamed or removed.
type fields struct {
	public map[string]bool
	// writable are those that the server lets a client write, in order.
	writable  []string
	subgraphs map[string]*fields
}

// publicFields also hides what an enclosing graph keeps private, since a subgraph
// shares fields by name.
func publicFields(t *heddle.Topology, private []string) (*fields, error) {
	var state, input, output struct{ Properties map[string]heddle.JSON }
	if err := json.Unmarshal(t.Schemas.State, &state); err != nil {
		return nil, fmt.Errorf("the state schema of graph %q: %w", t.Name, err)
	}
	if err := json.Unmarshal(t.Schemas.Output, &output); err != nil {
		return nil, fmt.Errorf("the output schema of graph %q: %w", t.Name, err)
	}
	if err := json.Unmarshal(t.Schemas.Input, &input); err != nil {
		return nil, fmt.Errorf("the input schema of graph %q: %w", t.Name, err)
	}
	f := &fields{public: map[string]bool{}, subgraphs: map[string]*fields{}}
	private = slices.Clone(private)
	for name := range state.Properties {
		if output.Properties[name] == nil {
			private = append(private, name)
		}
		f.public[name] = !slices.Contains(private, name)
	}
	for _, name := range slices.Sorted(maps.Keys(input.Properties)) {
		if f.public[name] {
			f.writable = append(f.writable, name)
		}
	}
	for _, node := range t.Nodes {
		if node.Subgraph != nil {
			var err error
			f.subgraphs[node.Name], err = publicFields(node.Subgraph, private)
			if err != nil {
				return nil, err
			}
		}
	}
	return f, nil
}

func (f *fields) has(name string) bool { return f == nil || f.public[name] }

func (f *fields) in(namespace string) *fields {
	if f == nil {
		return nil
	}
	for _, node := range nodesOf(namespace) {
		f = f.subgraphs[node]
		if f == nil {
			return &fields{}
		}
	}
	return f
}

// nodesOf returns the subgraph nodes that lead to a namespace.
func nodesOf(namespace string) (nodes []string) {
	for call := range strings.FieldsFuncSeq(namespace, func(r rune) bool { return r == '|' }) {
		node, _, _ := strings.Cut(call, ":")
		nodes = append(nodes, node)
	}
	return nodes
}

// reader reads one thread, or one subgraph call in it, without its private fields.
type reader struct {
	info      heddle.ThreadInfo
	top       *heddle.Thread[heddle.JSON]
	topFields *fields
	namespace string
}

func (r reader) in(namespace string) reader {
	r.namespace = namespace
	return r
}

func (r reader) at(checkpoint string) *heddle.Thread[heddle.JSON] {
	t := r.top
	if r.namespace != "" {
		t = t.In(r.namespace)
	}
	if checkpoint != "" {
		t = t.At(checkpoint)
	}
	return t
}

// writable names the fields that an edit may set.
func (r reader) writable() []string {
	if shown := r.topFields.in(r.namespace); shown != nil {
		return shown.writable
	}
	return nil
}

// history yields checkpoints without their values, newest first.
func (r reader) history(ctx context.Context, q heddle.HistoryQuery) iter.Seq2[snapshot, error] {
	return r.historyFrom(ctx, "", q)
}

// historyFrom is history from a checkpoint downwards, or with an empty id from the newest.
func (r reader) historyFrom(ctx context.Context, checkpoint string, q heddle.HistoryQuery) iter.Seq2[snapshot, error] {
	q.WithoutValues = true
	return func(yield func(snapshot, error) bool) {
		shown := r.topFields.in(r.namespace)
		for s, err := range r.at(checkpoint).History(ctx, q) {
			hideOps(&s, shown)
			if !yield(s, err) {
				return
			}
		}
	}
}

// state returns a checkpoint, or with an empty id the live state. The values come
// by field, and not in the snapshot.
func (r reader) state(ctx context.Context, checkpoint string) (snapshot, map[string]heddle.JSON, error) {
	s, err := r.at(checkpoint).State(ctx)
	if err != nil {
		return s, nil, err
	}
	values := map[string]heddle.JSON{}
	if len(s.Values) > 0 {
		if err := json.Unmarshal(s.Values, &values); err != nil {
			return s, nil, err
		}
	}
	shown := r.topFields.in(r.namespace)
	maps.DeleteFunc(values, func(name string, _ heddle.JSON) bool { return !shown.has(name) })
	s.Values = nil
	hideOps(&s, shown)
	return s, values, nil
}

func hideOps(s *snapshot, shown *fields) {
	hidden := func(op heddle.Op) bool { return !shown.has(op.Field) }
	for i := range s.Writes {
		s.Writes[i].Ops = slices.DeleteFunc(s.Writes[i].Ops, hidden)
	}
	for _, task := range s.Tasks {
		for _, try := range triesOf(task) {
			if try.Result != nil {
				try.Result.Ops = slices.DeleteFunc(try.Result.Ops, hidden)
			}
		}
	}
}

// triesOf returns a task after each of its runs, oldest first. The last is the task as it is.
func triesOf(task heddle.Task) []heddle.Task { return append(slices.Clip(task.Earlier), task) }

// ownCalls returns the calls that were made in one run of a task, without those of a run before it.
func ownCalls(try heddle.Task) []heddle.Call {
	if try.Result == nil || try.Carried {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(try.Result.Calls), func(call heddle.Call) bool { return call.Started.Before(try.Result.Started) })
}
