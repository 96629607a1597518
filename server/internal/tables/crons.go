package tables

import (
	"context"
	"database/sql"
	"time"

	"github.com/heddle/heddle/server/internal/wire"
)

// Cron is a cron's row. Each change or firing gives it the next Revision.
type Cron struct {
	wire.Cron
	Revision int64 `json:"-"`
}

const selectCrons = "SELECT id, revision, data FROM {p}server_crons"

func (q Queries) scanCron(rows *sql.Rows) (*Cron, error) {
	c, data := new(Cron), []byte(nil)
	if err := rows.Scan(&c.ID, &c.Revision, &data); err != nil {
		return nil, err
	}
	return c, q.openJSON(data, placeOf("crons", c.ID), &c.Cron)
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
func (q Queries) Crons(ctx context.Context, owner, assistant, thread string, keep func(*Cron) bool, p Page) ([]*Cron, int, error) {
	var f filter
	f.given("owner = ?", owner)
	f.given("assistant = ?", assistant)
	f.given("thread = ?", thread)
	return matching(ctx, q, q.scanCron, keep, p, selectCrons+f.where()+p.orderBy("id"), f.args)
}

// CountCrons counts an owner's crons.
func (q Queries) CountCrons(ctx context.Context, owner string) (int, error) {
	return q.number(ctx, "SELECT count(*) FROM {p}server_crons WHERE owner = ?", owner)
}

// DueCrons returns the ids of some crons whose time has come.
func (q Queries) DueCrons(ctx context.Context) ([]string, error) {
	return list(ctx, q, column[string], "SELECT id FROM {p}server_crons WHERE next <> 0 AND next <= ? ORDER BY next LIMIT 1000", micros(time.Now()))
}

func optional(t *time.Time) int64 {
	if t == nil {
		return 0
	}
	return micros(*t)
}

// AddCron inserts a cron. If it has a thread, that is locked.
func (tx *Tx) AddCron(ctx context.Context, c *Cron) error {
	data, err := tx.sealJSON(c.Cron, placeOf("crons", c.ID))
	if err != nil {
		return err
	}
	return tx.do(ctx, `INSERT INTO {p}server_crons (id, thread, owner, assistant, revision, next, until, created, updated, data)
		VALUES (?, ?, ?, ?, 0, ?, ?, ?, ?, ?)`, c.ID, c.Thread, c.Owner, c.Assistant, optional(c.Next), optional(c.End), micros(c.Created), micros(c.Updated), data)
}

// SaveCron saves a cron, unless it has changed since it was read.
func (tx *Tx) SaveCron(ctx context.Context, c *Cron) (saved bool, err error) {
	data, err := tx.sealJSON(c.Cron, placeOf("crons", c.ID))
	if err != nil {
		return false, err
	}
	n, err := tx.exec(ctx, "UPDATE {p}server_crons SET revision = revision + 1, next = ?, until = ?, updated = ?, data = ? WHERE id = ? AND revision = ?",
		optional(c.Next), optional(c.End), micros(c.Updated), data, c.ID, c.Revision)
	return n > 0, err
}

// DeleteCron removes a cron.
func (tx *Tx) DeleteCron(ctx context.Context, id string) error {
	return tx.do(ctx, "DELETE FROM {p}server_crons WHERE id = ?", id)
}
