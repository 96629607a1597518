package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"
)

// Each of these lists every column of every table, as the table's name and an
// expression for the length of a value. Lengths are before any compression by the database.
const (
	sqliteColumns = `
		SELECT format('"%w"', t.name),
			format('iif(typeof("%w") IN (''integer'', ''real''), 8, octet_length("%w"))', c.name, c.name)
		FROM pragma_table_list t, pragma_table_info(t.name) c
		WHERE t.schema = 'main' AND t.type IN ('table', 'shadow')`
	postgresColumns = `
		SELECT t.oid::regclass::text, format(CASE
			WHEN c.attlen > 0 THEN 'pg_column_size(%I)'
			WHEN c.atttypid = 'bytea'::regtype THEN 'octet_length(%I)'
			ELSE 'octet_length(%I::text)' END, c.attname)
		FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid
		WHERE t.relkind = 'r' AND c.attnum > 0 AND NOT c.attisdropped
			AND t.relnamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)`
)

// storedBy returns the bytes that work adds to a SQL store, as the lengths of the
// values in its rows. A table that shrinks meanwhile is left out, so that the
// clearing of older rows cannot hide what was added to another.
func (s scratch) storedBy(ctx context.Context, work func() error) (float64, error) {
	before, err := s.settledSizes(ctx)
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	after, err := s.settledSizes(ctx)
	if err != nil {
		return 0, err
	}
	var added int64
	for table, size := range after {
		added += max(size-before[table], 0)
	}
	return float64(added), nil
}

// settledSizes waits until the sizes stop changing, since a server may write after it has answered.
func (s scratch) settledSizes(ctx context.Context) (map[string]int64, error) {
	const (
		tries = 40
		pause = 250 * time.Millisecond
	)
	var previous map[string]int64
	for range tries {
		sizes, err := s.tableSizes(ctx)
		if err != nil {
			return nil, err
		}
		if previous != nil && maps.Equal(sizes, previous) {
			return sizes, nil
		}
		previous = sizes
		time.Sleep(pause)
	}
	return nil, errors.New("the size of the database keeps changing, though its server has no work")
}

// tableSizes adds up the lengths of all the values in each table.
func (s scratch) tableSizes(ctx context.Context) (_ map[string]int64, err error) {
	driver := "pgx"
	source := s.target
	catalog := postgresColumns
	if s.kind == "sqlite" {
		file := url.URL{Scheme: "file", Path: s.target, RawQuery: "mode=ro&_pragma=busy_timeout(10000)"}
		driver = "sqlite"
		source = file.String()
		catalog = sqliteColumns
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	rowLengths, err := rowLengthsOf(ctx, db, catalog)
	if err != nil {
		return nil, err
	}
	sizes := map[string]int64{}
	for table, rowLength := range rowLengths {
		var size int64
		if err := db.QueryRowContext(ctx, fmt.Sprintf("SELECT coalesce(sum(0%s), 0) FROM %s", rowLength, table)).Scan(&size); err != nil {
			return nil, err
		}
		sizes[table] = size
	}
	return sizes, nil
}

// rowLengthsOf gives each table's terms of a sum, such as " + coalesce(octet_length(a), 0) + …".
func rowLengthsOf(ctx context.Context, db *sql.DB, catalog string) (_ map[string]string, err error) {
	columns, err := db.QueryContext(ctx, catalog)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, columns.Close()) }()
	terms := map[string]string{}
	for columns.Next() {
		var table, length string
		if err := columns.Scan(&table, &length); err != nil {
			return nil, err
		}
		terms[table] += " + coalesce(" + length + ", 0)"
	}
	return terms, columns.Err()
}
