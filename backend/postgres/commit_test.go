package postgres_test

import (
	"context"
	"errors"
	"io"
	"net"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// lossyConn drops the next reply once it has a function, which it calls instead.
type lossyConn struct {
	net.Conn
	instead *atomic.Pointer[func()]
}

func (c lossyConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if instead := c.instead.Swap(nil); instead != nil {
		(*instead)()
		return 0, io.ErrUnexpectedEOF
	}
	return n, err
}

// A conflict tells the caller that nothing was stored.
func TestStoredCommitIsNoConflict(t *testing.T) {
	for name, status := range map[string]*checkpoint.Status{"a step": nil, "a release": {Phase: "idle"}} {
		t.Run(name, func(t *testing.T) {
			var instead atomic.Pointer[func()]
			db, _ := overPool(t, backendtest.Postgres, func(c *pgxpool.Config) {
				c.MaxConns, c.ShouldPing = 1, func(context.Context, pgxpool.ShouldPingParams) bool { return false }
				dial := c.ConnConfig.DialFunc
				c.ConnConfig.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
					conn, err := dial(ctx, network, address)
					return lossyConn{conn, &instead}, err
				}
			})
			other := backendtest.Connect(t, backendtest.Postgres.Server(t)+"&schema="+postgres.Schema(db))
			commit := func(n byte) error {
				c := nth("a", n)
				c.Status = status
				return db.Commit(t.Context(), c)
			}
			must(t, errors.Join(commit(1), commit(2)))

			successor := errors.New("no reply was lost")
			instead.Store(new(func() { successor = other.Commit(t.Context(), nth("a", 4)) }))
			err := commit(3)
			must(t, successor)
			if err == nil || errors.Is(err, checkpoint.ErrConflict) {
				t.Errorf("a commit that was stored and then overtaken: %v", err)
			}
			if err := commit(3); !errors.Is(err, checkpoint.ErrConflict) {
				t.Errorf("a stale commit: %v", err)
			}

			must(t, commit(5))
			instead.Store(new(func() {}))
			must(t, commit(6))
		})
	}
}
