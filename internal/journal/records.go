package journal

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/state"
)

// The types in this file are the stored format. Their CBOR keys and the
// numbers of their constants never change; a new field takes a new key. A
// record is not changed once it has been given to a Writer.

// Source says what made a checkpoint.
type Source uint8

// The sources of a checkpoint.
const (
	Loop Source = iota
	Input
	Update
	Fork
)

// Name returns the word for the source.
func (s Source) Name() string {
	return [...]string{Loop: "loop", Input: "input", Update: "update", Fork: "fork"}[s]
}

// Checkpoint is a checkpoint: what changed since its parent, and what runs next.
type Checkpoint struct {
	ID     ID     `cbor:"1,keyasint"`
	Parent ID     `cbor:"2,keyasint,omitzero"`
	Number int    `cbor:"3,keyasint,omitempty"`
	Source Source `cbor:"4,keyasint,omitempty"`
	// Run is the seq of the run that wrote it.
	Run uint64 `cbor:"5,keyasint,omitempty"`
	// Version is the graph's.
	Version int `cbor:"6,keyasint,omitempty"`
	// Depth counts the ancestors to replay; it is 0 if this one has a snapshot
	// or no parent.
	Depth int `cbor:"7,keyasint,omitempty"`

	// Inherit names the fields taken from the caller's checkpoint. Then Writes
	// apply in order, then Results, which stand in for their additions.
	Inherit []string   `cbor:"8,keyasint,omitempty"`
	Writes  []Write    `cbor:"9,keyasint,omitempty"`
	Results []state.Op `cbor:"10,keyasint,omitempty"`

	Next []Task `cbor:"11,keyasint,omitempty"`
	// Seed is set on a copy that keeps its original's task ids.
	Seed  ID       `cbor:"12,keyasint,omitzero"`
	Joins []Join   `cbor:"13,keyasint,omitempty"`
	Held  []string `cbor:"14,keyasint,omitempty"` // deferred nodes
	// Authors are the tasks that chose Next, without their ops. For a Loop checkpoint those are its Writes. Use Writers.
	Authors []Write `cbor:"15,keyasint,omitempty"`

	// Input is what the start task will write. It is left out, and InputInNext
	// set, when the record with the next seq holds it as its write.
	Input       []state.Op `cbor:"16,keyasint,omitempty"`
	InputInNext bool       `cbor:"17,keyasint,omitempty"`

	// Caller is the task that this subgraph checkpoint works for.
	Caller *Caller `cbor:"18,keyasint,omitempty"`
	// Memories locates the memory of each per-thread subgraph.
	Memories map[string]Ref `cbor:"19,keyasint,omitempty"`
	// Exit is the jump in the parent graph with which this subgraph ended.
	Exit *Jump `cbor:"20,keyasint,omitempty"`
	// Branch is the seq of the run that copied an old top-level checkpoint with
	// its task ids. It gives those tasks idempotency keys of their own.
	Branch uint64 `cbor:"21,keyasint,omitempty"`
	// Origin is the id that an imported checkpoint had in LangGraph.
	Origin ID `cbor:"22,keyasint,omitzero"`
	// Edges says where each writer's fixed edges and joins lead. It is left out
	// when the plan tells that. Read it with FixedEdges.
	Edges map[string][]string `cbor:"23,keyasint,omitempty"`
}

// Seq returns the checkpoint's sequence number.
func (s *Checkpoint) Seq() uint64 { return s.ID.Seq() }

// TaskSeed returns the id that the checkpoint's task ids derive from.
func (s *Checkpoint) TaskSeed() ID { return cmp.Or(s.Seed, s.ID) }

// Writers returns the tasks that chose the checkpoint's plan.
func (s *Checkpoint) Writers() []Write {
	if s.Source == Loop {
		return s.Writes
	}
	return s.Authors
}

// FixedEdges returns where the fixed edges and joins of a step's writers lead, by node.
// It is nil if that is not known, as for a step of several nodes in format 1.
func (s *Checkpoint) FixedEdges() map[string][]string {
	if s.Edges != nil || s.Source != Loop || len(s.Writes) == 0 {
		return s.Edges
	}
	node := s.Writes[0].Node
	chosen := false
	for i := range s.Writes {
		w := &s.Writes[i]
		if w.Node != node {
			return nil
		}
		chosen = chosen || len(w.Goto)+len(w.Routes) > 0
	}
	var targets []string
	for _, task := range s.Next {
		if !chosen && task.Arg == nil && task.Failure == nil {
			targets = append(targets, task.Node)
		}
	}
	return map[string][]string{node: targets}
}

// Caller locates a task in a parent graph.
type Caller struct {
	_    struct{} `cbor:",toarray"`
	Ref  Ref
	Task int
}

// Memory says whether a task is a subgraph, and how long that remembers.
type Memory uint8

// The kinds of subgraph.
const (
	NoSubgraph Memory = iota
	PerCall
	PerThread
)

// Task is a planned run of a node.
type Task struct {
	Node     string `cbor:"1,keyasint"`
	Subgraph Memory `cbor:"2,keyasint,omitempty"`
	// Arg is set for a Send, and Failure for an error route. From is then the
	// index among the checkpoint's Writers of the task that planned it, and
	// Routed says that a route sent it rather than the node.
	Arg     *state.Item `cbor:"3,keyasint,omitempty"`
	Failure *Failure    `cbor:"4,keyasint,omitempty"`
	From    int         `cbor:"5,keyasint,omitempty"`
	Routed  bool        `cbor:"6,keyasint,omitempty"`
}

// Failure is the error that an error route handles.
type Failure struct {
	Node  string `cbor:"1,keyasint"`
	Error string `cbor:"2,keyasint"`
	Arg   []byte `cbor:"3,keyasint,omitempty"`
}

// Join is a join that has some of its arrivals.
type Join struct {
	From    []string `cbor:"1,keyasint"`
	To      string   `cbor:"2,keyasint"`
	Arrived []string `cbor:"3,keyasint"`
}

// Jump is where a task goes on, besides its edges.
type Jump struct {
	Goto  []string `cbor:"1,keyasint,omitempty"`
	Sends []Task   `cbor:"2,keyasint,omitempty"`
}

// Write is what one task did.
type Write struct {
	Node   string     `cbor:"1,keyasint,omitempty"`
	Ops    []state.Op `cbor:"2,keyasint,omitempty"`
	Goto   []string   `cbor:"3,keyasint,omitempty"`
	Routes []string   `cbor:"4,keyasint,omitempty"`
	// Start is in Unix microseconds, and Took in microseconds.
	Start int64 `cbor:"5,keyasint,omitempty"`
	Took  int64 `cbor:"6,keyasint,omitempty"`
	// Retried holds the error of each attempt but the last.
	Retried []string `cbor:"7,keyasint,omitempty"`
	Calls   []Call   `cbor:"8,keyasint,omitempty"`
	// Error is that of the last attempt. On a finished task it means that the
	// node's error route was taken instead of its edges.
	Error string `cbor:"9,keyasint,omitempty"`
}

// Call is a model or tool call inside a task. Its times are as a Write's.
type Call struct {
	Kind         string `cbor:"1,keyasint"`
	Name         string `cbor:"2,keyasint,omitempty"`
	ID           string `cbor:"3,keyasint,omitempty"`
	Start        int64  `cbor:"4,keyasint,omitempty"`
	Took         int64  `cbor:"5,keyasint,omitempty"`
	InputTokens  int    `cbor:"6,keyasint,omitempty"`
	OutputTokens int    `cbor:"7,keyasint,omitempty"`
	Error        string `cbor:"8,keyasint,omitempty"`
	// Retried holds the error of each request that a model's SDK sent again by itself.
	Retried []string `cbor:"9,keyasint,omitempty"`
	// Cost is by the prices of the agent that made the call.
	Cost float64 `cbor:"10,keyasint,omitempty"`
	// CacheReadTokens and CacheWriteTokens are not stored, so a call that is read
	// back counts as one that used no cache.
	CacheReadTokens  int `cbor:"-"`
	CacheWriteTokens int `cbor:"-"`
}

// Reason says why a task or a run stopped. A run whose tasks stopped for several has the greatest.
type Reason uint8

// The reasons to stop.
const (
	Finished Reason = iota
	Sleeping
	Breakpoint
	Asked
	Drained
	Cancelled
	Failed
)

// Note is something that happened while a checkpoint's step was open. An
// interim note holds only finished tasks, and goes when its step commits in
// the same call; any other note stays.
type Note struct {
	Seq uint64 `cbor:"-"`
	Run uint64 `cbor:"1,keyasint,omitempty"`
	// Answers apply before Outcomes. They are kept at the top level, whichever
	// subgraph asked.
	Answers  []Answer  `cbor:"2,keyasint,omitempty"`
	Outcomes []Outcome `cbor:"3,keyasint,omitempty"`
	Memos    []Memo    `cbor:"4,keyasint,omitempty"`
	Stop     *Stop     `cbor:"5,keyasint,omitempty"`
	// Takeovers counts the processes that have died in this step without saving any progress.
	Takeovers int `cbor:"6,keyasint,omitempty"`
	// Deliveries need format 2.
	Deliveries []Delivery `cbor:"7,keyasint,omitempty"`
}

// Outcome is how a task ended.
type Outcome struct {
	Task   int    `cbor:"1,keyasint,omitempty"`
	Reason Reason `cbor:"2,keyasint,omitempty"`
	Write  Write  `cbor:"3,keyasint"`
	Sends  []Task `cbor:"4,keyasint,omitempty"`
	Exit   *Jump  `cbor:"5,keyasint,omitempty"`
	// Memory is where a per-thread subgraph ended.
	Memory *Ref `cbor:"6,keyasint,omitempty"`
	// OnlyRoutesLeft says that only the task's routes are left to run.
	OnlyRoutesLeft bool       `cbor:"7,keyasint,omitempty"`
	Questions      []Question `cbor:"8,keyasint,omitempty"`
	// Wake is when a sleep ends, in Unix microseconds.
	Wake int64 `cbor:"9,keyasint,omitempty"`
	// Carried says that the task ran at an earlier checkpoint, of which this is a copy or an update.
	Carried bool `cbor:"10,keyasint,omitempty"`
	// Applied says that its writes are in the checkpoint's own state, so no branch from there may run it again.
	Applied bool `cbor:"11,keyasint,omitempty"`
}

// Question is an interrupt that waits for its answer.
type Question struct {
	ID        string `cbor:"1,keyasint"`
	Name      string `cbor:"2,keyasint,omitempty"`
	Node      string `cbor:"3,keyasint,omitempty"` // its path
	Namespace string `cbor:"4,keyasint,omitempty"`
	Value     []byte `cbor:"5,keyasint,omitempty"`
	Schema    []byte `cbor:"6,keyasint,omitempty"`
	// Deadline is in Unix microseconds; then Default is the answer.
	Deadline int64  `cbor:"7,keyasint,omitempty"`
	Default  []byte `cbor:"8,keyasint,omitempty"`
	// Problem says why an earlier answer could not be used.
	Problem string `cbor:"9,keyasint,omitempty"`
	// Answerers needs format 2.
	Answerers Answerers `cbor:"10,keyasint,omitzero"`
}

// Answerers says who may answer a question.
type Answerers struct {
	Roles    []string `cbor:"1,keyasint,omitempty"`
	Subjects []string `cbor:"2,keyasint,omitempty"`
	// Except is a subject who may not: the one who started the run.
	Except string `cbor:"3,keyasint,omitempty"`
}

// Actor is whoever has made a call. It is zero if the call did not say.
type Actor struct {
	Subject string `cbor:"1,keyasint,omitempty"`
	Role    string `cbor:"2,keyasint,omitempty"`
}

// Answer is the answer to a Question.
type Answer struct {
	ID    string `cbor:"1,keyasint"`
	Value []byte `cbor:"2,keyasint"`
	// Run is the seq of the run that brought it, or 0 for a default.
	Run uint64 `cbor:"3,keyasint,omitempty"`
	By  Actor  `cbor:"4,keyasint,omitzero"`
}

// Memo is what a task finds again when it runs again, such as the result of a Once or the end of a Sleep.
type Memo struct {
	ID    string `cbor:"1,keyasint"`
	Value []byte `cbor:"2,keyasint"`
}

// Stop is the end of a call that left the step open.
type Stop struct {
	Reason Reason `cbor:"1,keyasint"`
	Error  string `cbor:"2,keyasint,omitempty"`
	// Waits are those of the level's tasks, at any depth. They need format 2.
	Waits []Wait `cbor:"3,keyasint,omitempty"`
	// By is the subject who cancelled the run.
	By string `cbor:"4,keyasint,omitempty"`
}

// Run opens each run or update. Every record after it, up to the next, is its own.
type Run struct {
	Seq uint64 `cbor:"-"`
	ID  string `cbor:"1,keyasint"`
	// Keyed says that ID is the caller's request key.
	Keyed   bool    `cbor:"2,keyasint,omitempty"`
	Options Options `cbor:"3,keyasint,omitzero"`
	// Prior is the thread's row before the run, or nil if the run made it.
	Prior *Prior `cbor:"4,keyasint,omitempty"`
	// Trace lets telemetry link a later call to this one.
	Trace string `cbor:"5,keyasint,omitempty"`
	// Brought tells a repeat of the call from a different call with the same key. Without Keyed it may be unset.
	Brought Brought `cbor:"6,keyasint,omitempty"`
	// Tracked says that a server has a row for the run. It needs format 2. Read it with IsTracked.
	Tracked bool `cbor:"7,keyasint,omitempty"`
}

// IsTracked reports whether a server started the run. A nil run is not tracked.
func (r *Run) IsTracked() bool {
	if r == nil || !r.Tracked && !r.Options.Managed {
		return false
	}
	// In format 1 a server's run is a managed one whose settings name it and its assistant.
	settings := gjson.GetManyBytes(r.Options.Settings, "run_id", "assistant_id")
	return r.Tracked || settings[0].Str == r.ID && settings[1].Exists()
}

// Brought is the kinds of thing that a call brought to its thread.
type Brought uint8

// The bits of Brought.
const (
	BroughtInput Brought = 1 << iota
	BroughtAnswers
	BroughtUpdate
)

// Options are what a run's caller chose. Recovery has no caller, so they are stored.
type Options struct {
	Metadata    map[string][]byte `cbor:"1,keyasint,omitempty"`
	Settings    []byte            `cbor:"2,keyasint,omitempty"`
	StepLimit   int               `cbor:"3,keyasint,omitempty"`
	Concurrency int               `cbor:"4,keyasint,omitempty"`
	Durability  Durability        `cbor:"5,keyasint,omitempty"`
	Before      []string          `cbor:"6,keyasint,omitempty"`
	After       []string          `cbor:"7,keyasint,omitempty"`
	// Managed says that a scheduler recovers the run, and Recover must not.
	Managed bool `cbor:"8,keyasint,omitempty"`
	// By has made the call. Starter is the subject who gave the input that it goes on from.
	By      Actor  `cbor:"9,keyasint,omitzero"`
	Starter string `cbor:"10,keyasint,omitempty"`
}

// Durability says when steps reach the Saver. Zero leaves it to the graph.
type Durability uint8

// The durability modes.
const (
	Sync Durability = iota + 1
	Async
	Exit
)

// Prior is what a rollback restores.
type Prior struct {
	Phase string `cbor:"1,keyasint,omitempty"`
	// Index holds the labels of indexed fields.
	Index map[string]string `cbor:"2,keyasint,omitempty"`
	// Unbound says that the thread had no graph yet.
	Unbound bool `cbor:"3,keyasint,omitempty"`
	// Head is the seq of the newest top-level checkpoint.
	Head uint64 `cbor:"4,keyasint,omitempty"`
}

// request maps a request key to its run. It outlives pruning.
type request struct {
	Run uint64 `cbor:"1,keyasint"`
}

// effect is the result of a thread-scoped Once. It outlives forks, pruning and rollback.
type effect struct {
	Value []byte `cbor:"1,keyasint"`
}

// snapshot is the whole state at one checkpoint.
type snapshot struct {
	Ops []state.Op `cbor:"1,keyasint,omitempty"`
}
