// Package mcp gives an agent the tools of a Model Context Protocol server, over
// stdio or streamable HTTP.
//
//	client, err := mcp.Connect(ctx, mcp.Config{Command: []string{"files-server", "/srv/docs"}})
//	defer client.Close()
//	a := agent.New(agent.Config[agent.State]{Model: model, Tools: client.Tools()})
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync/atomic"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/internal/outbound"
)

// Config says how to reach a server. It needs either Command or URL.
type Config struct {
	// Command is a program and its arguments, which speaks MCP on its standard input
	// and output. No shell is involved.
	Command []string
	// Env is its whole environment, as "KEY=value". Nil passes on this process's,
	// secrets included.
	Env []string
	// Dir is its working directory. The default is this process's.
	Dir string
	// Stderr takes its log. The default is [os.Stderr].
	Stderr io.Writer

	// URL is a streamable HTTP endpoint.
	URL string
	// Header goes with each request to that host, and not with a redirect to another.
	Header http.Header
	// HTTPClient makes the requests. The default is [http.DefaultClient].
	HTTPClient *http.Client

	// Only, unless empty, names the tools to take. Each must exist.
	Only []string
	// Prefix goes before each tool's name, to tell the tools of two servers apart.
	Prefix string
	// NeedsApproval picks the tools that get [agent.Tool.WithApproval]. It gets the
	// server's name for the tool, and whether the server claims that it changes nothing.
	NeedsApproval func(name string, readOnly bool) bool
	// Elicit lets the server ask the user for input during a call. The run pauses with
	// an [Elicitation], so the graph needs a Saver, and the call is made again once that
	// is answered. A server older than MCP 2026-07-28 then gets one call at a time.
	Elicit bool
}

// Client is a connection to one server, shared by all threads and safe for
// concurrent use.
//
// When the server has exited or forgotten the session, the next call starts it or
// connects again. A call that was under way is not repeated, since it may have had
// its effect: the model gets its error.
type Client struct {
	cfg   Config
	tools []agent.Tool
	// life ends with Close, and takes the calls under way with it.
	life context.Context
	end  context.CancelFunc
	// turn guards current and handshake. It is a channel so that waiting heeds a context.
	turn    chan struct{}
	current *session
	// handshake is the one that last worked.
	handshake handshake

	// alone is held by the one call to an older server that may ask questions, and
	// asking is that call.
	alone  chan struct{}
	asking atomic.Pointer[asker]
}

// Connect starts or reaches the server and lists its tools, up to 1,000. ctx
// bounds only that: the connection lasts until [Client.Close].
func Connect(ctx context.Context, cfg Config) (*Client, error) {
	if err := cfg.validate(); err != nil {
		return nil, fmt.Errorf("mcp: %w", err)
	}
	cfg.Command = slices.Clone(cfg.Command)
	cfg.Env = slices.Clone(cfg.Env)
	cfg.Header = cfg.Header.Clone()
	c := &Client{cfg: cfg, turn: make(chan struct{}, 1), alone: make(chan struct{}, 1)}
	c.life, c.end = context.WithCancel(context.Background())
	s, err := c.session(ctx)
	if err == nil {
		c.tools, err = c.choose(s.tools)
	}
	if err != nil {
		return nil, errors.Join(c.named(err), c.Close())
	}
	return c, nil
}

// Tools returns the tools that the server had at [Connect]. In a name, whatever
// models do not take becomes "_"; one that is then too long or not unique ends in
// a hash of the original.
func (c *Client) Tools() []agent.Tool { return slices.Clone(c.tools) }

// Close cancels the calls under way, ends the session, and waits for the server's
// process to exit. A later call of one of the tools fails its run.
func (c *Client) Close() error {
	c.end()
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	s := c.current
	c.current = nil
	if s == nil {
		return nil
	}
	failedBefore := s.ended.Load()
	if err := s.close(); err != nil && !failedBefore {
		return c.named(fmt.Errorf("close: %w", err))
	}
	return nil
}

var errClosed = errors.New("the client is closed")

func (c *Client) call(ctx context.Context, params *sdk.CallToolParams) (*sdk.CallToolResult, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.life, cancel)()

	s, err := c.session(ctx)
	if err == nil && s.expired(ctx) {
		s, err = c.session(ctx)
	}
	var result *sdk.CallToolResult
	if err == nil {
		result, err = c.callTool(ctx, s, params)
		if fromQuestion, ok := errors.AsType[questionError](err); ok {
			return nil, fromQuestion.err
		}
		if s.lostBy(err) || unanswered(err) {
			s.doubted.Store(ctx.Err() == nil)
			err = fmt.Errorf("no answer came, so the call may or may not have taken effect: %w", outbound.WithoutURL(err))
		}
	}
	if err != nil && c.life.Err() != nil {
		return nil, agent.Fatal(c.named(errClosed))
	}
	return result, c.named(err)
}
