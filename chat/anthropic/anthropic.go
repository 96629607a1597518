// Package anthropic reaches Claude through Anthropic's Messages API.
package anthropic

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/provider"
)

const providerName = "anthropic"

// Config sets up a model. The zero value takes the server from ANTHROPIC_BASE_URL,
// or else uses Anthropic's, and the key from ANTHROPIC_API_KEY or the SDK's other
// sources.
type Config struct {
	// BaseURL is the API's root, without "/v1". The environment's key is never
	// sent to it: set APIKey if it needs one.
	BaseURL string
	APIKey  string

	// MaxTokens limits each reply, reasoning included. Zero means 16,384.
	MaxTokens int
	// Extra adds or replaces fields of each request, such as "thinking" or
	// "cache_control".
	Extra map[string]any
	// Options go to the SDK last: retries, headers, the HTTP client, Bedrock, Vertex.
	Options []option.RequestOption
}

// New returns the model of that name. A mistake in the setup is reported by the
// first call.
func New(name string, cfg Config) chat.Model {
	return chat.NewModel(providerName, name, newModel(name, cfg).generate)
}

func newModel(name string, cfg Config) *model {
	opts := []option.RequestOption{option.WithoutOpenTelemetry()} // package telemetry has the call's span
	if cfg.BaseURL != "" {
		opts = append(opts, option.WithoutEnvironmentDefaults(), option.WithBaseURL(cfg.BaseURL))
	}
	if cfg.APIKey != "" {
		opts = append(opts, option.WithAPIKey(cfg.APIKey))
	}
	baseURL := cmp.Or(cfg.BaseURL, os.Getenv("ANTHROPIC_BASE_URL"))
	return &model{
		name:     name,
		cfg:      cfg,
		messages: sdk.NewClient(append(opts, cfg.Options...)...).Messages,
		setupErr: provider.CheckSetup(name, baseURL),
		needsKey: baseURL == "" && len(cfg.Options) == 0,
	}
}

type model struct {
	name     string
	cfg      Config
	messages sdk.MessageService
	setupErr error
	needsKey bool
}

func (m *model) generate(ctx context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
	if m.setupErr != nil {
		return chat.Message{}, m.setupErr
	}
	params, opts, err := m.params(req)
	if err != nil {
		return chat.Message{}, provider.Reject(err)
	}
	var call provider.Call
	opts = append(opts, option.WithMiddleware(call.Watch))
	if m.needsKey {
		opts = append(opts, option.WithMiddleware(requireKey))
	}
	stream := m.messages.NewStreaming(ctx, params, opts...)
	defer stream.Close() //nolint:errcheck // the reply has been read or has failed by then

	r := reply{emit: emit}
	for err == nil && stream.Next() {
		err = r.add(stream.Current())
	}
	err = cmp.Or(err, stream.Err())
	message, badBlock := r.message()
	if inStream, ok := errors.AsType[*sdk.Error](err); ok && inStream.StatusCode < 400 {
		failure := provider.Classify(0, inStream.RawJSON())
		failure.Err = err
		return message, failure
	}
	if err != nil || !r.stopped {
		return message, call.Fail(ctx, cmp.Or(err, provider.ErrBrokeOff))
	}
	return message, cmp.Or(r.outcome(), badBlock)
}

// requireKey keeps a conversation from being sent without any credential. The SDK
// turns its own check off once there is middleware, and would retry an error, so
// this answers in the server's place.
func requireKey(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	if req.Header.Get("X-Api-Key") != "" || req.Header.Get("Authorization") != "" {
		return next(req)
	}
	body := io.NopCloser(strings.NewReader("there is no API key: set ANTHROPIC_API_KEY"))
	return &http.Response{StatusCode: http.StatusUnauthorized, Header: http.Header{}, Body: body, Request: req}, nil
}
