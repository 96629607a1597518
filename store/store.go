package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/vectorcache"
)

// Limits on an item. Past one, a call fails with ErrInvalid.
const (
	// MaxLabels bounds the depth of a namespace.
	MaxLabels = 32
	// MaxNameBytes bounds a namespace's labels and a key, taken together.
	MaxNameBytes = 1024
	// MaxValueBytes bounds a value's JSON.
	MaxValueBytes = 4 << 20
)

// Reserved is the top-level label under which Heddle keeps its own items. They
// are never embedded, Config.TTL and Config.RefreshOnRead do not apply to them,
// and only a prefix that names the label finds them.
const Reserved = "__heddle__"

const defaultScanLimit = 100_000

// Config configures a Store. The zero value works.
type Config struct {
	// TTL is the lifetime of an item that is written without the [TTL] option.
	// Zero means for ever.
	TTL time.Duration
	// RefreshOnRead restarts the lifetime of each item that Get or Search returns.
	RefreshOnRead bool

	// Embedder turns on semantic search.
	Embedder Embedder
	// Fields are embedded for an item that is written without the [Embed]
	// option, which gives the syntax. The default is the whole value.
	Fields []string
	// VectorCacheBytes bounds the memory in which a Store on SQLite keeps the
	// vectors that it has searched. What does not fit is scanned, within ScanLimit.
	// The default is 256 MiB, which holds about 440,000 vectors of 384 dimensions.
	// A negative value turns the cache off.
	VectorCacheBytes int

	// Cipher encrypts values and their vectors. Names and times stay in clear.
	Cipher crypt.Cipher
	// AllowPlain lets a Store with a Cipher read values that were written
	// without one. Set it while Rekey encrypts them, and no longer.
	AllowPlain bool
	// IndexInClear lets a Store with a Cipher give vectors to the back end's
	// index, unencrypted. Much of a text can be recovered from its vector.
	// Without it, semantic search on an encrypted Store cannot use pgvector.
	IndexInClear bool

	// ScanLimit bounds the items that one Search examines, and the namespaces
	// that one Namespaces does. Those that an index or the cache of vectors rules
	// out do not count. The default is 100,000.
	ScanLimit int
}

// Store keeps items. It is safe for concurrent use, and any number of processes
// may share its back end.
type Store struct {
	backend Backend
	config  Config
	root    []string
	// cache may be nil. A Store shares it with its views.
	cache *vectorcache.Cache
}

// Item is a stored value and what is known about it.
type Item struct {
	Namespace []string `json:"namespace"`
	Key       string   `json:"key"`
	// Value is the JSON that was put, byte for byte.
	Value json.RawMessage `json:"value"`
	// Created and Updated are on the back end's clock, to the microsecond.
	Created time.Time `json:"created"`
	Updated time.Time `json:"updated"`
	// TTL is the item's lifetime, and Expires its end as it stood before this
	// read. Both are zero if the item never expires.
	TTL     time.Duration `json:"ttl,omitzero"`
	Expires time.Time     `json:"expires,omitzero"`
	// Score is set by a search for a text: the cosine similarity, from -1 to 1,
	// of the item's closest field.
	Score float64 `json:"score,omitzero"`
}

// New returns a Store on a back end, which the Store method of each database
// in package backend provides. Closing that database ends the Store too.
func New(backend Backend, config Config) (*Store, error) {
	if backend == nil {
		return nil, errors.New("store: the back end is nil; pass db.Store()")
	}
	if config.ScanLimit < 0 {
		return nil, fmt.Errorf("store: Config.ScanLimit: %w", invalid("it is negative"))
	}
	if err := checkTTL(config.TTL); err != nil {
		return nil, fmt.Errorf("store: Config.TTL: %w", err)
	}
	if _, err := parseFields(config.Fields); err != nil {
		return nil, fmt.Errorf("store: Config.Fields: %w", err)
	}
	config.ScanLimit = cmp.Or(config.ScanLimit, defaultScanLimit)
	config.Fields = slices.Clone(config.Fields)
	if len(config.Fields) == 0 {
		config.Fields = []string{wholeValue}
	}
	s := &Store{backend: backend, config: config}
	s.cache = s.newCache()
	return s, nil
}

// Sub returns a view of the namespaces beneath a label, such as one tenant's.
// The view adds the label to every namespace it is given and strips it from
// those it returns. It reaches nothing else, and refuses Reserved.
func (s *Store) Sub(label string) *Store {
	view := *s
	view.root = slices.Concat(s.root, []string{label})
	return &view
}

// Refreshing returns a view with another setting of Config.RefreshOnRead.
func (s *Store) Refreshing(on bool) *Store {
	view := *s
	view.config.RefreshOnRead = on
	return &view
}

// Encrypted reports whether the Store has a Cipher.
func (s *Store) Encrypted() bool { return s.config.Cipher != nil }

// Get returns an item, or ErrNotFound.
func (s *Store) Get(ctx context.Context, namespace []string, key string) (Item, error) {
	item, err := s.get(ctx, namespace, key)
	return item, itemError("get", namespace, key, err)
}

func (s *Store) get(ctx context.Context, namespace []string, key string) (Item, error) {
	path, err := s.path(namespace, key)
	if err != nil {
		return Item{}, err
	}
	row, err := s.backendFor(ctx).Get(ctx, path, WithData)
	if err != nil {
		return Item{}, err
	}
	item, _, err := s.openItem(row)
	if err != nil {
		return Item{}, err
	}
	return item, s.refresh(ctx, []hit{{item, path}})
}

// Delete removes an item. It is no error if there is none.
func (s *Store) Delete(ctx context.Context, namespace []string, key string) error {
	path, err := s.path(namespace, key)
	if err == nil {
		err = s.backendFor(ctx).Write(ctx, Write{Row: Row{Path: path}})
	}
	return itemError("delete", namespace, key, err)
}

// DeleteAll removes every item under a prefix. It is not atomic: after an error,
// call it again. Only a view from Sub accepts an empty prefix.
func (s *Store) DeleteAll(ctx context.Context, prefix []string) error {
	if len(prefix) == 0 && len(s.root) == 0 {
		return prefixError("delete", prefix, invalid("an empty prefix would delete the whole Store; give a label"))
	}
	span, err := s.span(prefix)
	if err == nil {
		err = s.backendFor(ctx).Clear(ctx, span)
	}
	return prefixError("delete", prefix, err)
}

// Sweep frees the space of expired items in the whole back end, and returns how
// many it removed. They are absent from every read even before that. Many
// processes may sweep at once.
func (s *Store) Sweep(ctx context.Context) (int, error) {
	n, err := s.backendFor(ctx).Sweep(ctx)
	if err != nil {
		return n, fmt.Errorf("store: sweep: %w", err)
	}
	return n, nil
}

// hit is an item that a read found, and its path.
type hit struct {
	Item
	path string
}

func (s *Store) refresh(ctx context.Context, hits []hit) error {
	if !s.config.RefreshOnRead {
		return nil
	}
	var paths []string
	for _, h := range hits {
		if h.TTL > 0 && !isReserved(h.path) {
			paths = append(paths, h.path)
		}
	}
	for batch := range slices.Chunk(paths, pageRows) {
		if err := s.backendFor(ctx).Touch(ctx, batch); err != nil {
			return fmt.Errorf("refreshing the lifetime: %w", err)
		}
	}
	return nil
}
