package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
)

// scratch is an empty store, which is removed when its case ends.
type scratch struct{ kind, target string }

func (b *bench) scratch(ctx context.Context, kind string) (s scratch, err error) {
	s.kind = kind
	name := "heddle_bench_" + strings.ToLower(rand.Text()[:8])
	switch kind {
	case "sqlite":
		dir := filepath.Join(b.dir, name)
		b.afterCase(func() error { return os.RemoveAll(dir) })
		s.target = filepath.Join(dir, "bench.db")
		err = os.Mkdir(dir, 0o700)
	case "postgres":
		s.target, err = b.newDatabase(ctx, name)
	case "redis":
		s.target, err = b.newPrefix(ctx, name[len("heddle_"):]+":")
	}
	return s, err
}

func serverURL(variable string) (*url.URL, error) {
	u, err := url.Parse(os.Getenv(variable))
	if err != nil || u.Scheme == "" {
		return nil, fmt.Errorf("%s is not a URL", variable) // the parser's error would show the password
	}
	return u, nil
}

// ask runs one statement on Postgres, and scans its row if there is somewhere to put it.
func ask(ctx context.Context, url, statement string, into ...any) (err error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close(ctx)) }()
	if into != nil {
		return conn.QueryRow(ctx, statement).Scan(into...)
	}
	_, err = conn.Exec(ctx, statement)
	return err
}

func (b *bench) newDatabase(ctx context.Context, name string) (string, error) {
	u, err := serverURL("HEDDLE_TEST_POSTGRES")
	if err != nil {
		return "", err
	}
	admin := u.String()
	var syncs bool
	if err := ask(ctx, admin, "SELECT current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off'", &syncs); err != nil {
		return "", err
	} else if !syncs {
		return "", errors.New("this Postgres does not sync its commits: turn fsync and synchronous_commit on")
	}
	if err := ask(ctx, admin, "CREATE DATABASE "+name); err != nil {
		return "", err
	}
	b.afterCase(func() error { return ask(context.WithoutCancel(ctx), admin, "DROP DATABASE "+name+" WITH (FORCE)") })
	u.Path = "/" + name
	return u.String(), nil
}

func (b *bench) newPrefix(ctx context.Context, prefix string) (string, error) {
	u, err := serverURL("HEDDLE_TEST_REDIS")
	if err != nil {
		return "", err
	}
	options, err := redis.ParseURL(u.String())
	if err != nil {
		return "", err
	}
	b.afterCase(func() (err error) {
		ctx := context.WithoutCancel(ctx)
		client := redis.NewClient(options)
		defer func() { err = errors.Join(err, client.Close()) }()
		for cursor, more := uint64(0), true; more && err == nil; more = cursor != 0 {
			var keys []string
			keys, cursor, err = client.Scan(ctx, cursor, prefix+"*", 10_000).Result()
			if len(keys) > 0 {
				err = client.Unlink(ctx, keys...).Err()
			}
		}
		return err
	})
	query := u.Query()
	query.Set("prefix", prefix)
	u.RawQuery = query.Encode()
	return u.String(), nil
}

// bytes is the size of a SQL store's tables and indexes. SQLite's file must be closed.
func (s scratch) bytes(ctx context.Context) (size float64, err error) {
	if s.kind == "postgres" {
		err = ask(ctx, s.target, `SELECT sum(pg_total_relation_size(oid))::float8 FROM pg_class
			WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace`, &size)
		return size, err
	}
	info, err := os.Stat(s.target)
	if err != nil {
		return 0, err
	}
	return float64(info.Size()), nil
}
