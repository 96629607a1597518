package cli

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/suggest"
	"github.com/heddle/heddle/store"
)

const defaultDB = "heddle.db"

// Database is an open back end, such as the DB of any package under backend.
type Database interface {
	checkpoint.Saver
	Store() store.Backend
	Close() error
}

// Backend opens a database.
type Backend func(ctx context.Context, target Target) (Database, error)

// Target is the database that a [Backend] is to open.
type Target struct {
	_ [0]func() // not comparable, so that it can gain any field

	URL string
	// CheckOnly forbids creating or migrating anything.
	CheckOnly bool
}

// Command makes a command for [App].Commands, which shares the global flags. It
// should set RunE, and stop when its command's context ends.
type Command func(env *Env) *cobra.Command

// Access says what a command may do to the database.
type Access int

const (
	// Read needs the database to be there and up to date, and opens a file read-only.
	Read Access = iota
	// Write migrates the database if need be, but does not create a file.
	Write
	// Create is Write that also creates the file.
	Create
)

// Env is what the global flags and the environment give a command. Call its
// methods from the command's RunE, when the flags have been read.
type Env struct {
	// Maintenance is set by a [Command] that keeps tables beside the threads, as that of package servecmd does.
	Maintenance Maintenance

	app            App
	stdin          *lineReader
	stdout, stderr *output

	flags              *pflag.FlagSet
	db, model          string
	json, encryptStore bool
	record             bool
	// encoding is that of stdin and of the files that commands read.
	encoding encodingFlag

	started bool
	opened  []Database
}

// Graphs returns the program's graphs, to be compiled with the result of [Env.Open].
func (e *Env) Graphs() []heddle.Definition { return slices.Clone(e.app.Graphs) }

// JSON reports whether --json was given.
func (e *Env) JSON() bool { return e.json }

// URL returns the database's URL or SQLite path: that of --db, or else of
// HEDDLE_DB, or else heddle.db. It may hold a password.
func (e *Env) URL() string {
	url := e.db
	if !e.flags.Changed("db") {
		url = os.Getenv("HEDDLE_DB")
		if url == "" {
			url = defaultDB
		}
	}
	return strings.TrimPrefix(url, "sqlite://")
}

// Open opens the database until the command ends, and returns the configuration
// for graphs and a [heddle.Storage] on it. Its Saver is the [Database] as the back
// end returned it, and its Middleware gives nodes the model of --model.
func (e *Env) Open(ctx context.Context, access Access) (heddle.Config, error) {
	cfg := e.app.Config
	storeCfg := e.app.Store
	cipher, err := cipherOf(os.Getenv("HEDDLE_KEY"))
	if err != nil {
		return cfg, usagef("HEDDLE_KEY: %w", err)
	}
	if cipher != nil {
		cfg.Cipher = cipher
	}
	if e.encryptStore {
		storeCfg.Cipher = cfg.Cipher
		if cfg.Cipher == nil {
			return cfg, usagef("--encrypt-store needs a key in HEDDLE_KEY")
		}
	}
	models, err := e.newModels()
	if err != nil && access != Read {
		return cfg, err
	}
	cfg.Middleware = append([]heddle.Middleware{models.provide}, cfg.Middleware...)
	if e.record {
		cfg.Middleware = append(cfg.Middleware, chat.Record)
	}

	db, err := e.openDatabase(ctx, access)
	if err != nil {
		return cfg, err
	}
	e.opened = append(e.opened, db)
	cfg.Saver = db
	cfg.Store, err = store.New(db.Store(), storeCfg)
	return cfg, err
}

var (
	urlScheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+)://`)
	// A driver's own connection string must not become the name of a file.
	connectionString = regexp.MustCompile(`@(tcp|unix)\(|(^|\s)(host|dbname|password)=`)

	errNoDatabase = errors.New("there is no database")
)

func (e *Env) openDatabase(ctx context.Context, access Access) (Database, error) {
	url := e.URL()
	if match := urlScheme.FindStringSubmatch(url); match != nil {
		open := e.app.Backends[strings.ToLower(match[1])]
		if open == nil {
			known := append(slices.Collect(maps.Keys(e.app.Backends)), "sqlite")
			return nil, usagef("this program has no back end for %s URLs; %s", match[0], suggest.Hint(match[1], known))
		}
		return open(ctx, Target{URL: url, CheckOnly: access == Read})
	}
	if url == "" || connectionString.MatchString(url) {
		return nil, usagef("give the database as a file's path or as a URL, such as postgres://user@host/name")
	}
	if _, err := os.Stat(url); access != Create && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w at %s; name one with --db or HEDDLE_DB, or run a graph first", errNoDatabase, url)
	}
	return sqlite.Open(ctx, url, sqlite.Config{ReadOnly: access == Read})
}

// nothingRunYet reports whether err only says that the default file has yet to be
// made. A missing file that was asked for by name is more likely a typo.
func (e *Env) nothingRunYet(err error) bool {
	return errors.Is(err, errNoDatabase) && e.URL() == defaultDB
}

func (e *Env) close() (err error) {
	for _, db := range e.opened {
		err = errors.Join(err, db.Close())
	}
	return err
}

// cipherOf reads comma-separated base64 keys. Its errors never quote one.
func cipherOf(list string) (crypt.Cipher, error) {
	if list == "" {
		return nil, nil
	}
	var keys [][]byte
	toStandard := strings.NewReplacer("-", "+", "_", "/", "=", "")
	for i, text := range strings.Split(strings.TrimPrefix(list, "\ufeff"), ",") {
		key, err := base64.RawStdEncoding.DecodeString(toStandard.Replace(strings.TrimSpace(text)))
		if err != nil || len(key) != 32 {
			return nil, fmt.Errorf("key %d is not 32 bytes in base64; make one with: openssl rand -base64 32", i+1)
		}
		keys = append(keys, key)
	}
	return crypt.AESGCM(keys...)
}
