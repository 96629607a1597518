package queue

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"time"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
)

// Database is where the jobs are kept. It is Postgres if it has a Schema.
type Database struct {
	Pool      *sql.DB
	Schema    string
	CheckOnly bool
}

func (db Database) driver() riverdriver.Driver[*sql.Tx] {
	if db.Schema != "" {
		return riverdatabasesql.New(db.Pool)
	}
	return riversqlite.New(db.Pool)
}

// River refuses other names of schemas, but only once it has made its tables.
const maxSchemaBytes = 46

var schemaName = regexp.MustCompile(`^([a-zA-Z_][a-zA-Z0-9_]*)?$`)

// Migrate brings River's tables up to date or, with CheckOnly, checks that they are.
func Migrate(ctx context.Context, db Database, logger *slog.Logger) error {
	if len(db.Schema) > maxSchemaBytes || !schemaName.MatchString(db.Schema) {
		return fmt.Errorf("the server's schema may have up to %d letters, digits and underscores, and no digit first; choose another than %q", maxSchemaBytes, db.Schema)
	}
	migrator, err := rivermigrate.New(db.driver(), &rivermigrate.Config{Schema: db.Schema, Logger: quiet(logger)})
	if err != nil {
		return fmt.Errorf("job queue: %w", err)
	}
	// Each step is a transaction that begins or ends by recording its version, so
	// of the processes that start together one wins, and the others look again.
	const tries = 20
	for try := 1; ; try++ {
		found, err := migrator.Validate(ctx, nil)
		switch {
		case err != nil:
		case found.OK:
			return nil
		case db.CheckOnly:
			return errors.New(`the job queue's tables are out of date: run "heddle migrate" on this database: ` + strings.Join(found.Messages, "; "))
		default:
			_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		}
		if err == nil {
			return nil
		}
		if try == tries || ctx.Err() != nil {
			return fmt.Errorf("migrate the job queue: %w", err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// wakingDriver replaces the database's notifications with a channel. A replica
// hears of its own jobs at once and polls for the others', which needs no session
// on Postgres and no extra write on SQLite.
type wakingDriver struct {
	riverdriver.Driver[*sql.Tx]
	queues   chan string
	postgres bool
	// crews has each graph's workers, by the name of its queue.
	crews map[string]*crew
}

func newWakingDriver(db Database) *wakingDriver {
	return &wakingDriver{db.driver(), make(chan string, 1024), db.Schema != "", map[string]*crew{}}
}

func (d *wakingDriver) wake(queue string) {
	select {
	case d.queues <- queue:
	default: // the poll will find the job
	}
}

func (d *wakingDriver) SupportsListener() bool     { return true }
func (d *wakingDriver) SupportsListenNotify() bool { return false }

func (d *wakingDriver) GetListener(params *riverdriver.GetListenenerParams) riverdriver.Listener {
	return listener{params.Schema, d.queues}
}

// Safeguards is an expression that makes Postgres end a transaction whose process
// has frozen, so that its locks do not hold up the other replicas, and sync its
// commit even where that is turned off.
const Safeguards = `set_config('idle_in_transaction_session_timeout', '10s', true) ||
	CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'on', true) ELSE '' END`

func (d *wakingDriver) GetExecutor() riverdriver.Executor {
	return executor{d.Driver.GetExecutor(), d}
}

type executor struct {
	riverdriver.Executor
	driver *wakingDriver
}

// JobGetAvailable leaves the jobs that no worker here is free for to other replicas.
func (e executor) JobGetAvailable(ctx context.Context, params *riverdriver.JobGetAvailableParams) (*riverdriver.JobGetAvailableResult, error) {
	workers := e.driver.crews[params.Queue]
	if workers == nil {
		return e.Executor.JobGetAvailable(ctx, params)
	}
	if params.MaxToLock = workers.room(params.MaxToLock); params.MaxToLock == 0 {
		return &riverdriver.JobGetAvailableResult{}, nil
	}
	found, err := e.Executor.JobGetAvailable(ctx, params)
	if err == nil {
		workers.fetched(len(found.Jobs) == params.MaxToLock)
	}
	return found, err
}

func (e executor) Begin(ctx context.Context) (riverdriver.ExecutorTx, error) {
	tx, err := e.Executor.Begin(ctx)
	if err != nil || !e.driver.postgres {
		return tx, err
	}
	if err := tx.Exec(ctx, "SELECT "+Safeguards); err != nil {
		_ = tx.Rollback(ctx) // the first error is the cause
		return nil, err
	}
	return tx, nil
}

type listener struct {
	schema string
	queues <-chan string
}

func (listener) Close(context.Context) error            { return nil }
func (listener) Connect(context.Context) error          { return nil }
func (listener) Listen(context.Context, string) error   { return nil }
func (listener) Ping(context.Context) error             { return nil }
func (l listener) Schema() string                       { return l.schema }
func (listener) SetAfterConnectExec(string)             {}
func (listener) Unlisten(context.Context, string) error { return nil }

func (l listener) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case queue := <-l.queues:
		return &riverdriver.Notification{Topic: "river_insert", Payload: `{"queue":"` + queue + `"}`}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
