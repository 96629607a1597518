package wire

import (
	"strconv"
	"strings"
	"time"

	"github.com/heddle/heddle"
)

// Thread is a thread as clients see it.
type Thread struct {
	ID           string                `json:"thread_id"`
	Created      time.Time             `json:"created_at"`
	Updated      time.Time             `json:"updated_at"`
	StateUpdated time.Time             `json:"state_updated_at"`
	Metadata     Object                `json:"metadata"`
	Status       string                `json:"status"`
	Pause        string                `json:"pause,omitempty"`
	Config       Object                `json:"config"`
	Values       JSON                  `json:"values"`
	Interrupts   map[string][]Question `json:"interrupts"`
	Error        *Failure              `json:"error,omitempty"`
	TTL          *TTL                  `json:"ttl,omitempty"`
	Extracted    Object                `json:"extracted,omitempty"`
}

// TTL says when an unused thread expires, and what happens then.
type TTL struct {
	Strategy string     `json:"strategy"`
	Minutes  float64    `json:"ttl_minutes"`
	Expires  *time.Time `json:"expires_at"`
}

// Question is the protocol's interrupt, with the schema that its answer must fit.
type Question struct {
	ID     string `json:"id"`
	Value  JSON   `json:"value"`
	Schema JSON   `json:"response_schema,omitempty"`
	Name   string `json:"name,omitempty"`
	// Deadline is when its default is taken.
	Deadline time.Time `json:"deadline,omitzero"`
	// MayAnswer is false, and Refusal says why, if it is not for the caller. A stream has neither.
	MayAnswer *bool  `json:"may_answer,omitempty"`
	Refusal   string `json:"refusal,omitempty"`
}

// Questions converts waiting questions.
func Questions(in []heddle.Question) []Question {
	out := make([]Question, len(in))
	for i, q := range in {
		out[i] = Question{ID: q.ID, Value: withReview(q), Name: q.Name, Deadline: q.Deadline.UTC()}
		if schema := string(q.Schema); schema != "true" && schema != "{}" {
			out[i].Schema = q.Schema
		}
	}
	return out
}

// State is a thread at one checkpoint.
type State struct {
	Values     JSON        `json:"values"`
	Next       []string    `json:"next"`
	Tasks      []Task      `json:"tasks"`
	Interrupts []Question  `json:"interrupts"`
	Checkpoint Checkpoint  `json:"checkpoint"`
	Parent     *Checkpoint `json:"parent_checkpoint"`
	// CheckpointID and ParentID repeat those two, where older clients look.
	CheckpointID *string         `json:"checkpoint_id"`
	ParentID     *string         `json:"parent_checkpoint_id"`
	Created      *time.Time      `json:"created_at"`
	Metadata     Object          `json:"metadata"`
	Waits        []heddle.Wait   `json:"waits,omitempty"`
	Signals      []heddle.Signal `json:"signals,omitempty"`
	// Subject and CancelledBy are those of a snapshot. They are apart from the metadata, which clients write.
	Subject     string   `json:"subject,omitempty"`
	CancelledBy string   `json:"cancelled_by,omitempty"`
	Answers     []Answer `json:"answers,omitempty"`
}

// Answer is the answer that a question got, and who gave it.
type Answer struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Value   JSON   `json:"value"`
	Subject string `json:"subject,omitempty"`
}

// Task is one planned run of a node.
type Task struct {
	ID         string      `json:"id"`
	Name       string      `json:"name"`
	Path       []any       `json:"path"`
	Error      *string     `json:"error"`
	Interrupts []Question  `json:"interrupts"`
	Result     *Object     `json:"result"`
	Checkpoint *Checkpoint `json:"checkpoint"`
	// State is the subgraph's *State, if it was asked for.
	State any `json:"state"`
}

// State converts a snapshot of the graph or of one of its subgraphs.
func (g *Graph) State(thread string, in *heddle.Snapshot[JSON]) *State {
	if g == nil {
		return StateOf(thread, in, nil)
	}
	return StateOf(thread, in, g.At(in.Namespace))
}

// StateOf converts a snapshot of a graph with the given shape.
func StateOf(thread string, in *heddle.Snapshot[JSON], shape *Shape) *State {
	s := &State{
		Values:     JSON("{}"),
		Next:       append([]string{}, in.Next...),
		Tasks:      []Task{},
		Interrupts: Questions(in.Interrupts),
		Checkpoint: Checkpoint{Thread: thread, Namespace: in.Namespace, ID: in.ID},
	}
	if in.ID == "" {
		return s
	}
	s.CheckpointID = new(in.ID)
	s.Waits = in.Waits
	s.Signals = in.Signals
	s.Subject = in.Subject
	s.CancelledBy = in.CancelledBy
	for _, a := range in.Answered {
		s.Answers = append(s.Answers, Answer{ID: a.Question.ID, Name: a.Question.Name, Value: a.Value, Subject: a.Subject})
	}
	s.Values = shape.Values(in.Values)
	s.Created = new(in.Created.UTC())
	s.Metadata = Merge(in.Metadata, Object{"source": Quote(string(in.Source)), "step": JSON(strconv.Itoa(in.Step)),
		"parents": JSON("{}"), "thread_id": Quote(thread)})
	if in.Source != heddle.SourceUpdate {
		s.Metadata["run_id"] = Quote(in.Run)
	}
	if in.Parent != "" {
		s.ParentID = new(in.Parent)
		s.Parent = &Checkpoint{Thread: thread, Namespace: in.Namespace, ID: in.Parent}
	}
	for i, task := range in.Tasks {
		s.Tasks = append(s.Tasks, shape.task(thread, i, &task))
	}
	return s
}

func (s *Shape) task(thread string, index int, in *heddle.Task) Task {
	t := Task{ID: in.ID, Name: in.Node, Path: []any{"__pregel_pull", in.Node}, Interrupts: Questions(in.Interrupts)}
	if in.Arg != nil {
		t.Path = []any{"__pregel_push", index}
	}
	if in.Error != "" {
		t.Error = new(ErrorText(in.Error))
	}
	if in.Done {
		t.Result = new(s.Written(in.Result.Ops))
	}
	if in.Namespace != "" {
		t.Checkpoint = &Checkpoint{Thread: thread, Namespace: in.Namespace}
	}
	return t
}

// FailureAt returns why the last run failed at a checkpoint, or nil.
func FailureAt(s *heddle.Snapshot[JSON]) *Failure {
	if s.Error == "" {
		return nil
	}
	for _, task := range s.Tasks {
		if task.Error != "" && !task.Done {
			return &Failure{Kind: "NodeError", Message: ErrorText(task.Error), Detail: ErrorText(s.Error)}
		}
	}
	return &Failure{Kind: "RunError", Message: ErrorText(s.Error)}
}

// ErrorText returns an error's text without a panic's stack, which is for the log alone.
func ErrorText(text string) string {
	text, _, _ = strings.Cut(text, "\n\ngoroutine ")
	return text
}
