package redis_test

import (
	"strings"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/heddle/heddle/backend/redis"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func ownClient(t *testing.T) (*goredis.Client, redis.Config) {
	_, prefix, _ := strings.Cut(backendtest.Redis.URL(t), "prefix=")
	options, err := goredis.ParseURL(backendtest.Redis.Server(t))
	must(t, err)
	options.Protocol = 2 // Open uses 3
	client := goredis.NewClient(options)
	t.Cleanup(func() { must(t, client.Close()) })
	return client, redis.Config{Prefix: prefix}
}

func TestDeleteLeavesNoKeys(t *testing.T) {
	ctx := t.Context()
	client, cfg := ownClient(t)
	db, err := redis.New(ctx, client, cfg)
	must(t, err)
	for n := range byte(2) {
		must(t, db.Commit(ctx, checkpoint.Commit{
			Thread: "a", If: checkpoint.Rev{n}, Next: checkpoint.Rev{n + 1}, Put: []checkpoint.Record{{}},
			Status: &checkpoint.Status{DueIn: -time.Hour}, Labels: map[string]string{"k": string('1' + n)},
		}))
	}
	if threads, err := db.List(ctx, checkpoint.Query{Overdue: true}); err != nil || len(threads) != 1 || threads[0].Labels["k"] != "2" {
		t.Errorf("List = %v, %v", threads, err)
	}
	must(t, db.Commit(ctx, checkpoint.Commit{Thread: "a", If: checkpoint.Rev{2}}))
	must(t, db.Close())
	if keys, err := client.Keys(ctx, cfg.Prefix+"*").Result(); err != nil || len(keys) != 1 {
		t.Errorf("keys are %q, %v; want the versions alone", keys, err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one that says %q", err, want)
	}
}

func TestNewRefuses(t *testing.T) {
	for _, component := range []string{"checkpoint", "store"} {
		client, cfg := ownClient(t)
		must(t, client.HSet(t.Context(), cfg.Prefix+"versions", component, 99).Err())
		_, err := redis.New(t.Context(), client, cfg)
		wantError(t, err, "the "+component+" schema is at version 99")
	}
	client, cfg := ownClient(t)
	_, err := redis.New(t.Context(), client, redis.Config{Prefix: "{a}"})
	wantError(t, err, "braces")

	ring := goredis.NewRing(&goredis.RingOptions{})
	_, err = redis.New(t.Context(), ring, cfg)
	wantError(t, err, "use a Cluster")
	must(t, ring.Close())
}

func TestClusterURLs(t *testing.T) {
	url := backendtest.RedisCluster.URL(t)
	node, _, _ := strings.Cut(url[strings.LastIndex(url, "@")+1:], "?")
	db, err := redis.Open(t.Context(), strings.Replace(url, "redis://", "valkey://", 1)+"&addr="+node, redis.Config{})
	must(t, err)
	_, err = db.Count(t.Context(), checkpoint.Query{})
	must(t, err)
	must(t, db.Close())
	if _, err := redis.Open(t.Context(), url+"&addr="+node+"&route_randomly=true", redis.Config{}); err == nil || !strings.Contains(err.Error(), "replicas lag") {
		t.Errorf("reading from replicas: %v", err)
	}
}
