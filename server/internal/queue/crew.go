package queue

import "sync"

// crew counts one graph's workers here. River's jobs share them with the runs
// that start at once, without a job, so together they keep to one limit.
type crew struct {
	// wake makes River look for the graph's jobs.
	wake func()
	idle sync.WaitGroup

	mu             sync.Mutex
	free, reserved int
	// backlog says that jobs may be waiting, which a new run must not overtake.
	backlog, stopped bool
}

// reserve takes a worker for a run without a job.
func (c *crew) reserve() (release func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.free == 0 || c.backlog || c.stopped {
		return nil, false
	}
	c.free--
	c.reserved++
	c.idle.Add(1)
	return func() { c.giveBack(1); c.idle.Done() }, true
}

// take takes a worker for a job.
func (c *crew) take() (release func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.free == 0 {
		c.backlog = true
		return nil, false
	}
	c.free--
	return func() { c.giveBack(0) }, true
}

func (c *crew) giveBack(reserved int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.free++
	if c.reserved -= reserved; c.backlog {
		c.wake()
	}
}

// room returns how many jobs to fetch, of those that River has room for.
func (c *crew) room(rivers int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := max(rivers-c.reserved, 0)
	c.backlog = c.backlog || n == 0
	return n
}

// fetched notes whether a fetch got all the jobs that it asked for.
func (c *crew) fetched(full bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.backlog = full; full {
		c.wake() // a worker may have come free meanwhile
	}
}

// stop refuses further reservations.
func (c *crew) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = true
}
