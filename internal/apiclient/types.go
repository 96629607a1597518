package apiclient

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/state"
)

// Object is a JSON object whose values stay JSON.
type Object = state.Document

// ObjectJSON writes a nil Object as {}.
func ObjectJSON(o Object) (json.RawMessage, error) {
	if o == nil {
		return json.RawMessage("{}"), nil
	}
	return state.Marshal(o)
}

// Text returns the string under a key, or "".
func Text(o Object, key string) string {
	var text string
	if json.Unmarshal(o[key], &text) != nil {
		return ""
	}
	return text
}

// Thread is a thread without its state.
type Thread struct {
	ID       string    `json:"thread_id"`
	Status   string    `json:"status"`
	Metadata Object    `json:"metadata"`
	Created  time.Time `json:"created_at"`
	Updated  time.Time `json:"updated_at"`
}

// Checkpoint names a checkpoint, or only a subgraph's namespace.
type Checkpoint struct {
	Namespace string `json:"checkpoint_ns"`
	ID        string `json:"checkpoint_id,omitempty"`
}

// State is a thread at one checkpoint.
type State struct {
	Values     Object          `json:"values"`
	Next       []string        `json:"next"`
	Tasks      []Task          `json:"tasks"`
	Checkpoint Checkpoint      `json:"checkpoint"`
	Parent     Checkpoint      `json:"parent_checkpoint"`
	Created    time.Time       `json:"created_at"`
	Metadata   Object          `json:"metadata"`
	Waits      []heddle.Wait   `json:"waits"`
	Signals    []heddle.Signal `json:"signals"`
}

// Task is one planned run of a node.
type Task struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Path starts with SentPath for a task that was sent an argument.
	Path       []any      `json:"path"`
	Error      string     `json:"error"`
	Interrupts []Question `json:"interrupts"`
	// Result is nil until the task has written something.
	Result Object `json:"result"`
	// Checkpoint has the namespace of the task's subgraph, if it has one.
	Checkpoint Checkpoint `json:"checkpoint"`
}

// Waiting returns the task's unanswered questions. LangGraph goes on listing those of a task that has finished.
func (t Task) Waiting() []Question {
	if len(t.Result) > 0 {
		return nil
	}
	return t.Interrupts
}

// Waiting returns the unanswered questions of all tasks.
func (s State) Waiting() (questions []Question) {
	for _, task := range s.Tasks {
		questions = append(questions, task.Waiting()...)
	}
	return questions
}

// SentPath starts the path of a task that was sent an argument.
const SentPath = "__pregel_push"

// Question is the protocol's interrupt. Only Heddle gives it a name or a deadline.
type Question struct {
	ID       string          `json:"id"`
	Value    json.RawMessage `json:"value"`
	Schema   json.RawMessage `json:"response_schema"`
	Name     string          `json:"name"`
	Deadline time.Time       `json:"deadline,omitzero"`
}

// AnswerSchema returns the JSON Schema that an answer must fit, which may be that of anything.
func (q Question) AnswerSchema() json.RawMessage {
	if len(q.Schema) == 0 || string(q.Schema) == "null" {
		return json.RawMessage("{}")
	}
	return q.Schema
}

// InWords returns the question for a person to read.
func (q Question) InWords() string {
	if call := gjson.GetBytes(q.Value, "action_requests.0"); call.Exists() && q.Name != "" {
		return fmt.Sprintf("May the tool %q run with %s?", call.Get("name").Str, call.Get("args").Raw)
	}
	return plaintext.Show(q.Value)
}

// The statuses of a run. One that pauses at a question is a success.
const (
	Pending   = "pending"
	Running   = "running"
	Success   = "success"
	Cancelled = "interrupted"
)

// Run is a run on a thread.
type Run struct {
	ID       string    `json:"run_id"`
	Thread   string    `json:"thread_id"`
	Status   string    `json:"status"`
	Metadata Object    `json:"metadata"`
	Updated  time.Time `json:"updated_at"`
	Kwargs   struct {
		Input   json.RawMessage `json:"input"`
		Command json.RawMessage `json:"command"`
	} `json:"kwargs"`
	// Failure is given only by Heddle.
	Failure *Failure `json:"error"`
}

// Ended reports whether the run's status is final.
func (r *Run) Ended() bool { return r.Status != Pending && r.Status != Running }

// HasInput reports whether the run started from the graph's entry.
func (r *Run) HasInput() bool { return len(r.Kwargs.Input) > 0 && string(r.Kwargs.Input) != "null" }

// Failure is why a run failed.
type Failure struct {
	Kind    string `json:"error"`
	Message string `json:"message"`
}

func (f *Failure) Error() string { return "the run failed: " + f.Kind + ": " + f.Message }

// RunRequest is the body that creates a run.
type RunRequest struct {
	Assistant  string          `json:"assistant_id"`
	Input      json.RawMessage `json:"input,omitempty"`
	Command    *Command        `json:"command,omitempty"`
	Checkpoint *Checkpoint     `json:"checkpoint,omitempty"`
	Context    json.RawMessage `json:"context,omitempty"`
	Metadata   Object          `json:"metadata,omitempty"`
	Config     RunConfig       `json:"config,omitzero"`

	Before     []string `json:"interrupt_before,omitempty"`
	After      []string `json:"interrupt_after,omitempty"`
	Durability string   `json:"durability,omitempty"`
	Strategy   string   `json:"multitask_strategy,omitempty"`

	Modes     []string `json:"stream_mode,omitempty"`
	Subgraphs bool     `json:"stream_subgraphs,omitempty"`
	// Start sets these two.
	Resumable   bool   `json:"stream_resumable"`
	IfNotExists string `json:"if_not_exists,omitempty"`
}

// RunConfig holds a run's limits.
type RunConfig struct {
	StepLimit   int `json:"recursion_limit,omitempty"`
	Concurrency int `json:"max_concurrency,omitempty"`
}

// Command goes on with a thread, in place of new input.
type Command struct {
	Resume json.RawMessage `json:"resume,omitempty"`
	Update json.RawMessage `json:"update,omitempty"`
	// Goto holds names, and sends as objects.
	Goto []any `json:"goto,omitempty"`
}

// Item is an item of the server's Store.
type Item struct {
	Namespace []string        `json:"namespace"`
	Key       string          `json:"key"`
	Value     json.RawMessage `json:"value"`
	Created   time.Time       `json:"created_at"`
	Updated   time.Time       `json:"updated_at"`
}
