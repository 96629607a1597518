package tables

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/internal/track"
)

func (q Queries) sealJSON(value any, place []byte) ([]byte, error) {
	plain, err := rawjson.Marshal(value)
	if err != nil {
		return nil, err
	}
	return q.sealer.Seal(plain, place)
}

func (q Queries) openJSON(data, place []byte, into any) error {
	plain, err := q.sealer.Open(data, place)
	if err != nil {
		return err
	}
	return json.Unmarshal(plain, into)
}

// sealedColumn is a column that is sealed in the rows for which a condition holds.
// The table's key is text, and maybe a number. The place is that of [track.Place],
// with the values of the columns in placeKey.
type sealedColumn struct{ table, column, condition, text, number, place, placeKey string }

var sealedColumns = []sealedColumn{
	{"runs", "data", "true", "id", "", "runs", "id"},
	{"runs", "failure", "failure IS NOT NULL", "id", "", track.FailuresPlace, "id"},
	{"events", "data", "format = 1", "thread", "last_seq", "events", "thread, last_seq"},
	{"events", "data", "format = 2", "thread", "last_seq", track.EventsPlace, "thread, run"},
	{"versions", "data", "true", "assistant", "version", "versions", "assistant, version"},
	{"crons", "data", "true", "id", "", "crons", "id"},
}

// Rekey seals every row anew with the current key. It may run
// beside servers that have that key, and be repeated after an error.
func (db *DB) Rekey(ctx context.Context) error {
	for _, c := range sealedColumns {
		if err := db.rekey(ctx, c); err != nil {
			return fmt.Errorf("rekey the server's %s: %w", c.table, err)
		}
	}
	return nil
}

type sealedRow struct {
	key, placeKey []any
	data          []byte
}

func (db *DB) rekey(ctx context.Context, c sealedColumn) error {
	key := c.text
	placeholders := "?"
	after := []any{""}
	if c.number != "" {
		key = c.text + ", " + c.number
		placeholders = "?, ?"
		after = []any{"", 0}
	}
	fill := strings.NewReplacer(
		"TABLE", "{p}server_"+c.table,
		"DATA", c.column,
		"SEALED", c.condition,
		"KEY", key,
		"PARAMS", placeholders,
		"PLACE", c.placeKey,
	).Replace
	scan := func(rows *sql.Rows) (sealedRow, error) {
		others := make([]any, len(after)+strings.Count(c.placeKey, ",")+1)
		row := sealedRow{key: others[:len(after)], placeKey: others[len(after):]}
		into := []any{&row.data}
		for i := range others {
			into = append(into, &others[i])
		}
		err := rows.Scan(into...)
		return row, err
	}
	for {
		rows, err := list(ctx, db.Queries, scan, fill("SELECT DATA, KEY, PLACE FROM TABLE WHERE SEALED AND (KEY) > (PARAMS) ORDER BY KEY LIMIT 50"), after...)
		if err != nil || len(rows) == 0 {
			return err
		}
		changes := make([][]any, len(rows))
		for i, row := range rows {
			place := track.Place(c.place, row.placeKey...)
			data, err := db.sealer.Open(row.data, place)
			if err == nil {
				data, err = db.sealer.Seal(data, place)
			}
			if err != nil {
				return fmt.Errorf("%v: %w", row.key, err)
			}
			changes[i] = append([]any{data, row.data}, row.key...)
		}
		err = db.Write(ctx, func(ctx context.Context, tx *Tx) error {
			for _, args := range changes { // a row that has changed meanwhile has the new key
				if err := tx.do(ctx, fill("UPDATE TABLE SET DATA = ? WHERE DATA = ? AND (KEY) = (PARAMS)"), args...); err != nil {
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
