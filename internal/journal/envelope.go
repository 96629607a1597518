package journal

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/fxamacker/cbor/v2"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
)

// An envelope is: format (1), flags (1), number of parts (2), CRC-32C (4), body.
// The body is CBOR, then compressed and encrypted as the flags say. Both the
// CRC and the cipher cover the thread id and the key, so a moved record is caught.
const (
	// NewestFormat is the highest that this program reads. See formatOf.
	NewestFormat = 2
	headerBytes  = 8

	flagCompressed = 1
	flagEncrypted  = 2

	// MaxRecordBytes bounds a record before compression, and so a snapshot.
	MaxRecordBytes = 1 << 30
)

// ErrDamaged means that a stored record is missing or is not as it was written.
var ErrDamaged = errors.New("damaged thread")

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	encoding = must(cbor.EncOptions{Sort: cbor.SortCoreDeterministic}.EncMode())
	decoding = newDecoding(cbor.ExtraDecErrorNone)
	// wholeDecoding is for records that are rewritten, which must not lose a key on the way.
	wholeDecoding = newDecoding(cbor.ExtraDecErrorUnknownField)
)

func newDecoding(extra cbor.ExtraDecErrorCond) cbor.DecMode {
	return must(cbor.DecOptions{
		MaxArrayElements:  math.MaxInt32,
		MaxMapPairs:       math.MaxInt32,
		UTF8:              cbor.UTF8DecodeInvalid, // an error's text is whatever a node returned
		ExtraReturnErrors: extra,
	}.DecMode())
}

// formatOf returns the oldest format that has all of a record's keys. So a program
// refuses exactly those records that it would misread.
func formatOf(k checkpoint.Key, body []byte) byte {
	if needsFormat2(k, body) {
		return 2
	}
	return 1
}

func needsFormat2(k checkpoint.Key, body []byte) bool {
	switch kind(k[0]) {
	case kindRun:
		var run struct {
			Tracked bool `cbor:"7,keyasint"`
		}
		err := decoding.Unmarshal(body, &run)
		return err == nil && run.Tracked
	case kindNote:
		var note noteOutline
		err := decoding.Unmarshal(body, &note)
		return err == nil && note.needsFormat2()
	default:
		return inMailbox(k)
	}
}

// noteOutline has the parts of a note that format 1 lacks.
type noteOutline struct {
	Outcomes []struct {
		Questions []struct {
			Answerers *struct{} `cbor:"10,keyasint"`
		} `cbor:"8,keyasint"`
	} `cbor:"3,keyasint"`
	Stop struct {
		Waits []struct{} `cbor:"3,keyasint"`
	} `cbor:"5,keyasint"`
	Deliveries []struct{} `cbor:"7,keyasint"`
}

func (n *noteOutline) needsFormat2() bool {
	for _, outcome := range n.Outcomes {
		for _, q := range outcome.Questions {
			if q.Answerers != nil {
				return true
			}
		}
	}
	return len(n.Stop.Waits)+len(n.Deliveries) > 0
}

// must is for constructors whose options are constants.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// place returns what binds a record to where it is stored.
func (l Log) place(k checkpoint.Key, format, flags byte) []byte {
	out := make([]byte, 0, 2+len(k)+len(l.Thread))
	out = append(out, format, flags)
	out = append(out, k[:]...)
	return append(out, l.Thread...)
}

// Checksum returns the CRC-32C of a body and of the place that it is bound to.
func Checksum(place, body []byte) uint32 {
	return crc32.Update(crc32.Checksum(place, castagnoli), castagnoli, body)
}

// seal puts a record's CBOR in its envelope, and appends that to records, in parts if it is too large for one.
func (l Log) seal(records []checkpoint.Record, k checkpoint.Key, body []byte) ([]checkpoint.Record, error) {
	if len(body) > MaxRecordBytes {
		return nil, fmt.Errorf("a %s would take %d bytes, and the limit is %d; keep large values out of the state", describe(k), len(body), MaxRecordBytes)
	}
	format := formatOf(k, body)
	var flags byte
	if len(body) >= compressFrom {
		compressed := recordLimits.Compress(compressor, body)
		if len(compressed) < len(body) {
			body = compressed
			flags |= flagCompressed
		}
	}
	if l.Cipher != nil {
		flags |= flagEncrypted
		var err error
		body, err = l.Cipher.Seal(body, l.place(k, format, flags))
		if err != nil {
			return nil, fmt.Errorf("encrypt: %w", err)
		}
	}
	size := headerBytes + len(body)
	parts := (size + checkpoint.MaxRecordBytes - 1) / checkpoint.MaxRecordBytes
	data := make([]byte, 0, size)
	data = append(data, format, flags)
	data = binary.BigEndian.AppendUint16(data, uint16(parts))
	data = binary.BigEndian.AppendUint32(data, Checksum(l.place(k, format, flags), body))
	data = append(data, body...)
	for part := 0; len(data) > 0; part++ {
		n := min(len(data), checkpoint.MaxRecordBytes)
		records = append(records, checkpoint.Record{Key: withPart(k, part), Data: data[:n:n]})
		data = data[n:]
	}
	return records, nil
}

// sealAll encodes and seals some records.
func (l Log) sealAll(all ...queued) (records []checkpoint.Record, _ error) {
	for _, q := range all {
		body, err := encoding.Marshal(q.record)
		if err != nil {
			return nil, err
		}
		records, err = l.seal(records, q.key, body)
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}

// partsOf returns the number of parts that a record's first part announces.
func partsOf(first []byte) int {
	if len(first) < headerBytes {
		return 1
	}
	return int(binary.BigEndian.Uint16(first[2:]))
}

// open returns the CBOR in a record whose parts have been joined.
func (l Log) open(r checkpoint.Record) ([]byte, error) {
	if len(r.Data) < headerBytes {
		return nil, l.damaged(r.Key, "is cut short")
	}
	format := r.Data[0]
	flags := r.Data[1]
	body := r.Data[headerBytes:]
	if format > NewestFormat {
		return nil, l.damaged(r.Key, "has format %d and this program reads up to %d; upgrade Heddle if a newer one wrote it", format, NewestFormat)
	}
	place := l.place(r.Key, format, flags)
	if format == 0 || Checksum(place, body) != binary.BigEndian.Uint32(r.Data[4:]) {
		return nil, l.damaged(r.Key, "fails its checksum: it was changed, cut short or moved")
	}
	var err error
	switch encrypted := flags&flagEncrypted != 0; {
	case encrypted && l.Cipher == nil:
		return nil, fmt.Errorf("%w: thread %q is encrypted; give its key", crypt.ErrKey, l.Thread)
	case encrypted:
		body, err = l.Cipher.Open(body, place)
		if errors.Is(err, crypt.ErrKey) {
			return nil, fmt.Errorf("thread %q: decrypt %s: %w", l.Thread, describe(r.Key), err)
		} else if err != nil {
			return nil, l.damaged(r.Key, "does not decrypt: %v", err)
		}
	case l.Cipher != nil && !l.AllowPlain:
		return nil, l.damaged(r.Key, "is not encrypted; if it is older than the key, allow plain records and rekey the thread")
	}
	if flags&flagCompressed != 0 {
		body, err = recordLimits.Decompress(body)
		if err != nil {
			return nil, l.damaged(r.Key, "does not decompress: %v", err)
		}
	}
	return body, nil
}

// decode opens a record into one of the record types.
func (l Log) decode(r checkpoint.Record, into any) error {
	body, err := l.open(r)
	if err != nil {
		return err
	}
	return l.unmarshal(r.Key, body, into)
}

func (l Log) unmarshal(k checkpoint.Key, body []byte, into any) error {
	mode := decoding
	if l.rewriting {
		mode = wholeDecoding
	}
	err := mode.Unmarshal(body, into)
	if _, unknown := errors.AsType[*cbor.UnknownFieldError](err); unknown {
		return l.damaged(k, "has a key that this program does not know, so it is not rewritten; upgrade Heddle")
	}
	if err != nil {
		return l.damaged(k, "does not decode: %v", err)
	}
	if record, ok := into.(interface{ check(checkpoint.Key) error }); ok {
		if err := record.check(k); err != nil {
			return l.damaged(k, "is malformed: %v", err)
		}
	}
	return nil
}

// borrowCheckpoint decodes a checkpoint for a replay. The JSON in it may point into the
// Saver's own bytes, and so must not be changed or handed to users.
func (l Log) borrowCheckpoint(r checkpoint.Record) (*Checkpoint, error) {
	body, err := l.open(r)
	if err != nil {
		return nil, err
	}
	if cp := quickCheckpoint(body); cp != nil && cp.check(r.Key) == nil {
		return cp, nil
	}
	cp := new(Checkpoint)
	return cp, l.unmarshal(r.Key, body, cp)
}

func (l Log) damaged(k checkpoint.Key, problem string, args ...any) error {
	return fmt.Errorf("%w %q: %s %s", ErrDamaged, l.Thread, describe(k), fmt.Sprintf(problem, args...))
}
