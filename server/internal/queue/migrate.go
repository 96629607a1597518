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
	ctx, cancel := context.WithTimeout(ctx, time.Hour) // in place of each statement's short deadline
	defer cancel()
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
