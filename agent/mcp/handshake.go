package mcp

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A session of MCP 2026-07-28 opens with server/discover. The SDK falls back to the
// older initialize if that is refused, but an older server on stdio may also keep
// silent, or exit.
// https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#backward-compatibility
const (
	firstStateless = "2026-07-28"
	lastStateful   = "2025-11-25"
	discoverWait   = 3 * time.Second
)

// handshake is a way to open a session.
type handshake int

const (
	// discoverBriefly takes silence for a refusal.
	discoverBriefly handshake = iota
	// initializeOnly is for a server that does not survive a method it does not know.
	initializeOnly
	// discoverPatiently is for a newer server that is slow to start.
	discoverPatiently
)

// connect starts the server anew for each handshake that it tries.
func (c *Client) connect(ctx context.Context) (*sdk.ClientSession, error) {
	if c.cfg.URL != "" {
		connected, _, err := c.open(ctx, discoverPatiently)
		return connected, err
	}
	connected, silent, first := c.open(ctx, c.handshake)
	if first == nil {
		return connected, nil
	}
	others := []handshake{initializeOnly}
	if silent || c.handshake == initializeOnly {
		others = append(others, discoverPatiently)
	}
	for _, h := range others {
		if h == c.handshake || ctx.Err() != nil {
			continue
		}
		if connected, _, err := c.open(ctx, h); err == nil {
			c.handshake = h
			return connected, nil
		}
	}
	return nil, first
}

// open also reports whether it gave up waiting for an answer to server/discover.
func (c *Client) open(ctx context.Context, h handshake) (_ *sdk.ClientSession, silent bool, _ error) {
	// A server gets no roots or sampling, and elicitation only on request.
	opts := &sdk.ClientOptions{Capabilities: &sdk.ClientCapabilities{}}
	if c.cfg.Elicit {
		opts.Capabilities.Elicitation = &sdk.ElicitationCapabilities{Form: &sdk.FormElicitationCapabilities{}}
		opts.ElicitationHandler = c.elicit
	}
	client := sdk.NewClient(&sdk.Implementation{Name: "heddle", Version: "1"}, opts)
	var version sdk.ClientSessionOptions
	var gaveUp atomic.Bool
	switch h {
	case initializeOnly:
		version.ProtocolVersion = lastStateful
	case discoverBriefly:
		client.AddSendingMiddleware(limitDiscover(&gaveUp))
	}
	connected, err := client.Connect(ctx, c.cfg.transport(), &version)
	return connected, gaveUp.Load(), err
}

func limitDiscover(gaveUp *atomic.Bool) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if method != "server/discover" {
				return next(ctx, method, req)
			}
			ctx, cancel := context.WithTimeout(ctx, discoverWait)
			defer cancel()
			result, err := next(ctx, method, req)
			gaveUp.Store(errors.Is(err, context.DeadlineExceeded))
			return result, err
		}
	}
}
