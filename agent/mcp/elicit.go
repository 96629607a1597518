package mcp

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/internal/schema"
)

// Elicitation is the Value of the [heddle.Question] by which a server asks the user
// for input. The question's Name starts with "mcp_elicit_". The answer is an object
// that fits Form, or false to decline.
type Elicitation struct {
	// Tool is the server's name for the tool that asks.
	Tool    string `json:"tool"`
	Message string `json:"message"`
	// Form is the JSON Schema of the input.
	Form json.RawMessage `json:"form"`
	// Problem says why the last answer could not be used.
	Problem string `json:"problem,omitempty"`
}

type question struct{ Elicitation }

// AnswerSchema is the form, with false allowed beside it.
func (q question) AnswerSchema() json.RawMessage {
	return fmt.Appendf(nil, `{"anyOf":[%s,{"const":false,"description":"declines"}]}`, q.Form)
}

// asker passes the questions of one call on to its task.
type asker struct {
	ctx  context.Context
	tool string

	mu sync.Mutex
	// stop is why a question has no answer, usually heddle.ErrPaused.
	stop error
	// done is set once the call has returned, and its task may have ended.
	done bool
}

type askerKey struct{}

// questionError is the run's business, and no failure of the server.
type questionError struct{ err error }

func (e questionError) Error() string { return e.err.Error() }

// callTool makes one call, with the questions that the server has about it.
func (c *Client) callTool(ctx context.Context, s *session, params *sdk.CallToolParams) (*sdk.CallToolResult, error) {
	if !c.cfg.Elicit {
		return s.CallTool(ctx, params)
	}
	a := &asker{ctx: ctx, tool: params.Name}
	if s.isStateful() {
		release, err := c.takeQuestions(ctx, a)
		if err != nil {
			return nil, err
		}
		defer release()
		// The call before may have ended the session.
		s, err = c.session(ctx)
		if err != nil {
			return nil, err
		}
		// The server may yet ask about a cancelled call, and the next one's user would get that.
		defer func() { s.ended.CompareAndSwap(false, ctx.Err() != nil) }()
	}
	result, err := s.CallTool(context.WithValue(ctx, askerKey{}, a), params)
	if stop := a.finish(); stop != nil {
		return nil, questionError{stop}
	}
	return result, err
}

func (s *session) isStateful() bool { return s.InitializeResult().ProtocolVersion < firstStateless }

// takeQuestions waits until a is the only call. An older server's question does not
// say which call it is about.
func (c *Client) takeQuestions(ctx context.Context, a *asker) (release func(), _ error) {
	select {
	case c.alone <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c.asking.Store(a)
	return func() {
		c.asking.Store(nil)
		<-c.alone
	}, nil
}

func (a *asker) finish() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.done = true
	return a.stop
}

var errNoAnswer = errors.New("the user has not answered yet")

// elicit is the SDK's handler. For a newer server it runs under the call's context.
func (c *Client) elicit(ctx context.Context, req *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
	a, ok := ctx.Value(askerKey{}).(*asker)
	if !ok {
		a = c.asking.Load()
	}
	if a == nil || req.Params.URL != "" {
		return &sdk.ElicitResult{Action: "decline"}, nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.done || a.stop != nil {
		return nil, errNoAnswer
	}
	result, err := a.ask(req.Params)
	if err != nil {
		// Not the action "cancel", on which a server may go on without the input.
		a.stop = err
		return nil, errNoAnswer
	}
	return result, nil
}

func (a *asker) ask(params *sdk.ElicitParams) (*sdk.ElicitResult, error) {
	q := question{Elicitation{Tool: a.tool, Message: params.Message, Form: json.RawMessage(`{"type":"object"}`)}}
	if params.RequestedSchema != nil {
		form, err := json.Marshal(params.RequestedSchema)
		if err != nil {
			return nil, fmt.Errorf("read the server's form: %w", err)
		}
		q.Form = form
	}
	// Named by its content, so that an answer never goes to another question when the
	// call is made again.
	name := fmt.Sprintf("mcp_elicit_%.8x", sha256.Sum256(fmt.Appendf(nil, "%q%s", q.Message, q.Form)))
	for {
		answer, err := heddle.Interrupt[json.RawMessage](a.ctx, name, q)
		if errors.Is(err, heddle.ErrPaused) {
			return nil, err
		} else if err != nil {
			return nil, agent.Fatal(err)
		}
		if string(answer) == "false" {
			return &sdk.ElicitResult{Action: "decline"}, nil
		}
		result := &sdk.ElicitResult{Action: "accept"}
		problem := errors.Join(schema.Check(q.Form, answer), json.Unmarshal(answer, &result.Content))
		if problem == nil {
			return result, nil
		}
		q.Problem = problem.Error()
	}
}
