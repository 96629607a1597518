package engine

import (
	"slices"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// These types are how package langgraph describes a thread to a Transcript.

// Foreign is a checkpoint that another runtime has saved, with this graph's names.
type Foreign struct {
	ID, Parent string
	Step       int
	Source     journal.Source
	Created    time.Time
	// Run and Metadata are those of the run that saved it.
	Run      string
	Metadata map[string]any
	// Writes lead from the parent's values to its own. After a step there is one for each task of the parent.
	Writes []ForeignWrite
	// Tasks are those that it has planned.
	Tasks []ForeignTask
	// Held names deferred nodes that wait for their turn, besides those that an edge has led to.
	Held []string
	// AfterGap says that steps are missing since its parent. Only Held and Joins then tell what waits.
	AfterGap bool
	Joins    []journal.Join
}

// ForeignWrite is an update, as JSON, that a node has made.
type ForeignWrite struct {
	Node   string
	Update []byte
}

// ForeignTask is a task that a foreign checkpoint has planned.
type ForeignTask struct {
	Node string
	// Arg is set for one that was sent.
	Arg []byte
	// Done says that it has finished, with an Update. Goto and Sends are then what it chose.
	Done   bool
	Update []byte
	Goto   []string
	Sends  []SendTo
	Error  string
	// Unfit is why Update is not all that it wrote. That matters only if its step is unfinished.
	Unfit error
	// Answers are those to its earlier questions, in their order. Questions are the ones that it asked last.
	Answers   [][]byte
	Questions []journal.Question
	// Subgraph has the checkpoints of its subgraph call, oldest first.
	Subgraph []*Foreign
}

// planForeign gives a record the foreign checkpoint's tasks. A foreign checkpoint does not say
// which joins and deferred nodes wait, so those are worked out from the graph and the step's results.
func (g *Graph) planForeign(cp, prev *journal.Checkpoint, results []*result, c *Foreign) {
	for _, task := range c.Tasks {
		cp.Next = append(cp.Next, g.foreignTask(task.Node, task.Arg))
	}
	switch c.Source {
	case journal.Input:
		return
	case journal.Fork:
		cp.Joins = prev.Joins
		cp.Held = prev.Held
		cp.Authors = mapped(prev.Writers(), authorOf)
		return
	case journal.Update:
		cp.Authors = mapped(cp.Writes, authorOf)
	}
	if c.AfterGap {
		prev = &journal.Checkpoint{Joins: c.Joins}
		results = nil
	}

	// A deferred node waits if something has led to it, and other tasks are planned while it is not.
	var reached []string
	cp.Joins, reached = g.advanceJoins(prev.Joins, results)
	reached = slices.Concat(reached, prev.Held, c.Held)
	for _, r := range results {
		if n := g.Nodes[r.Write.Node]; n != nil {
			reached = append(reached, n.Edges...)
		}
	}
	slices.Sort(reached)
	for _, name := range slices.Compact(reached) {
		planned := slices.ContainsFunc(cp.Next, func(t journal.Task) bool { return t.Node == name })
		if n := g.Nodes[name]; n != nil && n.Defer && !planned && len(cp.Next) > 0 {
			cp.Held = append(cp.Held, name)
		}
	}
}

// foreignTask plans a node that the graph need not have, since history may name any.
func (g *Graph) foreignTask(node string, arg []byte) journal.Task {
	task := journal.Task{Node: node}
	if n := g.Nodes[node]; n != nil {
		task = n.task()
	}
	if arg != nil {
		task.Arg = &state.Item{JSON: arg}
		task.Routed = true
	}
	return task
}

// plansOnlyInput reports whether a foreign checkpoint has no other task than to apply its input.
func plansOnlyInput(cp *journal.Checkpoint) bool {
	return len(cp.Next) == 1 && appliesInput(cp)
}
