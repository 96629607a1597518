package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
)

// selection is the threads that a command works on: those named, or else all
// that fit the flags.
type selection struct{ heddle.ThreadQuery }

func (s *selection) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.Graph, "graph", "", "only threads of the graph with this `name`")
	cmd.Flags().StringVar(&s.Prefix, "prefix", "", "only threads whose id starts with this `text`")
}

func (s *selection) all() bool { return len(s.IDs) == 0 && s.Graph == "" && s.Prefix == "" }

// open opens the database, and makes sure that the named threads are in it.
func (s *selection) open(ctx context.Context, e *Env, access Access, ids []string) (*database, error) {
	db, err := e.database(ctx, access)
	for _, id := range ids {
		s.IDs = append(s.IDs, id)
		if err == nil {
			_, err = db.find(ctx, id)
		}
	}
	return db, err
}

// summary prints what a command did, as JSON or in words.
func (e *Env) summary(result any, format string, args ...any) {
	if e.json {
		e.stdout.object(result)
	} else {
		e.stdout.printf(format+"\n", args...)
	}
}

func (e *Env) migrateCommand() *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use:   "migrate",
		Short: "Create the database's tables, or bring them up to date",
		Long: "Create the database's tables, or bring them up to date. Other commands do that as\n" +
			"they go, so this is for an application whose own role may not run DDL.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			access := Create
			if check {
				access = Read
			}
			cfg, err := e.Open(cmd.Context(), access)
			if migrate := e.Maintenance.Migrate; err == nil && migrate != nil {
				err = migrate(cmd.Context(), cfg)
			}
			if err != nil {
				return err
			}
			e.summary(map[string]bool{"up_to_date": true}, "The database is up to date.")
			return nil
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "change nothing, and fail unless it is up to date")
	return cmd
}

func (e *Env) pruneCommand() *cobra.Command {
	const day = 24 * time.Hour
	var threads selection
	var opts heddle.PruneOptions
	var days float64
	var archivePath string
	cmd := &cobra.Command{
		Use:   "prune [THREAD...]",
		Short: "Drop old checkpoints",
		Long: "Drop old checkpoints, of the named threads or of all. One stays if --keep-last or\n" +
			"--keep-days keeps it, and the newest always does.",
		RunE: func(cmd *cobra.Command, ids []string) error {
			if opts.KeepLast < 0 || days < 0 || math.IsNaN(days) || opts.KeepLast == 0 && days == 0 {
				return usagef("say what to keep, with a positive --keep-last or --keep-days")
			}
			opts.KeepFor = time.Duration(min(days, float64(math.MaxInt64/day)) * float64(day))
			db, err := threads.open(cmd.Context(), e, Write, ids)
			if err != nil {
				return err
			}
			opts.Threads = threads.ThreadQuery
			return db.prune(cmd.Context(), opts, archivePath)
		},
	}
	cmd.Flags().IntVar(&opts.KeepLast, "keep-last", 0, "keep this `number` of each thread's newest checkpoints")
	cmd.Flags().Float64Var(&days, "keep-days", 0, "keep the checkpoints of this `number` of days")
	cmd.Flags().StringVar(&archivePath, "archive", "", "first save the threads that lose any to this new `file`, for import")
	cmd.Flags().BoolVar(&opts.DryRun, "dry-run", false, "only count what would be dropped")
	threads.addTo(cmd)
	return cmd
}

func (db *database) prune(ctx context.Context, opts heddle.PruneOptions, archivePath string) (err error) {
	if archivePath != "" && !opts.DryRun {
		file, createErr := createArchive(archivePath)
		if createErr != nil {
			return createErr
		}
		defer func() { err = errors.Join(err, file.Sync(), file.Close()) }()
		opts.Archive = file
	}
	result, err := db.Prune(ctx, opts)
	did := "Dropped"
	if opts.DryRun {
		did = "Would drop"
	} else if prune := db.env.Maintenance.Prune; err == nil && prune != nil {
		err = prune(ctx, db.cfg, opts.Threads)
	}
	db.env.summary(result, "%s %s from %s.", did, count(result.Checkpoints, "checkpoint"), count(result.Threads, "thread"))
	if result.Busy > 0 {
		db.env.stderr.printf("Left alone: %s.\n", count(result.Busy, "busy thread"))
	}
	return err
}

func (e *Env) verifyCommand() *cobra.Command {
	var threads selection
	cmd := &cobra.Command{
		Use:   "verify [THREAD...]",
		Short: "Check every record, and name the damaged ones",
		RunE: func(cmd *cobra.Command, ids []string) error {
			db, err := threads.open(cmd.Context(), e, Read, ids)
			if err != nil {
				return err
			}
			checked := 0
			records := 0
			unsound := 0
			for verdict, err := range db.Verify(cmd.Context(), threads.ThreadQuery) {
				if verdict.Thread == "" || cmd.Context().Err() != nil {
					return errors.Join(err, cmd.Context().Err())
				}
				checked++
				records += verdict.Records
				if err != nil || len(verdict.Damage) > 0 {
					unsound++
				}
				e.showVerdict(verdict, err)
			}
			if unsound > 0 {
				return fmt.Errorf("%d of %s did not pass", unsound, count(checked, "thread"))
			}
			if !e.json {
				e.stdout.printf("No damage in %s of %s.\n", count(records, "record"), count(checked, "thread"))
			}
			return nil
		},
	}
	threads.addTo(cmd)
	return cmd
}

func (e *Env) showVerdict(v heddle.Verdict, err error) {
	switch {
	case err != nil:
		e.stderr.printf("Thread %s could not be checked: %v\n", oneLine(v.Thread), err)
	case e.json:
		e.stdout.object(v)
	case len(v.Damage) > 0:
		e.stdout.printf("Thread %s is damaged:\n", oneLine(v.Thread))
		for _, damage := range v.Damage {
			e.stdout.printf("  %s\n", oneLine(damage))
		}
		if v.LastGood != "" {
			e.stdout.printf("Run on from its last good checkpoint with:\n  %s\n", e.commandLine("fork", []string{"--at", v.LastGood}, v.Thread))
		}
	}
}

func (e *Env) rekeyCommand() *cobra.Command {
	var allowPlain bool
	cmd := &cobra.Command{
		Use:   "rekey",
		Short: "Encrypt everything anew with the first key of HEDDLE_KEY",
		Long: "Encrypt everything anew with the first key of HEDDLE_KEY. Give every process that\n" +
			"key first. Once this has succeeded, the other keys are no longer needed.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if allowPlain {
				e.app.Config.AllowPlain = true
				e.app.Store.AllowPlain = true
			}
			db, err := e.database(cmd.Context(), Write)
			if err != nil {
				return err
			}
			if db.cfg.Cipher == nil {
				return usagef("set HEDDLE_KEY to the new key and then the old ones, with commas between")
			}
			result, err := db.Rekey(cmd.Context())
			if rekey := e.Maintenance.Rekey; rekey != nil {
				err = errors.Join(err, rekey(cmd.Context(), db.cfg))
			}
			e.summary(result, "Resealed %s and %s.", count(result.Threads, "thread"), count(result.Items, "Store item"))
			if errors.Is(err, heddle.ErrDamaged) && !allowPlain {
				return fmt.Errorf("%w\nTo encrypt threads that are in clear, add --allow-plain", err)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&allowPlain, "allow-plain", false, "also encrypt what is stored in clear")
	return cmd
}
