package cli

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
)

func (e *Env) signalCommand() *cobra.Command {
	var key string
	var create, sendOnly bool
	cmd := &cobra.Command{
		Use:   "signal THREAD NAME [VALUE|@FILE]",
		Short: "Send a thread a signal",
		Long: "Send a thread a signal. VALUE is JSON, or plain text; a file holds JSON.\n\n" +
			"If the thread waits for it, its run goes on here, unless it is a server's.",
		Args: takes(1, "THREAD", "NAME"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			id := args[0]
			value, err := e.signalValue(args[2:])
			if err != nil {
				return err
			}
			db, err := e.databaseForSignal(ctx, id, create)
			if err != nil {
				return err
			}
			repeated, err := engine.RuntimeOf(db.Storage).Signal(ctx, id, journal.Letter{Name: args[1], Value: value, Key: key}, create)
			switch {
			case errors.Is(err, heddle.ErrInvalid):
				return usageError{err}
			case err != nil:
				return err
			case repeated:
				e.stderr.printf("Thread %s has had that signal, so this one was dropped.\n", oneLine(id))
			default:
				e.stderr.printf("Sent %s to thread %s.\n", oneLine(args[1]), oneLine(id))
			}
			if !sendOnly {
				if ran, err := db.runIfWoken(ctx, id); ran || err != nil {
					return err
				}
			}
			if e.json {
				return e.printState(ctx, db.Thread(id))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&key, "key", "", "drop the signal if the thread has had one with its name and this `key`")
	cmd.Flags().BoolVar(&create, "create", false, "make the thread if it has had no run yet")
	cmd.Flags().BoolVar(&sendOnly, "send-only", false, "leave a thread that wakes to a server, or to recover")
	return cmd
}

func (e *Env) signalValue(args []string) (heddle.JSON, error) {
	if len(args) == 0 {
		return heddle.JSON("null"), nil
	}
	typed := args[0]
	path, isFile := strings.CutPrefix(typed, "@")
	if !isFile && !strings.HasPrefix(strings.TrimSpace(typed), "{") && !json.Valid([]byte(typed)) {
		return quoteJSON(typed), nil
	}
	data := []byte(typed)
	if isFile {
		var err error
		data, err = e.readText(path)
		if err != nil {
			return nil, usagef("the value %s: %w", typed, err)
		}
	}
	return parseJSON("the value", data)
}

func (e *Env) databaseForSignal(ctx context.Context, id string, create bool) (*database, error) {
	if create {
		return e.database(ctx, Create)
	}
	db, err := e.database(ctx, Write)
	if err != nil {
		return nil, err
	}
	_, err = db.find(ctx, id)
	return db, err
}

// runIfWoken goes on with a thread that is due, if this program has its graph and nobody else sees to it.
func (db *database) runIfWoken(ctx context.Context, id string) (ran bool, _ error) {
	rt := engine.RuntimeOf(db.Storage)
	row, err := rt.Row(ctx, id)
	if err != nil {
		return false, err
	}
	last, err := rt.LastRun(ctx, row)
	waits := row.Phase == engine.PhaseSleeping || row.Phase == engine.PhaseInterrupted
	if err != nil || !waits || row.DueIn >= 0 || last == nil || last.IsTracked() || last.Options.Managed {
		return false, err
	}
	if _, unknown := db.env.definition(row.Graph); unknown != nil {
		return false, nil //nolint:nilerr // the program that has the graph takes it on
	}
	graph, err := db.compile(row.Graph)
	if err != nil {
		return false, err
	}
	r := db.env.newRunner(graph, id, nil)
	err = r.drive(ctx, r.thread, command{})
	if errors.Is(err, heddle.ErrBusy) && isRefusal(err) { // another process was first
		return false, nil
	}
	return true, err
}

// describeWaits says what a thread waits for, other than answers.
func describeWaits(waits []heddle.Wait) string {
	var what []string
	for _, w := range waits {
		if w.Child != "" {
			what = append(what, "child thread "+oneLine(w.Child))
		} else {
			what = append(what, "signal "+oneLine(w.Signal))
		}
	}
	return clip(tally(what), lineWidth)
}

// showSleep says why a thread sleeps, and how to wake it.
func (e *Env) showSleep(id string, waits []heddle.Wait, due time.Time) {
	if len(waits) == 0 {
		e.stdout.printf("Thread %s sleeps until %s. Wake it then with:\n  %s\n", oneLine(id), localTime(due), e.commandLine("recover", nil))
		return
	}
	e.stdout.printf("Thread %s waits for %s. ", oneLine(id), describeWaits(waits))
	if waits[0].Child != "" {
		e.stdout.printf("Run what is due with:\n  %s\n", e.commandLine("recover", nil))
		return
	}
	e.stdout.printf("Send it with:\n  %s\n", e.commandLine("signal", nil, id, waits[0].Signal, "VALUE"))
}
