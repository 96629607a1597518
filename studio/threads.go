package studio

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/listing"
)

const (
	threadPage = 50
	// An inbox page ends after so many threads with questions, or so many read.
	inboxPage, inboxScan = 25, 500
)

func newest(limit int) heddle.ThreadQuery {
	return heddle.ThreadQuery{Order: checkpoint.ByUpdated, Desc: true, Limit: limit}
}

// cursor is the last thread of a page.
type cursor struct {
	ID      string        `json:"id"`
	Updated time.Time     `json:"updated"`
	Status  heddle.Status `json:"status"`
}

func cursorAt(info heddle.ThreadInfo) *cursor { return &cursor{info.ID, info.Updated, info.Status} }

func (c *cursor) thread() *heddle.ThreadInfo {
	if c == nil || c.ID == "" {
		return nil
	}
	return &heddle.ThreadInfo{ID: c.ID, Updated: c.Updated}
}

type threadRow struct {
	heddle.ThreadInfo
	// Preview is the error, or else the latest message, or else the latest text written.
	Preview string `json:"preview"`
}

func (r *request) threads(ctx context.Context) (any, error) {
	var after *cursor
	var metadata map[string]heddle.JSON
	if err := cmp.Or(r.decode("after", &after), r.decode("metadata", &metadata)); err != nil {
		return nil, err
	}
	q := newest(threadPage + 1)
	q.Prefix, q.Graph, q.Status = r.query.Get("prefix"), r.query.Get("graph"), heddle.Status(r.query.Get("status"))
	q.After, q.Metadata = after.thread(), map[string]any{}
	for key, value := range metadata {
		q.Metadata[key] = value
	}
	if q.Prefix != "" {
		// The index of ids then serves the order too, however many match.
		q.Order, q.Desc = checkpoint.ByID, false
	}
	found, err := r.list(ctx, q)
	if err != nil {
		return nil, err
	}
	var next *cursor
	if len(found) > threadPage {
		found, next = found[:threadPage], cursorAt(found[threadPage-1])
	}
	rows := make([]threadRow, len(found))
	for i, info := range found {
		preview, err := r.preview(ctx, info)
		if err != nil {
			preview = err.Error()
		}
		rows[i] = threadRow{info, fmt.Sprintf("%.160s", preview)}
	}
	return map[string]any{"items": rows, "next": next}, nil
}

func (r *request) preview(ctx context.Context, info heddle.ThreadInfo) (string, error) {
	thread, err := r.read(info)
	if err != nil {
		return "", err
	}
	written := ""
	for s, err := range thread.history(ctx, heddle.HistoryQuery{Limit: 3}) {
		if err != nil {
			return "", err
		}
		if s.Error != "" && info.Status == heddle.StatusError {
			return s.Error, nil
		}
		for _, write := range s.Writes {
			for _, op := range write.Ops {
				value := gjson.ParseBytes(op.Value)
				if said := lastSaid(value); said != "" {
					return said, nil
				}
				written = cmp.Or(written, strings.TrimSpace(value.Str))
			}
		}
	}
	return written, nil
}

// lastSaid returns the latest text in a list of messages, other than a tool's.
func lastSaid(list gjson.Result) string {
	for _, message := range slices.Backward(list.Array()) {
		if text := strings.TrimSpace(message.Get("content").Str); text != "" && message.Get("type").Str != "tool" {
			return text
		}
	}
	return ""
}

func (r *request) thread(ctx context.Context) (any, error) {
	thread, err := r.open(ctx)
	return thread.info, err
}

type waiting struct {
	heddle.ThreadInfo
	Questions []heddle.Question `json:"questions"`
	// Problem says why the thread could not be read.
	Problem string `json:"problem,omitempty"`
}

// inbox lists the interrupted threads that have questions, and then the failed
// ones: a task can ask while its sibling fails.
func (r *request) inbox(ctx context.Context) (any, error) {
	at := &cursor{Status: heddle.StatusInterrupted}
	if err := r.decode("after", at); err != nil {
		return nil, err
	}
	return listing.Items(func(add listing.Add) (any, error) { return r.inboxFrom(ctx, at, add) }), nil
}

func (r *request) inboxFrom(ctx context.Context, at *cursor, add listing.Add) (next any, err error) {
	added := 0
	for at != nil {
		q := newest(inboxScan)
		q.Status, q.After = at.Status, at.thread()
		found, err := r.list(ctx, q)
		if err != nil {
			return nil, err
		}
		for i, info := range found {
			// Or else each thread that is left would be listed with the timeout as its problem.
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if item, ok := r.questionsOf(ctx, info); ok {
				if err := add(item); err != nil {
					return nil, err
				}
				added++
			}
			if added == inboxPage || i == inboxScan-1 {
				return cursorAt(info), nil
			}
		}
		if at.Status == heddle.StatusInterrupted {
			at = &cursor{Status: heddle.StatusError}
		} else {
			at = nil
		}
	}
	return nil, nil
}

func (r *request) questionsOf(ctx context.Context, info heddle.ThreadInfo) (waiting, bool) {
	item := waiting{ThreadInfo: info, Questions: []heddle.Question{}}
	thread, err := r.read(info)
	if err != nil {
		return item, false // only a server with its graph can answer it
	}
	for s, err := range thread.history(ctx, heddle.HistoryQuery{Limit: 1}) {
		if err != nil {
			item.Problem = err.Error()
		}
		item.Questions = append(item.Questions, s.Interrupts...)
	}
	return item, len(item.Questions) > 0 || item.Problem != ""
}
