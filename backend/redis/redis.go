// Package redis keeps threads in Redis 7 or Valkey, on one server or a
// Cluster. It needs no modules.
//
// A commit is as durable as the server is set up to be, and a failover can
// lose commits that were acknowledged. The server must not evict keys.
package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	goredis "github.com/redis/go-redis/v9"

	"github.com/heddle/heddle/backend/internal/dburl"
	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/checkpoint"
)

// Config adjusts [Open] and [New].
type Config struct {
	// Prefix starts every key, and must not hold braces. The default is the
	// URL's parameter prefix, or else "heddle:".
	Prefix string
	// CheckOnly makes it an error if Heddle has not been set up under the
	// prefix. The URL's parameter check_only=true sets it too.
	CheckOnly bool

	_ [0]func() // not comparable, so that it can gain any field
}

// DB is a [checkpoint.Saver] on Redis or Valkey. It is safe for concurrent use.
type DB struct {
	cfg        Config
	client     goredis.UniversalClient
	ownsClient bool
	buckets    [bucketCount]bucket
}

var _ checkpoint.Saver = (*DB)(nil)

const checkpointVersion = 1

// Open connects to a redis:// or, for TLS, rediss:// URL, which takes the
// parameters of go-redis as well as prefix and check_only. For a Cluster, name
// any node, and more in addr parameters.
func Open(ctx context.Context, url string, cfg Config) (*DB, error) {
	u, err := dburl.Parse(url, "prefix", "redis", "rediss", "valkey", "valkeys")
	if err != nil {
		return nil, fmt.Errorf("redis: open: %w", err)
	}
	client, err := connect(ctx, u.Driver)
	if err != nil {
		return nil, fmt.Errorf("redis: open: %w", dburl.Hide(err))
	}
	db, err := New(ctx, client, Config{Prefix: cmp.Or(cfg.Prefix, u.Scope), CheckOnly: cfg.CheckOnly || u.CheckOnly})
	if err != nil {
		return nil, errors.Join(err, client.Close())
	}
	db.ownsClient = true
	return db, nil
}

// connect asks the server whether it is part of a Cluster, unless the URL names several.
func connect(ctx context.Context, raw string) (goredis.UniversalClient, error) {
	u, err := url.Parse(raw)
	if err != nil {
		return nil, err
	}
	u.Scheme = strings.Replace(u.Scheme, "valkey", "redis", 1)
	if !u.Query().Has("addr") {
		options, err := goredis.ParseURL(u.String())
		if err != nil {
			return nil, err
		}
		options.ContextTimeoutEnabled = true
		client := goredis.NewClient(options)
		info, err := client.Info(ctx, "cluster").Result()
		if err != nil && !goredis.HasErrorPrefix(err, "NOPERM") {
			return nil, errors.Join(err, client.Close())
		}
		if !strings.Contains(info, "cluster_enabled:1") {
			return client, nil
		}
		if err := client.Close(); err != nil {
			return nil, err
		}
	}
	options, err := goredis.ParseClusterURL(u.String())
	if err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled = true
	return goredis.NewClusterClient(options), nil
}

// New uses the caller's client, which [DB.Close] leaves open. The client must
// not read from replicas.
func New(ctx context.Context, client goredis.UniversalClient, cfg Config) (*DB, error) {
	db := &DB{cfg: cfg, client: client}
	db.cfg.Prefix = cmp.Or(db.cfg.Prefix, "heddle:")
	_, isRing := client.(*goredis.Ring)
	switch cluster, isCluster := client.(*goredis.ClusterClient); {
	case client == nil:
		return nil, errors.New("redis: open: the client is nil")
	case isRing:
		return nil, errors.New("redis: open: a Ring moves keys away from a shard that is down, and so loses threads: use a Cluster")
	case isCluster && cluster.Options().ReadOnly:
		return nil, errors.New("redis: open: replicas lag behind commits: turn off ReadOnly, RouteByLatency and RouteRandomly")
	case strings.ContainsAny(db.cfg.Prefix, "{}"):
		return nil, fmt.Errorf("redis: open: prefix %q must not hold braces, which choose a Cluster's slot", db.cfg.Prefix)
	}
	if err := checkServers(ctx, client); err != nil {
		return nil, fmt.Errorf("redis: open: %w", err)
	}
	for i := range db.buckets {
		db.buckets[i] = newBucket(db.cfg.Prefix, i)
	}
	if err := db.migrate(ctx, "checkpoint", checkpointVersion); err != nil {
		return nil, fmt.Errorf("redis: open: %w", err)
	}
	if err := db.migrate(ctx, "store", storeVersion); err != nil {
		return nil, fmt.Errorf("redis: open: %w", err)
	}
	return db, nil
}

// migrate records the version of a component's layout, or with CheckOnly checks it.
func (db *DB) migrate(ctx context.Context, component string, version int) error {
	key := db.cfg.Prefix + "versions"
	stored, err := db.client.HGet(ctx, key, component).Int()
	if errors.Is(err, goredis.Nil) && !db.cfg.CheckOnly {
		if err := db.client.HSetNX(ctx, key, component, version).Err(); err != nil {
			return err
		}
		stored, err = db.client.HGet(ctx, key, component).Int()
	}
	if err != nil && !errors.Is(err, goredis.Nil) {
		return err
	}
	_, err = schema.Pending(component, stored, version, true)
	return err
}

// Close closes the connections that db opened.
func (db *DB) Close() error {
	if !db.ownsClient {
		return nil
	}
	if err := db.client.Close(); !errors.Is(err, goredis.ErrClosed) {
		return err
	}
	return nil
}
