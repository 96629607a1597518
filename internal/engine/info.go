package engine

import (
	"context"

	"github.com/heddle/heddle/internal/journal"
)

// Info describes a running task.
type Info struct {
	Runtime                      *Runtime
	Thread, Namespace, Node, Key string
	Graph                        *Graph // the one that has the node
	Run                          *journal.Run
	Task                         journal.ID
	Step, Attempt                int
	Failure                      *journal.Failure
}

// InfoOf describes the task that a context belongs to.
func InfoOf(ctx context.Context) (Info, error) {
	a, err := attemptOf(ctx)
	if err != nil {
		return Info{}, err
	}
	t := a.task
	r := a.task.level.run
	id := t.id()
	return Info{
		Runtime:   r.runtime,
		Graph:     t.level.graph,
		Thread:    r.log.Thread,
		Namespace: t.level.namespace,
		Node:      t.node.Name,
		Key:       t.key(id.String()),
		Run:       r.record,
		Step:      t.stepNumber,
		Task:      id,
		Attempt:   a.number,
		Failure:   t.failure,
	}, nil
}
