package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// A call is a series of turns on one thread of the server. The first brings the input, and
// each later one the answers to the questions that the one before ended with. Each turn is a
// Once, so a task that runs again skips those that have ended, and rejoins the one that has not.

// turnEnd is what is recorded of a turn: the questions that wait, or else the call's result.
type turnEnd struct {
	Thread    string               `json:"thread"`
	Run       string               `json:"run"`
	Questions []apiclient.Question `json:"questions,omitempty"`
	Result    apiclient.Object     `json:"result,omitempty"`
}

// resultFunc picks what is to be recorded of the last values of a thread that has finished.
type resultFunc func(ctx context.Context, thread string, end apiclient.Object) (apiclient.Object, error)

func (g *Graph[S]) call(ctx context.Context, name string, input heddle.JSON, opts []heddle.RunOption, result resultFunc) (apiclient.Object, error) {
	o, err := applyOptions(opts)
	if err != nil {
		return nil, heddle.Permanent(err)
	}
	if o.Key != "" || o.Steer {
		return nil, heddle.Permanent(invalid("a call has a thread of its own, and takes no RequestKey or Steer"))
	}
	t := turn{conn: g.conn, body: requestOf(o), result: result}
	t.body.Assistant = g.assistant
	t.body.Input = input
	t.body.Modes = modesOf(heddle.EventToken)
	t.body.Subgraphs = true
	// A failed run can be continued only from what was saved.
	t.body.Durability = cmp.Or(t.body.Durability, "sync")
	for {
		end, err := heddle.Once(ctx, "remote "+name, t.take)
		if err != nil {
			return nil, fmt.Errorf("remote graph %q: %w", g.assistant, publicError(err))
		}
		if len(end.Questions) == 0 {
			return end.Result, nil
		}
		resume, err := askAll(ctx, name, end.Questions)
		if err != nil {
			return nil, err
		}
		t.thread = end.Thread
		t.after = end.Run
		t.body.Input = nil
		t.body.Command = &apiclient.Command{Resume: resume}
	}
}

// passedUp is a remote graph's question, as the task asks it.
type passedUp struct{ apiclient.Question }

func (q passedUp) MarshalJSON() ([]byte, error) { return state.Marshal(q.Value) }

// askAll asks every question before it pauses, and returns the answers by the server's ids.
func askAll(ctx context.Context, name string, questions []apiclient.Question) (heddle.JSON, error) {
	answers := apiclient.Object{}
	var pause error
	for _, q := range questions {
		answer, err := heddle.Interrupt[heddle.JSON](ctx, cmp.Or(q.Name, name), passedUp{q})
		if errors.Is(err, heddle.ErrPaused) {
			pause = err
			continue
		}
		if err != nil {
			return nil, err
		}
		answers[q.ID] = answer
	}
	if pause != nil {
		return nil, pause
	}
	return state.Marshal(answers)
}

// turn is one command to the server's thread.
type turn struct {
	conn *apiclient.Conn
	// thread is empty in the first turn, as is after, the run that ended the turn before.
	thread, after string
	body          apiclient.RunRequest
	result        resultFunc
}

// take brings the turn to its end. The key is the same whenever the task gets here.
func (t *turn) take(ctx context.Context, key string) (turnEnd, error) {
	thread := cmp.Or(t.thread, apiclient.DerivedID(key))
	run, err := t.findOrStart(ctx, thread, key)
	if err != nil {
		return turnEnd{}, err
	}
	if err := t.passEvents(ctx, thread, run); err != nil {
		return turnEnd{}, errors.Join(err, t.cancelIfStopped(ctx, thread, run))
	}
	s, err := t.conn.State(ctx, thread, "")
	if err != nil {
		return turnEnd{}, err
	}
	end := turnEnd{Thread: thread, Run: run, Questions: s.Waiting()}
	if len(end.Questions) > 0 {
		return end, nil
	}
	if len(s.Next) > 0 {
		return end, heddle.Permanent(fmt.Errorf("thread %s has stopped at a breakpoint before %q; continue it on its server, and then this one", thread, s.Next))
	}
	end.Result, err = t.result(ctx, thread, s.Values)
	return end, err
}

// findOrStart returns the run that the turn must follow. All since the turn before count as its
// own, since the server's thread also goes on at a question's deadline, or when someone answers there.
func (t *turn) findOrStart(ctx context.Context, thread, key string) (run string, _ error) {
	if t.thread == "" {
		if err := t.conn.CreateThread(ctx, thread, map[string]any{engine.ParentThreadKey: heddle.Info(ctx).Thread}); err != nil {
			return "", err
		}
	}
	var own []apiclient.Run
	for run, err := range t.conn.Runs(ctx, thread) {
		if err != nil {
			return "", err
		}
		if run.ID == t.after {
			break
		}
		own = append(own, run)
	}
	if len(own) > 0 && (!own[0].Ended() || own[0].Status == apiclient.Success) {
		return own[0].ID, nil
	}
	body, err := t.bodyAfter(ctx, thread, len(own))
	if err != nil {
		return "", err
	}
	// Once the request is on its way, the run's id is needed to cancel it.
	starting, stop := outlasting(ctx)
	defer stop()
	started, err := t.conn.Start(starting, thread, fmt.Sprintf("%s.%d", key, len(own)), body)
	return started.ID, err
}

// bodyAfter returns the request that follows some runs that failed or were cancelled.
// It continues the thread, unless those never applied what they brought.
func (t *turn) bodyAfter(ctx context.Context, thread string, failures int) (apiclient.RunRequest, error) {
	body := t.body
	if failures == 0 {
		return body, nil
	}
	s, err := t.conn.State(ctx, thread, "")
	if err != nil {
		return body, err
	}
	// An answer that was not applied leaves its question waiting, which the next turn asks again.
	if s.Checkpoint.ID != "" {
		body.Input = nil
		body.Command = nil
	}
	return body, nil
}

func (t *turn) passEvents(ctx context.Context, thread, run string) (err error) {
	var replies apiclient.Replies
	pass := func(chunks []chat.Chunk) {
		for _, chunk := range chunks {
			calltrace.Token(ctx, chunk)
		}
	}
	defer func() { pass(replies.Close(err != nil)) }()
	for e, err := range t.conn.Events(ctx, thread, run, t.body.Modes) {
		// Only an error of the task's own context may look like its cancellation.
		if errors.Is(err, heddle.ErrCancelled) {
			return fmt.Errorf("run %s was cancelled on its server", run)
		}
		if err != nil {
			return err
		}
		switch e.Name {
		case "custom":
			heddle.Emit(ctx, e.Data)
		case apiclient.TokenEvent:
			pass(replies.Read(e.Data))
		}
	}
	return nil
}

// cancelIfStopped cancels the run if the task has been stopped, and no other process takes it on.
func (t *turn) cancelIfStopped(ctx context.Context, thread, run string) error {
	if ctx.Err() == nil || engine.GoesOnElsewhere(ctx) {
		return nil
	}
	cancelling, stop := outlasting(ctx)
	defer stop()
	return t.conn.Cancel(cancelling, thread, run)
}

// outlasting returns a context that ends a little after another.
func outlasting(ctx context.Context) (context.Context, context.CancelFunc) {
	const grace = 5 * time.Second
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	forget := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return longer, func() {
		forget()
		cancel()
	}
}
