package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// A node chooses next tasks by Goto, GotoParent and Send, and a route by its result. Each choice is only
// checked and noted in the task's result here. plan.go turns it into a task when the whole step has finished.

// Goto adds nodes to the next step.
func Goto(ctx context.Context, nodes []string) error {
	a, err := attemptOf(ctx)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		if err := a.jump(node); err != nil {
			return err
		}
	}
	return nil
}

// jump notes a target of the body, or of the route that is running. They are kept apart because routes may run again alone.
func (a *attempt) jump(target string) error {
	return a.changeTask(func(t *task) error {
		if err := t.checkTarget(target, a.route, false); err != nil {
			return err
		}
		if a.route != nil {
			t.Write.Routes = append(t.Write.Routes, target)
		} else {
			t.Write.Goto = append(t.Write.Goto, target)
		}
		return nil
	})
}

// GotoParent ends a subgraph after this step, and adds nodes to its parent's next.
func GotoParent(ctx context.Context, nodes []string) error {
	a, err := attemptOf(ctx)
	if err != nil {
		return err
	}
	return a.changeTask(func(t *task) error {
		if t.level.caller == nil {
			return errors.New("GotoParent works only inside a subgraph; use Goto")
		}
		for _, name := range nodes {
			if err := t.level.caller.checkTarget(name, nil, false); err != nil {
				return err
			}
		}
		t.Exit = mergeJumps(t.Exit, &journal.Jump{Goto: slices.Clone(nodes)})
		return nil
	})
}

// Send adds a task for a worker of the graph with the given identity, which is
// the running graph or its parent.
func Send(ctx context.Context, graph any, worker string, arg any) error {
	a, err := attemptOf(ctx)
	if err != nil {
		return err
	}

	// sender is the task that may lead to the worker: this one, or the one that has called its subgraph.
	sender := a.task
	if l := sender.level; l.graph.Identity != graph {
		sender = l.caller
		if sender == nil || sender.level.graph.Identity != graph {
			return a.fail(fmt.Errorf("worker %q belongs neither to graph %q nor to its parent", worker, l.graph.Name))
		}
	}
	n := sender.level.graph.Nodes[worker]
	if n == nil || n.Arg == nil {
		return a.fail(fmt.Errorf("%w %q: it was added after the graph was compiled", ErrUnknownNode, worker))
	}

	sent := n.task()
	sent.Arg = &state.Item{Value: arg}
	// An error handler is given the argument as JSON, even in a run that stores nothing.
	how := sender.level.run.encoding
	if how.needed || n.OnError != "" {
		if err := n.Arg.EncodeItem(sent.Arg, how.strict); err != nil {
			return a.fail(fmt.Errorf("the argument sent to %q cannot be stored: %w", worker, err))
		}
	}

	return a.changeTask(func(t *task) error {
		if sender != t { // a send to the parent's worker ends the subgraph, as GotoParent does
			t.Exit = mergeJumps(t.Exit, &journal.Jump{Sends: []journal.Task{sent}})
			return sender.checkTarget(worker, nil, true)
		}
		if len(t.Sends) >= MaxTasks {
			return fmt.Errorf("a step may have %d tasks; send the work in batches", MaxTasks)
		}
		sent.Routed = a.route != nil
		t.Sends = append(t.Sends, sent)
		return t.checkTarget(worker, a.route, true)
	})
}

// checkTarget checks that the task's node, or its running route, may lead to a node.
func (t *task) checkTarget(name string, route *Route, send bool) error {
	if name == End {
		return nil
	}
	_, err := t.level.graph.destination(name, send)
	switch {
	case err != nil:
		return err
	case route != nil && !slices.Contains(route.Targets, name):
		return fmt.Errorf("a route from %q chose %q; list that among the route's targets", t.node.Name, name)
	case route == nil && !slices.Contains(t.node.MayGoto, name):
		return fmt.Errorf("node %q leads to %q without declaring it; give it the option heddle.MayGoto(%[2]q)", t.node.Name, name)
	}
	return nil
}

// destination returns the node that a goto names, or a send if send is set.
func (g *Graph) destination(name string, send bool) (*Node, error) {
	n, err := g.node(name)
	switch {
	case err != nil:
		return nil, err
	case name == Start:
		return nil, fmt.Errorf("%w: nothing can lead to the start; name the first node instead", ErrUnknownNode)
	case n.Arg != nil && !send:
		return nil, fmt.Errorf("%q is a worker and needs an argument; use its Send", name)
	}
	return n, nil
}
