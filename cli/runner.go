package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/plaintext"
)

// runner runs one thread for a person or a script, and reports how it went.
type runner struct {
	*Env
	graph  *heddle.Untyped
	thread *thread
	// opts are for every call, and once for the next alone.
	opts, once []heddle.RunOption
	// steered has the messages that were typed during runs.
	steered []steering
	// replies says that the graph's result is an answer or a message, not its whole state.
	replies bool
	// chatting prints replies as they come, and reads answers from any stdin.
	chatting bool
}

func (e *Env) newRunner(graph *heddle.Untyped, id string, opts []heddle.RunOption) *runner {
	state := stateFields(graph.Topology())
	replies := state.get(answerField) != nil || state.get(messagesField) != nil
	return &runner{Env: e, graph: graph, thread: graph.Thread(id), opts: opts, replies: replies}
}

// drive runs a command and, where it can ask, goes on through the run's questions.
func (r *runner) drive(ctx context.Context, target *thread, cmd command) error {
	var asked []heddle.Question
	for {
		result, err := r.call(ctx, target, cmd)
		switch {
		case asked != nil && errors.Is(err, heddle.ErrAnswer) && isRefusal(err):
			r.stderr.printf("%v\n", err)
			state, err := r.thread.State(ctx)
			if err != nil {
				return err
			}
			result = reportOf(r.thread.ID(), state)
		case err != nil:
			return r.failed(ctx, err)
		}
		asked = result.Interrupts
		if len(asked) == 0 || !r.interactive() && (!r.chatting || r.json) {
			return r.finish(ctx, result)
		}
		r.showQuestion(asked[0])
		typed, err := r.prompt(ctx, promptFor(asked[0]))
		if err != nil {
			r.showResume(result.Thread, asked)
			if errors.Is(err, io.EOF) && !r.chatting {
				return nil
			}
			return err
		}
		target = r.thread
		cmd = command{Answers: heddle.Answers{asked[0].ID: plaintext.Answer(asked[0].Schema, typed)}}
		if deadline := asked[0].Deadline; !deadline.IsZero() && time.Now().After(deadline) {
			r.stderr.printf("That came after the deadline, so the run goes on with %s.\n", asked[0].Default)
			cmd = command{}
		}
	}
}

// call makes one call to the graph, showing its progress and then what it produced.
func (r *runner) call(ctx context.Context, target *thread, cmd command) (result report, err error) {
	opts, err := r.options(ctx, cmd)
	if err != nil {
		return result, err
	}
	opts = slices.Concat(opts, r.once)
	r.once = nil
	watch := r.newProgress()
	stopSteering := r.startSteering(ctx, watch)
	for event, failure := range target.Stream(ctx, cmd, watch.kinds(), opts...) {
		err = failure
		if event.Result != nil {
			result = reportOfResult(*event.Result)
		}
		watch.see(event)
	}
	stopSteering()
	watch.stop()
	if err == nil && !r.json {
		r.showOutput(result, watch)
	}
	return result, err
}

// options adds the model to the run's options, so that the thread remembers it.
func (r *runner) options(ctx context.Context, cmd command) ([]heddle.RunOption, error) {
	if len(r.app.Models) == 0 {
		return r.opts, nil
	}
	spec := r.modelSpec()
	for last, err := range r.thread.History(ctx, heddle.HistoryQuery{Limit: 1, WithoutValues: true}) {
		if errors.Is(err, heddle.ErrNotFound) || errors.Is(err, heddle.ErrDamaged) {
			break // the run itself decides whether that matters
		} else if err != nil {
			return nil, err
		}
		unfinished := last.Status == heddle.StatusBusy || last.Status == heddle.StatusSleeping
		if unfinished && cmd.Input == nil && cmd.Answers == nil {
			return r.opts, nil // any option would start a new run in place of that one
		}
		if spec == "" {
			spec = modelIn(last.Metadata)
		}
	}
	if spec == "" {
		return r.opts, nil
	}
	return append(slices.Clip(r.opts), heddle.Metadata(map[string]any{modelKey: spec})), nil
}

// finish says where a run that did not fail has left its thread.
func (r *runner) finish(ctx context.Context, result report) error {
	switch {
	case r.json:
		r.stdout.object(result)
	case result.Status == heddle.StatusSleeping:
		info, err := r.thread.Info(ctx)
		if err != nil {
			return err
		}
		r.showSleep(result.Thread, result.Waits, info.Due)
	case len(result.Interrupts) > 0:
		for _, q := range result.Interrupts {
			r.showQuestion(q)
		}
		r.showResume(result.Thread, result.Interrupts)
	case result.Status == heddle.StatusInterrupted:
		r.stdout.printf("Stopped before %s. Continue with:\n  %s\n", tally(result.next), r.commandLine("resume", nil, result.Thread))
	case !r.chatting:
		r.stderr.printf("Thread %s has finished.\n", oneLine(result.Thread))
	}
	return nil
}

// failed reports the thread that a run left, and adds to its error how to go on.
func (r *runner) failed(ctx context.Context, err error) error {
	id := r.thread.ID()
	if isRefusal(err) {
		if errors.Is(err, heddle.ErrInvalid) || errors.Is(err, heddle.ErrUnknownNode) {
			return usageError{err}
		}
		if errors.Is(err, heddle.ErrBusy) {
			return fmt.Errorf("%w\nIf its process has died, finish the run with:\n  %s", err, r.commandLine("resume", nil, id))
		}
		return err
	}
	state, readErr := r.thread.State(context.WithoutCancel(ctx))
	if readErr != nil {
		return err // there is nothing to go on from
	}
	if r.json {
		r.stdout.object(reportOf(id, state))
	}
	resume := r.commandLine("resume", nil, id)
	if ctx.Err() != nil {
		return fmt.Errorf("stopped, with the finished work saved. Continue with:\n  %s", resume)
	}
	return fmt.Errorf("%w\nWhen that is put right, continue with:\n  %s", err, resume)
}

// isRefusal reports whether a call was turned down, so that nothing ran.
func isRefusal(err error) bool {
	if _, ran := errors.AsType[*heddle.NodeError](err); ran {
		return false
	}
	return slices.ContainsFunc([]error{heddle.ErrBusy, heddle.ErrNotFound, heddle.ErrInvalid, heddle.ErrUnknownNode, heddle.ErrAnswer,
		heddle.ErrAmbiguous, heddle.ErrPruned, heddle.ErrMismatch, heddle.ErrDamaged}, func(kind error) bool { return errors.Is(err, kind) })
}
