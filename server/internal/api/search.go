package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// maxScan bounds the threads that one search reads in order to filter them.
const maxScan = 10_000

type threadSearch struct {
	paging
	IDs      []string          `json:"ids,omitempty"`
	Status   string            `json:"status,omitempty"`
	Pause    string            `json:"pause,omitempty"`
	Metadata wire.Object       `json:"metadata,omitempty"`
	Values   wire.Object       `json:"values,omitempty"`
	Extract  map[string]string `json:"extract,omitempty"`
}

func (c *call) ownThreads(q tables.ThreadQuery) tables.ThreadQuery {
	scope := c.pass.Scope()
	for key, value := range scope.Metadata {
		if asked := q.Metadata[key]; asked != nil && !rawjson.Contains(value, asked) {
			q.IDs = []string{} // it asks for what it cannot see
		}
	}
	q.Metadata = wire.Merge(q.Metadata, scope.Metadata)
	if scope.Owner != "" {
		q.Metadata[catalog.OwnerKey] = wire.Quote(scope.Owner)
	}
	return q
}

// indexed returns the part of a search that the database can answer, and whether that is all of it.
func (c *call) indexed(in *threadSearch) (q tables.ThreadQuery, whole bool, err error) {
	const mostExtracts = 10
	q = tables.ThreadQuery{Status: in.Status, Pause: in.Pause, Metadata: maps.Clone(in.Metadata)}
	if len(in.IDs) > 0 {
		q.IDs = in.IDs
	}
	if len(in.Extract) > mostExtracts {
		return q, false, wire.Invalid("extract has %d paths, and the limit is %d", len(in.Extract), mostExtracts)
	}
	if in.Pause != "" {
		if err := wire.OneOf("pause", in.Pause, engine.PauseQuestion, engine.PauseStopped); err != nil {
			return q, false, err
		}
		if err := c.Runtime("").LabelPauses(c.ctx); err != nil {
			return q, false, err
		}
	}
	maps.DeleteFunc(q.Metadata, func(_ string, value wire.JSON) bool { return value[0] == '{' || value[0] == '[' })
	return c.ownThreads(q), len(q.Metadata) == len(in.Metadata) && len(in.Values) == 0,
		cmp.Or(checkIDs(in.IDs), catalog.CheckMetadata(in.Metadata), wire.OneOf("status", in.Status, "idle", "busy", "interrupted", "error"))
}

// match reads a thread that a search has found. It returns nil if the thread has gone, or its values do not match.
type match func(withState bool) (*wire.Thread, error)

// eachMatch calls found with each thread of a page that the rest of the search
// accepts, until it returns false.
func (c *call) eachMatch(in *threadSearch, q tables.ThreadQuery, page tables.Page, found func(match) bool) (more bool, err error) {
	listed, err := c.DB.Threads(c.ctx, q, page)
	if err != nil || len(listed) == 0 {
		return false, err
	}
	ids := make([]string, len(listed))
	threads := map[string]*catalog.Thread{}
	for i, l := range listed {
		ids[i] = l.ID
	}
	rows, err := c.Runtime("").Saver.List(c.ctx, checkpoint.Query{IDs: ids})
	if err != nil {
		return false, err
	}
	for _, row := range rows {
		threads[row.ID] = catalog.ThreadOf(row)
	}
	for _, l := range listed {
		t := threads[l.ID]
		if t == nil || !c.pass.Scope().Has(t) || !wire.Contains(t.Metadata, in.Metadata) {
			continue
		}
		read := func(withState bool) (*wire.Thread, error) { return c.viewIfMatching(t, l.Status, in.Values, withState) }
		view, err := read(false)
		if err != nil || view != nil && !found(read) {
			return false, err
		}
	}
	return len(listed) == page.Limit, nil
}

func (c *call) viewIfMatching(t *catalog.Thread, status string, wanted wire.Object, withState bool) (*wire.Thread, error) {
	view := summary(t, status)
	if !withState && len(wanted) == 0 {
		return view, nil
	}
	switch err := c.addState(view, t); {
	case errors.Is(err, heddle.ErrNotFound):
		return nil, nil
	case errors.Is(err, heddle.ErrDamaged), errors.Is(err, heddle.ErrMismatch): // one thread must not hide the others
		c.Logger.Warn("heddle: a thread is listed without its values", "thread", t.ID, "err", err)
	case err != nil:
		return nil, err
	}
	if len(wanted) > 0 && !hasValues(view, wanted) {
		return nil, nil
	}
	return view, nil
}

func hasValues(view *wire.Thread, wanted wire.Object) bool {
	var values wire.Object
	return json.Unmarshal(view.Values, &values) == nil && wire.Contains(values, wanted)
}

// scan is eachMatch over all the threads that q selects.
func (c *call) scan(in *threadSearch, q tables.ThreadQuery, order tables.Page, found func(match) bool) error {
	order.Limit = 500
	for order.Offset = 0; order.Offset < maxScan; order.Offset += order.Limit {
		if more, err := c.eachMatch(in, q, order, found); !more {
			return err
		}
	}
	order.Limit = 1
	if beyond, err := c.DB.Threads(c.ctx, q, order); len(beyond) == 0 {
		return err
	}
	return wire.Invalid("a search by values or nested metadata reads each thread, and the limit on that is %d; narrow it by status or plain metadata", maxScan)
}

func (c *call) searchThreads(in *threadSearch) (any, error) {
	page, err := in.page(map[string]string{
		"thread_id":        "id",
		"status":           "status",
		"created_at":       "created",
		"updated_at":       "updated",
		"state_updated_at": "updated",
	})
	q, whole, refused := c.indexed(in)
	err = cmp.Or(err, refused)
	if err != nil {
		return nil, err
	}
	withState := len(in.Select) == 0 || len(in.Extract) > 0 ||
		slices.ContainsFunc(in.Select, func(field string) bool {
			return field == "values" || field == "interrupts" || field == "error" || field == "state_updated_at"
		})
	found := new(listing.Page[wire.Thread])
	skip := 0
	collect := func(read match) bool {
		skip--
		if skip < 0 {
			found.AddUnread(func() (*wire.Thread, error) {
				view, err := read(withState)
				if view == nil {
					return nil, err
				}
				return view, extract(view, in.Extract)
			})
		}
		return found.Len() < page.Limit
	}
	if whole {
		_, err = c.eachMatch(in, q, page, collect)
	} else {
		skip = page.Offset
		err = c.scan(in, q, page, collect)
	}
	if err != nil {
		return nil, err
	}
	if len(in.Select) > 0 {
		in.Select = append(in.Select, "extracted")
	}
	return pageOf(c, found, page, in.Select), nil
}

func (c *call) countThreads(in *threadSearch) (any, error) {
	q, whole, err := c.indexed(in)
	if err != nil {
		return nil, err
	}
	if whole {
		return c.DB.CountThreads(c.ctx, q)
	}
	n := 0
	err = c.scan(in, q, tables.Page{Sort: "id"}, func(match) bool {
		n++
		return true
	})
	return n, err
}

// extract adds what each path, such as values.messages[-1].content, finds in a thread.
func extract(view *wire.Thread, paths map[string]string) error {
	if len(paths) == 0 {
		return nil
	}
	data, err := rawjson.Marshal(view)
	view.Extracted = wire.Object{}
	for alias, path := range paths {
		view.Extracted[alias] = rawjson.At(data, path)
	}
	return err
}
