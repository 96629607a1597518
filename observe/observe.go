// Package observe has the hooks with which a program watches its own runs, for logs,
// metrics or traces. Set those that you need, and give them to heddle.NewObserver:
//
//	observer := heddle.NewObserver(observe.Hooks{Attempt: logAttempt})
//	graph, err := b.Compile(heddle.Config{Observer: observer})
//
// Package telemetry is such a set of hooks, for OpenTelemetry.
package observe

import "context"

// Hooks are called as work starts. A nil hook does nothing.
//
// A hook returns the context for that work, which must be ctx or derive from it. Values
// that it adds reach the hooks of the work inside, and the node. It also returns a
// function that is called once when the work ends, or nil.
//
// Hooks are called concurrently, and the work waits for them. They cannot fail it: a
// panic in a hook, or in the function that it returns, goes to the graph's Logger.
// A process that is killed reports no ends.
type Hooks struct {
	// Run is called when a run starts or goes on in this process, and for an update. It ends
	// when the run stops or pauses. A call that is refused, or repeats a request, starts no run.
	Run func(ctx context.Context, run Run) (context.Context, func(End))
	// Step is called for each step that runs nodes, in subgraphs too.
	Step func(ctx context.Context, step Step) (context.Context, func(End))
	// Attempt is called for each attempt of a node.
	Attempt func(ctx context.Context, attempt Attempt) (context.Context, func(End))
	// Call is called for each model call and tool call inside a node.
	Call func(ctx context.Context, call Call) (context.Context, func(CallEnd))
	// Commit is called for each commit that is sent to the Saver, in a run or outside one.
	// If another writer came first, the end's error is checkpoint.ErrConflict. It is not
	// called for a post to a thread's mailbox, nor for the transaction of OnceInTx.
	Commit func(ctx context.Context, commit Commit) (context.Context, func(End))

	// TraceParent returns the W3C traceparent of the context that Run has returned, or "".
	// It is stored with a new run, and comes back in a later [Run] as Previous or Caller.
	TraceParent func(ctx context.Context) string
}

// Run describes a run that starts or goes on.
type Run struct {
	_ [0]func() // not comparable, so that it can gain any field

	Graph, Thread, ID string
	// Recovered says that the process which had the run died or shut down.
	Recovered bool
	// Update says that this only edits the state, and runs no node.
	Update bool
	// Previous is the traceparent of the run that this one goes on from, if any.
	Previous string
	// Caller is the traceparent of the parent thread's run, or of the request to a server, if any.
	Caller string
}

// Step describes a step.
type Step struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Graph is the name of the top-level graph, and Run the run's id.
	Graph, Thread, Run string
	// Subgraph is the path of the node whose subgraph takes the step. It is empty at the top level.
	Subgraph string
	// Number is that of the checkpoint which the step will save.
	Number int
	// Tasks counts the step's tasks.
	Tasks int
}

// Attempt describes one attempt of a node.
type Attempt struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Graph is the name of the top-level graph, and Run the run's id.
	Graph, Thread, Run string
	// Node is the node's path, and Task the id that all its attempts in this step share.
	Node, Task string
	// Step is the Number of its [Step].
	Step int
	// Number counts from 1, and starts again when the run goes on after a pause or a crash.
	Number int
}

// CallKind says what is called.
type CallKind string

// The kinds of call.
const (
	// Model is a call of a chat model or an embedder.
	Model CallKind = "model"
	// Tool is an agent's call of a tool.
	Tool CallKind = "tool"
)

// Call describes a model call or a tool call.
type Call struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Graph is the name of the top-level graph, Run the run's id, and Node the path of the node that calls.
	Graph, Thread, Run, Node string

	Kind CallKind
	// Name is the model's or the tool's name.
	Name string
	// Provider names the service behind a model, such as "openai".
	Provider string
	// Unknown says that a model asked for a tool that does not exist, so Name may be anything.
	Unknown bool
	// ID is that of the tool call, or of the model's message.
	ID string
	// Input is a chat model's chat.Request, a tool's arguments as a json.RawMessage, or nil. Do not change it.
	Input any
}

// Commit describes one atomic write to the database.
type Commit struct {
	_ [0]func() // not comparable, so that it can gain any field

	Thread string
	// Bytes is the size of its records, as stored.
	Bytes int
}

// Outcome says how work ended.
type Outcome string

// The outcomes. Only Failed means that something is wrong.
const (
	// OK is work that finished.
	OK Outcome = "ok"
	// Failed is work that returned an error or ran out of time.
	Failed Outcome = "error"
	// Paused is work that waits: a run for an answer or at a breakpoint, and the work inside it for anything.
	Paused Outcome = "paused"
	// Cancelled is work whose run was cancelled or shut down.
	Cancelled Outcome = "cancelled"
	// Sleeping is a run that waits for a time, a signal or a child thread.
	Sleeping Outcome = "sleeping"
	// HandedOver is a run that a shutdown left for another process.
	HandedOver Outcome = "handed_over"
)

// End describes how a run, a step, an attempt or a commit ended.
type End struct {
	_ [0]func() // not comparable, so that it can gain any field

	Outcome Outcome
	// Err is the work's error, if any. Work that was paused or cancelled may have one too.
	Err error
}

// CallEnd describes how a call ended.
type CallEnd struct {
	End
	// Output is the chat.Message of a chat model or a tool, or nil. Do not change it.
	Output any
	// InputTokens and OutputTokens are those of a model call, as far as its provider says.
	InputTokens, OutputTokens int
	// CacheReadTokens and CacheWriteTokens are among the InputTokens.
	CacheReadTokens, CacheWriteTokens int
	// Cost is what a model call cost, if it was made within an agent that has prices.
	Cost float64
}
