package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"time"

	"github.com/heddle/heddle/crypt"
)

// A row's Data and Vectors are each one format byte and a body.
const (
	formatPlain     = 1 // a CRC-32 of the place and the payload, then the payload
	formatEncrypted = 2 // the payload, encrypted and bound to its place
)

func valuePlace(path string) []byte   { return []byte("heddle store value\x00" + path) }
func vectorsPlace(path string) []byte { return []byte("heddle store vectors\x00" + path) }

// header is the first line of Data's payload. The value follows it.
type header struct {
	Fields []string `json:"fields,omitzero"`
	// InClear records Config.IndexInClear, so that a Rekey by a tool which does
	// not know the setting leaves the item in the index.
	InClear bool `json:"in_clear,omitzero"`
}

// seal makes the write that stores an entry's value, fields, vectors and TTL.
func (s *Store) seal(path string, e Entry) (Write, error) {
	h := header{Fields: e.Fields, InClear: e.inClear || s.config.IndexInClear}
	line, err := json.Marshal(h)
	if err != nil {
		return Write{}, err
	}
	ttl := (e.TTL + time.Millisecond - 1).Truncate(time.Millisecond)
	w := Write{Row: Row{Path: path, Rev: newRev(), TTL: ttl}}
	w.Data, err = s.wrap(slices.Concat(line, []byte("\n"), e.Value), valuePlace(path))
	if err != nil {
		return Write{}, err
	}
	if len(e.Vectors) == 0 {
		return w, nil
	}
	if s.config.Cipher == nil || h.InClear {
		w.Index = e.Vectors
	}
	w.Vectors, err = s.wrap(encodeVectors(e.Vectors), vectorsPlace(path))
	return w, err
}

func (s *Store) openItem(row Row) (Item, header, error) {
	namespace, key, err := s.name(row.Path)
	if err != nil {
		return Item{}, header{}, err
	}
	payload, err := s.unwrap(row.Data, valuePlace(row.Path))
	if err != nil {
		return Item{}, header{}, err
	}
	var h header
	line, value, found := bytes.Cut(payload, []byte("\n"))
	if !found || json.Unmarshal(line, &h) != nil {
		return Item{}, header{}, fmt.Errorf("%w: its header is malformed", ErrDamaged)
	}
	return Item{
		Namespace: namespace,
		Key:       key,
		Value:     value,
		TTL:       row.TTL,
		Created:   row.Created.UTC(),
		Updated:   row.Updated.UTC(),
		Expires:   row.Expires.UTC(),
	}, h, nil
}

func (s *Store) openEntry(row Row) (Entry, error) {
	item, h, err := s.openItem(row)
	if err != nil {
		return Entry{}, err
	}
	vectors, err := s.openVectors(row)
	return Entry{Item: item, Fields: h.Fields, Vectors: vectors, inClear: h.InClear}, err
}

func (s *Store) openVectors(row Row) ([][]float32, error) {
	if len(row.Vectors) == 0 {
		return nil, nil
	}
	payload, err := s.unwrap(row.Vectors, vectorsPlace(row.Path))
	if err != nil {
		return nil, err
	}
	return decodeVectors(payload)
}

func (s *Store) wrap(payload, place []byte) ([]byte, error) {
	if s.config.Cipher == nil {
		return slices.Concat([]byte{formatPlain}, checksum(payload, place), payload), nil
	}
	encrypted, err := s.config.Cipher.Seal(payload, place)
	if err != nil {
		return nil, fmt.Errorf("encrypting: %w", err)
	}
	return slices.Concat([]byte{formatEncrypted}, encrypted), nil
}

// unwrap returns a payload that shares no memory with data.
func (s *Store) unwrap(data, place []byte) ([]byte, error) {
	if len(data) <= crc32.Size {
		return nil, fmt.Errorf("%w: it is cut short", ErrDamaged)
	}
	format := data[0]
	body := data[1:]
	switch format {
	case formatPlain:
		if s.config.Cipher != nil && !s.config.AllowPlain {
			return nil, fmt.Errorf("%w: it is not encrypted; if it predates the Cipher, set AllowPlain and run Rekey", ErrDamaged)
		}
		sum := body[:crc32.Size]
		payload := body[crc32.Size:]
		if !bytes.Equal(sum, checksum(payload, place)) {
			return nil, fmt.Errorf("%w: it was changed, or moved here from another place", ErrDamaged)
		}
		return bytes.Clone(payload), nil
	case formatEncrypted:
		if s.config.Cipher == nil {
			return nil, fmt.Errorf("%w: the item is encrypted; give the Store a Cipher", crypt.ErrKey)
		}
		payload, err := s.config.Cipher.Open(body, place)
		if err != nil && !errors.Is(err, crypt.ErrKey) {
			err = fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		return payload, err
	default:
		return nil, fmt.Errorf("%w: its format %d is unknown; if a newer Heddle wrote it, upgrade", ErrDamaged, format)
	}
}

func checksum(payload, place []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE(place), crc32.IEEETable, payload))
}

// encodeVectors writes the vectors' common length, then their float32s, all in
// four little-endian bytes each.
func encodeVectors(vectors [][]float32) []byte {
	dims := len(vectors[0])
	out := binary.LittleEndian.AppendUint32(make([]byte, 0, 4+4*dims*len(vectors)), uint32(dims))
	for _, vector := range vectors {
		for _, x := range vector {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(x))
		}
	}
	return out
}

func decodeVectors(data []byte) ([][]float32, error) {
	dims := 0
	if len(data) > 4 {
		dims = int(binary.LittleEndian.Uint32(data))
		data = data[4:]
	}
	if dims <= 0 || dims > maxDims || len(data)%(4*dims) != 0 {
		return nil, fmt.Errorf("%w: its vectors are malformed", ErrDamaged)
	}
	flat := make([]float32, len(data)/4)
	for i := range flat {
		flat[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return slices.Collect(slices.Chunk(flat, dims)), nil
}
