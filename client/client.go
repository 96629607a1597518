// Package client calls a graph on a Heddle or LangGraph server, with the library's own
// types and verbs. It links no server and no database driver.
//
//	mailer, err := client.New[State]("mailer", client.Config{URL: "https://agents.example.com", APIKey: key})
//	result, err := mailer.Thread(id).Run(ctx, func(s *State) { s.To = "ann" })
//
// S is declared as a graph's state is, and may leave out fields of the server's. Use
// [heddle.JSON] for a graph whose state you do not know.
//
// A request that is safe to repeat is repeated while the server is away, and a stream rejoins
// by itself. A refusal wraps [heddle.ErrForbidden], [heddle.ErrNotFound], [heddle.ErrBusy],
// [heddle.ErrInvalid] or [heddle.ErrBacklog], as its HTTP status says.
//
// [Graph.Node], [Graph.Call] and [Graph.Tool] make the server's graph part of one of yours.
package client

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
)

// Config says how to reach a server. Only URL is needed.
type Config struct {
	// URL is the server's, with any prefix under which it is mounted.
	URL string
	// APIKey is sent as x-api-key, and Header with every request.
	APIKey string
	Header http.Header
	// HTTPClient must have no Timeout, which would cut streams. The default follows no redirects.
	HTTPClient *http.Client
	// RetryTimeout is how long a request is repeated while the server is away or busy. The default is a minute.
	RetryTimeout time.Duration
}

// Graph is a graph on a server. It is safe for concurrent use.
type Graph[S any] struct {
	_ [0]func() // not comparable, so that it can gain any field

	assistant string
	conn      *apiclient.Conn
	codec     stateCodec[S]
}

// New returns the graph with a name, or the assistant with an id. It sends no request.
func New[S any](graph string, cfg Config) (*Graph[S], error) {
	conn, badURL := apiclient.New(cfg.URL, cfg.APIKey, cfg.Header, cfg.HTTPClient, cfg.RetryTimeout)
	codec, badState := newStateCodec[S]()
	err := errors.Join(badURL, badState)
	if graph == "" {
		err = errors.Join(err, errors.New("give a graph's name or an assistant's id"))
	}
	if err != nil {
		return nil, fmt.Errorf("client: %w", err)
	}
	return &Graph[S]{assistant: graph, conn: conn, codec: codec}, nil
}

// Thread returns the thread with an id, which its first run creates. The id of a new thread must be a UUID.
func (g *Graph[S]) Thread(id string) *Thread[S] { return &Thread[S]{graph: g, id: id} }

// ThreadQuery selects threads. A zero field selects all.
type ThreadQuery struct {
	Status heddle.Status
	// Metadata must have these values.
	Metadata map[string]any
}

// Threads yields those of the graph's threads that q selects, oldest first.
func (g *Graph[S]) Threads(ctx context.Context, q ThreadQuery) iter.Seq2[heddle.ThreadInfo, error] {
	metadata := map[string]any{g.threadKey(): g.assistant}
	maps.Copy(metadata, q.Metadata)
	return func(yield func(heddle.ThreadInfo, error) bool) {
		for t, err := range g.conn.Threads(ctx, apiclient.ThreadQuery{Status: string(q.Status), Metadata: metadata}) {
			if !yield(infoOf(t), err) {
				return
			}
		}
	}
}

// threadKey returns the key of a thread's metadata that names this graph or assistant.
func (g *Graph[S]) threadKey() string {
	if uuid.Validate(g.assistant) == nil {
		return "assistant_id"
	}
	return "graph_id"
}

// RunError is the failure of a run, as its server tells it.
type RunError struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Kind is a name such as NodeError, or the class of a Python exception.
	Kind    string
	Message string
}

// Error gives the kind and the message.
func (e *RunError) Error() string { return "the run failed: " + e.Kind + ": " + e.Message }

// publicError gives a run's failure its exported type.
func publicError(err error) error {
	if failure, ok := errors.AsType[*apiclient.Failure](err); ok {
		return &RunError{Kind: failure.Kind, Message: failure.Message}
	}
	return err
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %w", heddle.ErrInvalid, fmt.Errorf(format, args...))
}
