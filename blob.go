package heddle

import (
	"context"
	"fmt"
	"reflect"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/vault"
)

// Blob refers to a large or binary value that is kept out of the state, in
// [Config].Store. Put it in a plain field, a cell, or a worker's argument.
//
// The value belongs to the thread that stored it: it is encrypted, copied,
// exported and deleted with that thread, and no other thread can read it.
type Blob[T any] struct {
	// ID is the same for equal values in one thread, and empty in the zero Blob.
	ID string `json:"heddle_blob"`
	// Size is that of the stored value, in bytes.
	Size int64 `json:"size"`
}

// NewBlob stores a value of up to 1 GiB for the thread that ctx belongs to: that
// of a running node, or one from [Thread.BlobContext]. A []byte or a string is
// stored as it is, and any other type as JSON. Equal values are stored once.
func NewBlob[T any](ctx context.Context, value T) (Blob[T], error) {
	v, thread, err := engine.BlobsOf(ctx)
	var data []byte
	if err == nil {
		data, err = encodeBlob(value)
	}
	if err == nil && len(data) > vault.MaxBlobBytes {
		err = invalid("the value takes %d bytes, and the limit is %d; split it", len(data), vault.MaxBlobBytes)
	}
	if err != nil {
		return Blob[T]{}, Permanent(fmt.Errorf("NewBlob: %w", err))
	}
	ref, err := v.PutBlob(ctx, thread, data)
	if err != nil {
		return Blob[T]{}, fmt.Errorf("NewBlob: %w", err)
	}
	return Blob[T](ref), nil
}

// Get returns the value, or [ErrNotFound] if the thread that ctx belongs to does
// not have it. The zero Blob gives the zero T.
func (b Blob[T]) Get(ctx context.Context) (value T, err error) {
	if b == (Blob[T]{}) {
		return value, nil
	}
	v, thread, err := engine.BlobsOf(ctx)
	var data []byte
	if err == nil {
		data, err = v.Blob(ctx, thread, vault.Ref(b))
	} else {
		err = Permanent(err)
	}
	if err == nil {
		value, err = decodeBlob[T](data)
	}
	if err != nil {
		return value, fmt.Errorf("blob %.32q: %w", b.ID, err)
	}
	return value, nil
}

// BlobContext returns a context with which [NewBlob] and [Blob.Get] reach this
// thread's blobs outside a node, to make input and to read results. The thread
// need not exist yet.
func (t *Thread[S]) BlobContext(ctx context.Context) context.Context {
	return t.runtime.BlobContext(ctx, t.ID())
}

func encodeBlob[T any](value T) ([]byte, error) {
	switch raw := any(&value).(type) {
	case *[]byte:
		return *raw, nil
	case *string:
		return []byte(*raw), nil
	}
	codec, err := state.CodecFor(reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return codec.Encode(value)
}

func decodeBlob[T any](data []byte) (value T, _ error) {
	switch raw := any(&value).(type) {
	case *[]byte:
		*raw = data
		return value, nil
	case *string:
		*raw = string(data)
		return value, nil
	}
	codec, err := state.CodecFor(reflect.TypeFor[T]())
	var decoded any
	if err == nil {
		decoded, err = codec.Decode(data)
	}
	if err != nil {
		return value, Permanent(fmt.Errorf("%w: it is not a %T: %w", ErrMismatch, value, err))
	}
	return as[T](decoded), nil
}
