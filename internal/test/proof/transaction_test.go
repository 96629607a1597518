package proof

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// books is a table of the user's, in the database of the threads.
type books struct {
	*testing.T
	db    backendtest.DB
	share *sqlshare.DB
}

func (b books) pay(ctx context.Context, tx *sql.Tx) (string, error) {
	_, err := tx.ExecContext(ctx, b.share.SQL("INSERT INTO {p}payments VALUES (?)"), b.Name())
	return "receipt", err
}

func (b books) wantRows(want int) {
	b.Helper()
	var got int
	must(0, b.share.Reader.QueryRowContext(b.Context(), b.share.SQL("SELECT count(*) FROM {p}payments WHERE test = ?"), b.Name()).Scan(&got))
	if got != want {
		b.Fatalf("there are %d payments, want %d", got, want)
	}
}

// thread has one node, which calls OnceInTx and then asks a question.
func (b books) thread(lease time.Duration, fn func(context.Context, *sql.Tx) (string, error)) *heddle.Thread[sheet] {
	cfg := config(b.db)
	cfg.Lease = lease
	return must(single("a", func(ctx context.Context, s *sheet) error {
		receipt, err := heddle.OnceInTx(ctx, "pay", fn)
		if err != nil {
			return err
		}
		s.Log.Append(receipt)
		return asks(ctx, s)
	}).Compile(cfg)).Thread(b.Name())
}

func (b books) finish(th *heddle.Thread[sheet]) {
	b.Helper()
	if log := must(th.Resume(b.Context(), "yes")).Values.Log.Slice(); fmt.Sprint(log) != "[receipt yes]" {
		b.Fatalf("the log is %q", log)
	}
	b.wantRows(1)
	wantSound(b.T, config(b.db), b.Name())
}

func (b books) wantFailure(err error, phrase string) {
	b.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		b.Fatalf("the error is %v, want one that says %q", err, phrase)
	}
	b.wantRows(0)
	th := b.thread(0, b.pay)
	must(th.Continue(b.Context()))
	b.finish(th)
}

func TestOnceInTx(t *testing.T) {
	t.Parallel()
	backends := []backendtest.Backend{backendtest.SQLite, backendtest.Postgres, backendtest.PgBouncer}
	backendtest.Each(t, backends, func(t *testing.T, backend backendtest.Backend) {
		db := backend.Open(t)
		share := sqlshare.Of(db)
		must(share.Writer.ExecContext(t.Context(), share.SQL("CREATE TABLE {p}payments (test text)")))
		run := func(name string, test func(b books, ctx context.Context)) {
			t.Run(name, func(t *testing.T) { test(books{t, db, share}, t.Context()) })
		}
		run("is not repeated", func(b books, ctx context.Context) {
			must(b.thread(0, b.pay).Run(ctx, nil))
			b.finish(b.thread(0, b.pay))
		})
		run("fails", func(b books, ctx context.Context) {
			b.wantFailure(errOf(b.thread(0, func(ctx context.Context, tx *sql.Tx) (string, error) {
				return must(b.pay(ctx, tx)), errors.New("declined")
			}).Run(ctx, nil)), "declined")
		})
		run("panics", func(b books, ctx context.Context) {
			b.wantFailure(errOf(b.thread(0, func(ctx context.Context, tx *sql.Tx) (string, error) {
				panic(must(b.pay(ctx, tx)))
			}).Run(ctx, nil)), "panic")
		})
		run("takes too long", func(b books, ctx context.Context) {
			b.wantFailure(errOf(b.thread(time.Second, func(ctx context.Context, tx *sql.Tx) (string, error) {
				receipt, err := b.pay(ctx, tx)
				<-ctx.Done()
				return receipt, err
			}).Run(ctx, nil)), "half of Config.Lease")
		})
		run("tries to pause", func(b books, ctx context.Context) {
			b.wantFailure(errOf(b.thread(0, func(ctx context.Context, tx *sql.Tx) (string, error) {
				return heddle.Receive[string](ctx, must(b.pay(ctx, tx)))
			}).Run(ctx, nil)), "cannot pause")
		})
		run("waits for its siblings' without a limit", func(b books, ctx context.Context) {
			const workers = 12
			graph := heddle.New[sheet]("many")
			pay := heddle.Worker(graph, "pay", func(ctx context.Context, _ *sheet, _ int) error {
				return errOf(heddle.OnceInTx(ctx, "pay", func(ctx context.Context, tx *sql.Tx) (string, error) {
					time.Sleep(200 * time.Millisecond)
					return b.pay(ctx, tx)
				}))
			})
			graph.Route(heddle.Start, func(ctx context.Context, _ *sheet) (_ string, err error) {
				for i := range workers {
					err = errors.Join(err, pay.Send(ctx, i))
				}
				return "", err
			}, "pay")
			cfg := config(db)
			cfg.Lease = 4 * time.Second
			must(must(graph.Compile(cfg)).Thread(b.Name()).Run(ctx, nil))
			b.wantRows(workers)
		})
		// The other two are done to the thread just before the transaction, in which SQLite lets nobody else write.
		before := func(b books, harm func() error) *heddle.Thread[sheet] {
			return must(single("a", func(ctx context.Context, _ *sheet) error {
				return errors.Join(harm(), errOf(heddle.OnceInTx(ctx, "pay", b.pay)))
			}).Compile(config(db))).Thread(b.Name())
		}
		run("meets a signal", func(b books, ctx context.Context) {
			must(before(b, func() error { return b.thread(0, nil).Signal(ctx, "x", 1) }).Run(ctx, nil))
			b.wantRows(1)
		})
		run("has lost its thread", func(b books, ctx context.Context) {
			err := errOf(before(b, func() error { return b.thread(0, nil).Delete(ctx) }).Run(ctx, nil))
			if !errors.Is(err, heddle.ErrLost) {
				b.Fatalf("the error is %v, want ErrLost", err)
			}
			b.wantRows(0)
		})
	})
}

func TestOnceInTxNeedsSQL(t *testing.T) {
	_, err := books{T: t, db: memory.New()}.thread(0, nil).Run(t.Context(), nil)
	if err == nil || !strings.Contains(err.Error(), "sqlite or postgres") {
		t.Fatalf("the error is %v", err)
	}
}
