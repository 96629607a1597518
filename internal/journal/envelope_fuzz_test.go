package journal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"testing"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
)

// FuzzEnvelope opens any bytes behind a true checksum, and seals them as a body.
func FuzzEnvelope(f *testing.F) {
	k, cipher := key(kindCheckpoint, Root, 1), must(crypt.AESGCM(make([]byte, 32)))
	logs := []Log{{Thread: "t"}, {Thread: "t", Cipher: cipher}}
	for _, l := range logs {
		for _, body := range [][]byte{nil, must(encoding.Marshal(&Checkpoint{Next: []Task{{Node: "a"}}})), make([]byte, compressFrom)} {
			f.Add(must(l.seal(nil, k, body))[0].Data, uint16(0))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, flip uint16) {
		for _, l := range logs {
			forged := bytes.Clone(data)
			if len(forged) >= headerBytes {
				binary.BigEndian.PutUint32(forged[4:], Checksum(l.place(k, forged[0], forged[1]), forged[headerBytes:]))
			}
			if err := l.decode(checkpoint.Record{Key: k, Data: forged}, new(Checkpoint)); err != nil && l.Cipher == nil &&
				!errors.Is(err, ErrDamaged) && !errors.Is(err, crypt.ErrKey) {
				t.Fatalf("the error is of no known kind: %v", err)
			}

			sealed := must(l.seal(nil, k, data[:min(len(data), checkpoint.MaxRecordBytes/2)]))[0]
			if body, err := l.open(sealed); err != nil || !bytes.Equal(body, data[:min(len(data), checkpoint.MaxRecordBytes/2)]) {
				t.Fatalf("the body did not come back: %v", err)
			}
			// Bytes 2 and 3 count the parts, which only the reader that joins them uses.
			if at := int(flip) / 8 % len(sealed.Data); at != 2 && at != 3 {
				sealed.Data[at] ^= 1 << (flip % 8)
				if _, err := l.open(sealed); !errors.Is(err, ErrDamaged) {
					t.Fatalf("a flipped bit in byte %d gave %v", at, err)
				}
			}
		}
	})
}
