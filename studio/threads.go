package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
)

// A page of threads ends after so many matches, or so many read in search of a short id.
const (
	threadPage = 50
	threadScan = 10_000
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
	// Problem says why the thread could not be read.
	Problem string `json:"problem,omitempty"`
}

func (r *request) threads(ctx context.Context) (any, error) {
	var after *cursor
	if err := r.decode("after", &after); err != nil {
		return nil, err
	}
	q := newest(threadPage + 1)
	q.Graph = r.query.Get("graph")
	q.Status = heddle.Status(r.query.Get("status"))
	q.After = after.thread()
	var suffix string
	q.Prefix, suffix = splitShortID(r.query.Get("prefix"))
	if q.Prefix != "" {
		// The index of ids then serves the order too, however many match.
		q.Order = checkpoint.ByID
		q.Desc = false
	}
	if suffix != "" {
		q.Limit = threadScan + 1
	}
	read, err := r.listLabelled(ctx, q)
	if err != nil {
		return nil, err
	}
	rows := []threadRow{}
	for i, info := range read {
		if len(rows) == threadPage || i == threadScan {
			return map[string]any{"items": rows, "next": cursorAt(read[i-1])}, nil
		}
		if strings.HasSuffix(info.ID, suffix) {
			rows = append(rows, r.rowOfThread(ctx, info))
		}
	}
	return map[string]any{"items": rows, "next": nil}, nil
}

var shortID = regexp.MustCompile(`^([0-9a-f-]{8})(?:…|\.\.\.)([0-9a-f-]{4})$`)

// splitShortID reads an id as the pages shorten it. Any other text is the start of an id.
func splitShortID(text string) (prefix, suffix string) {
	if parts := shortID.FindStringSubmatch(text); parts != nil {
		return parts[1], parts[2]
	}
	return text, ""
}

func (r *request) rowOfThread(ctx context.Context, info heddle.ThreadInfo) threadRow {
	preview, err := r.preview(ctx, info)
	if err != nil && !errors.Is(err, errNotServed) {
		return threadRow{ThreadInfo: info, Problem: explain(err)}
	}
	if err != nil {
		preview = err.Error()
	}
	return threadRow{ThreadInfo: info, Preview: fmt.Sprintf("%.160s", preview)}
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
