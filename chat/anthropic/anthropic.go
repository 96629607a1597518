// Package anthropic reaches Claude through Anthropic's Messages API.
package anthropic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/fit"
	"github.com/heddle/heddle/chat/internal/provider"
	"github.com/heddle/heddle/internal/calltrace"
)

const (
	providerName = "anthropic"
	officialURL  = "https://api.anthropic.com"
)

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
	// Dialect, if set, replaces [chat.DialectOf] the server and the model.
	Dialect *chat.Dialect
	// Extra adds or replaces fields of each request, such as "thinking". Its "tools",
	// such as Anthropic's web search, are offered beside the request's own.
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
		dialect:  *cmp.Or(cfg.Dialect, new(chat.DialectOf(cmp.Or(baseURL, officialURL), name))),
		messages: sdk.NewClient(append(opts, cfg.Options...)...).Messages,
		setupErr: provider.CheckSetup(name, baseURL),
		needsKey: baseURL == "" && len(cfg.Options) == 0,
	}
}

type model struct {
	name     string
	cfg      Config
	dialect  chat.Dialect
	messages sdk.MessageService
	setupErr error
	needsKey bool
}

func (m *model) generate(ctx context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
	if m.setupErr != nil {
		return chat.Message{}, m.setupErr
	}
	extra, err := provider.ReadExtra(m.cfg.Extra)
	if err != nil {
		return chat.Message{}, err
	}
	target := fit.Target{Dialect: m.dialect, API: fit.Messages}
	return provider.Send(req, target, emit, func(req chat.Request, t fit.Target, emit func(chat.Chunk)) (chat.Message, error) {
		return m.send(ctx, request{req, t.Dialect, extra}, emit)
	})
}

// maxPauses bounds how often one reply is resumed.
const maxPauses = 10

// send resumes a reply that the API pauses in a long run of its own tools, since a
// caller would take it for finished.
func (m *model) send(ctx context.Context, req request, emit func(chat.Chunk)) (message chat.Message, err error) {
	r := reply{emit: emit}
	asked := slices.Clip(req.Messages)
	for range maxPauses + 1 {
		err = m.stream(ctx, req, &r)
		var badBlock error
		message, badBlock = r.message()
		err = cmp.Or(err, r.outcome(), badBlock)
		if err != nil || r.stopReason != string(sdk.StopReasonPauseTurn) {
			return message, err
		}
		req.Messages = append(asked, message)
		r.resume()
	}
	return message, &chat.Error{Kind: chat.ErrCutOff, Detail: fmt.Sprintf("still paused after it was resumed %d times", maxPauses)}
}

// stream adds the response to one request to r.
func (m *model) stream(ctx context.Context, req request, r *reply) (err error) {
	params, opts := req.params(m.name, m.cfg.MaxTokens)
	if r.container != "" {
		// Extra may hold a container's id, or an object with its skills.
		path := "container"
		if req.extra.Get(path).IsObject() {
			path += ".id"
		}
		opts = append(opts, option.WithJSONSet(path, r.container))
	}
	var call provider.Call
	opts = append(opts, option.WithMiddleware(call.Watch))
	if m.needsKey {
		opts = append(opts, option.WithMiddleware(requireKey))
	}
	service := m.messages
	if calltrace.Retried(ctx) {
		// First, so that the user's Options still decide.
		service.Options = append([]option.RequestOption{option.WithMaxRetries(0)}, service.Options...)
	}
	stream := service.NewStreaming(ctx, params, opts...)
	defer stream.Close() //nolint:errcheck // the reply has been read or has failed by then

	for err == nil && stream.Next() {
		err = r.add(stream.Current())
	}
	err = cmp.Or(err, stream.Err())
	if inStream, ok := errors.AsType[*sdk.Error](err); ok && inStream.StatusCode < 400 {
		return call.InStream(inStream.RawJSON(), err)
	}
	if err != nil || !r.stopped {
		return call.Fail(ctx, cmp.Or(err, provider.ErrBrokeOff))
	}
	return nil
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
