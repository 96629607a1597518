package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/heddle/heddle/internal/userjson"
)

// Typed is an item with its value decoded.
type Typed[T any] struct {
	Item
	Value T `json:"value"`
}

// Put is [Store.Put] for a value that encoding/json can write.
func Put[T any](ctx context.Context, s *Store, namespace []string, key string, value T, opts ...Option) error {
	data, err := encodeValue(&value)
	if err != nil {
		return itemError("put", namespace, key, err)
	}
	return s.Put(ctx, namespace, key, data, opts...)
}

// Get is [Store.Get] for the value alone, decoded.
func Get[T any](ctx context.Context, s *Store, namespace []string, key string) (T, error) {
	item, err := s.Get(ctx, namespace, key)
	if err != nil {
		var zero T
		return zero, err
	}
	value, err := decodeValue[T](item.Value)
	return value, itemError("get", namespace, key, err)
}

// Update is [Store.Update] with a change that edits the decoded value in place.
// It starts from the zero value if there is no item. Stored fields that T lacks
// are dropped.
func Update[T any](ctx context.Context, s *Store, namespace []string, key string, change func(*T) error, opts ...Option) (T, error) {
	var value, zero T
	_, err := s.Update(ctx, namespace, key, func(old json.RawMessage) (data json.RawMessage, err error) {
		value = zero
		if old != nil {
			value, err = decodeValue[T](old)
			if err != nil {
				return nil, err
			}
		}
		if err := change(&value); err != nil {
			return nil, err
		}
		return encodeValue(&value)
	}, opts...)
	if err != nil {
		return zero, err
	}
	return value, nil
}

// Search is [Store.Search] with the values decoded. It fails if one does not fit T.
func Search[T any](ctx context.Context, s *Store, q Query) ([]Typed[T], error) {
	items, err := s.Search(ctx, q)
	if err != nil {
		return nil, err
	}
	typed := make([]Typed[T], len(items))
	for i, item := range items {
		value, err := decodeValue[T](item.Value)
		if err != nil {
			return nil, itemError("read", item.Namespace, item.Key, err)
		}
		typed[i] = Typed[T]{Item: item, Value: value}
	}
	return typed, nil
}

func encodeValue[T any](value *T) (json.RawMessage, error) {
	data, err := userjson.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("%w: the %T cannot be written as JSON: %w", ErrInvalid, *value, err)
	}
	return data, nil
}

func decodeValue[T any](data json.RawMessage) (T, error) {
	var value, zero T
	if err := json.Unmarshal(data, &value); err != nil {
		return zero, fmt.Errorf("the value does not fit %T: %w", zero, err)
	}
	return value, nil
}
