// Package openai reaches OpenAI, and any server that speaks its Chat Completions
// and Embeddings APIs, such as Ollama, vLLM, llama.cpp, DeepSeek or Qwen.
package openai

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/provider"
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
	// JSONMode is for servers without "json_schema" replies, such as DeepSeek's: a
	// request's Schema goes into the prompt, and the server is only asked for JSON.
	JSONMode bool
	// Extra adds or replaces fields of each request, such as "reasoning_effort".
	Extra map[string]any
	// Options go to the SDK last: retries, headers, the HTTP client, Azure.
	Options []option.RequestOption
}

// New returns the model of that name. A mistake in the setup is reported by the
// first call.
func New(name string, cfg Config) chat.Model {
	m := &model{name: name, cfg: cfg, server: connect(name, cfg.BaseURL, cfg.APIKey, cfg.Options)}
	return chat.NewModel(providerName, name, m.generate)
}

type model struct {
	server
	name string
	cfg  Config
}

func (m *model) generate(ctx context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
	if m.setupErr != nil {
		return chat.Message{}, m.setupErr
	}
	params, err := m.params(req)
	if err != nil {
		return chat.Message{}, provider.Reject(err)
	}
	var call provider.Call
	stream := m.client.Chat.Completions.NewStreaming(ctx, params, option.WithMiddleware(call.Watch))
	defer stream.Close() //nolint:errcheck // the reply has been read or has failed by then

	r := reply{emit: emit}
	for stream.Next() {
		r.add(stream.Current())
	}
	if inStream, ok := errors.AsType[*ssestream.StreamError](stream.Err()); ok {
		return r.message(), call.InStream(string(inStream.Event.Data), inStream)
	}
	if stream.Err() != nil || r.finish == "" {
		return r.message(), call.Fail(ctx, cmp.Or(stream.Err(), provider.ErrBrokeOff))
	}
	return r.message(), r.outcome()
}

// server is where requests go.
type server struct {
	client sdk.Client
	// official is set for OpenAI's and Azure's own hosts.
	official bool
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
	s := server{client: sdk.NewClient(append(opts, last...)...), official: isOfficial(baseURL), setupErr: provider.CheckSetup(model, baseURL)}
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

func isOfficial(baseURL string) bool {
	u, err := url.Parse(baseURL)
	return baseURL == "" || err == nil && (strings.HasSuffix(u.Hostname(), ".openai.com") || strings.HasSuffix(u.Hostname(), ".azure.com"))
}
