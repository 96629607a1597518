package api

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/wire"
)

// subscription is a view of a thread's log in the thread protocol.
type subscription struct {
	Channels   []string   `json:"channels"`
	Namespaces [][]string `json:"namespaces,omitempty"`
	Depth      *int       `json:"depth,omitempty"`
	Since      int64      `json:"since,omitempty"`
}

func (s *subscription) check() error {
	if len(s.Channels) == 0 || len(s.Channels) > maxPage || len(s.Namespaces) > maxPage {
		return wire.Invalid("name from 1 to %d channels, and at most as many namespaces", maxPage)
	}
	for _, channel := range s.Channels {
		kind, _, _ := strings.Cut(channel, ":")
		if err := wire.OneOf("a channel", kind, "values", "updates", "messages", "tools", "lifecycle", "input", "checkpoints", "tasks", "custom"); err != nil {
			return err
		}
	}
	return nil
}

func (s *subscription) wants(e *events.Event) bool {
	channel, _, _ := strings.Cut(e.Name, ".")
	if !slices.Contains(s.Channels, channel) && (channel != "custom" || !slices.Contains(s.Channels, "custom:"+customName(e))) {
		return false
	}
	segments := wire.Segments(e.Namespace)
	return len(s.Namespaces) == 0 || slices.ContainsFunc(s.Namespaces, func(prefix []string) bool {
		below := len(segments) - len(prefix)
		return below >= 0 && (s.Depth == nil || below <= *s.Depth) &&
			slices.EqualFunc(prefix, segments[:len(prefix)], func(want, have string) bool { return want == have || want == wire.NodeOf(have) })
	})
}

func customName(e *events.Event) string {
	data, _ := e.Data() // it is stored as it is sent
	return gjson.GetBytes(data, "name").Str
}

// envelope returns an event as the thread protocol sends it.
func envelope(e *events.Event) ([]byte, error) {
	data, err := e.Data()
	if err != nil {
		return nil, err
	}
	id := strconv.FormatInt(e.Seq, 10)
	if e.Name == "lifecycle" && e.Namespace == "" {
		id = "synth:" + e.Run + ":" + id // the only place where clients find the id of a run that they did not start
	}
	params, err := rawjson.Marshal(struct {
		Namespace []string `json:"namespace"`
		Timestamp int64    `json:"timestamp"`
		Node      string   `json:"node,omitempty"`
	}{wire.Segments(e.Namespace), e.Millis, e.Node})
	opening := `{"type":"event","event_id":"` + id + `","seq":` + strconv.FormatInt(e.Seq, 10) + `,"method":"` + e.Name + `","params":`
	if err != nil {
		return nil, err
	}
	return slices.Concat([]byte(opening), params[:len(params)-1], []byte(`,"data":`), data, []byte("}}")), nil
}

// streamEvents needs no thread to exist, so someone else's is just as quiet.
func (c *call) streamEvents(in *subscription) (any, error) {
	thread := c.r.PathValue("thread_id")
	after, _, err := c.lastEventID()
	err = cmp.Or(err, in.check(), checkText(thread))
	if err != nil {
		return nil, err
	}
	release, err := c.openStream()
	if err != nil {
		return nil, err
	}
	defer release()
	reader := c.Log.Open(events.Query{Thread: thread, Owner: c.owner, Audience: events.ThreadProtocol, After: max(in.Since, after)})
	defer reader.Close()
	out := c.beginEvents()
	return nil, out.finish(c.follow(reader, out, c.onlyIfSeen(thread, func(e *events.Event) error {
		if !in.wants(e) {
			return nil
		}
		data, err := envelope(e)
		if err != nil {
			return err
		}
		return out.event(e.Name, e.Seq, data)
	}), nil))
}

type command struct {
	ID     wire.JSON `json:"id"`
	Method string    `json:"method"`
	Params wire.JSON `json:"params,omitempty"`
}

type reply struct {
	Type    string      `json:"type"`
	ID      wire.JSON   `json:"id"`
	Result  any         `json:"result,omitempty"`
	Error   string      `json:"error,omitempty"`
	Message string      `json:"message,omitempty"`
	Meta    wire.Fields `json:"meta,omitempty"`
}

// coded is a refusal with one of the thread protocol's own codes.
type coded struct{ code, message string }

func (e *coded) Error() string { return e.message }

func (c *call) postCommand(in *command) (any, error) { return c.obey(in), nil }

// obey performs a command that needs no connection.
func (c *call) obey(in *command) reply {
	id := c.r.PathValue("thread_id")
	c.pass.Body = in.Params
	var seq int64
	t, err := c.thread()
	if err == nil {
		seq, err = c.lastStoredID(id)
	} else if wire.Is(err, http.StatusNotFound) && in.Method == "run.start" {
		err = nil
	}
	var result any
	if do := commands[in.Method]; do == nil {
		err = unknownCommand(in.Method)
	} else if err == nil {
		result, err = do(c, t, in.Params)
	}
	out := c.replyTo(in, result, err)
	out.Meta = wire.Fields{"thread_id": id, "applied_through_seq": seq}
	return out
}

func unknownCommand(method string) error {
	if method == "input.inject" || method == "state.fork" || strings.HasPrefix(method, "subscription.") {
		return &coded{"not_supported", "this server does not take that command here"}
	}
	return &coded{"unknown_command", "the thread protocol has no such command"}
}

func (c *call) replyTo(in *command, result any, err error) reply {
	if err == nil {
		return reply{Type: "success", ID: in.ID, Result: result}
	}
	if e, ok := errors.AsType[*coded](err); ok {
		return reply{Type: "error", ID: in.ID, Error: e.code, Message: e.message}
	}
	problem := c.problem(err)
	code := "invalid_argument"
	if problem.Status >= http.StatusTooManyRequests {
		code = "unknown_error"
	}
	return reply{Type: "error", ID: in.ID, Error: code, Message: problem.Detail}
}

// commands take the caller's thread, which only run.start may find nil.
var commands = map[string]func(*call, *catalog.Thread, wire.JSON) (any, error){
	"run.start":             withParams((*call).runStart),
	"input.respond":         withParams((*call).inputRespond),
	"state.get":             withParams((*call).stateGet),
	"state.listCheckpoints": withParams((*call).listCheckpoints),
	"agent.getTree":         withParams((*call).agentTree),
}

func withParams[P any](do func(*call, *catalog.Thread, *P) (any, error)) func(*call, *catalog.Thread, wire.JSON) (any, error) {
	return func(c *call, t *catalog.Thread, data wire.JSON) (any, error) {
		params := new(P)
		if err := decode(data, params); err != nil {
			return nil, err
		}
		return do(c, t, params)
	}
}

func (c *call) runStart(t *catalog.Thread, req *wire.RunRequest) (any, error) {
	req.IfNotExists = "create"
	request, err := c.request(req)
	if err != nil {
		return nil, err
	}
	forks := cmp.Or(req.CheckpointID, req.Config.Configurable.Text("checkpoint_id")) != "" || req.Checkpoint != nil
	if t != nil && t.Row.Phase == engine.PhaseInterrupted && !wire.IsNull(req.Input) && !forks && req.Strategy != wire.Steer {
		_, s, err := c.State(c.ctx, t, wire.Checkpoint{})
		if err != nil {
			return nil, err
		}
		if len(s.Interrupts) > 0 {
			request.Input = nil
			request.Command = &wire.Command{Resume: req.Input}
		}
	}
	run, err := c.Submit(c.ctx, request)
	if err != nil {
		return nil, err
	}
	return wire.Fields{"run_id": run.ID}, nil
}
