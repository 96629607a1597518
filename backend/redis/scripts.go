package redis

import (
	"context"

	goredis "github.com/redis/go-redis/v9"
)

// A script that fails is not rolled back, so each decides before its first
// write. The line #!lua makes a server that is out of memory refuse the whole
// script; those that only renew or free are let through.

const clockLua = `
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

local function set_due(index, row, id, micros)
	if micros == '' then
		redis.call('HDEL', row, 'due')
		redis.call('ZREM', index, id)
	else
		local due = string.format('%.0f', now + micros)
		redis.call('HSET', row, 'due', due)
		redis.call('ZADD', index, due, id)
	end
end
`

const threadLua = clockLua + `
local row, records, ids, created, updated, due, labels = unpack(KEYS)
local id = ARGV[1]
local at = 1
local function arg()
	at = at + 1
	return ARGV[at]
end

local function unindex(index, field, bytes)
	local old = redis.call('HGET', row, field)
	if old then redis.call('ZREM', index, string.sub(old, 1, bytes) .. id) end
end

local function set_time(index, field, stamp)
	if stamp == '' then stamp = string.format('1%012d%06d', time[1], time[2]) end
	unindex(index, field, 19)
	redis.call('HSET', row, field, stamp)
	redis.call('ZADD', index, 0, stamp .. id)
end

local function merge_labels()
	for _ = 1, tonumber(arg()) do
		local field = 'l:' .. arg()
		local value = arg()
		unindex(labels, field, 16)
		if value == '' then
			redis.call('HDEL', row, field)
		else
			redis.call('HSET', row, field, value)
			redis.call('ZADD', labels, 0, string.sub(value, 1, 16) .. id)
		end
	end
end
`

// decideLua returns from the script unless the commit is to be applied.
const decideLua = `
local absent = string.rep('\0', 16)
local stored = redis.call('HGET', row, 'rev') or absent
local expected = arg()
local rev = arg()
if stored == rev then return 1 end
if stored ~= expected then return 0 end
`

var commitScript = goredis.NewScript("#!lua" + threadLua + decideLua + `
redis.call('HSET', row, 'rev', rev, 'seq', arg())
local first, last = '', ''
local has_status = arg() == '1'
if has_status then
	for _, field in ipairs{'graph', 'phase', 'owner'} do redis.call('HSET', row, field, arg()) end
	set_due(due, row, id, arg())
	first = arg()
	last = arg()
end
if stored == absent then
	redis.call('ZADD', ids, 0, id)
	set_time(created, 'created', first)
end
if stored == absent or has_status then set_time(updated, 'updated', last) end
for _ = 1, tonumber(arg()) do
	local from = arg()
	redis.call('ZREMRANGEBYLEX', records, from, arg())
end
for _ = 1, tonumber(arg()) do
	redis.call('ZADD', records, 0, arg())
end
merge_labels()
return 1
`)

var deleteScript = goredis.NewScript("#!lua flags=allow-oom" + threadLua + decideLua + `
for _, field in ipairs(redis.call('HKEYS', row)) do
	if string.sub(field, 1, 2) == 'l:' then unindex(labels, field, 16) end
end
unindex(created, 'created', 19)
unindex(updated, 'updated', 19)
redis.call('ZREM', ids, id)
redis.call('ZREM', due, id)
redis.call('UNLINK', row, records)
return 1
`)

var labelScript = goredis.NewScript("#!lua" + threadLua + `
if redis.call('EXISTS', row) == 0 then return 0 end
set_time(updated, 'updated', '')
merge_labels()
return 1
`)

// What postScript returns.
const (
	postMissing = iota
	postConflicts
	postAdded
	postWoke
)

var postScript = goredis.NewScript("#!lua" + threadLua + `
local rev = redis.call('HGET', row, 'rev')
if not rev then return 0 end
local count = tonumber(arg())
for _ = 1, count do
	local from = arg()
	if redis.call('ZLEXCOUNT', records, from, arg()) > 0 then return 1 end
end
for _ = 1, count do
	redis.call('ZADD', records, 0, arg())
end
redis.call('HSET', row, 'rev', string.sub(rev, 1, 12) .. string.rep('\255', 4))
set_time(updated, 'updated', '')
if (redis.call('HGET', row, 'owner') or '') ~= '' then return 2 end
for _ = 1, tonumber(arg()) do
	if redis.call('HEXISTS', row, 'l:' .. arg()) == 1 then
		set_due(due, row, id, 0)
		return 3
	end
end
return 2
`)

// renewScript takes KEYS due, row... and ARGV ttl, id..., holder, and returns the ids it renewed.
var renewScript = goredis.NewScript("#!lua flags=allow-oom" + clockLua + `
local renewed = {}
for i = 2, #KEYS do
	local found = redis.call('HMGET', KEYS[i], 'rev', 'owner')
	if found[1] and (found[2] or '') == ARGV[#ARGV] then
		set_due(KEYS[1], KEYS[i], ARGV[i], ARGV[1])
		renewed[#renewed + 1] = ARGV[i]
	end
end
return renewed
`)

// rowsScript returns the time and then each key's hash.
var rowsScript = goredis.NewScript("#!lua flags=no-writes" + clockLua + `
local reply = {now}
for i, row in ipairs(KEYS) do reply[i + 1] = redis.call('HGETALL', row) end
return reply
`)

var overdueScript = goredis.NewScript("#!lua flags=no-writes" + clockLua + `
return redis.call('ZRANGE', KEYS[1], '-inf', string.format('%.0f', now), 'BYSCORE')
`)

type scriptCall struct {
	keys []string
	args []any
}

// runAll pipelines calls of a script that is safe to repeat.
func (db *DB) runAll(ctx context.Context, script *goredis.Script, calls []scriptCall) ([]*goredis.Cmd, error) {
	if len(calls) == 1 {
		reply := script.Run(ctx, db.client, calls[0].keys, calls[0].args...)
		return []*goredis.Cmd{reply}, reply.Err()
	}
	replies := make([]*goredis.Cmd, len(calls))
	send := func(eval func(context.Context, goredis.Scripter, []string, ...any) *goredis.Cmd) error {
		_, err := db.client.Pipelined(ctx, func(pipe goredis.Pipeliner) error {
			for i, call := range calls {
				replies[i] = eval(ctx, pipe, call.keys, call.args...)
			}
			return nil
		})
		return err
	}
	err := send(script.EvalSha)
	if goredis.HasErrorPrefix(err, "NOSCRIPT") {
		err = send(script.Eval)
	}
	return replies, err
}
