package heddle

import (
	"context"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// Thread is a handle on one stored state and its history. It holds nothing, and
// is safe for concurrent use. One run at a time has a thread, across all
// processes; another gets [ErrBusy].
type Thread[S any] struct {
	_ [0]func() // not comparable, so that it can gain any field

	runtime *engine.Runtime
	target  engine.Target
}

// ID returns the thread's id.
func (t *Thread[S]) ID() string { return t.target.Thread }

// At returns the thread as of a checkpoint. Reading gives that checkpoint, and
// running or updating starts a branch from it; the old branch never changes.
func (t *Thread[S]) At(checkpointID string) *Thread[S] {
	at := *t
	at.target.Checkpoint = checkpointID
	return &at
}

// In returns the checkpoints of one subgraph call, named by [Task].Namespace.
// Reading and updating concern the subgraph's state. Running goes on from there
// through to the end of the top-level graph, and returns that one's result.
func (t *Thread[S]) In(namespace string) *Thread[JSON] {
	return &Thread[JSON]{runtime: t.runtime, target: engine.Target{Thread: t.ID(), Namespace: namespace}}
}

// Command says how a run begins. The zero Command continues the thread.
type Command[S any] struct {
	// Input starts from the graph's entry, after writing to the state as a node
	// would. It drops any unfinished step, and goes with no other field.
	Input func(*S)
	// Answers answer waiting questions.
	Answers Answers
	// Update writes to the state first, leaving the planned tasks as they are.
	Update func(*S)
	// Goto adds nodes to the planned tasks.
	Goto []string
	// Sends add tasks of workers to them.
	Sends []Send
}

// Send is a task for a [Worker], in a [Command].
type Send struct {
	_ [0]func() // not comparable, so that it can gain any field

	Worker string
	// Arg is any value whose JSON fits the worker's argument.
	Arg any
}

// Answers maps the ids of waiting questions to their answers, for any subset.
// The empty id stands for the only question that is waiting.
type Answers map[string]any

// Result is a thread as a call left it.
type Result[S any] struct {
	Thread string `json:"thread"`
	// Run is the run's id, and Checkpoint that of the thread's newest checkpoint.
	Run        string `json:"run"`
	Checkpoint string `json:"checkpoint"`
	Status     Status `json:"status"`
	// Values include the writes of tasks that finished in an unfinished step.
	Values S `json:"values"`
	// Next names the node of each unfinished task.
	Next []string `json:"next"`
	// Interrupts are the questions that wait for answers, at any depth.
	Interrupts []Question `json:"interrupts"`
	// Waits are the signals and child threads that it waits for, at any depth.
	Waits []Wait `json:"waits,omitempty"`
}

// Run writes input to the state and runs the graph from its entry, until it
// ends, pauses or fails. input may be nil.
//
// A pause is no error: see [Result].Status. After a node's failure, a limit or a
// cancelled ctx, the Result is filled in too and [Thread.Continue] goes on from
// there. Cancelling waits for the running nodes to return, and [Recover] leaves
// such a thread alone: for a run that must outlive a request, use [Thread.Start].
func (t *Thread[S]) Run(ctx context.Context, input func(*S), opts ...RunOption) (Result[S], error) {
	if input == nil {
		input = func(*S) {}
	}
	return t.Do(ctx, Command[S]{Input: input}, opts...)
}

// Resume answers the one waiting question and runs on. To answer by id, pass
// [Answers]. An answer that is refused changes nothing.
func (t *Thread[S]) Resume(ctx context.Context, answer any, opts ...RunOption) (Result[S], error) {
	answers, byID := answer.(Answers)
	if !byID {
		answers = Answers{"": answer}
	} else if len(answers) == 0 {
		return Result[S]{}, invalid("there are no answers; use Continue to go on without any")
	}
	return t.Do(ctx, Command[S]{Answers: answers}, opts...)
}

// Continue runs the unfinished tasks and goes on. On a finished thread it does
// nothing. After [Thread.At] it replays: all that checkpoint's tasks run afresh.
func (t *Thread[S]) Continue(ctx context.Context, opts ...RunOption) (Result[S], error) {
	return t.Do(ctx, Command[S]{}, opts...)
}

// Do runs a command. Run, Resume and Continue are its short forms.
func (t *Thread[S]) Do(ctx context.Context, cmd Command[S], opts ...RunOption) (Result[S], error) {
	req, err := t.request(cmd, opts)
	if err != nil {
		return Result[S]{}, err
	}
	end, err := t.runtime.Do(ctx, req)
	return resultOf[S](t.ID(), end, err)
}

// Start saves a command and returns its run's id at once. The run goes on in
// this process with ctx's values but not its deadline; if the process dies,
// [Recover] finishes it.
func (t *Thread[S]) Start(ctx context.Context, cmd Command[S], opts ...RunOption) (run string, err error) {
	req, err := t.request(cmd, opts)
	if err != nil {
		return "", err
	}
	return t.runtime.Start(ctx, req)
}

// Wait returns the thread's state once it is not busy, whichever process runs it.
func (t *Thread[S]) Wait(ctx context.Context) (Snapshot[S], error) {
	if err := t.runtime.Wait(ctx, t.ID()); err != nil {
		return Snapshot[S]{}, err
	}
	return t.State(ctx)
}

// Cancel stops the thread's run, sleep, wait or deadline, and its children that are not
// detached, from any process. It returns when the thread has stopped, which is then
// interrupted, and can be continued.
func (t *Thread[S]) Cancel(ctx context.Context) error { return t.runtime.Cancel(ctx, t.ID()) }

// Edit is one node's part in an update.
type Edit[S any] struct {
	// As is the node that the edit stands for. By default it is the node that
	// made the checkpoint; if several did, that is [ErrAmbiguous]. A lone
	// edit as [End] plans no task, and so ends whatever waited.
	As    string
	Write func(*S)
}

// Update saves a checkpoint as if the node that ran last had made these writes.
// Its edges and routes choose the next tasks anew, and nothing runs until
// [Thread.Continue]. The old tasks go, with their questions, timers and results of
// [Once]; to keep them, use [Command].Update.
func (t *Thread[S]) Update(ctx context.Context, write func(*S), opts ...RunOption) (Result[S], error) {
	return t.UpdateAs(ctx, []Edit[S]{{Write: write}}, opts...)
}

// UpdateAs is [Thread.Update] as one step in which only the edits' nodes ran.
// Their edges replace the planned tasks and any waiting questions. Tasks that
// had finished keep their writes, and do not run again.
func (t *Thread[S]) UpdateAs(ctx context.Context, edits []Edit[S], opts ...RunOption) (Result[S], error) {
	if len(edits) == 0 {
		return Result[S]{}, invalid("an update needs at least one edit")
	}
	req, err := t.request(Command[S]{}, opts)
	if err != nil {
		return Result[S]{}, err
	}
	for _, edit := range edits {
		req.Edits = append(req.Edits, engine.Edit{Node: edit.As, Write: writerOf(edit.Write)})
	}
	end, err := t.runtime.Do(ctx, req)
	return resultOf[S](t.ID(), end, err)
}

func (t *Thread[S]) request(cmd Command[S], opts []RunOption) (*engine.Request, error) {
	o, err := engine.ApplyRunOptions(opts)
	if err != nil {
		return nil, err
	}
	req := &engine.Request{Target: t.target, Goto: cmd.Goto, Key: o.Key, Steer: o.Steer, Options: o.Options}
	if cmd.Input != nil {
		req.Input = writerOf(cmd.Input)
	}
	if cmd.Update != nil {
		req.Update = writerOf(cmd.Update)
	}
	for _, send := range cmd.Sends {
		arg, err := state.Marshal(send.Arg)
		if err != nil {
			return nil, invalid("the argument for %q is not JSON: %w", send.Worker, err)
		}
		req.Sends = append(req.Sends, engine.SendTo{Worker: send.Worker, Arg: arg})
	}
	if len(cmd.Answers) > 0 {
		req.Answers = map[string][]byte{}
	}
	for id, answer := range cmd.Answers {
		req.Answers[id], err = state.Marshal(answer)
		if err != nil {
			return nil, invalid("an answer is not JSON: %w", err)
		}
	}
	return req, nil
}

func resultOf[S any](thread string, end *engine.Snapshot, runErr error) (Result[S], error) {
	if end == nil {
		return Result[S]{}, runErr
	}
	values, err := viewOf[S](end.Values)
	if runErr != nil {
		err = runErr
	}
	return Result[S]{
		Thread:     thread,
		Run:        end.Run.ID,
		Checkpoint: end.Checkpoint.ID.String(),
		Status:     Status(end.Phase),
		Values:     values,
		Next:       nextOf(end),
		Interrupts: questionsOf(end.Progress.Pending()),
		Waits:      waitsOf(&end.Progress),
	}, err
}
