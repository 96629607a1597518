package sqlsaver

import "github.com/heddle/heddle/checkpoint"

// PackKey shortens a key that is mostly zeros, and keeps the order of keys.
// A run of zeros becomes a zero and the complement of its length, so that a
// longer run sorts first. A run at the end is left out.
func PackKey(key checkpoint.Key) []byte {
	packed := make([]byte, 0, 8)
	var zeros byte
	for _, b := range key {
		switch {
		case b == 0:
			zeros++
		case zeros == 0:
			packed = append(packed, b)
		default:
			packed = append(packed, 0, ^zeros, b)
			zeros = 0
		}
	}
	return packed
}

func unpackKey(packed []byte) (key checkpoint.Key, ok bool) {
	for at := 0; len(packed) > 0; at++ {
		if packed[0] == 0 && len(packed) > 2 {
			at += int(^packed[1])
			packed = packed[2:]
		}
		if at >= len(key) || packed[0] == 0 {
			return key, false
		}
		key[at] = packed[0]
		packed = packed[1:]
	}
	return key, true
}

func (d *Dialect) storedKey(key checkpoint.Key) []byte {
	if d.PackedKeys {
		return PackKey(key)
	}
	return key[:]
}

// keyColumn scans a stored key without a copy of its own.
type keyColumn struct {
	packed bool
	key    checkpoint.Key
	valid  bool
}

// Scan is for database/sql.
func (c *keyColumn) Scan(value any) error {
	stored, _ := value.([]byte) // anything else is not valid
	return c.ScanBytes(stored)
}

// ScanBytes is for pgx.
func (c *keyColumn) ScanBytes(stored []byte) error {
	if c.packed {
		c.key, c.valid = unpackKey(stored)
	} else {
		c.valid = len(stored) == len(c.key)
		copy(c.key[:], stored)
	}
	return nil
}
