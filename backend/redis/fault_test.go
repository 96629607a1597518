package redis_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"testing"

	goredis "github.com/redis/go-redis/v9"

	"github.com/heddle/heddle/backend/redis"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/store"
)

// tamper is a hook that can stand in for the server's answers to one command.
// The server itself is shared with other tests, so its state must stay as it is.
type tamper struct {
	command string
	answers []func(server net.Conn, request []byte) (reply string)
}

func (t *tamper) DialHook(next goredis.DialHook) goredis.DialHook {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := next(ctx, network, address)
		return &tampered{Conn: conn, by: t}, err
	}
}

func (*tamper) ProcessHook(next goredis.ProcessHook) goredis.ProcessHook { return next }

func (*tamper) ProcessPipelineHook(next goredis.ProcessPipelineHook) goredis.ProcessPipelineHook {
	return next
}

func (t *tamper) reply(replies ...string) {
	for _, reply := range replies {
		t.answers = append(t.answers, func(net.Conn, []byte) string { return reply + "\r\n" })
	}
}

type tampered struct {
	net.Conn
	by    *tamper
	reply *bytes.Buffer
}

func (c *tampered) Write(request []byte) (int, error) {
	c.reply = nil
	if len(c.by.answers) == 0 || !bytes.Contains(request, []byte("\r\n"+c.by.command+"\r\n")) {
		return c.Conn.Write(request)
	}
	answer := c.by.answers[0]
	c.by.answers = c.by.answers[1:]
	c.reply = bytes.NewBufferString(answer(c.Conn, request))
	return len(request), nil
}

func (c *tampered) Read(p []byte) (int, error) {
	if c.reply != nil {
		return c.reply.Read(p)
	}
	return c.Conn.Read(p)
}

func tamperedDB(t *testing.T) (*redis.DB, *tamper) {
	client, cfg := ownClient(t)
	hook := &tamper{command: "evalsha"}
	client.AddHook(hook)
	db, err := redis.New(t.Context(), client, cfg)
	must(t, err)
	return db, hook
}

func step(from byte) checkpoint.Commit {
	return checkpoint.Commit{Thread: "a", If: checkpoint.Rev{from}, Next: checkpoint.Rev{from + 1}}
}

func TestACommitWhoseReplyIsLostIsNoConflict(t *testing.T) {
	ctx := t.Context()
	db, hook := tamperedDB(t)
	must(t, db.Commit(ctx, step(0)))
	hook.answers = append(hook.answers, func(server net.Conn, request []byte) string {
		_, err := server.Write(request)
		must(t, err)
		_, err = server.Read(make([]byte, 1))
		must(t, err)
		must(t, db.Commit(ctx, step(2))) // another writer builds on it
		return ""
	})
	if err := db.Commit(ctx, step(1)); !errors.Is(err, io.EOF) {
		t.Errorf("got %v, want the connection's error", err)
	}
}

func TestWritesOutlastAServerThatTurnsThemAway(t *testing.T) {
	ctx := t.Context()
	db, hook := tamperedDB(t)
	refusals := []string{
		"-LOADING Redis is loading the dataset in memory", "-BUSY Redis is busy running a script.",
		"-READONLY You can't write against a read only replica.", "-TRYAGAIN Multiple keys request during rehashing of slot",
		"-NOSCRIPT No matching script.",
	}
	for name, write := range map[string]func() error{
		"commit": func() error { return db.Commit(ctx, step(0)) },
		"item": func() error {
			return db.Store().Write(ctx, store.Write{If: &store.Rev{}, Row: store.Row{Path: "a", Rev: store.Rev{1}, Data: []byte("1")}})
		},
	} {
		hook.reply(refusals...)
		if err := write(); err != nil || len(hook.answers) > 0 {
			t.Fatalf("%s: %v, with %d refusals left", name, err, len(hook.answers))
		}
	}
	hook.reply("-OOM command not allowed when used memory > 'maxmemory'.")
	wantError(t, db.Commit(ctx, step(1)), "maxmemory")
}

func TestUnsafeServersAreRefused(t *testing.T) {
	client, cfg := ownClient(t)
	hook := &tamper{command: "info"}
	client.AddHook(hook)
	bulk := func(text string) string { return fmt.Sprintf("$%d\r\n%s", len(text), text) }
	for reply, want := range map[string]string{
		bulk("redis_version:6.2.14\r\n"):                                  "7 or later",
		bulk("maxmemory:1000\r\nmaxmemory_policy:allkeys-lru\r\n"):        "noeviction",
		bulk("maxmemory:0\r\nmaxmemory_policy:allkeys-lru\r\n"):           "",
		bulk("redis_version:10.0.0\r\nmaxmemory_policy:volatile-lru\r\n"): "",
		"-NOPERM this user has no permissions to run the 'info' command":  "",
	} {
		hook.reply(reply)
		if _, err := redis.New(t.Context(), client, cfg); want == "" {
			must(t, err)
		} else {
			wantError(t, err, want)
		}
	}
}
