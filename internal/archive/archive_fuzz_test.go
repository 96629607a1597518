package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/compression"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/test/proof/memcap"
	"github.com/heddle/heddle/internal/vault"
)

// framed returns an archive of one frame with a true checksum.
func framed(w *Writer, body []byte) []byte {
	s := stream{header: w.header}
	out := binary.BigEndian.AppendUint32(bytes.Clone(s.header), uint32(len(body)))
	return append(binary.BigEndian.AppendUint32(out, journal.Checksum(s.nextPlace(), body)), body...)
}

// FuzzRead reads any bytes as an archive, as a frame's body behind a true
// checksum, and as the CBOR inside that.
func FuzzRead(f *testing.F) {
	frame := Frame{Thread: &Thread{ID: "t", Seq: 1, Labels: map[string]string{"a": "1"}}, Done: true, End: true,
		Pieces: []vault.Piece{{Key: "k", Data: []byte("d")}}, Entries: []journal.Entry{{Body: []byte{0xa0}}}, Items: []Item{{Value: []byte("1")}}}
	var whole bytes.Buffer
	w, err := NewWriter(&whole, nil)
	if err != nil {
		f.Fatal(err)
	}
	plain, err := cbor.Marshal(frame)
	err = errors.Join(err, w.Write(frame))
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range [][]byte{whole.Bytes(), whole.Bytes()[:whole.Len()-1], whole.Bytes()[headerBytes+8:], plain} {
		f.Add(seed)
	}
	f.Add([]byte("\x28\xb5\x2f\xfd\xa0\x00\x00\x00\x40\x01\x00\x00")) // claims to hold 1 GiB
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, archive := range [][]byte{data, framed(w, data), framed(w, frameLimits.Compress(w.zstd, data))} {
			ended := false
			var err error
			spent := memcap.Allocated(func() { err = Read(bytes.NewReader(archive), nil, func(f *Frame) error { ended = f.End; return nil }) })
			if spent > 256<<20+10*compression.MaxRatio*uint64(len(archive)) {
				t.Fatalf("%d bytes allocated %d MiB", len(archive), spent>>20)
			}
			if err == nil && !ended || err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, crypt.ErrKey) {
				t.Fatalf("its end was seen: %t; the error is %v", ended, err)
			}
		}
	})
}
