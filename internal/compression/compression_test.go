package compression

import (
	"bytes"
	"errors"
	"testing"

	"github.com/klauspost/compress/zstd"
)

var limits = Limits{FreeBytes: 1 << 20, MaxBytes: 9 << 20}

func newEncoder(t *testing.T, out *bytes.Buffer) *zstd.Encoder {
	t.Helper()
	encoder, err := zstd.NewWriter(out, zstd.WithEncoderConcurrency(1))
	if err != nil {
		t.Fatal(err)
	}
	return encoder
}

func TestDataThatShrinksWellComesBack(t *testing.T) {
	encoder := newEncoder(t, new(bytes.Buffer))
	for _, size := range []int{1, unstatedBytes, unstatedBytes + 1, 1000, 16 << 10, limits.FreeBytes, limits.FreeBytes + 40_001, 8<<20 + 255} {
		data := make([]byte, size)
		back, err := limits.Decompress(limits.Compress(encoder, data))
		if err != nil || !bytes.Equal(back, data) {
			t.Errorf("%d zeros came back as %d bytes: %v", size, len(back), err)
		}
	}
}

func TestForgedDataIsRefused(t *testing.T) {
	var unsized bytes.Buffer
	encoder := newEncoder(t, &unsized)
	_, err := encoder.Write(make([]byte, 8<<20))
	if err := errors.Join(err, encoder.Close()); err != nil {
		t.Fatal(err)
	}
	small := encoder.EncodeAll(make([]byte, 16<<10), nil)
	large := encoder.EncodeAll(make([]byte, 8<<20), nil)
	for name, compressed := range map[string][]byte{
		"no padding":     large,
		"a second frame": append(small, large...),
		"no size":        unsized.Bytes(),
		"over MaxBytes":  limits.Compress(encoder, make([]byte, limits.MaxBytes+1)),
	} {
		if data, err := limits.Decompress(compressed); err == nil {
			t.Errorf("%s: %d bytes gave %d", name, len(compressed), len(data))
		}
	}
}
