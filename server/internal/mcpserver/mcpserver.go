// Package mcpserver offers graphs as the tools of an MCP server. It keeps no sessions, so any
// replica can take any request, and it reaches the graphs only as a client of the protocol.
package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/state"
)

// Server serves one caller.
type Server struct {
	Conn    *apiclient.Conn
	Graphs  []heddle.Topology
	Version string
}

func (s Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	server := sdk.NewServer(&sdk.Implementation{Name: "heddle", Version: s.Version}, &sdk.ServerOptions{
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}, // their list never changes
	})
	taken := map[string]bool{}
	for _, graph := range s.Graphs {
		server.AddTool(toolOf(graph, taken), func(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return (&call{conn: s.Conn, graph: graph, req: req}).serve(ctx), nil
		})
	}
	// The server's own rules have checked the Host and the body's size.
	options := &sdk.StreamableHTTPOptions{
		Stateless:                    true,
		DisableLocalhostProtection:   true,
		MaxRequestBodyBytes:          -1,
		PropagateRequestCancellation: true,
	}
	if r.Header.Get("Accept") == "application/json" { // which is enough for LangGraph's server
		r.Header.Set("Accept", "application/json, text/event-stream")
		options.JSONResponse = true
	}
	sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, options).ServeHTTP(w, r)
}

// call is one call of a tool.
type call struct {
	conn   *apiclient.Conn
	graph  heddle.Topology
	req    *sdk.CallToolRequest
	thread string
	// declined says that the user has not wanted to fill in a form, so it is not shown again.
	declined bool
}

// serve gives every failure as a result, which a model can read.
func (c *call) serve(ctx context.Context) *sdk.CallToolResult {
	result, err := c.run(ctx)
	if err == nil {
		return result
	}
	text := err.Error()
	if c.thread != "" {
		text += fmt.Sprintf("\nThe thread's %s is %q.", threadArg, c.thread)
	}
	return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

func (c *call) run(ctx context.Context) (*sdk.CallToolResult, error) {
	body, err := c.request(ctx)
	if err != nil {
		return nil, err
	}
	run, err := c.startOrFind(ctx, body)
	if err != nil {
		return nil, err
	}
	if err := c.follow(ctx, run); err != nil {
		return nil, err
	}
	s, err := c.conn.State(ctx, c.thread, "")
	if err != nil {
		return nil, err
	}
	if questions := s.Waiting(); len(questions) > 0 && c.canElicit() {
		return &sdk.CallToolResult{InputRequests: formsOf(questions), RequestState: c.thread}, nil
	}
	return c.resultOf(s)
}

// firstStateless is the first version of MCP in which a server without sessions can ask for input.
const firstStateless = "2026-07-28"

func (c *call) canElicit() bool {
	can := c.req.ClientCapabilities()
	return !c.declined && c.req.ProtocolVersion() >= firstStateless && can != nil && can.Elicitation != nil
}

// request reads the call's arguments, and sets its thread. It returns nil if there is nothing to run.
func (c *call) request(ctx context.Context) (*apiclient.RunRequest, error) {
	// A state that a client has changed can name only a thread that it could name in the arguments.
	c.thread = c.req.Params.RequestState
	if c.thread != "" {
		return c.requestFromForms(ctx)
	}
	args := apiclient.Object{}
	if given := c.req.Params.Arguments; len(given) > 0 && json.Unmarshal(given, &args) != nil {
		return nil, errors.New("the arguments must be an object")
	}
	if err := checkOwnArgs(args); err != nil {
		return nil, err
	}
	c.thread = apiclient.Text(args, threadArg)
	answers := args[answersArg]
	delete(args, threadArg)
	delete(args, answersArg)
	switch answered := len(gjson.ParseBytes(answers).Map()) > 0; {
	case answered && c.thread == "":
		return nil, fmt.Errorf("%s needs the %s of the result that had the questions", answersArg, threadArg)
	case answered:
		return &apiclient.RunRequest{Command: &apiclient.Command{Resume: answers}}, nil
	case c.thread != "" && len(args) == 0:
		return nil, nil
	}
	if text := gjson.ParseBytes(args[plaintext.MessagesField]); text.Type == gjson.String && plaintext.TakesMessages(c.graph.Schemas.Input) {
		_, args[plaintext.MessagesField] = plaintext.Input(c.graph.Schemas.Input, text.Str)
	}
	if err := checkNames(args, c.graph); err != nil {
		return nil, err
	}
	input, err := apiclient.ObjectJSON(args)
	return &apiclient.RunRequest{Input: input}, err
}

func (c *call) requestFromForms(ctx context.Context) (*apiclient.RunRequest, error) {
	s, err := c.conn.State(ctx, c.thread, "")
	if err != nil {
		return nil, err
	}
	answers := apiclient.Object{}
	for _, q := range s.Waiting() {
		filled, _ := c.req.Params.InputResponses[q.ID].(*sdk.ElicitResult)
		answer, err := formOf(q).answer(filled)
		if err != nil {
			return nil, err
		}
		if answer != nil {
			answers[q.ID] = answer
		}
		c.declined = c.declined || filled != nil && answer == nil
	}
	if len(answers) == 0 {
		return nil, nil
	}
	resume, err := state.Marshal(answers)
	return &apiclient.RunRequest{Command: &apiclient.Command{Resume: resume}}, err
}

// startOrFind starts a run or, without a request, returns the thread's last one if that is unfinished.
func (c *call) startOrFind(ctx context.Context, body *apiclient.RunRequest) (*apiclient.Run, error) {
	if body == nil {
		for run, err := range c.conn.Runs(ctx, c.thread) {
			if err != nil {
				return nil, err
			}
			// Another graph's values would not fit the tool's schema.
			if graph := apiclient.Text(run.Metadata, "graph_id"); graph != c.graph.Name {
				return nil, fmt.Errorf("the thread belongs to graph %q; call that tool", graph)
			}
			if run.Status == apiclient.Success {
				return nil, nil
			}
			return &run, nil
		}
		return nil, nil
	}
	thread := cmp.Or(c.thread, uuid.NewString())
	body.Assistant = c.graph.Name
	body.Modes = []string{"updates"}
	run, err := c.conn.Start(context.WithoutCancel(ctx), thread, uuid.NewString(), *body)
	if err != nil {
		return nil, err
	}
	c.thread = thread
	return &run, nil
}

// follow waits for a run, which may be nil, and reports each task as progress. It cancels the run if the caller cancels the call.
func (c *call) follow(ctx context.Context, run *apiclient.Run) error {
	if run == nil {
		return nil
	}
	done := 0.0
	for e, err := range c.conn.Events(ctx, c.thread, run.ID, []string{"updates"}) {
		if ctx.Err() != nil {
			return errors.Join(ctx.Err(), c.cancel(ctx, run.ID))
		}
		if _, failed := errors.AsType[*apiclient.Failure](err); err != nil && !failed && !errors.Is(err, heddle.ErrCancelled) {
			return fmt.Errorf("%w. The run goes on; to wait for it, call again with only %s", err, threadArg)
		}
		if err != nil {
			return err
		}
		if token := c.req.Params.GetProgressToken(); token != nil {
			done++
			node := gjson.GetBytes(e.Data, "@keys.0").Str
			// A caller who has left is noticed above.
			_ = c.req.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: done, Message: node})
		}
	}
	return nil
}

func (c *call) cancel(ctx context.Context, run string) error {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer stop()
	return c.conn.Cancel(ctx, c.thread, run)
}
