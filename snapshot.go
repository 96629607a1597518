package heddle

import (
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// Status says what a thread is doing.
type Status string

// The statuses of a thread.
const (
	// StatusIdle means that nothing is left to run.
	StatusIdle Status = engine.PhaseIdle
	// StatusBusy means that a run is under way, or waits to be recovered.
	StatusBusy Status = engine.PhaseBusy
	// StatusSleeping means that the run goes on by itself when a [Sleep] has ended,
	// or a signal, a child's result or its turn at a [Limit] has come.
	StatusSleeping Status = engine.PhaseSleeping
	// StatusInterrupted means that the thread waits for a person: at a question
	// or a breakpoint, or after a cancel or an update.
	StatusInterrupted Status = engine.PhaseInterrupted
	// StatusError means that the last run failed.
	StatusError Status = engine.PhaseError
)

// Source says what made a checkpoint.
type Source string

// The sources of a checkpoint.
const (
	SourceInput  Source = "input"  // new input, which the next step applies
	SourceLoop   Source = "loop"   // a step
	SourceUpdate Source = "update" // an update
	SourceFork   Source = "fork"   // a copy of its parent, to run on from
)

// Snapshot is a thread at one checkpoint.
type Snapshot[S any] struct {
	// ID and Parent are checkpoint ids, which sort in the order they were saved.
	ID     string `json:"id"`
	Parent string `json:"parent,omitempty"`
	// Namespace names the subgraph call, and is empty at the top level.
	Namespace string `json:"namespace,omitempty"`
	// Step is the parent's plus one. A thread's first input is step -1.
	Step    int       `json:"step"`
	Source  Source    `json:"source"`
	Created time.Time `json:"created"`
	// Run is the id of the run that saved the checkpoint, and Metadata that run's.
	Run      string          `json:"run"`
	Metadata map[string]JSON `json:"metadata,omitempty"`
	// Subject gave the input, answer or update that led here, and CancelledBy stopped the run here. See [By].
	Subject     string `json:"subject,omitempty"`
	CancelledBy string `json:"cancelled_by,omitempty"`
	// Writers names the nodes that made the checkpoint, and Writes says what changed.
	Writers []string `json:"writers,omitempty"`
	Writes  []Write  `json:"writes,omitempty"`

	Values S `json:"values,omitzero"`
	// Next names the node of each task that is planned. In the thread's live
	// state, finished tasks are left out and their writes are in Values.
	Next []string `json:"next"`
	// Tasks are all planned tasks, with how they have fared.
	Tasks []Task `json:"tasks,omitempty"`
	// Interrupts are the questions that wait here, at any depth, and Answered
	// those that have been answered. Answers are kept at the top level.
	Interrupts []Question `json:"interrupts,omitempty"`
	Answered   []Answer   `json:"answered,omitempty"`
	// Waits are the signals and child threads that the checkpoint's tasks wait for, at any
	// depth. Signals are those that this graph's own tasks have received or set aside here.
	Waits   []Wait   `json:"waits,omitempty"`
	Signals []Signal `json:"signals,omitempty"`
	// Error is why the last call failed here, if it did.
	Error string `json:"error,omitempty"`
	// Status is the whole thread's when it was read. It is empty in a stream.
	Status Status `json:"status,omitempty"`

	values *state.Values
}

// JSON returns the values as an object. Use it for a subgraph's snapshot in a
// typed stream, whose Values cannot hold another state type. It is nil for a
// snapshot read with [HistoryQuery].WithoutValues.
func (s Snapshot[S]) JSON() (JSON, error) {
	if s.values == nil {
		return nil, nil
	}
	return s.values.JSON()
}

// Task is one planned run of a node.
type Task struct {
	ID   string `json:"id"`
	Node string `json:"node"`
	// Namespace is that of the task's subgraph, for [Thread.In].
	Namespace string `json:"namespace,omitempty"`
	// Arg is what was sent to a worker.
	Arg  JSON `json:"arg,omitempty"`
	Done bool `json:"done"`
	// Result is how its latest run went, or nil if it has not run.
	Result *Write `json:"result,omitempty"`
	// Error is set if it failed, even if an error route then took over.
	Error      string     `json:"error,omitempty"`
	Interrupts []Question `json:"interrupts,omitempty"`
	// Earlier is the task after each of its runs here before the latest, oldest first.
	// Those failed, were stopped, or asked the questions in their Interrupts. A run
	// that had only its routes left lists the Calls of the run before it too.
	Earlier []Task `json:"earlier,omitempty"`
	// Carried says that Result is from an earlier checkpoint, of which this is a copy or an update.
	Carried bool `json:"carried,omitempty"`
}

// Write is what one task, or one update, did.
type Write struct {
	Node string `json:"node"`
	Ops  []Op   `json:"ops,omitempty"`
	// Goto names the nodes that the task and its routes chose, besides its edges.
	Goto []string `json:"goto,omitempty"`
	// Edges names those that its fixed edges and joins led to, or [End] if nothing led on. Sent names the
	// worker of each send, or the handler of its error. Only the Writes of a step's snapshot have these two.
	Edges    []string      `json:"edges,omitempty"`
	Sent     []string      `json:"sent,omitempty"`
	Started  time.Time     `json:"started,omitzero"`
	Duration time.Duration `json:"duration_ns"`
	// Errors holds the error of each attempt that failed.
	Errors []string `json:"errors,omitempty"`
	Calls  []Call   `json:"calls,omitempty"`
}

// Op is one write to one field.
type Op struct {
	// Field is the JSON name.
	Field string `json:"field"`
	// Verb is set, replace, add, append, keep_last, put, remove or merge.
	Verb string `json:"verb"`
	// Value is an array for append, an object for put and the keys for remove.
	Value JSON `json:"value"`
	// Overruled says that another task's Replace made it void.
	Overruled bool `json:"overruled,omitempty"`
}

// Call is a model call, a tool call or the start of a child thread, inside a task. A task keeps its first 1,000.
type Call struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Kind is "model", "tool" or, with the name of its graph, "child".
	Kind string `json:"kind"`
	Name string `json:"name"`
	// ID is that of the tool call, the model's message or the child thread.
	ID           string        `json:"id,omitempty"`
	Started      time.Time     `json:"started"`
	Duration     time.Duration `json:"duration_ns"`
	InputTokens  int           `json:"input_tokens,omitempty"`
	OutputTokens int           `json:"output_tokens,omitempty"`
	Error        string        `json:"error,omitempty"`
	// Retried holds the error of each request that the model's SDK sent again by itself.
	Retried []string `json:"retried,omitempty"`
	// Cost is what a model call cost, if it was made within an agent that has prices.
	Cost float64 `json:"cost,omitempty"`
}

// Question is a call of [Interrupt] that paused its task.
type Question struct {
	// ID is 32 hex digits, and the same after a restart.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Node is the path of the node that asks, and Namespace its subgraph call.
	Node      string `json:"node"`
	Namespace string `json:"namespace,omitempty"`
	Value     JSON   `json:"value"`
	// Schema is the JSON Schema that the answer must fit.
	Schema JSON `json:"schema"`
	// At Deadline, if there is one, Default becomes the answer.
	Deadline time.Time `json:"deadline,omitzero"`
	Default  JSON      `json:"default,omitempty"`
	// Problem is set if an answer fit the schema but could not be decoded, so
	// that the question is asked again.
	Problem string `json:"problem,omitempty"`
	// Roles and Subjects are those of its [Answerers], and Except is the starter whom those rule out.
	Roles    []Role   `json:"roles,omitempty"`
	Subjects []string `json:"subjects,omitempty"`
	Except   string   `json:"except,omitempty"`
}

// Answer is the answer that a question got.
type Answer struct {
	Question Question `json:"question"`
	Value    JSON     `json:"value"`
	// Subject, Run and Metadata are those of the call that brought it. They are empty
	// for a default that was taken at a deadline.
	Subject  string          `json:"subject,omitempty"`
	Run      string          `json:"run,omitempty"`
	Metadata map[string]JSON `json:"metadata,omitempty"`
}
