package tables

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/server/internal/wire"
)

// The first byte of a data column.
const (
	inClear   = 0
	encrypted = 1
)

// placeOf binds data to its table and key, so that it cannot be moved.
func placeOf(table string, key ...any) []byte {
	place := []byte("server\x00" + table)
	for _, part := range key {
		place = fmt.Appendf(place, "\x00%v", part)
	}
	return place
}

func (q Queries) seal(plain, place []byte) ([]byte, error) {
	if q.cipher == nil {
		return append([]byte{inClear}, plain...), nil
	}
	sealed, err := q.cipher.Seal(plain, place)
	return append([]byte{encrypted}, sealed...), err
}

func (q Queries) open(data, place []byte) ([]byte, error) {
	switch {
	case len(data) == 0 || data[0] > encrypted:
		return nil, errors.New("the server's stored data is damaged, or was written by a newer Heddle")
	case data[0] == encrypted && q.cipher == nil:
		return nil, fmt.Errorf("%w: the server's data is encrypted", crypt.ErrKey)
	case data[0] == encrypted:
		return q.cipher.Open(data[1:], place)
	case q.cipher != nil && !q.allowPlain:
		return nil, errors.New(`the server's data is not encrypted although a key is set; run "heddle rekey --allow-plain"`)
	}
	return data[1:], nil
}

func (q Queries) sealJSON(value any, place []byte) ([]byte, error) {
	plain, err := wire.Marshal(value)
	if err != nil {
		return nil, err
	}
	return q.seal(plain, place)
}

func (q Queries) openJSON(data, place []byte, into any) error {
	plain, err := q.open(data, place)
	if err != nil {
		return err
	}
	return json.Unmarshal(plain, into)
}

func jsonList(values []string) string {
	data, _ := json.Marshal(values) // strings always encode
	return string(data)
}

// sealedTable is a table with a data column. Its key is text, and maybe a number.
type sealedTable struct{ name, text, number string }

var sealedTables = []sealedTable{
	{"runs", "id", ""}, {"events", "thread", "last_seq"}, {"versions", "assistant", "version"}, {"crons", "id", ""},
}

// Rekey seals every row anew with the current key. It may run
// beside servers that have that key, and be repeated after an error.
func (db *DB) Rekey(ctx context.Context) error {
	for _, table := range sealedTables {
		if err := db.rekey(ctx, table); err != nil {
			return fmt.Errorf("rekey the server's %s: %w", table.name, err)
		}
	}
	return nil
}

type sealedRow struct {
	key  []any
	data []byte
}

func (db *DB) rekey(ctx context.Context, t sealedTable) error {
	columns, marks, after := t.text, "?", []any{""}
	if t.number != "" {
		columns, marks, after = t.text+", "+t.number, "?, ?", []any{"", 0}
	}
	fill := strings.NewReplacer("TABLE", "{p}server_"+t.name, "KEY", columns, "MARKS", marks).Replace
	scan := func(rows *sql.Rows) (sealedRow, error) {
		row := sealedRow{key: make([]any, len(after))}
		into := []any{&row.data}
		for i := range row.key {
			into = append(into, &row.key[i])
		}
		err := rows.Scan(into...)
		return row, err
	}
	for {
		rows, err := list(ctx, db.Queries, scan, fill("SELECT data, KEY FROM TABLE WHERE (KEY) > (MARKS) ORDER BY KEY LIMIT 50"), after...)
		if err != nil || len(rows) == 0 {
			return err
		}
		changes := make([][]any, len(rows))
		for i, row := range rows {
			data, err := db.open(row.data, placeOf(t.name, row.key...))
			if err == nil {
				data, err = db.seal(data, placeOf(t.name, row.key...))
			}
			if err != nil {
				return fmt.Errorf("%v: %w", row.key, err)
			}
			changes[i] = append([]any{data, row.data}, row.key...)
		}
		err = db.Write(ctx, func(ctx context.Context, tx *Tx) error {
			for _, args := range changes { // a row that has changed meanwhile has the new key
				if err := tx.do(ctx, fill("UPDATE TABLE SET data = ? WHERE data = ? AND (KEY) = (MARKS)"), args...); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		after = rows[len(rows)-1].key
	}
}
