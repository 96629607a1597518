package redis

import (
	"context"
	"slices"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// A write that the server turns away is sent up to writeTries times, over about 2.5 seconds.
const (
	writeTries   = 9
	writeBackoff = 10 * time.Millisecond
)

// turnedAway lists the errors of a server that has run nothing, and may soon
// accept the command: it is starting, failing over or moving a slot.
var turnedAway = []string{"LOADING", "BUSY ", "READONLY", "MASTERDOWN", "NOREPLICAS", "CLUSTERDOWN", "TRYAGAIN"}

// write runs a script at most once, and reports whether its condition held.
func write(ctx context.Context, client goredis.UniversalClient, script *goredis.Script, keys []string, args ...any) (bool, error) {
	outcome, err := writeFor(ctx, client, script, keys, args...)
	return outcome != 0, err
}

// writeFor is write for a script that returns one of several numbers.
func writeFor(ctx context.Context, client goredis.UniversalClient, script *goredis.Script, keys []string, args ...any) (int, error) {
	for try, wait := 1, writeBackoff; ; try, wait = try+1, 2*wait {
		outcome, err := script.Run(ctx, neverResent{client}, keys, args...).Int()
		if try == writeTries || !slices.ContainsFunc(turnedAway, func(p string) bool { return goredis.HasErrorPrefix(err, p) }) {
			return outcome, err
		}
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-time.After(wait):
		}
	}
}

// neverResent keeps go-redis from sending a script again when its reply is lost.
// The second could report a conflict though the first was applied, or undo
// another's write that came in between.
type neverResent struct{ goredis.UniversalClient }

func (c neverResent) Eval(ctx context.Context, source string, keys []string, args ...any) *goredis.Cmd {
	return c.send(ctx, "eval", source, keys, args)
}

func (c neverResent) EvalSha(ctx context.Context, hash string, keys []string, args ...any) *goredis.Cmd {
	return c.send(ctx, "evalsha", hash, keys, args)
}

func (c neverResent) send(ctx context.Context, name, script string, keys []string, args []any) *goredis.Cmd {
	words := append(make([]any, 0, 3+len(keys)+len(args)), name, script, len(keys))
	for _, key := range keys {
		words = append(words, key)
	}
	cmd := goredis.NewCmd(ctx, append(words, args...)...)
	cmd.SetFirstKeyPos(3)
	cmd.SetErr(c.Process(ctx, sentOnce{cmd}))
	return cmd
}

type sentOnce struct{ *goredis.Cmd }

func (sentOnce) NoRetry() bool { return true }
