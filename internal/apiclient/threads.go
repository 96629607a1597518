package apiclient

import (
	"context"
	"errors"
	"iter"
	"net/http"
	"net/url"

	"github.com/heddle/heddle"
)

// PageSize is how many threads, runs or items one request lists.
const PageSize = 100

func threadPath(thread string) string { return "/threads/" + url.PathEscape(thread) }

// Thread returns a thread.
func (c *Conn) Thread(ctx context.Context, id string) (t Thread, err error) {
	err = c.sendPatiently(ctx, request{method: http.MethodGet, path: threadPath(id)}, &t)
	return t, err
}

// CreateThread makes a thread, unless it is there already.
func (c *Conn) CreateThread(ctx context.Context, id string, metadata map[string]any) error {
	body := map[string]any{"thread_id": id, "if_exists": "do_nothing"}
	if len(metadata) > 0 {
		body["metadata"] = metadata
	}
	return c.sendPatiently(ctx, request{method: http.MethodPost, path: "/threads", body: body}, nil)
}

// DeleteThread removes a thread. One that is not there is no error, since an earlier try may have removed it.
func (c *Conn) DeleteThread(ctx context.Context, id string) error {
	err := c.sendPatiently(ctx, request{method: http.MethodDelete, path: threadPath(id)}, nil)
	if errors.Is(err, heddle.ErrNotFound) {
		return nil
	}
	return err
}

// ThreadQuery selects threads.
type ThreadQuery struct {
	IDs      []string       `json:"ids,omitempty"`
	Status   string         `json:"status,omitempty"`
	Metadata map[string]any `json:"metadata,omitempty"`
}

// Threads yields the threads that a query selects, oldest first, so that new ones do not shift its pages.
func (c *Conn) Threads(ctx context.Context, q ThreadQuery) iter.Seq2[Thread, error] {
	return pages(func(offset int) (page []Thread, err error) {
		body := struct {
			ThreadQuery
			Limit  int      `json:"limit"`
			Offset int      `json:"offset"`
			By     string   `json:"sort_by"`
			Order  string   `json:"sort_order"`
			Select []string `json:"select"`
		}{q, PageSize, offset, "created_at", "asc", []string{"thread_id", "status", "metadata", "created_at", "updated_at"}}
		err = c.sendPatiently(ctx, request{method: http.MethodPost, path: "/threads/search", body: body}, &page)
		return page, err
	})
}

// Items yields all the items of the server's Store, and leaves their TTLs alone.
func (c *Conn) Items(ctx context.Context) iter.Seq2[Item, error] {
	return pages(func(offset int) ([]Item, error) {
		body := map[string]any{"namespace_prefix": []string{}, "limit": PageSize, "offset": offset, "refresh_ttl": false}
		var page struct{ Items []Item }
		err := c.sendPatiently(ctx, request{method: http.MethodPost, path: "/store/items/search", body: body}, &page)
		return page.Items, err
	})
}

// pages yields what read returns, until a page is not full.
func pages[T any](read func(offset int) ([]T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for offset := 0; ; offset += PageSize {
			page, err := read(offset)
			if err != nil {
				var none T
				yield(none, err)
				return
			}
			for _, entry := range page {
				if !yield(entry, nil) {
					return
				}
			}
			if len(page) < PageSize {
				return
			}
		}
	}
}

// State returns a thread at a checkpoint or, without an id, as it is now.
func (c *Conn) State(ctx context.Context, thread, checkpoint string) (s State, err error) {
	path := threadPath(thread) + "/state"
	if checkpoint != "" {
		path += "/" + url.PathEscape(checkpoint)
	}
	err = c.sendPatiently(ctx, request{method: http.MethodGet, path: path}, &s)
	return s, err
}

// HistoryQuery selects a page of checkpoints.
type HistoryQuery struct {
	Namespace, Before string
	Limit             int
	// Metadata also takes a checkpoint's source, step and run_id.
	Metadata map[string]any
}

// History returns some checkpoints, newest first.
func (c *Conn) History(ctx context.Context, thread string, q HistoryQuery) (page []State, err error) {
	body := map[string]any{"limit": q.Limit}
	if q.Namespace != "" {
		body["checkpoint"] = Checkpoint{Namespace: q.Namespace}
	}
	if q.Before != "" {
		body["before"] = map[string]any{"configurable": Checkpoint{Namespace: q.Namespace, ID: q.Before}}
	}
	if len(q.Metadata) > 0 {
		body["metadata"] = q.Metadata
	}
	err = c.sendPatiently(ctx, request{method: http.MethodPost, path: threadPath(thread) + "/history", body: body}, &page)
	return page, err
}

// StateUpdate is a checkpoint to be saved as if a node had made it.
type StateUpdate struct {
	Values     heddle.JSON `json:"values"`
	As         string      `json:"as_node,omitempty"`
	Checkpoint *Checkpoint `json:"checkpoint,omitempty"`
}

// Update saves a checkpoint. It is sent once, since a repeat would write again.
func (c *Conn) Update(ctx context.Context, thread string, update StateUpdate) error {
	return c.send(ctx, request{method: http.MethodPost, path: threadPath(thread) + "/state", body: update}, nil)
}

// Signal sends a thread on Heddle's server a signal, and makes the thread if need be.
func (c *Conn) Signal(ctx context.Context, thread, name, key string, value heddle.JSON) error {
	body := map[string]any{"name": name, "key": key, "value": value, "if_not_exists": "create"}
	return c.sendPatiently(ctx, request{method: http.MethodPost, path: threadPath(thread) + "/signals", body: body}, nil)
}
