package journal

import (
	"context"

	"github.com/heddle/heddle/internal/state"
)

// Tally counts some things and their bytes.
type Tally struct{ Count, Bytes int }

func (t *Tally) add(bytes int) {
	t.Count++
	t.Bytes += bytes
}

// Footprint is what a log's records take as they are stored, without the back end's keys and indexes.
type Footprint struct {
	// Checkpoints and Snapshots are those kinds of record, and Others the rest.
	Checkpoints, Snapshots, Others Tally
	// Fields has the writes to each field in those first two, before compression.
	Fields map[string]Tally
}

// Footprint reads the whole log, one page at a time.
func (l Log) Footprint(ctx context.Context) (Footprint, error) {
	f := Footprint{Fields: map[string]Tally{}}
	for r, err := range l.scan(ctx, wholeLog, false, maxPage) {
		if err != nil {
			return f, err
		}
		body, err := l.open(r)
		if err != nil {
			return f, err
		}
		record, err := l.parse(Entry{Key: r.Key, Body: body})
		if err != nil {
			return f, err
		}
		f.add(record, len(r.Data))
	}
	return f, nil
}

func (f *Footprint) add(record any, bytes int) {
	switch record := record.(type) {
	case *Checkpoint:
		f.Checkpoints.add(bytes)
		for _, w := range record.Writes {
			f.addOps(w.Ops)
		}
	case *snapshot:
		f.Snapshots.add(bytes)
		f.addOps(record.Ops)
	default:
		f.Others.add(bytes)
	}
}

func (f *Footprint) addOps(ops []state.Op) {
	for i, op := range ops {
		tally := f.Fields[op.Field]
		tally.add(state.Size(ops[i : i+1]))
		f.Fields[op.Field] = tally
	}
}
