package heddle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/runowner"
	"github.com/heddle/heddle/store"
)

// Goto adds nodes to the next step, besides those that the node's edges lead to.
// They must be listed in the node's [MayGoto], or in the targets of the calling route.
func Goto(ctx context.Context, nodes ...string) error { return engine.Goto(ctx, nodes) }

// GotoParent ends a subgraph once its current step is done, and adds nodes to
// the parent's next step. They must be listed in the subgraph node's [MayGoto].
func GotoParent(ctx context.Context, nodes ...string) error { return engine.GotoParent(ctx, nodes) }

// TaskInfo describes a running task.
type TaskInfo struct {
	// Graph is the name of the top-level graph.
	Graph, Thread string
	// Run is the run's id, and Metadata its own.
	Run      string
	Metadata map[string]JSON
	// Starter is the subject who gave the input that the run works on. See [By] and [AnsweredBy].
	Starter string
	// Namespace names the subgraph call, and is empty at the top level.
	Namespace  string
	Node, Task string
	// Step is the number of the checkpoint that this step will save.
	Step int
	// Attempt counts from 1 in each call.
	Attempt int
	// Key is an idempotency key for the task: it is the same across retries,
	// resumes and, with [Sync] durability, crashes. A fork has another.
	Key string
	// Failure is set in a node that runs for [OnError].
	Failure *Failure
}

// Failure is the error that an [OnError] handler runs for.
type Failure struct {
	Node string
	// Message is the error's text, which is all of it that a restart would keep.
	Message string
	// Arg is what had been sent to the node, if it is a worker.
	Arg JSON
}

// Info describes the task that ctx belongs to. Outside a run it is zero.
func Info(ctx context.Context) TaskInfo {
	in, err := engine.InfoOf(ctx)
	if err != nil {
		return TaskInfo{}
	}
	info := TaskInfo{
		Graph:     in.Runtime.Graph.Name,
		Thread:    in.Thread,
		Namespace: in.Namespace,
		Node:      in.Node,
		Task:      in.Task.String(),
		Step:      in.Step,
		Attempt:   in.Attempt,
		Key:       in.Key,
		Starter:   in.Run.Options.Starter,
	}
	info.Run, info.Metadata = runOf(in.Run)
	if f := in.Failure; f != nil {
		info.Failure = &Failure{Node: f.Node, Message: f.Error, Arg: f.Arg}
	}
	return info
}

// SettingsOf decodes the run's [Settings]. Without any it returns the zero T.
func SettingsOf[T any](ctx context.Context) (settings T, err error) {
	in, outside := engine.InfoOf(ctx)
	if outside == nil && in.Run.Options.Settings != nil {
		err = json.Unmarshal(in.Run.Options.Settings, &settings)
		if err != nil {
			err = Permanent(fmt.Errorf("the run's settings are not a %T: %w", settings, err))
		}
	}
	return settings, err
}

// StoreOf returns the graph's memory across threads, [Config].Store. On a server
// with access rules it is the part that belongs to the run's owner.
func StoreOf(ctx context.Context) (*store.Store, error) {
	in, err := engine.InfoOf(ctx)
	if err != nil {
		return nil, fmt.Errorf("StoreOf: %w", err)
	}
	if in.Runtime.Store == nil {
		return nil, Permanent(errors.New("the graph has no Store; set one in heddle.Config"))
	}
	if owner := runowner.Of(ctx); owner != "" {
		return in.Runtime.Store.Sub(owner), nil
	}
	return in.Runtime.Store, nil
}
