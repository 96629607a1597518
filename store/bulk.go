package store

import (
	"context"
	"errors"
	"iter"
	"time"
)

// Entry is all that is stored of an item, as Export gives it and Import takes it.
type Entry struct {
	Item
	// Fields are those given to [Embed]. Nil stands for Config.Fields.
	Fields []string `json:"fields,omitzero"`
	// Vectors are the embeddings of the item's fields.
	Vectors [][]float32 `json:"vectors,omitzero"`

	inClear bool
}

// All yields every item under a prefix, ordered by namespace and key. It has no
// scan limit, refreshes nothing, and holds no connection or lock while it yields.
// It is not a snapshot: an item that is written meanwhile may or may not appear.
//
// An item that cannot be read is yielded as an error that names it, and the
// walk can go on. Any other error ends it.
func (s *Store) All(ctx context.Context, prefix []string) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		for entry, err := range s.entries(ctx, prefix, s.span, WithData) {
			if !yield(entry.Item, prefixError("read", prefix, err)) {
				return
			}
		}
	}
}

// Export is All for a backup or a copy. It yields what Import needs, decrypted,
// and an empty prefix includes Reserved.
func (s *Store) Export(ctx context.Context, prefix []string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for entry, err := range s.entries(ctx, prefix, s.wholeSpan, WithVectors) {
			entry.inClear = false
			if !yield(entry, prefixError("export", prefix, err)) {
				return
			}
		}
	}
}

func (s *Store) entries(ctx context.Context, prefix []string, spanOf func([]string) (Span, error), d Detail) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		span, err := spanOf(prefix)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		for row, err := range s.rows(ctx, span, d, firstPage) {
			var entry Entry
			if err == nil {
				entry, err = s.openEntry(row)
				if err != nil {
					entry = Entry{}
					err = s.rowError(row.Path, err)
				}
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// Import stores an entry as it is, with its times and vectors, replacing any
// item there. It does not call the Embedder. Times that are zero are set as by Put.
func (s *Store) Import(ctx context.Context, e Entry) error {
	return itemError("import", e.Namespace, e.Key, s.importEntry(ctx, e))
}

func (s *Store) importEntry(ctx context.Context, e Entry) error {
	path, err := s.path(e.Namespace, e.Key)
	if err != nil {
		return err
	}
	_, fieldsErr := parseFields(e.Fields)
	if err := errors.Join(checkValue(e.Value), checkTTL(e.TTL), checkTimes(e.Item), fieldsErr); err != nil {
		return err
	}
	if len(e.Vectors) > maxVectors {
		return invalid("the entry has %d vectors; the limit is %d", len(e.Vectors), maxVectors)
	}
	if isReserved(path) {
		e.Vectors = nil
	}
	e.Vectors, err = unitVectors(e.Vectors)
	if err != nil {
		return invalid("the entry has %v", err)
	}
	w, err := s.seal(path, e)
	if err != nil {
		return err
	}
	w.Created = e.Created.Truncate(time.Microsecond)
	w.Updated = e.Updated.Truncate(time.Microsecond)
	w.Expires = e.Expires.Truncate(time.Millisecond)
	return s.backendFor(ctx).Write(ctx, w)
}

func checkTimes(item Item) error {
	if item.TTL == 0 && !item.Expires.IsZero() {
		return invalid("the entry has an Expires but no TTL; give both or neither")
	}
	for _, t := range []time.Time{item.Created, item.Updated, item.Expires} {
		if !t.IsZero() && (t.Unix() <= 0 || t.Year() > 2250) {
			return invalid("the time %v is not between 1970 and 2250", t)
		}
	}
	return nil
}

// Rekey encrypts every item anew, Reserved included, so that older keys can be
// retired. It returns how many it resealed. It changes no value or time, may
// run beside other writers, and can be repeated after an error. Give every
// process the new key first.
func (s *Store) Rekey(ctx context.Context) (int, error) {
	if s.config.Cipher == nil {
		return 0, prefixError("rekey", nil, invalid("the Store has no Cipher"))
	}
	span, err := s.wholeSpan(nil)
	if err != nil {
		return 0, prefixError("rekey", nil, err)
	}
	n, err := s.rewrite(ctx, span, func(string, *Entry) error { return nil })
	return n, prefixError("rekey", nil, err)
}

// Reindex embeds every item under a prefix anew, and returns how many it
// rewrote. Run it after a change of the Embedder's model, Config.Fields or
// Config.IndexInClear, or once the back end has gained a vector index. Like
// Rekey it changes no value or time, and may run beside other writers.
func (s *Store) Reindex(ctx context.Context, prefix []string) (int, error) {
	if s.config.Embedder == nil {
		return 0, prefixError("reindex", prefix, ErrNoEmbedder)
	}
	span, err := s.span(prefix)
	if err != nil {
		return 0, prefixError("reindex", prefix, err)
	}
	n, err := s.rewrite(ctx, span, func(path string, e *Entry) (err error) {
		e.inClear = false
		e.Vectors, err = s.vectorsFor(ctx, path, *e, nil)
		return err
	})
	return n, prefixError("reindex", prefix, err)
}

// rewrite edits and reseals each entry of a span, leaving its times alone.
func (s *Store) rewrite(ctx context.Context, span Span, edit func(path string, e *Entry) error) (n int, err error) {
	for row, err := range s.rows(ctx, span, PathOnly, pageRows) {
		if err != nil {
			return n, err
		}
		var exists bool
		err = s.swap(ctx, row.Path, func(e *Entry) (*Write, error) {
			exists = e != nil
			if !exists {
				return nil, nil
			}
			if err := edit(row.Path, e); err != nil {
				return nil, err
			}
			w, err := s.seal(row.Path, *e)
			w.KeepTimes = true
			return &w, err
		})
		if err != nil {
			return n, s.rowError(row.Path, err)
		}
		if exists {
			n++
		}
	}
	return n, nil
}
