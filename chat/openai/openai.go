// Package openai reaches OpenAI, and any server that speaks its Chat Completions,
// Responses or Embeddings API, such as Azure, Gemini, Mistral, Groq, DeepSeek,
// OpenRouter, Ollama, vLLM or llama.cpp.
package openai

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/fit"
	"github.com/heddle/heddle/chat/internal/provider"
	"github.com/heddle/heddle/internal/calltrace"
)

const (
	providerName = "openai"
	officialURL  = "https://api.openai.com/v1/"
)

// Config sets up a model. The zero value takes the server from OPENAI_BASE_URL,
// or else uses OpenAI's, and the key from OPENAI_API_KEY.
type Config struct {
	// BaseURL is the API's root, such as "http://localhost:11434/v1". The
	// environment's key is never sent to it: set APIKey if it needs one.
	BaseURL string
	APIKey  string

	// MaxTokens limits each reply. Zero leaves that to the server.
	MaxTokens int
	// Temperature, if nil, is left to the server.
	Temperature *float64
	// JSONMode is for servers without "json_schema" replies: a request's Schema goes
	// into the prompt, and the server is only asked for JSON.
	JSONMode bool
	// API forces [Completions] or [Responses]. If it is empty, a request goes to Chat
	// Completions unless that cannot serve it.
	API API
	// Dialect, if set, replaces [chat.DialectOf] the server and the model.
	Dialect *chat.Dialect
	// Extra adds or replaces fields of each request, such as "reasoning_effort". Its
	// "tools", such as OpenAI's web search, are offered beside the request's own.
	Extra map[string]any
	// Options go to the SDK last: retries, headers, the HTTP client, Azure.
	Options []option.RequestOption
}

// New returns the model of that name. A mistake in the setup is reported by the
// first call.
func New(name string, cfg Config) chat.Model {
	m := &model{name: name, cfg: cfg, server: connect(name, cfg.BaseURL, cfg.APIKey, cfg.Options)}
	m.dialect = *cmp.Or(cfg.Dialect, new(chat.DialectOf(m.baseURL, name)))
	m.dialect.JSONMode = m.dialect.JSONMode || cfg.JSONMode
	if !slices.Contains([]API{"", Completions, Responses}, cfg.API) {
		m.setupErr = provider.Reject(fmt.Errorf("there is no API %.40q: use %q or %q", cfg.API, Completions, Responses))
	}
	return chat.NewModel(providerName, name, m.generate)
}

type model struct {
	server
	name    string
	cfg     Config
	dialect chat.Dialect
	// learned is the API that answered after the server had turned the other down.
	learned atomic.Pointer[API]
}

func (m *model) generate(ctx context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
	if m.setupErr != nil {
		return chat.Message{}, m.setupErr
	}
	extra, err := provider.ReadExtra(m.cfg.Extra)
	if err != nil {
		return chat.Message{}, err
	}
	req.MaxTokens = cmp.Or(req.MaxTokens, m.cfg.MaxTokens)
	req.Temperature = cmp.Or(req.Temperature, m.cfg.Temperature)
	if m.cfg.API != "" {
		return m.send(ctx, m.cfg.API, req, extra, emit)
	}

	api := chooseAPI(m.dialect, len(req.Tools) > 0, extra)
	if learned := m.learned.Load(); learned != nil && len(req.Tools) > 0 {
		api = *learned
	}
	reply, refusal := m.send(ctx, api, req, extra, emit)
	other, ok := otherAPI(api, refusal)
	if !ok {
		return reply, refusal
	}
	reply, err = m.send(ctx, other, req, extra, emit)
	if err == nil {
		m.learned.Store(&other)
	} else if errors.Is(err, chat.ErrBadRequest) {
		err = refusedByBoth(refusal, err)
	}
	return reply, err
}

// request is a fitted request, with what else decides how it is written.
type request struct {
	chat.Request
	model   string
	dialect chat.Dialect
	extra   provider.Extra
}

func (m *model) send(ctx context.Context, api API, req chat.Request, extra provider.Extra, emit func(chat.Chunk)) (chat.Message, error) {
	target := fit.Target{Dialect: m.dialect, API: fit.Completions}
	stream := m.complete
	if api == Responses {
		target.API = fit.Responses
		stream = m.respond
	}
	return provider.Send(req, target, emit, func(req chat.Request, t fit.Target, emit func(chat.Chunk)) (chat.Message, error) {
		return stream(ctx, request{req, m.name, t.Dialect, extra}, emit)
	})
}

func (m *model) complete(ctx context.Context, req request, emit func(chat.Chunk)) (chat.Message, error) {
	var call provider.Call
	service := m.client.Chat.Completions
	service.Options = withRetries(ctx, service.Options)
	stream := service.NewStreaming(ctx, req.completionParams(), option.WithMiddleware(call.Watch))
	defer stream.Close() //nolint:errcheck // the reply has been read or has failed by then

	r := reply{emit: emit}
	for stream.Next() {
		r.add(stream.Current())
	}
	if err := streamFailure(ctx, &call, stream.Err(), r.finish != ""); err != nil {
		return r.message(), err
	}
	return r.message(), r.outcome()
}

func (m *model) respond(ctx context.Context, req request, emit func(chat.Chunk)) (chat.Message, error) {
	var call provider.Call
	service := m.client.Responses
	service.Options = withRetries(ctx, service.Options)
	stream := service.NewStreaming(ctx, req.responseParams(), option.WithMiddleware(call.Watch))
	defer stream.Close() //nolint:errcheck // the reply has been read or has failed by then

	r := response{emit: emit, maxTokens: req.MaxTokens}
	for !r.ended && stream.Next() {
		r.add(gjson.Parse(stream.Current().RawJSON()))
	}
	message, unreadable := r.message()
	if r.failure != "" {
		return message, call.InStream(r.failure, nil)
	}
	return message, cmp.Or(streamFailure(ctx, &call, stream.Err(), r.ended), r.outcome(), unreadable)
}

func streamFailure(ctx context.Context, call *provider.Call, err error, ended bool) error {
	if inStream, ok := errors.AsType[*ssestream.StreamError](err); ok {
		return call.InStream(string(inStream.Event.Data), inStream)
	}
	if err != nil || !ended {
		return call.Fail(ctx, cmp.Or(err, provider.ErrBrokeOff))
	}
	return nil
}

// withRetries turns the SDK's retries off where the caller has its own. That goes
// first, so that the user's Options still decide.
func withRetries(ctx context.Context, opts []option.RequestOption) []option.RequestOption {
	if !calltrace.Retried(ctx) {
		return opts
	}
	return append([]option.RequestOption{option.WithMaxRetries(0)}, opts...)
}

// server is where requests go.
type server struct {
	client   sdk.Client
	baseURL  string
	setupErr error
}

func connect(model, baseURL, apiKey string, last []option.RequestOption) server {
	opts := []option.RequestOption{option.WithMaxRetryDelay(provider.MaxWait)}
	if baseURL != "" {
		opts = append(opts, withoutEnvironment()...)
		opts = append(opts, option.WithBaseURL(baseURL))
	} else if value, set := os.LookupEnv("OPENAI_BASE_URL"); set && value == "" {
		opts = append(opts, option.WithBaseURL(officialURL)) // the SDK would take the empty one
	}
	if apiKey != "" {
		opts = append(opts, option.WithAPIKey(apiKey))
	}
	baseURL = cmp.Or(baseURL, os.Getenv("OPENAI_BASE_URL"))
	s := server{
		client:   sdk.NewClient(append(opts, last...)...),
		baseURL:  cmp.Or(baseURL, officialURL),
		setupErr: provider.CheckSetup(model, baseURL),
	}
	if s.setupErr == nil && baseURL == "" && apiKey == "" && os.Getenv("OPENAI_API_KEY") == "" && len(last) == 0 {
		s.setupErr = provider.Reject(errors.New("there is no API key: set OPENAI_API_KEY, or OPENAI_BASE_URL for another server"))
	}
	return s
}

// withoutEnvironment takes back the keys and headers that the SDK has read from it.
func withoutEnvironment() []option.RequestOption {
	opts := []option.RequestOption{
		option.WithAPIKey(""), option.WithAdminAPIKey(""), option.WithHeaderDel("OpenAI-Organization"), option.WithHeaderDel("OpenAI-Project"),
	}
	for line := range strings.Lines(os.Getenv("OPENAI_CUSTOM_HEADERS")) {
		if name, _, ok := strings.Cut(line, ":"); ok {
			opts = append(opts, option.WithHeaderDel(strings.TrimSpace(name)))
		}
	}
	return opts
}

// isOfficial reports whether the host is OpenAI's or Azure's own.
func (s server) isOfficial() bool {
	u, err := url.Parse(s.baseURL)
	return err == nil && (strings.HasSuffix(u.Hostname(), ".openai.com") || strings.HasSuffix(u.Hostname(), ".azure.com"))
}
