// Package compression compresses the records of a log and the frames of an archive with zstd.
//
// A few forged bytes can decompress to gigabytes. So a reader refuses data that is
// too small for the size that it states, and a writer pads honest data that would be.
package compression

import (
	"encoding/binary"
	"fmt"

	"github.com/klauspost/compress/zstd"
)

// MaxRatio is how many bytes each compressed byte may stand for.
const MaxRatio = 256

const (
	// skippableMagic starts a zstd frame that decoders pass over (RFC 8878, section 3.1.2).
	skippableMagic = 0x184d2a50
	// unstatedBytes is the most that the encoder puts in a frame without stating its size.
	unstatedBytes = 255
	// slackBytes of spare room let the decoder copy in whole words.
	slackBytes = 16
)

// decoder never writes past the capacity that it is given. It is safe for concurrent use.
var decoder = newDecoder()

func newDecoder() *zstd.Decoder {
	d, err := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		panic(err) // the options are constants
	}
	return d
}

// Limits bound what data may decompress to: FreeBytes plus MaxRatio times its own
// size, and never more than MaxBytes. They are part of a stored format.
type Limits struct {
	FreeBytes, MaxBytes int
}

// Compress returns data compressed, and padded if it would otherwise break the ratio.
func (l Limits) Compress(encoder *zstd.Encoder, data []byte) []byte {
	compressed := encoder.EncodeAll(data, nil)
	excess := int64(len(data)) - l.allowance(compressed)
	if excess <= 0 {
		return compressed
	}
	// The division rounds down, and the padding's header more than makes up for that.
	padding := excess / MaxRatio
	compressed = binary.LittleEndian.AppendUint32(compressed, skippableMagic)
	compressed = binary.LittleEndian.AppendUint32(compressed, uint32(padding))
	return append(compressed, make([]byte, padding)...)
}

// Decompress reverses Compress. It takes no more memory than the limits allow.
func (l Limits) Decompress(compressed []byte) ([]byte, error) {
	var header zstd.Header
	if err := header.Decode(compressed); err != nil {
		return nil, err
	}
	size := header.FrameContentSize
	if !header.HasFCS {
		size = unstatedBytes
	}
	most := min(l.allowance(compressed), int64(l.MaxBytes))
	if size > uint64(most) {
		return nil, fmt.Errorf("its %d bytes claim to hold %d", len(compressed), size)
	}
	return decoder.DecodeAll(compressed, make([]byte, 0, size+slackBytes))
}

// allowance returns the most that some compressed bytes may hold by the ratio.
func (l Limits) allowance(compressed []byte) int64 {
	return int64(l.FreeBytes) + MaxRatio*int64(len(compressed))
}
