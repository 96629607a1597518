package studio

import (
	"context"
	"sync"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/listing"
)

// An inbox page ends after so many threads with questions, or so many read.
const (
	inboxPage = 25
	inboxScan = 500
)

type inboxItem struct {
	heddle.ThreadInfo
	Questions []heddle.Question `json:"questions"`
	Refusals  map[string]string `json:"refusals"`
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
		q.Graph = r.query.Get("graph")
		q.Status = at.Status
		q.After = at.thread()
		found, err := r.listLabelled(ctx, q)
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

func (r *request) questionsOf(ctx context.Context, info heddle.ThreadInfo) (inboxItem, bool) {
	item := inboxItem{ThreadInfo: info, Questions: []heddle.Question{}}
	thread, err := r.read(info)
	if err != nil {
		return item, false // only a server with its graph can answer it
	}
	for s, err := range thread.history(ctx, heddle.HistoryQuery{Limit: 1}) {
		if err != nil {
			item.Problem = explain(err)
		}
		item.Questions = append(item.Questions, s.Interrupts...)
	}
	item.Refusals = r.refusals(item.Questions)
	return item, len(item.Questions) > 0 || item.Problem != ""
}

// countScan is how many interrupted threads, and how many failed ones, a count looks at.
const countScan = 1000

// inboxCount sums up the inbox. Pages poll it, and read the inbox again when it has changed.
type inboxCount struct {
	Total int `json:"total"`
	// More says that there are interrupted threads which it has not looked at.
	More   bool      `json:"more"`
	Latest time.Time `json:"latest"`
}

// waiting does not select by pause, since that labels old threads, and Studio must not write.
func (r *request) waiting(ctx context.Context) (any, error) {
	var count inboxCount
	for _, status := range []heddle.Status{heddle.StatusInterrupted, heddle.StatusError} {
		q := newest(countScan)
		q.Graph = r.query.Get("graph")
		q.Status = status
		found, err := r.listLabelled(ctx, q)
		if err != nil {
			return nil, err
		}
		if status == heddle.StatusInterrupted {
			count.More = len(found) == countScan
		}
		for _, info := range found {
			if !r.asks(ctx, info) {
				continue
			}
			count.Total++
			if info.Updated.After(count.Latest) {
				count.Latest = info.Updated
			}
		}
	}
	return count, ctx.Err()
}

// asks reports whether a thread has a question. It reads only those whose row does not tell.
func (r *request) asks(ctx context.Context, info heddle.ThreadInfo) bool {
	if _, opens := r.fieldsOf(info.Graph); !opens {
		return false
	}
	if info.Pause != "" {
		return info.Pause == heddle.PauseQuestion
	}
	if asks, known := r.askers.get(info); known {
		return asks
	}
	item, _ := r.questionsOf(ctx, info)
	asks := len(item.Questions) > 0
	if item.Problem == "" {
		r.askers.put(info, asks)
	}
	return asks
}

// maxCachedAskers bounds an askerCache, which then starts afresh.
const maxCachedAskers = 20 * countScan

// askerCache remembers whether threads have a question, so that a poll reads only those that have changed.
type askerCache struct {
	mu   sync.Mutex
	asks map[threadVersion]bool
}

type threadVersion struct {
	id      string
	updated int64
}

func versionOf(info heddle.ThreadInfo) threadVersion {
	return threadVersion{info.ID, info.Updated.UnixNano()}
}

func (c *askerCache) get(info heddle.ThreadInfo) (asks, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	asks, known = c.asks[versionOf(info)]
	return asks, known
}

func (c *askerCache) put(info heddle.ThreadInfo, asks bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.asks == nil || len(c.asks) == maxCachedAskers {
		c.asks = map[threadVersion]bool{}
	}
	c.asks[versionOf(info)] = asks
}
