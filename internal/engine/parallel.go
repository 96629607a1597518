package engine

import (
	"context"
	"sync/atomic"

	"github.com/heddle/heddle/internal/journal"
)

// runTasks runs the unfinished tasks to their end. While some still run it
// saves the others' results in interim notes, and returns the first one's seq.
func (l *level) runTasks(ctx context.Context, tasks []task) (firstInterim uint64) {
	if len(tasks) == 1 {
		if t := &tasks[0]; !t.saved {
			t.run(ctx)
			l.reportEnd(t)
		}
		return 0
	}
	p := &pool{ctx: ctx, limit: int64(l.options.Concurrency), queue: make([]*task, 0, len(tasks))}
	for i := range tasks {
		if !tasks[i].saved {
			p.queue = append(p.queue, &tasks[i])
		}
	}
	p.ended = make(chan *task, len(p.queue))
	p.hire()
	var batch []*task
	for left := len(p.queue); left > 0; {
		batch = append(batch[:0], <-p.ended)
		for range len(p.ended) {
			batch = append(batch, <-p.ended)
		}
		for _, t := range batch {
			l.reportEnd(t)
		}
		left -= len(batch)
		if left > 0 {
			if seq := l.saveInterim(ctx, batch); firstInterim == 0 {
				firstInterim = seq
			}
		}
	}
	return firstInterim
}

// saveInterim saves the finished among some tasks. A failure to save cancels
// the run, and comes back from its last flush.
func (l *level) saveInterim(ctx context.Context, batch []*task) (seq uint64) {
	if l.run.log.Saver != nil {
		note := &journal.Note{Outcomes: make([]journal.Outcome, 0, len(batch))}
		for _, t := range batch {
			if t.Reason == journal.Finished {
				note.Outcomes, t.saved = append(note.Outcomes, t.Outcome), true
			}
		}
		l.noteOutcomes(note, true)
		seq = note.Seq
	}
	if l.commitAndReport(ctx) != nil {
		l.unsentEvents = nil
	}
	return seq
}

// pool runs tasks on as few goroutines as keep them all going: before a worker
// takes on a task, which may block, it makes sure that another is on its way.
type pool struct {
	ctx   context.Context
	queue []*task
	limit int64 // 0 for none
	ended chan *task

	next, workers atomic.Int64
	hiring        atomic.Bool
}

func (p *pool) hire() {
	if p.next.Load() >= int64(len(p.queue)) || !p.hiring.CompareAndSwap(false, true) {
		return
	}
	// Once the limit is reached, hiring stays set and nobody tries again.
	if p.workers.Add(1) <= p.limit || p.limit == 0 {
		go func() {
			p.hiring.Store(false)
			p.work()
		}()
	}
}

func (p *pool) work() {
	var running *task
	defer func() {
		if t := running; t != nil {
			t.err = ErrGoexit
			t.Reason, t.Write.Error = journal.Failed, t.err.Error()
			p.ended <- t
			go p.work()
		}
	}()
	for i := p.next.Add(1); i <= int64(len(p.queue)); i = p.next.Add(1) {
		p.hire()
		running = p.queue[i-1]
		running.run(p.ctx)
		p.ended <- running
		running = nil
	}
}
