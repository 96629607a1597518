package api

import (
	"cmp"
	"net/http"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

type runSearch struct {
	paging
	Graph  string `json:"graph_id,omitempty"`
	Status string `json:"status,omitempty"`
	// Owner narrows what a caller without authentication sees. Any other sees only their own.
	Owner    string      `json:"owner,omitempty"`
	After    time.Time   `json:"created_after,omitzero"`
	Before   time.Time   `json:"created_before,omitzero"`
	Metadata wire.Object `json:"metadata,omitempty"`
}

func checkRunStatus(status string) error {
	return wire.OneOf("status", status, wire.Pending, wire.Running, wire.Success, wire.Failed, wire.Interrupted, "timeout")
}

func (c *call) runQuery(in *runSearch) (tables.RunQuery, error) {
	const mostKeys = 4
	if len(in.Metadata) > mostKeys {
		return tables.RunQuery{}, wire.Invalid("the metadata has %d keys, and the limit for a search of runs is %d", len(in.Metadata), mostKeys)
	}
	if c.owner != "" && in.Owner != "" && in.Owner != c.owner {
		return tables.RunQuery{}, wire.Invalid("you can search only your own runs; leave out owner")
	}
	if c.pass.Role == heddle.RoleGuest { // although a hook has allowed it
		return tables.RunQuery{}, wire.Refuse(http.StatusForbidden, "a search of runs cannot keep to a guest's threads; list those of one thread")
	}
	query := tables.RunQuery{
		Graph:    in.Graph,
		Status:   in.Status,
		Owner:    cmp.Or(c.owner, in.Owner),
		After:    in.After,
		Before:   in.Before,
		Metadata: wire.Merge(in.Metadata, c.pass.Filter()),
	}
	return query, cmp.Or(checkRunStatus(in.Status), checkText(in.Graph, in.Owner))
}

func (c *call) searchRuns(in *runSearch) (any, error) {
	page, err := in.page(map[string]string{"created_at": "created"})
	query, refused := c.runQuery(in)
	err = cmp.Or(err, refused)
	if err != nil {
		return nil, err
	}
	found, err := c.DB.SearchRuns(c.ctx, query, page)
	if err != nil {
		return nil, err
	}
	return pageOf(c, found, page, in.Select), nil
}

func (c *call) countRuns(in *runSearch) (any, error) {
	query, err := c.runQuery(in)
	if err != nil {
		return nil, err
	}
	return c.DB.CountRuns(c.ctx, query)
}
