package proof

import (
	"context"
	"sync"

	"github.com/heddle/heddle"
)

// controls let a test end the timers of a graph's nodes, and catch a run inside a node.
//
// A server and its database cannot run in fake time, and short real timers would race
// with the script. So each timer is set for an hour, and its node leaves it out once
// passTime has been called. The test then only has to make the thread's row overdue.
type controls struct {
	mu sync.Mutex
	// now counts the calls of passTime, and setAt has that count for each timer.
	now   int
	setAt map[string]int
	// untilBlock counts down the nodes that are entered, and the one that takes it to zero blocks.
	untilBlock int
	blocked    bool
}

func newControls() *controls { return &controls{setAt: map[string]int{}} }

// passTime ends every timer that has been set so far.
func (c *controls) passTime() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now++
}

// hasPassed reports whether a task's timer has ended. The first call sets it.
func (c *controls) hasPassed(ctx context.Context, name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	timer := heddle.Info(ctx).Task + " " + name
	if _, set := c.setAt[timer]; !set {
		c.setAt[timer] = c.now
	}
	return c.setAt[timer] < c.now
}

// blockNode makes the nth node from now block until its context ends. With zero none does.
func (c *controls) blockNode(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.untilBlock = n
}

func (c *controls) isBlocked() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.blocked
}

// enterNode blocks if it is this node's turn to, and then returns the context's error.
func (c *controls) enterNode(ctx context.Context) error {
	c.mu.Lock()
	c.untilBlock--
	blocks := c.untilBlock == 0
	c.blocked = c.blocked || blocks
	c.mu.Unlock()
	if !blocks {
		return nil
	}
	<-ctx.Done()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.blocked = false
	return ctx.Err()
}
