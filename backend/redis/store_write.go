package redis

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/heddle/heddle/store"
)

// itemBatch bounds the rows that one script changes, as it blocks the server.
const itemBatch = 256

// In each script KEYS starts with a shelf's two sets.
const shelfLua = `
local paths, expiry = KEYS[1], KEYS[2]
local time = redis.call('TIME')
local micros = string.format('%d%06d', time[1], time[2])
local millis = time[1] * 1000 + math.floor(time[2] / 1000)

local function remove(item, path)
	redis.call('UNLINK', item)
	redis.call('ZREM', paths, path)
	redis.call('ZREM', expiry, path)
end

local function expire(item, path, at)
	at = string.format('%.0f', at)
	redis.call('HSET', item, 'expires', at)
	redis.call('ZADD', expiry, at, path)
	redis.call('PEXPIREAT', item, at)
end
`

// The scripts that only free or renew run even when the server is out of memory.
const (
	mayExceedMemory = "#!lua flags=allow-oom"

	// An empty argument is one that was not given. An absent row's revision is ''.
	writeItemLua = shelfLua + `
local item = KEYS[3]
local path, checked, expected, rev, data, vectors, ttl, created, updated, expires = unpack(ARGV)
local old = redis.call('HMGET', item, 'rev', 'created')
if checked == '1' and (old[1] or '') ~= expected then return 0 end
if rev == '' then
	remove(item, path)
	return 1
end
redis.call('HSET', item, 'rev', rev, 'data', data, 'vectors', vectors, 'size', #data + #vectors)
if ttl == '' then return 1 end
if created == '' then created = old[2] or micros end
if updated == '' then updated = micros end
redis.call('HSET', item, 'ttl', ttl, 'created', created, 'updated', updated, 'expires', 0)
redis.call('ZADD', paths, 0, path)
if ttl == '0' then
	redis.call('PERSIST', item)
	redis.call('ZREM', expiry, path)
else
	expire(item, path, tonumber(expires) or millis + ttl)
end
return 1`

	touchItemsLua = mayExceedMemory + shelfLua + `
for i, path in ipairs(ARGV) do
	local ttl = tonumber(redis.call('HGET', KEYS[i + 2], 'ttl') or 0)
	if ttl > 0 then expire(KEYS[i + 2], path, millis + ttl) end
end
return 1`

	removeItemsLua = mayExceedMemory + shelfLua + `
for i, path in ipairs(ARGV) do remove(KEYS[i + 2], path) end
return 1`

	sweepItemsLua = mayExceedMemory + shelfLua + `
local due = redis.call('ZRANGE', expiry, '-inf', string.format('(%.0f', millis), 'BYSCORE', 'LIMIT', 0, ARGV[1])
if #due > 0 then
	redis.call('ZREM', paths, unpack(due))
	redis.call('ZREM', expiry, unpack(due))
end
return #due`
)

var (
	putItemScript    = goredis.NewScript("#!lua" + writeItemLua)
	deleteItemScript = goredis.NewScript(mayExceedMemory + writeItemLua)
)

func (t *itemTable) Write(ctx context.Context, w store.Write) error {
	script := putItemScript
	expected := ""
	ttl := strconv.FormatInt(w.TTL.Milliseconds(), 10)
	if w.Rev == (store.Rev{}) {
		script = deleteItemScript
	}
	if w.If != nil {
		expected = revText(*w.If)
	}
	if w.KeepTimes {
		ttl = ""
	}
	sh := t.shelfOf(w.Path)
	applied, err := write(ctx, t.client, script, []string{sh.paths, sh.expiry, sh.items + w.Path},
		w.Path, w.If != nil, expected, revText(w.Rev), w.Data, w.Vectors, ttl,
		timeText(w.Created, time.Time.UnixMicro), timeText(w.Updated, time.Time.UnixMicro), timeText(w.Expires, time.Time.UnixMilli))
	if err == nil && !applied {
		return store.ErrConflict
	}
	return err
}

func revText(rev store.Rev) string {
	if rev == (store.Rev{}) {
		return ""
	}
	return string(rev[:])
}

func timeText(t time.Time, unit func(time.Time) int64) string {
	if t.IsZero() {
		return ""
	}
	return strconv.FormatInt(unit(t), 10)
}

func (t *itemTable) Touch(ctx context.Context, paths []string) error {
	return t.onEach(ctx, touchItemsLua, paths)
}

func (t *itemTable) Clear(ctx context.Context, s store.Span) error {
	for {
		paths, next, err := t.firstPaths(ctx, s, itemBatch)
		if err == nil {
			err = t.onEach(ctx, removeItemsLua, paths)
		}
		if err != nil || next == "" {
			return err
		}
		s.From = next
	}
}

// onEach runs a script once for each shelf, on the listed paths that it holds.
func (t *itemTable) onEach(ctx context.Context, script string, paths []string) error {
	groups := map[*shelf][]string{}
	for _, path := range paths {
		sh := t.shelfOf(path)
		groups[sh] = append(groups[sh], path)
	}
	_, err := pipelined(ctx, t.client, slices.Collect(maps.Keys(groups)), func(pipe goredis.Pipeliner, sh *shelf) *goredis.Cmd {
		keys := []string{sh.paths, sh.expiry}
		args := []any{}
		for _, path := range groups[sh] {
			keys = append(keys, sh.items+path)
			args = append(args, path)
		}
		return pipe.Eval(ctx, script, keys, args...)
	})
	return err
}

func (t *itemTable) Sweep(ctx context.Context) (swept int, err error) {
	for _, sh := range t.shelves {
		for n := itemBatch; n == itemBatch; swept += n {
			n, err = t.client.Eval(ctx, sweepItemsLua, []string{sh.paths, sh.expiry}, itemBatch).Int()
			if err != nil {
				return swept, err
			}
		}
	}
	return swept, nil
}
