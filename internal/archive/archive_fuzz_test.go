package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/vault"
)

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
	if err = errors.Join(err, w.Write(frame)); err != nil {
		f.Fatal(err)
	}
	for _, seed := range [][]byte{whole.Bytes(), whole.Bytes()[:whole.Len()-1], whole.Bytes()[headerBytes+8:], plain} {
		f.Add(seed)
	}
	framed := func(body []byte) []byte {
		s := stream{header: w.header}
		out := binary.BigEndian.AppendUint32(bytes.Clone(s.header), uint32(len(body)))
		return append(binary.BigEndian.AppendUint32(out, checksum(s.nextPlace(), body)), body...)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, archive := range [][]byte{data, framed(data), framed(w.zstd.EncodeAll(data, nil))} {
			ended := false
			err := Read(bytes.NewReader(archive), nil, func(f *Frame) error { ended = f.End; return nil })
			if err == nil && !ended || err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, crypt.ErrKey) {
				t.Fatalf("its end was seen: %t; the error is %v", ended, err)
			}
		}
	})
}
