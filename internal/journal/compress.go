package journal

import (
	"encoding/binary"
	"fmt"
	"runtime"

	"github.com/klauspost/compress/zstd"
)

const (
	// Small records compress too little to pay for it.
	compressFrom = 16 << 10

	// A compressed body unpacks to at most maxRatio times its size, plus
	// ratioFrom, so that a small forged record cannot take much memory.
	maxRatio  = 256
	ratioFrom = 1 << 20

	skippableMagic = 0x184d2a50
)

var (
	compressor   = newCompressor()
	decompressor = must(zstd.NewReader(nil, zstd.WithDecoderMaxMemory(MaxRecordBytes), zstd.WithDecodeAllCapLimit(true)))
)

// newCompressor uses the encoder once. It makes a channel at its first use, and
// one made inside a user's synctest bubble would be fatal in any other.
func newCompressor() *zstd.Encoder {
	encoder := must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithLowerEncoderMem(true),
		zstd.WithEncoderConcurrency(min(runtime.GOMAXPROCS(0), 4))))
	encoder.EncodeAll([]byte{0}, nil)
	return encoder
}

// compress pads a body that shrinks too well with a frame that zstd skips.
func compress(body []byte) []byte {
	packed := compressor.EncodeAll(body, nil)
	if short := len(body) - ratioFrom - maxRatio*len(packed); short > 0 {
		packed = binary.LittleEndian.AppendUint32(packed, skippableMagic)
		packed = binary.LittleEndian.AppendUint32(packed, uint32(short/maxRatio))
		packed = append(packed, make([]byte, short/maxRatio)...)
	}
	return packed
}

func decompress(packed []byte) ([]byte, error) {
	var header zstd.Header
	if err := header.Decode(packed); err != nil {
		return nil, err
	}
	size := header.FrameContentSize
	if size > min(ratioFrom+maxRatio*uint64(len(packed)), MaxRecordBytes) {
		return nil, fmt.Errorf("its %d bytes claim to hold %d", len(packed), size)
	}
	const slack = 16 // lets the decoder copy in whole words
	return decompressor.DecodeAll(packed, make([]byte, 0, size+slack))
}
