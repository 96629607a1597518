package redis

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// Threads are spread over buckets. A bucket's number is the hash tag of its
// keys, so one script can change a thread and the indexes that name it.
//
//	PREFIX{N}t:ID     hash: the thread's row, and l:NAME = label hash + value
//	PREFIX{N}r:ID     sorted set: key + data of each record
//	PREFIX{N}ids      sorted set: id
//	PREFIX{N}created  sorted set: stamp + id
//	PREFIX{N}updated  sorted set: stamp + id
//	PREFIX{N}labels   sorted set: label hash + id
//	PREFIX{N}due      sorted set: id, scored by microseconds since 1970
//
// All but the last have equal scores, and so sort as bytes.
const bucketCount = 64

type bucket struct {
	rows, records                      string // each is followed by an id
	ids, created, updated, labels, due string
}

func newBucket(prefix string, n int) bucket {
	p := prefix + "{" + strconv.Itoa(n) + "}"
	return bucket{p + "t:", p + "r:", p + "ids", p + "created", p + "updated", p + "labels", p + "due"}
}

func (db *DB) bucketOf(id string) *bucket {
	return &db.buckets[crc32.ChecksumIEEE([]byte(id))%bucketCount]
}

func (db *DB) byBucket(ids []string) map[*bucket][]string {
	groups := map[*bucket][]string{}
	for _, id := range ids {
		b := db.bucketOf(id)
		groups[b] = append(groups[b], id)
	}
	return groups
}

// threadKeys returns the KEYS that threadLua expects.
func (db *DB) threadKeys(id string) []string {
	b := db.bucketOf(id)
	return []string{b.rows + id, b.records + id, b.ids, b.created, b.updated, b.due, b.labels}
}

// A stamp is a time as text that sorts: its microseconds since 1970, plus stampZero.
const (
	stampZero  = 1_000_000_000_000_000_000
	stampBytes = 19
)

func stamp(micros int64) string { return fmt.Sprintf("%0*d", stampBytes, stampZero+micros) }

const labelHashBytes = 16

func labelHash(name, value string) string {
	sum := sha256.Sum256([]byte(name + "\x00" + value))
	return string(sum[:labelHashBytes])
}

// lexRange returns the bounds of the members that start with a key in s.
func lexRange(s checkpoint.Span) (from, to string) {
	from = "[" + string(s.From[:])
	for i := len(s.To) - 1; i >= 0; i-- {
		s.To[i]++
		if s.To[i] != 0 {
			return from, "(" + string(s.To[:i+1])
		}
	}
	return from, "+"
}

// decodeRow reads the fields and values of a thread's hash, as of now.
func decodeRow(id string, fields []any, now int64) (checkpoint.Thread, error) {
	t := checkpoint.Thread{ID: id}
	var damage error
	number := func(text string) int64 {
		n, err := strconv.ParseInt(text, 10, 64)
		damage = errors.Join(damage, err)
		return n
	}
	for i := 0; i+1 < len(fields); i += 2 {
		field, _ := fields[i].(string)
		value, _ := fields[i+1].(string)
		switch field {
		case "rev":
			copy(t.Rev[:], value)
		case "seq":
			t.Seq = uint64(number(value))
		case "graph":
			t.Graph = value
		case "phase":
			t.Phase = value
		case "owner":
			t.Owner = value
		case "due":
			t.DueIn = contract.DueIn(number(value) - now)
		case "created":
			t.Created = time.UnixMicro(number(value) - stampZero).UTC()
		case "updated":
			t.Updated = time.UnixMicro(number(value) - stampZero).UTC()
		}
		if name, ok := strings.CutPrefix(field, "l:"); ok && len(value) > labelHashBytes {
			if t.Labels == nil {
				t.Labels = map[string]string{}
			}
			t.Labels[name] = value[labelHashBytes:]
		}
	}
	if damage != nil {
		return checkpoint.Thread{}, fmt.Errorf("thread %q is damaged: %w", id, damage)
	}
	return t, nil
}
