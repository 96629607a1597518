package openai

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/provider"
	"github.com/heddle/heddle/internal/calltrace"
)

// maxBatch is the most texts that OpenAI takes in one request.
const maxBatch = 2048

// EmbedderConfig sets up an [Embedder].
type EmbedderConfig struct {
	// BaseURL, APIKey and Options are as in [Config].
	BaseURL, APIKey string
	Options         []option.RequestOption
	// Dimensions asks for shorter vectors, of a model that offers them.
	Dimensions int
	// BatchSize is the most texts in one request. Zero means 32, which stays under
	// OpenAI's limit on a request's tokens however long the texts are. OpenAI and
	// Azure get at most 2,048.
	BatchSize int
}

// Embedder turns text into vectors, for semantic search in package store. It is
// safe for concurrent use.
type Embedder struct {
	server server
	name   string
	cfg    EmbedderConfig
}

// NewEmbedder returns the embedding model of that name.
func NewEmbedder(name string, cfg EmbedderConfig) *Embedder {
	cfg.BatchSize = cmp.Or(max(cfg.BatchSize, 0), 32)
	server := connect(name, cfg.BaseURL, cfg.APIKey, cfg.Options)
	if server.isOfficial() {
		cfg.BatchSize = min(cfg.BatchSize, maxBatch)
	}
	return &Embedder{server, name, cfg}
}

// Embed returns one vector for each text, in order. No text may be empty. It
// fails as a chat model does, with a [*chat.Error].
func (e *Embedder) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	ctx, end := calltrace.Start(ctx, calltrace.Span{Kind: calltrace.Model, Name: e.name, Provider: providerName})
	tokens := 0
	defer func() {
		if failure, ok := errors.AsType[*chat.Error](err); ok {
			named := *failure
			named.Provider = providerName
			named.Model = e.name
			err = &named
		}
		end(calltrace.Result{InputTokens: tokens, Err: err})
	}()
	if e.server.setupErr != nil {
		return nil, e.server.setupErr
	}
	if i := slices.Index(texts, ""); i >= 0 {
		return nil, provider.Reject(fmt.Errorf("text %d is empty", i))
	}
	for batch := range slices.Chunk(texts, e.cfg.BatchSize) {
		more, used, err := e.embedBatch(ctx, batch)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, more...)
		tokens += used
	}
	return vectors, nil
}

func (e *Embedder) embedBatch(ctx context.Context, texts []string) (vectors [][]float32, tokens int, err error) {
	params := sdk.EmbeddingNewParams{Model: e.name, EncodingFormat: sdk.EmbeddingNewParamsEncodingFormatFloat}
	params.Input.OfArrayOfStrings = texts
	if e.cfg.Dimensions > 0 {
		params.Dimensions = sdk.Int(int64(e.cfg.Dimensions))
	}
	var call provider.Call
	res, err := e.server.client.Embeddings.New(ctx, params, option.WithMiddleware(call.Watch))
	if err != nil {
		return nil, 0, call.Fail(ctx, err)
	}
	vectors = make([][]float32, len(texts))
	if res == nil || len(res.Data) != len(texts) {
		return nil, 0, errVectors(len(texts))
	}
	for _, item := range res.Data {
		if item.Index < 0 || item.Index >= int64(len(texts)) || vectors[item.Index] != nil || len(item.Embedding) == 0 {
			return nil, 0, errVectors(len(texts))
		}
		vector := make([]float32, len(item.Embedding))
		for i, x := range item.Embedding {
			vector[i] = float32(x)
		}
		vectors[item.Index] = vector
	}
	return vectors, int(res.Usage.PromptTokens), nil
}

func errVectors(texts int) error {
	return &chat.Error{Kind: chat.ErrUnavailable, Err: fmt.Errorf("the answer does not hold one vector for each of %d texts", texts)}
}
