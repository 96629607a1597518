package journal

import (
	"runtime"

	"github.com/klauspost/compress/zstd"

	"github.com/heddle/heddle/internal/compression"
)

// compressFrom is the size from which a record is compressed. A smaller one shrinks too little to pay for it.
const compressFrom = 16 << 10

var (
	recordLimits = compression.Limits{FreeBytes: 1 << 20, MaxBytes: MaxRecordBytes}
	compressor   = newCompressor()
)

func newCompressor() *zstd.Encoder {
	encoder := must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithLowerEncoderMem(true),
		zstd.WithEncoderConcurrency(min(runtime.GOMAXPROCS(0), 4))))
	// The encoder makes a channel at its first use. Were that inside a user's synctest
	// bubble, any use outside the bubble would be fatal. So use it now.
	encoder.EncodeAll([]byte{0}, nil)
	return encoder
}
