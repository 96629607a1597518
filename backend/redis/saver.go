package redis

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// Get implements [checkpoint.Saver].
func (db *DB) Get(ctx context.Context, id string) (checkpoint.Thread, error) {
	threads, err := db.rows(ctx, []string{id})
	if err != nil {
		return checkpoint.Thread{}, contract.Wrap("redis: get", err)
	}
	if len(threads) == 0 {
		return checkpoint.Thread{}, checkpoint.ErrNotFound
	}
	return threads[0], nil
}

// rows returns those of the threads that exist, in any order.
func (db *DB) rows(ctx context.Context, ids []string) ([]checkpoint.Thread, error) {
	var calls []scriptCall
	var groups [][]string
	for b, group := range db.byBucket(ids) {
		var call scriptCall
		for _, id := range group {
			call.keys = append(call.keys, b.rows+id)
		}
		calls = append(calls, call)
		groups = append(groups, group)
	}
	replies, err := db.runAll(ctx, rowsScript, calls)
	if err != nil {
		return nil, err
	}
	var threads []checkpoint.Thread
	for i, reply := range replies {
		values, err := reply.Slice()
		if err != nil {
			return nil, err
		}
		now, _ := values[0].(int64)
		for j, id := range groups[i] {
			if fields, _ := values[j+1].([]any); len(fields) > 0 {
				t, err := decodeRow(id, fields, now)
				if err != nil {
					return nil, err
				}
				threads = append(threads, t)
			}
		}
	}
	return threads, nil
}

// Read implements [checkpoint.Saver].
func (db *DB) Read(ctx context.Context, id string, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	from, to := lexRange(s)
	members, err := rangeByLex(ctx, db.client, db.bucketOf(id).records+id, from, to, desc, max(limit, 0)).Result()
	if err != nil {
		return nil, contract.Wrap("redis: read", err)
	}
	records := make([]checkpoint.Record, len(members))
	for i, member := range members {
		n := copy(records[i].Key[:], member)
		if n < len(checkpoint.Key{}) {
			return nil, fmt.Errorf("redis: read: thread %q is damaged: a record's key has %d bytes", id, n)
		}
		records[i].Data = []byte(member[n:])
	}
	return records, nil
}

func rangeByLex(ctx context.Context, c goredis.Cmdable, key, from, to string, desc bool, limit int) *goredis.StringSliceCmd {
	by := &goredis.ZRangeBy{Min: from, Max: to, Count: int64(limit)}
	if desc {
		return c.ZRevRangeByLex(ctx, key, by)
	}
	return c.ZRangeByLex(ctx, key, by)
}

// Commit implements [checkpoint.Saver]. It takes one round trip.
func (db *DB) Commit(ctx context.Context, c checkpoint.Commit) error {
	if err := contract.CheckCommit(&c); err != nil {
		return contract.Wrap("redis: commit", err)
	}
	script := deleteScript
	args := []any{c.Thread, c.If[:], c.Next[:]}
	if c.Next != (checkpoint.Rev{}) {
		script = commitScript
		args = appendChanges(args, &c)
	}
	ok, err := write(ctx, db.client, script, db.threadKeys(c.Thread), args...)
	if err == nil && !ok {
		return checkpoint.ErrConflict
	}
	if errors.Is(err, goredis.ErrClosed) {
		err = contract.Permanent(err)
	}
	return contract.Wrap("redis: commit", err)
}

func appendChanges(args []any, c *checkpoint.Commit) []any {
	args = append(args, c.Seq, c.Status != nil)
	if s := c.Status; s != nil {
		args = append(args, s.Graph, s.Phase, s.Owner, dueArg(s.DueIn), stampArg(c.Created), stampArg(c.Updated))
	}
	// A record's data is part of its member, so to replace one is to drop it first.
	args = append(args, len(c.Drop)+len(c.Put))
	for _, s := range c.Drop {
		from, to := lexRange(s)
		args = append(args, from, to)
	}
	for _, r := range c.Put {
		from, to := lexRange(checkpoint.Span{From: r.Key, To: r.Key})
		args = append(args, from, to)
	}
	args = append(args, len(c.Put))
	for _, r := range c.Put {
		args = append(args, string(r.Key[:])+string(r.Data))
	}
	return appendLabels(args, c.Labels)
}

func appendLabels(args []any, labels map[string]string) []any {
	args = append(args, len(labels))
	for name, value := range labels {
		if value != "" {
			value = labelHash(name, value) + value
		}
		args = append(args, name, value)
	}
	return args
}

func dueArg(in time.Duration) string {
	if in == 0 {
		return ""
	}
	return strconv.FormatInt(in.Microseconds(), 10)
}

func stampArg(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return stamp(t.UnixMicro())
}

var _ checkpoint.Mailbox = (*DB)(nil)

// Post implements [checkpoint.Mailbox].
func (db *DB) Post(ctx context.Context, p checkpoint.Post) (woke bool, _ error) {
	if err := contract.CheckPost(&p); err != nil {
		return false, contract.Wrap("redis: post", err)
	}
	args := []any{p.Thread, len(p.Put)}
	for _, r := range p.Put {
		from, to := lexRange(checkpoint.Span{From: r.Key, To: r.Key})
		args = append(args, from, to)
	}
	for _, r := range p.Put {
		args = append(args, string(r.Key[:])+string(r.Data))
	}
	args = append(args, len(p.Wake))
	for _, name := range p.Wake {
		args = append(args, name)
	}
	outcome, err := writeFor(ctx, db.client, postScript, db.threadKeys(p.Thread), args...)
	switch {
	case err != nil:
		return false, contract.Wrap("redis: post", err)
	case outcome == postMissing:
		return false, checkpoint.ErrNotFound
	case outcome == postConflicts:
		return false, checkpoint.ErrConflict
	}
	return outcome == postWoke, nil
}

// Label implements [checkpoint.Saver].
func (db *DB) Label(ctx context.Context, id string, labels map[string]string) error {
	if err := contract.CheckLabels(labels); err != nil {
		return contract.Wrap("redis: label", err)
	}
	found, err := write(ctx, db.client, labelScript, db.threadKeys(id), appendLabels([]any{id}, labels)...)
	if err == nil && !found {
		return checkpoint.ErrNotFound
	}
	return contract.Wrap("redis: label", err)
}

// Renew implements [checkpoint.Saver].
func (db *DB) Renew(ctx context.Context, holder string, ids []string, ttl time.Duration) (lost []string, err error) {
	var calls []scriptCall
	for b, group := range db.byBucket(ids) {
		call := scriptCall{keys: []string{b.due}, args: []any{dueArg(ttl)}}
		for _, id := range group {
			call.keys = append(call.keys, b.rows+id)
			call.args = append(call.args, id)
		}
		call.args = append(call.args, holder)
		calls = append(calls, call)
	}
	renewed, err := db.collectIDs(ctx, renewScript, calls)
	if err != nil {
		return nil, contract.Wrap("redis: renew", err)
	}
	return contract.Lost(ids, renewed), nil
}

// collectIDs joins the replies of a script that returns ids.
func (db *DB) collectIDs(ctx context.Context, script *goredis.Script, calls []scriptCall) ([]string, error) {
	replies, err := db.runAll(ctx, script, calls)
	if err != nil {
		return nil, err
	}
	var all []string
	for _, reply := range replies {
		ids, err := reply.StringSlice()
		if err != nil {
			return nil, err
		}
		all = append(all, ids...)
	}
	return all, nil
}
