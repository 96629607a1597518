package client

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
)

// Run writes input to the state, runs the graph from its entry, and waits until that run
// ends or pauses. If it fails, the error is a [*RunError], and the Result is filled in too.
// On a server a run does not end at a sleep, a signal or a child, so this waits through those.
//
// A busy thread is [heddle.ErrBusy], unless the run has the option [heddle.Steer], which only
// Heddle's server takes. Ending ctx ends only the wait: to stop the run use [Thread.Cancel].
func (t *Thread[S]) Run(ctx context.Context, input func(*S), opts ...heddle.RunOption) (heddle.Result[S], error) {
	if input == nil {
		input = func(*S) {}
	}
	return t.Do(ctx, heddle.Command[S]{Input: input}, opts...)
}

// Resume answers the one waiting question and runs on. To answer by id, pass [heddle.Answers].
// An answer that is not the caller's to give is [heddle.ErrForbidden]. One that fits
// no waiting question fails its run with a [*RunError], and changes nothing.
func (t *Thread[S]) Resume(ctx context.Context, answer any, opts ...heddle.RunOption) (heddle.Result[S], error) {
	answers, byID := answer.(heddle.Answers)
	if !byID {
		answers = heddle.Answers{"": answer}
	}
	if len(answers) == 0 {
		return heddle.Result[S]{}, invalid("there are no answers; use Continue to go on without any")
	}
	return t.Do(ctx, heddle.Command[S]{Answers: answers}, opts...)
}

// Continue runs the unfinished tasks and goes on.
func (t *Thread[S]) Continue(ctx context.Context, opts ...heddle.RunOption) (heddle.Result[S], error) {
	return t.Do(ctx, heddle.Command[S]{}, opts...)
}

// Do runs a command. Run, Resume and Continue are its short forms.
func (t *Thread[S]) Do(ctx context.Context, cmd heddle.Command[S], opts ...heddle.RunOption) (heddle.Result[S], error) {
	run, err := t.start(ctx, cmd, heddle.EventCustom, opts)
	if err != nil {
		return heddle.Result[S]{}, err
	}
	return t.WaitRun(ctx, run)
}

// Start has the server accept a command, and returns its run's id, for [Thread.WaitRun] and [Thread.Join].
func (t *Thread[S]) Start(ctx context.Context, cmd heddle.Command[S], opts ...heddle.RunOption) (run string, err error) {
	return t.start(ctx, cmd, heddle.AllEvents, opts)
}

// Wait returns the thread's state once it is not busy. It asks the server at least once a
// second. A server's thread is also busy while its run sleeps, or another is queued.
func (t *Thread[S]) Wait(ctx context.Context) (heddle.Snapshot[S], error) {
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		info, err := t.Info(ctx)
		if err != nil {
			return heddle.Snapshot[S]{}, err
		}
		if info.Status != heddle.StatusBusy {
			s, err := t.State(ctx)
			s.Status = info.Status
			return s, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return heddle.Snapshot[S]{}, ctx.Err()
		}
	}
}

// WaitRun waits for one run's end, and returns what [Thread.Do] would have. The Result is the thread as it is then.
func (t *Thread[S]) WaitRun(ctx context.Context, run string) (heddle.Result[S], error) {
	return t.result(ctx, run, t.graph.conn.Wait(ctx, t.id, run))
}

// result reads the thread after a run that ended with an error or none.
func (t *Thread[S]) result(ctx context.Context, run string, ending error) (heddle.Result[S], error) {
	_, failed := errors.AsType[*apiclient.Failure](ending)
	if ending != nil && !failed && !errors.Is(ending, heddle.ErrCancelled) {
		return heddle.Result[S]{}, ending
	}
	s, err := t.At("").State(ctx)
	if err != nil {
		return heddle.Result[S]{}, errors.Join(publicError(ending), err)
	}
	// A finished thread with no trace of the failure may only have refused a late answer, so ask for its status.
	finished := len(s.Next) == 0 && len(s.Interrupts) == 0
	if failed && finished && s.Error == "" {
		info, err := t.Info(ctx)
		if err != nil {
			return heddle.Result[S]{}, errors.Join(publicError(ending), err)
		}
		failed = info.Status != heddle.StatusIdle
	}
	return heddle.Result[S]{
		Thread:     t.id,
		Run:        run,
		Checkpoint: s.ID,
		Status:     statusOf(s, failed),
		Values:     s.Values,
		Next:       s.Next,
		Interrupts: s.Interrupts,
		Waits:      s.Waits,
	}, publicError(ending)
}

// Stream runs a command, and yields its events as [Thread.Join] does. The run starts
// when the loop does. Leaving the loop does not stop it.
func (t *Thread[S]) Stream(ctx context.Context, cmd heddle.Command[S], kinds heddle.EventKind, opts ...heddle.RunOption) iter.Seq2[heddle.Event[S], error] {
	return func(yield func(heddle.Event[S], error) bool) {
		run, err := t.start(ctx, cmd, kinds, opts)
		if err != nil {
			yield(heddle.Event[S]{}, err)
			return
		}
		t.Join(ctx, run, kinds)(yield)
	}
}

// Join yields a run's events from its first, for as long as the server keeps them. None is
// missed or repeated when a connection breaks, but a node that runs again streams again.
//
// A server has these kinds: EventValues, of the top level and with only the Values; EventUpdate;
// EventToken; EventCustom, whose Data is [heddle.JSON]; EventInterrupt; and EventDone.
func (t *Thread[S]) Join(ctx context.Context, run string, kinds heddle.EventKind) iter.Seq2[heddle.Event[S], error] {
	return func(yield func(heddle.Event[S], error) bool) {
		pass := func(events ...heddle.Event[S]) bool {
			for _, e := range events {
				if e.Kind&(kinds|heddle.EventDone) != 0 && !yield(e, nil) {
					return false
				}
			}
			return true
		}
		var replies apiclient.Replies
		var ending error
		for in, err := range t.graph.conn.Events(ctx, t.id, run, modesOf(kinds)) {
			if err != nil {
				ending = err
				break
			}
			events, err := t.graph.codec.eventsOf(in, &replies)
			if err != nil {
				yield(heddle.Event[S]{}, err)
				return
			}
			if !pass(events...) {
				return
			}
		}
		if !pass(tokenEvents[S]("", replies.Close(ending != nil))...) {
			return
		}
		result, err := t.result(ctx, run, ending)
		if err != nil {
			yield(heddle.Event[S]{}, err)
			return
		}
		if len(result.Interrupts) > 0 && !pass(heddle.Event[S]{Kind: heddle.EventInterrupt, Interrupts: result.Interrupts}) {
			return
		}
		pass(heddle.Event[S]{Kind: heddle.EventDone, Result: &result})
	}
}
