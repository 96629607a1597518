package sqlite

import (
	"context"
	"encoding/hex"
	"encoding/json"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/backend/internal/sqlstore"
	"github.com/heddle/heddle/internal/vectorcache"
)

// rangeSchema divides the items into ranges, each with a random stamp that changes
// with its vectors. An item with vectors starts a range if the first byte of its
// random revision is below 4, so a range has 64 such items on average. It ends
// where the next one starts.
//
// Triggers keep the stamps, and the schema is a component of its own. So a program
// that knows nothing of ranges still opens the file, and its writes change them too.
var rangeSchema = schema.Component{Name: "store_ranges", Steps: [][]string{{
	`CREATE INDEX {p}items_embedded ON {p}items (path, rev) WHERE indexed_dims IS NOT NULL`,
	`CREATE TABLE {p}item_ranges (
		start BLOB PRIMARY KEY,
		stamp INTEGER NOT NULL
	) STRICT, WITHOUT ROWID`,
	`INSERT INTO {p}item_ranges
		SELECT path, random() FROM {p}items WHERE indexed_dims IS NOT NULL AND rev < x'04'`,
	`CREATE TRIGGER {p}items_inserted AFTER INSERT ON {p}items
	WHEN new.indexed_dims IS NOT NULL BEGIN
		UPDATE {p}item_ranges SET stamp = random()
			WHERE start = (SELECT max(start) FROM {p}item_ranges WHERE start < new.path);
		INSERT INTO {p}item_ranges SELECT new.path, random() WHERE new.rev < x'04';
	END`,
	`CREATE TRIGGER {p}items_updated AFTER UPDATE OF rev ON {p}items
	WHEN old.indexed_dims IS NOT NULL OR new.indexed_dims IS NOT NULL BEGIN
		DELETE FROM {p}item_ranges WHERE start = old.path;
		UPDATE {p}item_ranges SET stamp = random()
			WHERE start = (SELECT max(start) FROM {p}item_ranges WHERE start < new.path);
		INSERT INTO {p}item_ranges SELECT new.path, random() WHERE new.indexed_dims IS NOT NULL AND new.rev < x'04';
	END`,
	`CREATE TRIGGER {p}items_deleted AFTER DELETE ON {p}items
	WHEN old.indexed_dims IS NOT NULL BEGIN
		DELETE FROM {p}item_ranges WHERE start = old.path;
		UPDATE {p}item_ranges SET stamp = random()
			WHERE start = (SELECT max(start) FROM {p}item_ranges WHERE start < old.path);
	END`,
}}}

// migrateStore does not insist on ranges where it may not create them, since the
// Store then scans.
func (db *DB) migrateStore(ctx context.Context) error {
	if err := db.migrator().Migrate(ctx, storeSchema); err != nil {
		return err
	}
	version, err := db.migrator().Version(ctx, rangeSchema.Name)
	if err != nil {
		return err
	}
	if version == 0 && db.cfg.CheckOnly {
		return nil
	}
	db.hasRanges = true
	return db.migrator().Migrate(ctx, rangeSchema)
}

// rangedItems is the back end of a file that has ranges.
type rangedItems struct{ *sqlstore.Backend }

var _ vectorcache.Source = rangedItems{}

// Ranges implements vectorcache.Source.
func (t rangedItems) Ranges(ctx context.Context, s vectorcache.Span) ([]vectorcache.Range, error) {
	const query = "SELECT start, stamp FROM {p}item_ranges WHERE start >= ? AND start < ? ORDER BY start"
	var ranges []vectorcache.Range
	err := t.Query(ctx, t.Dialect.Tables(query), []any{[]byte(s.From), []byte(s.To)}, func(rows sqlsaver.Rows) error {
		var r vectorcache.Range
		if err := rows.Scan(&r.From, &r.Stamp); err != nil {
			return err
		}
		if len(ranges) > 0 {
			ranges[len(ranges)-1].To = r.From
		}
		ranges = append(ranges, r)
		return nil
	})
	if err != nil || len(ranges) == 0 {
		return nil, err
	}
	// The last range reaches past the span.
	return ranges[:len(ranges)-1], nil
}

// vectorRowsSQL reads only the index for a row whose revision is listed in the first argument.
const vectorRowsSQL = `SELECT path, rev,
		CASE WHEN rev IN (SELECT unhex(value) FROM json_each(?)) THEN NULL ELSE vectors END
	FROM {p}items INDEXED BY {p}items_embedded
	WHERE path >= ? AND path < ? AND indexed_dims IS NOT NULL ORDER BY path`

// VectorRows implements vectorcache.Source.
func (t rangedItems) VectorRows(ctx context.Context, s vectorcache.Span, known []vectorcache.Rev, each func(vectorcache.Row) error) error {
	revs := make([]string, len(known))
	for i, rev := range known {
		revs[i] = hex.EncodeToString(rev[:])
	}
	list, _ := json.Marshal(revs) // strings always encode
	args := []any{string(list), []byte(s.From), []byte(s.To)}
	return t.Query(ctx, t.Dialect.Tables(vectorRowsSQL), args, func(rows sqlsaver.Rows) error {
		var row vectorcache.Row
		var rev []byte
		if err := rows.Scan(&row.Path, &rev, &row.Vectors); err != nil {
			return err
		}
		copy(row.Rev[:], rev)
		return each(row)
	})
}
