package proof

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// database is one side of a comparison, as the library reaches it.
type database struct {
	*randomGraph
	t        *testing.T
	cfg      heddle.Config
	library  *heddle.Graph[sheet]
	storage  *heddle.Storage
	ledger   *ledger
	observer observer
}

func newDatabase(t *testing.T, seed uint64, saver checkpoint.Saver) *database {
	d := &database{t: t, cfg: config(saver), ledger: newLedger(), observer: newNumberingObserver()}
	d.randomGraph = recipe{seed: seed, controls: newControls()}.graph()
	d.cfg.Middleware = []heddle.Middleware{d.ledger.provide}
	d.library = must(d.Compile(d.cfg))
	d.storage = must(heddle.NewStorage(d.cfg))
	return d
}

// row returns a thread's row, which is zero if there is no such thread.
func (d *database) row(id string) checkpoint.Thread {
	row, err := d.cfg.Saver.Get(context.Background(), id) // also for a call that outlives a failed test
	if errors.Is(err, checkpoint.ErrNotFound) {
		return checkpoint.Thread{}
	}
	return must(row, err)
}

func (d *database) status(id string) heddle.Status { return heddle.Status(d.row(id).Phase) }

// atRest reports whether nothing is working on a thread, or is about to.
func (d *database) atRest(id string) bool {
	row := d.row(id)
	return heddle.Status(row.Phase) != heddle.StatusBusy && row.DueIn >= 0
}

// passTime ends all timers, and makes one thread overdue as the database's clock would.
func (d *database) passTime(id string) {
	d.controls.passTime()
	row := d.row(id)
	row.DueIn = -time.Second
	overdue := checkpoint.Commit{Thread: id, If: row.Rev, Next: checkpoint.Rev(uuid.New()), Seq: row.Seq, Status: &row.Status}
	must(0, d.cfg.Saver.Commit(d.t.Context(), overdue))
}

// describe returns all that must be the same on both sides.
func (d *database) describe(id string) []string {
	row := d.row(id)
	summary := fmt.Sprintf("status %q, timer %t, %d tasks, %d effects", row.Phase, row.DueIn != 0, d.ledger.total("task"), d.ledger.total("effect"))
	return append([]string{summary}, d.observer.observe(d.t.Context(), d.library.Thread(id))...)
}

// rollBack undoes a thread's last run, and first stops it if it is inside a node.
func (d *database) rollBack(id string) error {
	th := d.library.Thread(id)
	if d.status(id) == heddle.StatusBusy {
		must(0, th.Cancel(d.t.Context()))
	}
	return th.Rollback(d.t.Context(), "")
}

func (d *database) export(id string) []byte {
	var archive bytes.Buffer
	must(d.storage.Export(d.t.Context(), &archive, heddle.ExportOptions{Threads: heddle.ThreadQuery{IDs: []string{id}}}))
	return archive.Bytes()
}

func (d *database) restore(archive []byte) {
	must(d.storage.Import(d.t.Context(), bytes.NewReader(archive), heddle.ImportOptions{Replace: true}))
}

// servedDatabase is a database that two replicas and the command reach as well.
type servedDatabase struct {
	*database
	url string
	// replica runs the graph, and bystander does not have it.
	replica, bystander client
}

func newServedDatabase(t *testing.T, seed uint64, url string) *servedDatabase {
	d := &servedDatabase{database: newDatabase(t, seed, backendtest.Connect(t, url)), url: url}
	d.replica = d.startReplica(d.Builder)
	d.bystander = d.startReplica(single("a", idle))
	return d
}

func (d *servedDatabase) startReplica(graph heddle.Definition) client {
	cfg := d.cfg
	cfg.Saver = backendtest.Connect(d.t, d.url)
	cfg.Logger = slog.New(slog.NewTextHandler(d.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	// A replica looks for overdue threads five times in a lease.
	cfg.Lease = 2 * time.Second
	replica := must(server.New(d.t.Context(), server.Config{Graphs: []heddle.Definition{graph}, Runtime: cfg}))
	web := httptest.NewServer(replica)
	d.t.Cleanup(func() {
		_ = replica.Shutdown(d.t.Context()) // that context has ended, so it does not wait for nodes
		web.Close()
	})
	return client{t: d.t, web: web}
}

// command runs the program on the database, and returns its output.
func (d *servedDatabase) command(stdin []byte, args ...string) ([]byte, error) {
	openPostgres := func(ctx context.Context, target cli.Target) (cli.Database, error) {
		db, err := backendtest.OpenURL(ctx, target.URL)
		if err != nil {
			return nil, err
		}
		return db.(cli.Database), nil
	}
	app := cli.App{Graphs: []heddle.Definition{d.Builder}, Backends: map[string]cli.Backend{"postgres": openPostgres},
		Config: heddle.Config{Logger: d.cfg.Logger, Middleware: d.cfg.Middleware}}
	var stdout bytes.Buffer
	var stderr strings.Builder
	code := app.Run(d.t.Context(), append(args, "--db", d.url), bytes.NewReader(stdin), &stdout, &stderr)
	if code != 0 {
		return nil, fmt.Errorf("%q exits with %d: %s", args, code, &stderr)
	}
	return stdout.Bytes(), nil
}

// anyReplica chooses one for a request that needs no graph.
func (d *servedDatabase) anyReplica(m move) client {
	if m.pick%2 == 0 {
		return d.bystander
	}
	return d.replica
}
