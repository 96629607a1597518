package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle/internal/outbound"
)

// session is one connection, which may end at any time.
type session struct {
	*sdk.ClientSession
	ended atomic.Bool
	// doubted is set after a failure that the SDK may be about to end the session for.
	doubted atomic.Bool
	watched chan struct{}
	tools   []*sdk.Tool
}

// session returns a connection that is not known to have ended.
func (c *Client) session(ctx context.Context) (*session, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if c.life.Err() != nil {
		return nil, errClosed
	}
	if old := c.current; old != nil {
		if !old.ended.Load() {
			return old, nil
		}
		c.current = nil
		_ = old.close() // it only repeats why the session ended
	}
	connected, err := c.connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("connect: %w", outbound.WithoutURL(err))
	}
	s := &session{ClientSession: connected, watched: make(chan struct{})}
	go func() {
		defer close(s.watched)
		_ = s.Wait() // the calls that it concerns get the error
		s.ended.Store(true)
	}()
	// Every session lists them: from the schemas, the SDK learns which arguments go in headers.
	s.tools, err = s.list(ctx)
	if err != nil {
		_ = s.close() // err says more
		return nil, fmt.Errorf("list its tools: %w", err)
	}
	c.current = s
	return s, nil
}

func (s *session) close() error {
	err := s.Close()
	<-s.watched
	return err
}

// lostBy reports whether err ended the session, and notes it if so.
func (s *session) lostBy(err error) bool {
	lost := errors.Is(err, sdk.ErrConnectionClosed) || errors.Is(err, sdk.ErrSessionMissing) || errors.Is(err, io.EOF)
	if lost {
		s.ended.Store(true)
	}
	return lost
}

// codeRejected marks the SDK's own errors of transport, such as a reply that was
// cut off or a gateway's timeout.
const codeRejected = -32005

// unanswered reports whether a call failed without word from the server.
func unanswered(err error) bool {
	answer, ok := errors.AsType[*jsonrpc.Error](err)
	return err != nil && (!ok || answer.Code == codeRejected)
}

// expired asks whether a doubted session has ended, or an HTTP server has dropped
// it during a long pause. Unlike the call that follows, the question is safe to lose.
func (s *session) expired(ctx context.Context) bool {
	if !s.doubted.Swap(false) && s.ID() == "" {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return s.lostBy(s.Ping(ctx, nil))
}

func (cfg Config) validate() error {
	if (len(cfg.Command) == 0) == (cfg.URL == "") {
		return errors.New("set either Command or URL in the Config")
	}
	if u, err := url.Parse(cfg.URL); cfg.URL != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return errors.New("the URL must be http://HOST/... or https://HOST/...; correct it")
	}
	return nil
}

func (cfg Config) transport() sdk.Transport {
	if cfg.URL == "" {
		cmd := exec.Command(cfg.Command[0], cfg.Command[1:]...)
		cmd.Env = cfg.Env
		cmd.Dir = cfg.Dir
		cmd.Stderr = cfg.Stderr
		if cfg.Stderr == nil {
			cmd.Stderr = os.Stderr
		}
		cmd.WaitDelay = time.Second // its own children may hold Stderr open
		return &sdk.CommandTransport{Command: cmd}
	}
	client := *cmp.Or(cfg.HTTPClient, http.DefaultClient)
	if client.Transport == nil {
		client.Transport = http.DefaultTransport
	}
	client.Transport = outbound.WithHeader(client.Transport, cfg.endpoint(), cfg.Header)
	return &sdk.StreamableClientTransport{Endpoint: cfg.URL, HTTPClient: &client, DisableStandaloneSSE: true}
}

func (cfg Config) endpoint() *url.URL {
	u, _ := url.Parse(cfg.URL) // validate has parsed it
	return u
}

// named says which server an error came from, without the secrets that its
// arguments or URL may hold: the text goes to the model and into the thread.
func (c *Client) named(err error) error {
	if err == nil {
		return nil
	}
	name := c.cfg.endpoint().Host
	if name == "" {
		name = filepath.Base(c.cfg.Command[0])
	}
	return fmt.Errorf("MCP server %s: %w", name, outbound.WithoutURL(err))
}
