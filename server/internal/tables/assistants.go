package tables

import (
	"context"
	"database/sql"

	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/internal/track"
	"github.com/heddle/heddle/server/internal/wire"
)

// Assistant is an assistant at one of its versions.
type Assistant struct {
	wire.Assistant
	Owner string `json:"-"`
	// Shared marks a graph's default assistant, which every owner can use.
	Shared bool `json:"-"`
}

const (
	assistantColumns = "SELECT a.id, a.owner, a.shared, a.created, a.updated, v.version, v.data"
	selectAssistants = assistantColumns + " FROM {p}server_assistants a JOIN {p}server_versions v ON v.assistant = a.id AND v.version = a.version"
	selectVersions   = assistantColumns + " FROM {p}server_assistants a JOIN {p}server_versions v ON v.assistant = a.id"
)

// scanVersion returns a version, whose times are both when it was made.
func (q Queries) scanVersion(rows *sql.Rows) (*Assistant, error) {
	a := new(Assistant)
	current := new(Assistant)
	data := []byte(nil)
	if err := rows.Scan(&a.ID, &a.Owner, &a.Shared, stamp{&current.Created}, stamp{&current.Updated}, &a.Version, &data); err != nil {
		return nil, err
	}
	return a, q.openJSON(data, track.Place("versions", a.ID, a.Version), &a.Assistant)
}

func (q Queries) scanAssistant(rows *sql.Rows) (*Assistant, error) {
	a, err := q.scanVersion(rows)
	if err != nil {
		return nil, err
	}
	var skip any
	return a, rows.Scan(&skip, &skip, &skip, stamp{&a.Created}, stamp{&a.Updated}, &skip, &skip)
}

// Assistant returns the current version of an assistant that an owner can see, or nil. It must not be changed.
func (db *DB) Assistant(ctx context.Context, owner, id string) (*Assistant, error) {
	a, err := db.assistants.Get(ctx, id)
	if a == nil || owner != "" && a.Owner != owner && !a.Shared {
		return nil, err
	}
	return a, nil
}

func (q Queries) assistantsByID(ctx context.Context, ids []string) (map[string]*Assistant, error) {
	listed, arg := q.share.In("a.id", ids)
	found := map[string]*Assistant{}
	return found, q.each(ctx, selectAssistants+" WHERE "+listed, q.share.Prepared(arg), func(rows *sql.Rows) error {
		a, err := q.scanAssistant(rows)
		if err == nil {
			found[a.ID] = a
		}
		return err
	})
}

// Assistants returns a page of those that keep accepts or, with a zero Limit, their number.
// The page's Sort is id, graph, name, created or updated.
func (q Queries) Assistants(ctx context.Context, owner, graph string, keep func(*Assistant) bool, p Page) (*listing.Page[Assistant], int, error) {
	s := search[Assistant]{
		query: selectAssistants,
		scan:  q.scanAssistant,
		keep:  keep,
		key:   "a.id",
		keyOf: func(a *Assistant) any { return a.ID },
	}
	s.given("(a.owner = ? OR a.shared = 1)", owner)
	s.given("a.graph = ?", graph)
	p.Sort = "a." + p.Sort
	return s.page(ctx, q, p, p.orderBy("a.id"))
}

// Versions returns a page of an assistant's versions, newest first.
func (q Queries) Versions(ctx context.Context, id string, keep func(*Assistant) bool, p Page) (*listing.Page[Assistant], error) {
	s := search[Assistant]{
		query: selectVersions,
		scan:  q.scanVersion,
		keep:  keep,
		key:   "v.version",
		keyOf: func(a *Assistant) any { return a.Version },
	}
	s.add("a.id = ?", id)
	page, _, err := s.page(ctx, q, p, " ORDER BY v.version DESC")
	return page, err
}

// AddAssistant inserts an assistant as version 1, unless its id is taken.
func (tx *Tx) AddAssistant(ctx context.Context, a *Assistant) (added bool, err error) {
	a.Version = 1
	a.Created = Now()
	a.Updated = a.Created
	n, err := tx.exec(ctx, `INSERT INTO {p}server_assistants (id, owner, shared, graph, name, version, created, updated)
		VALUES (?, ?, ?, ?, ?, 1, ?, ?) ON CONFLICT DO NOTHING`, a.ID, a.Owner, flag(a.Shared), a.Graph, a.Name, micros(a.Created), micros(a.Created))
	if n == 0 {
		return false, err
	}
	return true, tx.addVersion(ctx, a.Assistant)
}

func (tx *Tx) addVersion(ctx context.Context, a wire.Assistant) error {
	a.Created = a.Updated
	data, err := tx.sealJSON(a, track.Place("versions", a.ID, a.Version))
	if err != nil {
		return err
	}
	return tx.do(ctx, "INSERT INTO {p}server_versions (assistant, version, data) VALUES (?, ?, ?)", a.ID, a.Version, data)
}

// lockAssistant returns an assistant that no other transaction can change until this one ends.
func (tx *Tx) lockAssistant(ctx context.Context, id string) (*Assistant, error) {
	if err := tx.do(ctx, "UPDATE {p}server_assistants SET updated = ? WHERE id = ?", micros(Now()), id); err != nil {
		return nil, err
	}
	a, err := first(ctx, tx.Queries, tx.scanAssistant, selectAssistants+" WHERE a.id = ?", id)
	if err == nil && a == nil {
		err = wire.NotFound("assistant", id)
	}
	return a, err
}

// ReviseAssistant makes the next version from the current one.
func (tx *Tx) ReviseAssistant(ctx context.Context, id string, revise func(*wire.Assistant)) (*Assistant, error) {
	a, err := tx.lockAssistant(ctx, id)
	if err != nil {
		return nil, err
	}
	revise(&a.Assistant)
	a.Version, err = tx.number(ctx, "SELECT max(version) + 1 FROM {p}server_versions WHERE assistant = ?", id)
	if err != nil {
		return nil, err
	}
	if err := tx.addVersion(ctx, a.Assistant); err != nil {
		return nil, err
	}
	return a, tx.pointAt(ctx, a)
}

// SetLatest makes an earlier version the current one.
func (tx *Tx) SetLatest(ctx context.Context, id string, version int) (*Assistant, error) {
	if _, err := tx.lockAssistant(ctx, id); err != nil {
		return nil, err
	}
	a, err := first(ctx, tx.Queries, tx.scanAssistant, selectVersions+" WHERE a.id = ? AND v.version = ?", id, version)
	if err != nil || a == nil {
		return nil, err
	}
	return a, tx.pointAt(ctx, a)
}

func (tx *Tx) pointAt(ctx context.Context, a *Assistant) error {
	return tx.do(ctx, "UPDATE {p}server_assistants SET version = ?, graph = ?, name = ? WHERE id = ?", a.Version, a.Graph, a.Name, a.ID)
}

// DeleteAssistant removes an assistant with its versions and crons.
func (tx *Tx) DeleteAssistant(ctx context.Context, id string) error {
	for _, rows := range []string{"assistants WHERE id", "versions WHERE assistant", "crons WHERE assistant"} {
		if err := tx.do(ctx, "DELETE FROM {p}server_"+rows+" = ?", id); err != nil {
			return err
		}
	}
	return nil
}
