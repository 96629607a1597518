package sqlshare

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strings"
)

// OnPostgres returns a part of a statement, such as a lock, that SQLite has no need of.
func (db *DB) OnPostgres(part string) string {
	if db.Schema != "" {
		return part
	}
	return ""
}

// In returns the condition that a column has one of the values, and its argument.
func (db *DB) In(column string, values []string) (string, any) {
	if len(values) == 1 {
		return column + " = ?", values[0]
	}
	values = append([]string{}, values...) // nil would be null
	if db.Schema != "" {
		return column + " = ANY(?)", values
	}
	list, _ := json.Marshal(values) // strings always encode
	return column + " IN (SELECT value FROM json_each(?))", string(list)
}

// Values returns a VALUES list of rows, whose columns are column1 and so on, and its arguments.
// Each value is a string, an int64 or bytes.
func (db *DB) Values(rows [][]any) (string, []any) {
	marks := make([]string, len(rows[0]))
	for i, value := range rows[0] {
		switch value.(type) {
		case string:
			marks[i] = "?" + db.OnPostgres("::text")
		case int64:
			marks[i] = "?" + db.OnPostgres("::bigint")
		default:
			marks[i] = "?" + db.OnPostgres("::bytea")
		}
	}
	row := "(" + strings.Join(marks, ", ") + ")"
	return "VALUES " + row + strings.Repeat(", "+row, len(rows)-1), slices.Concat(rows...)
}

// ExecRows runs a statement in which {rows} stands for a VALUES list, unless there are no rows.
func (db *DB) ExecRows(ctx context.Context, tx *sql.Tx, statement string, rows [][]any) error {
	const most = 1000 // both databases bound the arguments of a statement
	for some := range slices.Chunk(rows, most) {
		list, args := db.Values(some)
		if _, err := tx.ExecContext(ctx, db.SQL(strings.Replace(statement, "{rows}", list, 1)), args...); err != nil {
			return err
		}
	}
	return nil
}
