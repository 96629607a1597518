package studio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/store"
)

// requestTimeout bounds the reading that a request does for its answer, or for each part of a long one.
const requestTimeout = 30 * time.Second

var errNotServed = errors.New("this server does not have the graph")

type endpoint func(*request, context.Context) (any, error)

// endpoints are private to the pages in web, and change with them.
func endpoints() map[string]endpoint {
	return map[string]endpoint{
		"info":       (*request).info,
		"threads":    (*request).threads,
		"thread":     (*request).thread,
		"inbox":      (*request).inbox,
		"waiting":    (*request).waiting,
		"history":    (*request).history,
		"step":       (*request).step,
		"state":      (*request).state,
		"trace":      (*request).trace,
		"prompt":     (*request).prompt,
		"image":      (*request).image,
		"graph":      (*request).graph,
		"insights":   (*request).insights,
		"namespaces": (*request).namespaces,
		"items":      (*request).items,
	}
}

// request is one call of an endpoint. It reaches threads only through list and
// open, which keep to its scope.
type request struct {
	query   url.Values
	body    io.Reader
	scope   Scope
	storage *heddle.Storage
	graphs  map[string]*servedGraph
	askers  *askerCache
}

func (r *request) serve(ctx context.Context, w http.ResponseWriter, handle endpoint) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timeout := time.AfterFunc(requestTimeout, func() { cancel(context.DeadlineExceeded) })
	defer timeout.Stop()
	send := func(part []byte) error {
		// The time that a slow client takes does not count.
		timeout.Stop()
		defer timeout.Reset(requestTimeout)
		_, err := w.Write(part)
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	var body []byte
	answer, err := handle(r, ctx)
	if err == nil {
		body, err = listing.Encode(answer, json.Marshal, send)
	}
	if errors.Is(err, listing.ErrCutShort) {
		panic(http.ErrAbortHandler)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		w.WriteHeader(statusOf(err))
		body, _ = json.Marshal(map[string]string{"detail": explain(err)}) // strings always encode
	}
	_, _ = w.Write(body) // it fails only if the caller has gone
}

// explain returns an error's text, with the way out if a key is missing or wrong.
func explain(err error) string {
	if errors.Is(err, crypt.ErrKey) {
		return err.Error() + ". Start the program with that key in HEDDLE_KEY, and add --encrypt-store if the Store is encrypted too."
	}
	return err.Error()
}

// invalid refuses something that a person has typed, in words meant for them.
type invalid string

func (e invalid) Error() string { return string(e) }

func (invalid) Unwrap() error { return heddle.ErrInvalid }

func statusOf(err error) int {
	switch {
	case errors.Is(err, heddle.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, errNotServed), errors.Is(err, heddle.ErrForbidden):
		return http.StatusForbidden
	case errors.Is(err, heddle.ErrInvalid), errors.Is(err, store.ErrInvalid), errors.Is(err, store.ErrScanLimit):
		return http.StatusUnprocessableEntity
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusGatewayTimeout
	}
	return http.StatusInternalServerError
}

// decode reads a parameter that holds JSON, if it is there.
func (r *request) decode(name string, into any) error {
	if text := r.query.Get(name); text != "" {
		if err := json.Unmarshal([]byte(text), into); err != nil {
			return fmt.Errorf("%w: parameter %q: %w", heddle.ErrInvalid, name, err)
		}
	}
	return nil
}

func (r *request) readOnly() bool { return len(r.graphs) == 0 }

// refusals says why the caller may not answer some of the questions, by their ids.
func (r *request) refusals(questions []heddle.Question) map[string]string {
	refusals := map[string]string{}
	if r.scope.Subject == "" && r.scope.Role == "" {
		return refusals
	}
	for _, q := range questions {
		if err := q.MayAnswer(r.scope.Subject, r.scope.Role); err != nil {
			refusals[q.ID] = err.Error()
		}
	}
	return refusals
}

// list returns the threads in scope that q selects.
func (r *request) list(ctx context.Context, q heddle.ThreadQuery) ([]heddle.ThreadInfo, error) {
	metadata := map[string]any{}
	maps.Copy(metadata, q.Metadata)
	maps.Copy(metadata, r.scope.Metadata)
	q.Metadata = metadata
	var found []heddle.ThreadInfo
	for info, err := range r.storage.Threads(ctx, q) {
		if err != nil {
			return nil, err
		}
		shown, _ := r.fieldsOf(info.Graph)
		maps.DeleteFunc(info.Index, func(name string, _ heddle.JSON) bool { return !shown.has(name) })
		for key := range r.scope.Metadata {
			delete(info.Metadata, key) // the same on every thread
		}
		found = append(found, info)
	}
	return found, nil
}

// open returns the thread and subgraph call that the parameters name.
func (r *request) open(ctx context.Context) (reader, error) {
	id := r.query.Get("thread")
	if id == "" {
		return reader{}, fmt.Errorf("%w: name a thread", heddle.ErrInvalid)
	}
	found, err := r.list(ctx, heddle.ThreadQuery{IDs: []string{id}})
	if err != nil {
		return reader{}, err
	}
	if len(found) == 0 {
		return reader{}, notFound("thread", id)
	}
	thread, err := r.read(found[0])
	return thread.in(r.query.Get("ns")), err
}

// read takes a thread that list has returned.
func (r *request) read(info heddle.ThreadInfo) (reader, error) {
	shown, ok := r.fieldsOf(info.Graph)
	if !ok {
		return reader{}, fmt.Errorf("%w %q, so it cannot tell which fields are private; open the database with the studio command",
			errNotServed, info.Graph)
	}
	thread := r.storage.Thread(info.ID)
	if served := r.graphs[info.Graph]; served != nil {
		thread = served.graph.Thread(info.ID)
	}
	return reader{info: info, top: thread, topFields: shown}, nil
}

// fieldsOf reports false for a graph whose threads must stay shut.
func (r *request) fieldsOf(graph string) (*fields, bool) {
	if r.readOnly() {
		return nil, true
	}
	if served := r.graphs[graph]; served != nil {
		return served.fields, true
	}
	return &fields{}, graph == ""
}

// graphSample is how many of the latest threads name the graphs of a database.
const graphSample = 2000

func (r *request) info(ctx context.Context) (any, error) {
	names := slices.AppendSeq([]string{}, maps.Keys(r.graphs))
	if r.readOnly() {
		latest, err := r.list(ctx, newest(graphSample))
		if err != nil {
			return nil, err
		}
		for _, info := range latest {
			if info.Graph != "" {
				names = append(names, info.Graph)
			}
		}
	}
	slices.Sort(names)
	return map[string]any{"read_only": r.readOnly(), "graphs": slices.Compact(names), "store": r.scope.Store != nil}, nil
}

func notFound(kind, name string) error {
	return fmt.Errorf("%s %q: %w", kind, name, heddle.ErrNotFound)
}
