package tables

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/internal/track"
	"github.com/heddle/heddle/server/internal/wire"
)

// Cron is a cron's row. Each change or firing gives it the next Revision.
type Cron struct {
	wire.Cron
	Revision int64 `json:"-"`
}

const selectCrons = "SELECT id, revision, data FROM {p}server_crons"

func (q Queries) scanCron(rows *sql.Rows) (*Cron, error) {
	c := new(Cron)
	data := []byte(nil)
	if err := rows.Scan(&c.ID, &c.Revision, &data); err != nil {
		return nil, err
	}
	return c, q.openJSON(data, track.Place("crons", c.ID), &c.Cron)
}

// Cron returns one of an owner's crons, or nil.
func (q Queries) Cron(ctx context.Context, owner, id string) (*Cron, error) {
	var f filter
	f.add("id = ?", id)
	f.given("owner = ?", owner)
	return first(ctx, q, q.scanCron, selectCrons+f.where(), f.args...)
}

// Crons returns a page of those that keep accepts or, with a zero Limit, their number.
// The page's Sort is id, assistant, thread, next, until, created or updated.
func (q Queries) Crons(ctx context.Context, owner, assistant, thread string, keep func(*Cron) bool, p Page) (*listing.Page[Cron], int, error) {
	s := search[Cron]{query: selectCrons, scan: q.scanCron, keep: keep, key: "id", keyOf: func(c *Cron) any { return c.ID }}
	s.given("owner = ?", owner)
	s.given("assistant = ?", assistant)
	s.given("thread = ?", thread)
	return s.page(ctx, q, p, p.orderBy("id"))
}

// CountCrons counts an owner's crons.
func (q Queries) CountCrons(ctx context.Context, owner string) (int, error) {
	return q.number(ctx, "SELECT count(*) FROM {p}server_crons WHERE owner = ?", owner)
}

// DueCrons returns some crons whose time has come and whose assistants use one of
// the graphs, after an id. It also returns the id to go on from, or "" at the end.
// A cron that cannot be read is left out, and its error joined to the result.
func (q Queries) DueCrons(ctx context.Context, graphs []string, after string) (due []*Cron, last string, err error) {
	const page = 500
	listed, arg := q.share.In("graph", graphs)
	var unread []error
	// Joining the id to nothing keeps the database from walking all crons in the order of their ids.
	err = q.each(ctx, selectCrons+` WHERE next <> 0 AND next <= ? AND id || '' > ?
		AND (SELECT `+listed+" FROM {p}server_assistants a WHERE a.id = assistant) ORDER BY id || '' LIMIT ?",
		[]any{micros(time.Now()), after, arg, page}, func(rows *sql.Rows) error {
			c, err := q.scanCron(rows)
			if c == nil {
				return err
			}
			last = c.ID
			if err != nil {
				unread = append(unread, fmt.Errorf("cron %s: %w", c.ID, err))
			} else {
				due = append(due, c)
			}
			return nil
		})
	if len(due)+len(unread) < page {
		last = ""
	}
	return due, last, errors.Join(append(unread, err)...)
}

func optional(t *time.Time) int64 {
	if t == nil {
		return 0
	}
	return micros(*t)
}

// AddCron inserts a cron. If it has a thread, that is locked.
func (tx *Tx) AddCron(ctx context.Context, c *Cron) error {
	data, err := tx.sealJSON(c.Cron, track.Place("crons", c.ID))
	if err != nil {
		return err
	}
	return tx.do(ctx, `INSERT INTO {p}server_crons (id, thread, owner, assistant, revision, next, until, created, updated, data)
		VALUES (?, ?, ?, ?, 0, ?, ?, ?, ?, ?)`, c.ID, c.Thread, c.Owner, c.Assistant, optional(c.Next), optional(c.End), micros(c.Created), micros(c.Updated), data)
}

// SaveCrons saves those of up to 1,000 crons that have not changed since they were read, and returns their ids.
// Of several it skips those that are locked.
func (tx *Tx) SaveCrons(ctx context.Context, crons ...*Cron) ([]string, error) {
	if len(crons) == 0 {
		return nil, nil
	}
	rows := make([][]any, len(crons))
	for i, c := range crons {
		data, err := tx.sealJSON(c.Cron, track.Place("crons", c.ID))
		if err != nil {
			return nil, err
		}
		rows[i] = []any{c.ID, c.Revision, optional(c.Next), optional(c.End), micros(c.Updated), data}
	}
	values, args := tx.share.Values(rows)
	free := ""
	if len(crons) > 1 {
		free = tx.share.OnPostgres(" AND EXISTS (SELECT FROM {p}server_crons c WHERE c.id = column1 FOR NO KEY UPDATE SKIP LOCKED)")
	}
	return list(ctx, tx.Queries, column[string], `UPDATE {p}server_crons SET revision = revision + 1, next = column3, until = column4, updated = column5, data = column6
		FROM (`+values+") v WHERE id = column1 AND revision = column2"+free+" RETURNING id", args...)
}

// DeleteCron removes a cron.
func (tx *Tx) DeleteCron(ctx context.Context, id string) error {
	return tx.do(ctx, "DELETE FROM {p}server_crons WHERE id = ?", id)
}
