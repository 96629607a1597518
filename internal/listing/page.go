package listing

import (
	"encoding/json"
	"maps"
	"slices"
)

// heldBytes is about how much JSON a Page keeps in memory.
const heldBytes = 4 << 20

// Read returns an entry as it is now, or nil if it no longer belongs in its page.
type Read[T any] func() (*T, error)

// Page is a listing whose entries are all chosen before the first is written.
// So a header can tell their number, and no query stays open for a slow client.
// The zero Page is empty.
type Page[T any] struct {
	entries []Read[T]
	held    int
}

// Len returns the number of entries that were chosen.
func (p *Page[T]) Len() int { return len(p.entries) }

// AddUnread chooses an entry, which is read in its turn.
func (p *Page[T]) AddUnread(read Read[T]) { p.entries = append(p.entries, read) }

// Add chooses an entry that has been read. Once the page holds too much, it
// keeps only reread, which therefore must not refer to the entry.
func (p *Page[T]) Add(entry *T, reread Read[T]) error {
	if p.held >= heldBytes {
		p.AddUnread(reread)
		return nil
	}
	data, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	p.held += len(data)
	p.AddUnread(func() (*T, error) { return entry, nil })
	return nil
}

// Array returns the page as an answer. If any fields are named, its entries have only those.
func (p *Page[T]) Array(marshal func(any) ([]byte, error), fields ...string) Array {
	return func(add Add) error {
		for _, read := range p.entries {
			entry, err := read()
			if err != nil {
				return err
			}
			if entry == nil {
				continue
			}
			shown, err := withOnly(fields, entry, marshal)
			if err != nil {
				return err
			}
			if err := add(shown); err != nil {
				return err
			}
		}
		return nil
	}
}

func withOnly(fields []string, entry any, marshal func(any) ([]byte, error)) (any, error) {
	if len(fields) == 0 {
		return entry, nil
	}
	data, err := marshal(entry)
	if err != nil {
		return nil, err
	}
	var object map[string]json.RawMessage
	if err := json.Unmarshal(data, &object); err != nil {
		return nil, err
	}
	maps.DeleteFunc(object, func(key string, _ json.RawMessage) bool { return !slices.Contains(fields, key) })
	return object, nil
}
