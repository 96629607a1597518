// Package recording keeps a thread's model calls in its vault. A call is a list of
// parts, such as messages, and stores only those that an earlier call did not have.
package recording

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/vault"
)

const (
	callPrefix = "call."
	recentName = "recent-calls"
	// maxRecent is how many conversations of one thread can take turns, such as an
	// agent's and its specialists', and each still find its own last call.
	maxRecent = 8
)

// Calls are the recorded calls of one thread.
type Calls struct {
	Vault  vault.Vault
	Thread string
}

// Origin says where in its task a call was made.
type Origin struct {
	// Retries counts the attempts of the task that had failed before.
	Retries int `json:"retries,omitempty"`
	// Within is the id of the Once or cached result whose function made it.
	Within string `json:"within,omitempty"`
}

// Put records a call.
func (c Calls) Put(ctx context.Context, id string, origin Origin, parts []json.RawMessage) error {
	var recent []outline
	if _, err := c.named(ctx, recentName, &recent); err != nil {
		return err
	}
	now := outlineOf(id, parts)
	stored, recent := encode(now, parts, recent)
	stored.Origin = origin
	data, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	ref, err := c.Vault.PutBlob(ctx, c.Thread, data)
	if err != nil {
		return err
	}
	if err := c.putNamed(ctx, callPrefix+id, ref); err != nil {
		return err
	}
	// Parallel calls may overwrite each other here, which costs only space.
	return c.putNamed(ctx, recentName, recent)
}

// Get returns the parts of a call.
func (c Calls) Get(ctx context.Context, id string) (parts []json.RawMessage, _ error) {
	var chain []record
	for seen := map[string]bool{}; !seen[id]; {
		seen[id] = true
		stored, err := c.record(ctx, id)
		if err != nil {
			return nil, err
		}
		chain = append(chain, stored)
		if stored.Base != "" {
			id = stored.Base
		}
	}
	for _, stored := range slices.Backward(chain) {
		var ok bool
		parts, ok = stored.decode(parts)
		if !ok {
			return nil, fmt.Errorf("%w %q: a recorded call refers to parts that its base lacks", journal.ErrDamaged, c.Thread)
		}
	}
	return parts, nil
}

// OriginOf returns the origin of a call.
func (c Calls) OriginOf(ctx context.Context, id string) (Origin, error) {
	stored, err := c.record(ctx, id)
	return stored.Origin, err
}

type cacheKey struct{}

// WithCache makes the calls of one thread that are read under ctx share their reads. Each
// builds on the one before it, so reading them all would otherwise take quadratic time.
func WithCache(ctx context.Context) context.Context {
	return context.WithValue(ctx, cacheKey{}, new(sync.Map))
}

func (c Calls) record(ctx context.Context, id string) (record, error) {
	cache, ok := ctx.Value(cacheKey{}).(*sync.Map)
	if !ok {
		return c.read(ctx, id)
	}
	key := [2]string{c.Thread, id}
	if known, ok := cache.Load(key); ok {
		return known.(record), nil
	}
	stored, err := c.read(ctx, id)
	if err == nil {
		cache.Store(key, stored)
	}
	return stored, err
}

func (c Calls) read(ctx context.Context, id string) (stored record, _ error) {
	var ref vault.Ref
	found, err := c.named(ctx, callPrefix+id, &ref)
	if err != nil {
		return stored, err
	}
	if !found {
		return stored, fmt.Errorf("the recording of call %.80q was %w in thread %q", id, checkpoint.ErrNotFound, c.Thread)
	}
	data, err := c.Vault.Blob(ctx, c.Thread, ref)
	if err != nil {
		return stored, err
	}
	err = json.Unmarshal(data, &stored)
	return stored, err
}

func (c Calls) named(ctx context.Context, name string, into any) (found bool, _ error) {
	data, err := c.Vault.Named(ctx, c.Thread, name)
	if data == nil || err != nil {
		return false, err
	}
	return true, json.Unmarshal(data, into)
}

func (c Calls) putNamed(ctx context.Context, name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.Vault.PutNamed(ctx, c.Thread, name, data)
}

// record is a call as it is stored.
type record struct {
	// Base is the id of the call that pieces are taken from, if any are.
	Base   string  `json:"base,omitempty"`
	Pieces []piece `json:"pieces"`
	Origin
}

// piece is a new part, or else Count of the base's parts, starting at From.
type piece struct {
	Part  json.RawMessage `json:"part,omitempty"`
	From  int             `json:"from,omitempty"`
	Count int             `json:"count,omitempty"`
}

func (r record) decode(base []json.RawMessage) (parts []json.RawMessage, ok bool) {
	for _, p := range r.Pieces {
		switch {
		case p.Part != nil:
			parts = append(parts, p.Part)
		case p.From < 0 || p.Count < 0 || p.Count > len(base)-p.From:
			return nil, false
		default:
			parts = append(parts, base[p.From:p.From+p.Count]...)
		}
	}
	return parts, true
}

// outline tells which parts a call had.
type outline struct {
	ID     string   `json:"id"`
	Hashes [][]byte `json:"hashes"`
}

func outlineOf(id string, parts []json.RawMessage) outline {
	o := outline{ID: id}
	for _, part := range parts {
		sum := sha256.Sum256(part)
		o.Hashes = append(o.Hashes, sum[:16])
	}
	return o
}

// encode returns a call's record, based on the recent call that saves the most, and
// the recent calls after it.
func encode(now outline, parts []json.RawMessage, recent []outline) (record, []outline) {
	best, _ := against(outline{}, now, parts)
	bestAt := -1
	bestSaved := 0
	for i, base := range recent {
		stored, saved := against(base, now, parts)
		if saved > 0 && saved >= bestSaved {
			best = stored
			bestAt = i
			bestSaved = saved
		}
	}
	// A call that goes on from its base takes that one's place.
	if bestAt >= 0 && best.shared()*4 > len(recent[bestAt].Hashes)*3 {
		recent = slices.Delete(recent, bestAt, bestAt+1)
	}
	recent = append(recent, now)
	return best, recent[max(len(recent)-maxRecent, 0):]
}

func (r record) shared() (parts int) {
	for _, p := range r.Pieces {
		parts += p.Count
	}
	return parts
}

// against returns a call's record over one base, and the bytes that this saves.
func against(base, now outline, parts []json.RawMessage) (stored record, saved int) {
	stored.Base = base.ID
	places := make(map[string]int, len(base.Hashes))
	for i, hash := range base.Hashes {
		places[string(hash)] = i
	}
	for i, part := range parts {
		at, found := places[string(now.Hashes[i])]
		if !found {
			stored.Pieces = append(stored.Pieces, piece{Part: part})
			continue
		}
		saved += len(part)
		if n := len(stored.Pieces); n > 0 && stored.Pieces[n-1].endsAt(at) {
			stored.Pieces[n-1].Count++
		} else {
			stored.Pieces = append(stored.Pieces, piece{From: at, Count: 1})
		}
	}
	return stored, saved
}

func (p piece) endsAt(at int) bool { return p.Count > 0 && p.From+p.Count == at }
