package store

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"time"
	"unicode/utf8"
)

const (
	maxTTL      = 100 * 365 * 24 * time.Hour
	maxAttempts = 100
	maxBackoff  = 250 * time.Millisecond
)

// Option sets how one item is kept.
type Option func(*options)

type options struct {
	ttl time.Duration
	// fields is nil for Config.Fields, and empty for none.
	fields []string
	// mustEmbed is set when this very call asked for fields.
	mustEmbed bool
}

// TTL gives an item a lifetime of up to 100 years, which each write restarts.
// Zero means for ever, whatever Config.TTL says.
func TTL(d time.Duration) Option {
	return func(o *options) { o.ttl = d }
}

// Embed chooses the fields of an item that semantic search looks at, in place
// of Config.Fields. With none, the item is left out of semantic search.
//
// A field is "$" for the whole value, or a path such as "title", "author.name",
// "notes[0]", "notes[-1]" or "notes[*].text". Each string found is embedded on
// its own, and any other value as its JSON. Missing, null and blank ones are skipped.
func Embed(fields ...string) Option {
	own := append([]string{}, fields...)
	return func(o *options) {
		o.fields = own
		o.mustEmbed = len(own) > 0
	}
}

func (s *Store) defaults(path string) options {
	if isReserved(path) {
		return options{}
	}
	return options{ttl: s.config.TTL}
}

func (o options) with(opts []Option) options {
	for _, opt := range opts {
		opt(&o)
	}
	return o
}

// Put stores a JSON value, replacing any item there along with its options.
func (s *Store) Put(ctx context.Context, namespace []string, key string, value json.RawMessage, opts ...Option) error {
	return itemError("put", namespace, key, s.put(ctx, namespace, key, value, opts))
}

func (s *Store) put(ctx context.Context, namespace []string, key string, value json.RawMessage, opts []Option) error {
	path, err := s.path(namespace, key)
	if err != nil {
		return err
	}
	w, err := s.prepare(ctx, path, value, s.defaults(path).with(opts), nil)
	if err != nil {
		return err
	}
	return s.backendFor(ctx).Write(ctx, w)
}

// Update replaces an item's value with what change makes of it, atomically, and
// returns the new value. Change gets nil if there is no item, and returns nil to
// delete it. If change fails, nothing is written.
//
// When another writer gets in between, change runs again on the newer value, so
// it should have no side effects. After 100 such losses Update gives up with
// ErrConflict. The item keeps its options, unless new ones are given.
func (s *Store) Update(ctx context.Context, namespace []string, key string,
	change func(old json.RawMessage) (json.RawMessage, error), opts ...Option) (json.RawMessage, error) {
	path, err := s.path(namespace, key)
	if err != nil {
		return nil, itemError("update", namespace, key, err)
	}
	var value json.RawMessage
	err = s.swap(ctx, path, func(old *Entry) (*Write, error) {
		o := s.defaults(path)
		before := json.RawMessage(nil)
		if old != nil {
			o = options{ttl: old.TTL, fields: old.Fields}
			before = bytes.Clone(old.Value)
		}
		var err error
		value, err = change(before)
		if err != nil {
			return nil, err
		}
		if value == nil {
			return &Write{Row: Row{Path: path}}, nil
		}
		w, err := s.prepare(ctx, path, value, o.with(opts), old)
		return &w, err
	})
	if err != nil {
		return nil, itemError("update", namespace, key, err)
	}
	return value, nil
}

// swap reads an item, nil if there is none, and applies the write that plan
// makes of it, if any. It starts over when the item has changed in between.
func (s *Store) swap(ctx context.Context, path string, plan func(old *Entry) (*Write, error)) error {
	backoff := time.Millisecond
	for range maxAttempts {
		old, rev, err := s.load(ctx, path)
		if err != nil {
			return err
		}
		w, err := plan(old)
		if err != nil || w == nil {
			return err
		}
		w.If = &rev
		if err := s.backendFor(ctx).Write(ctx, *w); !errors.Is(err, ErrConflict) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(mathrand.N(backoff)):
			backoff = min(2*backoff, maxBackoff)
		}
	}
	return fmt.Errorf("%w, %d times in a row; spread the writes over more keys", ErrConflict, maxAttempts)
}

func (s *Store) load(ctx context.Context, path string) (*Entry, Rev, error) {
	row, err := s.backendFor(ctx).Get(ctx, path, WithVectors)
	if errors.Is(err, ErrNotFound) {
		return nil, Rev{}, nil
	}
	if err != nil {
		return nil, Rev{}, err
	}
	entry, err := s.openEntry(row)
	return &entry, row.Rev, err
}

// prepare checks, embeds and seals a value. Old, if not nil, may lend its vectors.
func (s *Store) prepare(ctx context.Context, path string, value json.RawMessage, o options, old *Entry) (Write, error) {
	if err := errors.Join(checkValue(value), checkTTL(o.ttl)); err != nil {
		return Write{}, err
	}
	if o.mustEmbed && s.config.Embedder == nil {
		return Write{}, ErrNoEmbedder
	}
	entry := Entry{Item: Item{Value: value, TTL: o.ttl}, Fields: o.fields}
	var err error
	entry.Vectors, err = s.vectorsFor(ctx, path, entry, old)
	if err != nil {
		return Write{}, err
	}
	return s.seal(path, entry)
}

func checkValue(value json.RawMessage) error {
	switch {
	case len(value) > MaxValueBytes:
		return invalid("the value takes %d bytes; the limit is %d, so split it over several keys", len(value), MaxValueBytes)
	case !utf8.Valid(value):
		return invalid("the value is not UTF-8; encode binary data as base64")
	case !json.Valid(value):
		return invalid("the value is not JSON, or nests deeper than 10,000 levels")
	}
	return nil
}

func checkTTL(d time.Duration) error {
	if d < 0 || d > maxTTL {
		return invalid("the TTL is %v; give up to 100 years, or zero for ever", d)
	}
	return nil
}

func newRev() (rev Rev) {
	_, _ = rand.Read(rev[:]) // never fails
	return rev
}
