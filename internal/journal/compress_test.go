package journal

import (
	"bytes"
	"testing"
)

func TestBodiesThatShrinkWellStillOpen(t *testing.T) {
	for _, size := range []int{compressFrom, ratioFrom, ratioFrom + 40_001, 8<<20 + 255} {
		body := make([]byte, size)
		if back, err := decompress(compress(body)); err != nil || !bytes.Equal(back, body) {
			t.Errorf("%d zeros came back as %d bytes: %v", size, len(back), err)
		}
	}
}

func TestForgedBodiesAreRefused(t *testing.T) {
	small, large := compressor.EncodeAll(make([]byte, compressFrom), nil), compressor.EncodeAll(make([]byte, 8<<20), nil)
	var stream bytes.Buffer
	unsized := newCompressor()
	unsized.Reset(&stream)
	must(unsized.Write(make([]byte, 8<<20)))
	must(0, unsized.Close())
	for name, packed := range map[string][]byte{"too large": large, "second frame": append(small, large...), "no size": stream.Bytes()} {
		if body, err := decompress(packed); err == nil {
			t.Errorf("%s: %d bytes gave %d", name, len(packed), len(body))
		}
	}
}
