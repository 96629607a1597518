package storagetest

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/redis/go-redis/v9"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func TestPoolerDropsConnectionsDuringANode(t *testing.T) {
	ctx, ran := t.Context(), new(tally)
	_, schema, _ := strings.Cut(backendtest.PgBouncer.URL(t), "schema=")
	config := must(pgxpool.ParseConfig(backendtest.PgBouncer.Server(t)))
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeExec
	pool := must(pgxpool.NewWithConfig(ctx, config))
	defer pool.Close()
	db := must(postgres.New(ctx, pool, postgres.Config{Schema: schema}))
	defer func() { noError(t, db.Close()) }()

	b := echo()
	b.Node("slow", func(ctx context.Context, s *notes) error {
		ran.add("slow")
		conns := pool.AcquireAllIdle(ctx)
		for _, conn := range conns {
			defer conn.Release()
			if err := conn.Conn().PgConn().Conn().Close(); err != nil {
				return err
			}
		}
		if len(conns) > 0 {
			s.Log.Append("dropped")
		}
		return nil
	})
	b.Edge("reply", "slow")
	e := envOn(db)
	thread := open(e, b, "t")
	talk(t, thread, "a", "b")
	wantEqual(t, logOf(must(open(e, b, "t").State(ctx)).Values), "a ok dropped b ok dropped")
	wantEqual(t, len(history(t, thread)), 8)
	wantEqual(t, ran.String(), "slow slow")
	e.wantSound(t, "t")
}

func TestExpiryLeavesNoRedisKeys(t *testing.T) {
	ctx, url := t.Context(), backendtest.Redis.URL(t)
	_, prefix, _ := strings.Cut(url, "prefix=")
	client := redis.NewClient(must(redis.ParseURL(backendtest.Redis.Server(t))))
	defer func() { noError(t, client.Close()) }()
	e := envOn(backendtest.Connect(t, url))
	keys := func() string { return jsonOf(must(client.Keys(ctx, prefix+"*").Result())) }
	empty := keys()

	thread := open(e, tangle(new(tally)), "t")
	file := must(heddle.NewBlob(thread.BlobContext(ctx), []byte("x")))
	must(thread.Run(ctx, func(s *notes) { s.Text, s.File, s.Tag = "d2", file, "x" }, heddle.RequestKey("k")))
	noError(t, thread.SetTTL(ctx, heddle.TTL{After: time.Hour}))
	age(t, e, "t", 2*time.Hour)
	e.wantSound(t, "t") // whole until it is swept
	must(thread.Resume(ctx, "yes"))
	wantEqual(t, must(e.storage().Sweep(ctx, heddle.SweepOptions{})).Deleted, 0)
	wantEqual(t, len(history(t, thread)), 4)

	age(t, e, "t", 2*time.Hour)
	wantEqual(t, must(e.storage().Sweep(ctx, heddle.SweepOptions{})).Deleted, 1)
	wantEqual(t, keys(), empty)
}
