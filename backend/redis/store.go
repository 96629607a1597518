package redis

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/heddle/heddle/store"
)

// Items are spread over shelves, as threads are over buckets. There are fewer,
// because every scan reads all of them.
//
//	PREFIX{N}store:item:PATH  hash: the row, which Redis itself expires
//	PREFIX{N}store:paths      sorted set: path, with equal scores
//	PREFIX{N}store:expiry     sorted set: path, scored by milliseconds since 1970
//
// The sets name an expired row until a sweep.
const (
	storeVersion = 1
	shelfCount   = 16

	scanBytes = 8 << 20
)

type shelf struct{ items, paths, expiry string }

type itemTable struct {
	client  goredis.UniversalClient
	shelves [shelfCount]shelf
}

// Store returns the back end for [store.New]. Its items are under the same prefix as the threads.
func (db *DB) Store() store.Backend {
	t := &itemTable{client: db.client}
	for i := range t.shelves {
		p := db.cfg.Prefix + "{" + strconv.Itoa(i) + "}store:"
		t.shelves[i] = shelf{p + "item:", p + "paths", p + "expiry"}
	}
	return t
}

func (t *itemTable) shelfOf(path string) *shelf {
	return &t.shelves[crc32.ChecksumIEEE([]byte(path))%shelfCount]
}

func (t *itemTable) key(path string) string { return t.shelfOf(path).items + path }

// itemFields lists what decodeItem reads. Times are in microseconds, but ttl
// and expires in milliseconds.
func itemFields(d store.Detail) []string {
	fields := []string{"rev", "ttl", "created", "updated", "expires", "data", "vectors"}
	if d < store.WithVectors {
		return fields[:len(fields)-1]
	}
	return fields
}

func decodeItem(path string, values []any) (store.Row, error) {
	var fields [7]string
	for i, value := range values {
		fields[i], _ = value.(string)
	}
	if fields[0] == "" {
		return store.Row{}, store.ErrNotFound
	}
	var numbers [4]int64
	for i, text := range fields[1:5] {
		var err error
		numbers[i], err = strconv.ParseInt(text, 10, 64)
		if err != nil {
			return store.Row{}, fmt.Errorf("%w: the times of %q: %w", store.ErrDamaged, path, err)
		}
	}
	row := store.Row{
		Path:    path,
		Data:    []byte(fields[5]),
		TTL:     time.Duration(numbers[0]) * time.Millisecond,
		Created: time.UnixMicro(numbers[1]),
		Updated: time.UnixMicro(numbers[2]),
	}
	copy(row.Rev[:], fields[0])
	if row.TTL > 0 {
		row.Expires = time.UnixMilli(numbers[3])
	}
	if fields[6] != "" {
		row.Vectors = []byte(fields[6])
	}
	return row, nil
}

func (t *itemTable) Get(ctx context.Context, path string, d store.Detail) (store.Row, error) {
	values, err := t.client.HMGet(ctx, t.key(path), itemFields(d)...).Result()
	if err != nil {
		return store.Row{}, err
	}
	return decodeItem(path, values)
}

func (t *itemTable) Scan(ctx context.Context, s store.Span, d store.Detail, limit int) ([]store.Row, string, error) {
	paths, next, err := t.firstPaths(ctx, s, limit)
	if err != nil {
		return nil, "", err
	}
	sizes, err := pipelined(ctx, t.client, paths, func(pipe goredis.Pipeliner, path string) *goredis.SliceCmd {
		return pipe.HMGet(ctx, t.key(path), "size")
	})
	if err != nil {
		return nil, "", err
	}
	var rows []store.Row
	for i, total := 0, 0; i < len(paths); i++ {
		if d > store.PathOnly && total >= scanBytes {
			next = paths[i]
			break
		}
		if text, exists := sizes[i].Val()[0].(string); exists {
			size, _ := strconv.Atoi(text) // it only sizes the page
			rows = append(rows, store.Row{Path: paths[i]})
			total += size
		}
	}
	if d > store.PathOnly {
		rows, err = t.fill(ctx, rows, d)
	}
	return rows, next, err
}

// firstPaths merges the shelves' paths, expired or not, as far as it has seen all of them.
func (t *itemTable) firstPaths(ctx context.Context, s store.Span, limit int) (paths []string, next string, err error) {
	each := min(limit, 2*limit/shelfCount+8)
	lists, err := pipelined(ctx, t.client, t.shelves[:], func(pipe goredis.Pipeliner, sh shelf) *goredis.StringSliceCmd {
		return pipe.ZRangeArgs(ctx, goredis.ZRangeArgs{
			Key:   sh.paths,
			ByLex: true,
			Start: "[" + s.From,
			Stop:  "(" + s.To,
			Count: int64(each),
		})
	})
	if err != nil {
		return nil, "", err
	}
	end := s.To
	for _, list := range lists {
		paths = append(paths, list.Val()...)
		if len(list.Val()) == each {
			end = min(end, list.Val()[each-1]+"\x00")
		}
	}
	slices.Sort(paths)
	if len(paths) > limit {
		end = min(end, paths[limit])
	}
	if end == s.To {
		return paths, "", nil
	}
	n, _ := slices.BinarySearch(paths, end)
	return paths[:n], end, nil
}

// fill reads rows whose paths are known, and drops those that have gone since.
func (t *itemTable) fill(ctx context.Context, known []store.Row, d store.Detail) (rows []store.Row, err error) {
	replies, err := pipelined(ctx, t.client, known, func(pipe goredis.Pipeliner, row store.Row) *goredis.SliceCmd {
		return pipe.HMGet(ctx, t.key(row.Path), itemFields(d)...)
	})
	if err != nil {
		return nil, err
	}
	for i, reply := range replies {
		switch row, err := decodeItem(known[i].Path, reply.Val()); {
		case err == nil:
			rows = append(rows, row)
		case !errors.Is(err, store.ErrNotFound):
			return nil, err
		}
	}
	return rows, nil
}

// pipelined sends a command for each input, in one round trip to each server.
func pipelined[In, Cmd any](ctx context.Context, client goredis.UniversalClient, inputs []In, queue func(goredis.Pipeliner, In) Cmd) ([]Cmd, error) {
	pipe := client.Pipeline()
	commands := make([]Cmd, len(inputs))
	for i, input := range inputs {
		commands[i] = queue(pipe, input)
	}
	_, err := pipe.Exec(ctx)
	return commands, err
}
