package wire

import (
	"cmp"
	"net/url"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// The statuses of a run. Interrupted means cancelled: a run that pauses is a success.
const (
	Pending     = "pending"
	Running     = "running"
	Success     = track.Success
	Failed      = track.Failed
	Interrupted = track.Cancelled
)

// What a new run does about the unfinished ones on its thread. The last two are
// also the ways to cancel.
const (
	Enqueue   = "enqueue"
	Reject    = "reject"
	Steer     = "steer"
	Interrupt = "interrupt"
	Rollback  = "rollback"
)

// Config is a run's or an assistant's config.
type Config struct {
	Configurable   Object   `json:"configurable,omitempty"`
	RecursionLimit int      `json:"recursion_limit,omitempty"`
	MaxConcurrency int      `json:"max_concurrency,omitempty"`
	Tags           []string `json:"tags,omitempty"`
}

// Check refuses a config that no run could have.
func (c Config) Check() error {
	if c.RecursionLimit < 0 || c.MaxConcurrency < 0 {
		return Invalid("config.recursion_limit and config.max_concurrency must not be negative")
	}
	return nil
}

// Command goes on with a thread, in place of new input.
type Command struct {
	Resume JSON `json:"resume,omitempty"`
	Update JSON `json:"update,omitempty"`
	Goto   JSON `json:"goto,omitempty"`
	// Responses are answers by id, as the thread protocol gives them.
	Responses Object `json:"responses,omitempty"`
}

// IsEmpty reports whether the command, which may be nil, asks for nothing.
func (c *Command) IsEmpty() bool {
	return c == nil || IsNull(c.Resume) && IsNull(c.Update) && IsNull(c.Goto) && len(c.Responses) == 0
}

// Targets returns the nodes and the sends in Goto, which is one of them or a list.
func (c *Command) Targets() (nodes []string, sends []engine.SendTo, _ error) {
	for _, target := range gjson.ParseBytes(c.Goto).Array() {
		node := target.Get("node")
		// The Python SDK calls a send's argument its input, and the JS SDK may say args.
		arg := cmp.Or(target.Get("input").Raw, target.Get("args").Raw, target.Get("arg").Raw)
		switch {
		case target.Type == gjson.String:
			nodes = append(nodes, target.Str)
		case !target.IsObject() || node.Type != gjson.String:
			return nil, nil, Invalid(`command.goto takes a node's name, a send such as {"node": "worker", "input": …}, or a list of those`)
		case IsNull(JSON(arg)):
			nodes = append(nodes, node.Str)
		default:
			sends = append(sends, engine.SendTo{Worker: node.Str, Arg: []byte(arg)})
		}
	}
	return nodes, sends, nil
}

// Checkpoint names a checkpoint, or only a subgraph's namespace.
type Checkpoint struct {
	Thread    string `json:"thread_id,omitempty"`
	Namespace string `json:"checkpoint_ns"`
	ID        string `json:"checkpoint_id,omitempty"`
	Map       JSON   `json:"checkpoint_map,omitempty"`
}

// Kwargs is what a run is to do.
type Kwargs struct {
	Input           JSON        `json:"input,omitempty"`
	Command         *Command    `json:"command,omitempty"`
	Config          Config      `json:"config,omitzero"`
	Context         Object      `json:"context,omitempty"`
	Checkpoint      *Checkpoint `json:"checkpoint,omitempty"`
	InterruptBefore Strings     `json:"interrupt_before,omitempty"`
	InterruptAfter  Strings     `json:"interrupt_after,omitempty"`
	StreamMode      Strings     `json:"stream_mode,omitempty"`
	StreamSubgraphs bool        `json:"stream_subgraphs,omitempty"`
	StrictResume    bool        `json:"strict_resume,omitempty"`
	Durability      string      `json:"durability,omitempty"`
	Webhook         string      `json:"webhook,omitempty"`
	Priority        int         `json:"priority,omitempty"`
}

// RunRequest is the body that creates a run.
type RunRequest struct {
	Assistant string `json:"assistant_id"`
	Kwargs
	Metadata         Object  `json:"metadata,omitempty"`
	CheckpointID     string  `json:"checkpoint_id,omitempty"`
	CheckpointDuring *bool   `json:"checkpoint_during,omitempty"`
	Strategy         string  `json:"multitask_strategy,omitempty"`
	IfNotExists      string  `json:"if_not_exists,omitempty"`
	OnDisconnect     string  `json:"on_disconnect,omitempty"`
	OnCompletion     string  `json:"on_completion,omitempty"`
	AfterSeconds     float64 `json:"after_seconds,omitempty"`
}

const longestDelay = 10 * 365 * 24 * time.Hour

// Check refuses a request that no graph could run.
func (r *RunRequest) Check() error {
	switch {
	case r.Assistant == "":
		return Invalid("assistant_id is missing; give an assistant's id or a graph's name")
	case r.Strategy == Steer && (IsNull(r.Input) || r.Command != nil || r.AfterSeconds != 0):
		return Invalid("a run that steers needs input, and takes no command or after_seconds")
	case r.AfterSeconds < 0 || r.AfterSeconds > longestDelay.Seconds():
		return Invalid("after_seconds must be from 0 to %.0f", longestDelay.Seconds())
	}
	if r.Command != nil {
		if _, _, err := r.Command.Targets(); err != nil {
			return err
		}
	}
	if u, err := url.Parse(r.Webhook); r.Webhook != "" && (err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https") {
		return Invalid("webhook must be an absolute http or https URL")
	}
	return cmp.Or(
		r.Config.Check(), CheckModes(r.StreamMode),
		OneOf("multitask_strategy", r.Strategy, Enqueue, Reject, Steer, Interrupt, Rollback),
		OneOf("if_not_exists", r.IfNotExists, "reject", "create"),
		OneOf("on_disconnect", r.OnDisconnect, "continue", "cancel"),
		OneOf("on_completion", r.OnCompletion, "delete", "keep"),
		OneOf("durability", r.Durability, "sync", "async", "exit"),
	)
}

// CheckModes refuses an unknown stream mode.
func CheckModes(modes []string) error {
	for _, mode := range modes {
		err := OneOf("stream_mode", mode, "values", "updates", "messages", "messages-tuple", "custom",
			"tasks", "checkpoints", "debug", "tools", "lifecycle", "events")
		if err != nil {
			return err
		}
	}
	return nil
}

// Failure is why a run failed.
type Failure struct {
	Kind    string `json:"error"`
	Message string `json:"message"`
	// Detail is set if Message is a node's own error. It says which node failed, and when.
	Detail string `json:"detail,omitempty"`
}

// FailureOf gives a stored failure the name that LangGraph has for its cause. It keeps nil.
func FailureOf(f *journal.RunFailure) *Failure {
	if f == nil {
		return nil
	}
	kinds := map[journal.Cause]string{
		journal.NodeFailed:       "NodeError",
		journal.StepLimitReached: "GraphRecursionError",
		journal.WritesConflict:   "InvalidUpdateError",
		journal.BadRequest:       "ValueError",
		journal.BadStorage:       "StorageError",
	}
	failure := &Failure{Kind: cmp.Or(kinds[f.Cause], "RunError"), Message: ErrorText(f.Message)}
	if f.NodeText != "" {
		failure.Detail = failure.Message
		failure.Message = ErrorText(f.NodeText)
	}
	if f.Cause == journal.StepLimitReached {
		failure.Message = "the recursion limit was reached; raise config.recursion_limit, or continue the thread: " + failure.Message
	}
	return failure
}

// Run is a run as clients see it.
type Run struct {
	ID        string    `json:"run_id"`
	Thread    string    `json:"thread_id"`
	Assistant string    `json:"assistant_id"`
	Status    string    `json:"status"`
	Metadata  Object    `json:"metadata"`
	Kwargs    Kwargs    `json:"kwargs"`
	Strategy  string    `json:"multitask_strategy"`
	Created   time.Time `json:"created_at"`
	Updated   time.Time `json:"updated_at"`
	Error     *Failure  `json:"error,omitempty"`
	// Subject has asked for it.
	Subject string `json:"subject,omitempty"`
}

// Ended reports whether the run's status is final.
func (r *Run) Ended() bool { return r.Status != Pending && r.Status != Running }

// Assistant is one version of a graph with its settings.
type Assistant struct {
	ID          string  `json:"assistant_id"`
	Graph       string  `json:"graph_id"`
	Name        string  `json:"name"`
	Description *string `json:"description"`
	Config      Config  `json:"config"`
	Context     Object  `json:"context"`
	Metadata    Object  `json:"metadata"`
	Version     int     `json:"version"`
	// Subject has made its first version.
	Subject string    `json:"subject,omitempty"`
	Created time.Time `json:"created_at"`
	Updated time.Time `json:"updated_at"`
}

// Cron is a run that is created on a schedule.
type Cron struct {
	ID             string     `json:"cron_id"`
	Assistant      string     `json:"assistant_id"`
	Thread         *string    `json:"thread_id"`
	Schedule       string     `json:"schedule"`
	Timezone       string     `json:"timezone"`
	End            *time.Time `json:"end_time"`
	Enabled        bool       `json:"enabled"`
	Next           *time.Time `json:"next_run_date"`
	OnRunCompleted string     `json:"on_run_completed"`
	Payload        RunRequest `json:"payload"`
	Metadata       Object     `json:"metadata"`
	Owner          string     `json:"user_id"`
	// Subject has made or last changed it, and its runs are theirs.
	Subject string    `json:"subject,omitempty"`
	Created time.Time `json:"created_at"`
	Updated time.Time `json:"updated_at"`
}
