package tables

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/server/internal/wire"
)

// A run enters the indexes that searches use some time after its end, when it is filed. So
// those cost a run's own commits nothing. A search reads all the runs that are not filed yet.

// RunQuery selects runs across threads. A zero field selects all.
type RunQuery struct {
	Graph, Status, Owner string
	// A run must have been created from After on, and before Before.
	After, Before time.Time
	// Metadata is compared as whole JSON.
	Metadata wire.Object
}

// plain returns the conditions on columns.
func (query RunQuery) plain() (f filter) {
	f.given("graph = ?", query.Graph)
	f.given("status = ?", query.Status)
	f.given("owner = ?", query.Owner)
	if !query.After.IsZero() {
		f.add("created >= ?", micros(query.After))
	}
	if !query.Before.IsZero() {
		f.add("created < ?", micros(query.Before))
	}
	return f
}

// hashesOf returns what stands for each pair of some metadata in the index.
func (q Queries) hashesOf(metadata wire.Object) (hashes []int64) {
	for key, value := range metadata {
		text, _ := engine.Canonical(value) // it was decoded as JSON
		hashes = append(hashes, q.share.LabelHash(key, text))
	}
	return hashes
}

// wantedHashes returns, for each pair of a query's metadata, the two hashes of which a run must have one.
func (q Queries) wantedHashes(metadata wire.Object) (wanted [][2]int64) {
	for key, value := range metadata {
		text, _ := engine.Canonical(value) // it was decoded as JSON
		wanted = append(wanted, [2]int64{q.share.LabelHash(key, text), q.share.LabelHash(key, otherSpelling(text))})
	}
	return wanted
}

// filed returns all the conditions of a query, for the runs that are filed.
func (q Queries) filed(query RunQuery) filter {
	f := query.plain()
	f.add("filed = 1")
	for _, either := range q.wantedHashes(query.Metadata) {
		f.add("id IN (SELECT run FROM {p}server_run_labels WHERE hash IN (?, ?))", either[0], either[1])
	}
	return f
}

func (q Queries) runSearch(query RunQuery) search[wire.Run] {
	wanted := q.wantedHashes(query.Metadata)
	s := q.searchOfRuns(func(r *wire.Run) bool {
		has := q.hashesOf(r.Metadata)
		lacks := func(either [2]int64) bool {
			return !slices.Contains(has, either[0]) && !slices.Contains(has, either[1])
		}
		return !slices.ContainsFunc(wanted, lacks)
	})
	s.filter = query.plain()
	return s
}

// SearchRuns returns a page of the runs that a query selects.
func (q Queries) SearchRuns(ctx context.Context, query RunQuery, p Page) (*listing.Page[wire.Run], error) {
	filed := q.filed(query)
	s := q.runSearch(query)
	s.add(`id IN (SELECT id FROM (SELECT id FROM {p}server_runs`+filed.where()+p.orderBy("id")+` LIMIT ?) first
		UNION ALL SELECT id FROM {p}server_runs WHERE filed = 0)`, append(filed.args, p.Offset+p.Limit)...)
	page, _, err := s.page(ctx, q, p, p.orderBy("id"))
	return page, err
}

// CountRuns counts the runs that a query selects.
func (q Queries) CountRuns(ctx context.Context, query RunQuery) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, longestSearch)
	defer cancel()
	// One statement counts both kinds, so that a run which is being filed counts once.
	filed := q.filed(query)
	unfiled := query.plain()
	unfiled.add("filed = 0")
	data := "NULL"
	if len(query.Metadata) > 0 {
		data = "data"
	}
	statement := "SELECT 1, id, " + data + " FROM {p}server_runs" + unfiled.where() + " UNION ALL SELECT count(*), '', NULL FROM {p}server_runs" + filed.where()
	keep := q.runSearch(query).keep
	total := 0
	err := q.each(ctx, statement, append(unfiled.args, filed.args...), func(rows *sql.Rows) error {
		var n int
		var id string
		var sealed []byte
		if err := rows.Scan(&n, &id, &sealed); err != nil {
			return err
		}
		if sealed == nil {
			total += n
			return nil
		}
		metadata, err := q.metadataOf(id, sealed)
		if keep(&wire.Run{Metadata: metadata}) {
			total++
		}
		return err
	})
	return total, err
}

// mostFiled bounds the runs of one transaction.
const mostFiled = 200

// FileRuns files some of the ended runs after an id. It returns the last id that it has looked at, or "" at the end.
func (db *DB) FileRuns(ctx context.Context, after string) (last string, err error) {
	hashes := map[string][]int64{}
	var ids []string
	err = db.each(ctx, "SELECT id, data FROM {p}server_runs WHERE filed = 0 AND id > ? AND ended + 0 <> 0 ORDER BY id LIMIT ?", []any{after, mostFiled}, func(rows *sql.Rows) error {
		var sealed []byte
		if err := rows.Scan(&last, &sealed); err != nil {
			return err
		}
		// One that this replica cannot open is left to another, and does not hold up the rest.
		if metadata, err := db.metadataOf(last, sealed); err == nil {
			hashes[last] = db.hashesOf(metadata)
			ids = append(ids, last)
		}
		return nil
	})
	if err != nil || len(ids) == 0 {
		return last, err
	}
	listed, arg := db.share.In("id", ids)
	return last, db.Write(ctx, func(ctx context.Context, tx *Tx) error {
		filed, err := list(ctx, tx.Queries, column[string], "UPDATE {p}server_runs SET filed = 1 WHERE id IN (SELECT id FROM {p}server_runs WHERE "+listed+
			" AND filed + 0 = 0"+tx.share.OnPostgres(" FOR NO KEY UPDATE SKIP LOCKED")+") RETURNING id", arg)
		if err != nil {
			return err
		}
		var labels [][]any
		for _, id := range filed {
			for _, hash := range hashes[id] {
				labels = append(labels, []any{id, hash})
			}
		}
		return tx.withRows(ctx, "INSERT INTO {p}server_run_labels (run, hash) {rows}", labels)
	})
}
