package store

import (
	"errors"
	"fmt"
)

var (
	// ErrNotFound means that the item does not exist, or has expired.
	ErrNotFound = errors.New("not found")
	// ErrInvalid means that a name, value, filter or option was refused.
	ErrInvalid = errors.New("invalid input")
	// ErrConflict means that other writers changed the item first.
	ErrConflict = errors.New("the item was changed by another writer")
	// ErrScanLimit means that a full answer needs more than Config.ScanLimit allows.
	ErrScanLimit = errors.New("scan limit reached")
	// ErrNoEmbedder means that a call needs Config.Embedder, which is not set.
	ErrNoEmbedder = errors.New("semantic search needs an Embedder in the Store's Config")
	// ErrDamaged means that what is stored was changed or moved, is not encrypted
	// when it should be, or that the Cipher failed to open it. A missing key
	// gives crypt.ErrKey instead.
	ErrDamaged = errors.New("the stored item cannot be trusted")
)

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}

// describe quotes names for an error, cut short because they may be over the limits.
func describe(namespace []string) string {
	return fmt.Sprintf("%.100q", namespace[:min(len(namespace), MaxLabels)])
}

func itemError(verb string, namespace []string, key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("store: %s %.200q in %s: %w", verb, key, describe(namespace), err)
}

func prefixError(verb string, prefix []string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("store: %s under %s: %w", verb, describe(prefix), err)
}

// rowError names the row that failed in a call on many.
func (s *Store) rowError(path string, err error) error {
	namespace, key, nameErr := s.name(path)
	if nameErr != nil {
		return nameErr
	}
	return fmt.Errorf("item %q in %q: %w", key, namespace, err)
}
