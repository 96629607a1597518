package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
)

func (e *Env) updateCommand() *cobra.Command {
	var where place
	var as, inputArg string
	cmd := &cobra.Command{
		Use:   "update THREAD JSON|@FILE",
		Short: "Write to a thread's state, as a node would",
		Long: "Write to a thread's state, as a node would. Nothing runs until it is resumed.\n\n" +
			`Lists are appended to and sums added to; {"__overwrite__": VALUE} replaces one.`,
		Args: takes(1, "THREAD"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if (len(args) > 1 && args[1] != "") == (inputArg != "") {
				return usagef("give the fields to write once: after THREAD, or with --input")
			}
			if inputArg == "" {
				inputArg = args[1]
			}
			values, err := e.readObject("the update", inputArg)
			if err != nil {
				return err
			}
			graph, err := e.graphOf(ctx, args[0])
			if err != nil {
				return err
			}
			r := e.newRunner(graph, args[0], nil)
			return r.update(ctx, where, heddle.Edit[heddle.JSON]{As: as, Write: heddle.FromJSON(values)})
		},
	}
	cmd.Flags().StringVar(&inputArg, "input", "", "the fields to write, as `JSON` or @FILE")
	cmd.Flags().StringVar(&as, "as", "", "write as this `node`, whose edges choose what is next (default the node that ran last)")
	cmd.Flags().StringVar(&where.at, "at", "", atUsage)
	cmd.Flags().StringVar(&where.in, "in", "", inUsage)
	return cmd
}

func (r *runner) update(ctx context.Context, where place, edit heddle.Edit[heddle.JSON]) error {
	opts, err := r.options(ctx, command{Input: edit.Write})
	if err != nil {
		return err
	}
	end, err := where.of(r.thread).UpdateAs(ctx, []heddle.Edit[heddle.JSON]{edit}, opts...)
	switch {
	case errors.Is(err, heddle.ErrAmbiguous):
		return usagef("%w; choose the node with --as", err)
	case isRefusal(err):
		return r.failed(ctx, err)
	case err != nil:
		return err
	case r.json:
		r.stdout.object(reportOfResult(end))
		return nil
	}
	r.stdout.printf("Saved checkpoint %s.\n", end.Checkpoint)
	if len(end.Next) > 0 {
		r.stdout.printf("Next is %s. Run it with:\n  %s\n", tally(end.Next), r.commandLine("resume", nil, end.Thread))
	}
	return nil
}

func (e *Env) forkCommand() *cobra.Command {
	var flags runFlags
	var where place
	var copyID, inputArg string
	cmd := &cobra.Command{
		Use:   "fork THREAD",
		Short: "Run again from a past checkpoint, or copy a thread",
		Long: "With --at, run again from that checkpoint on a new branch; the old one never changes.\n" +
			"Add --thread to do that in a copy of the thread.\n\n" +
			"Without --at, only copy the thread with its history.",
		Args: takes(0, "THREAD"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			id := args[0]
			if where.at == "" && (inputArg != "" || where.in != "") {
				return usagef("--input and --in need --at, the checkpoint to run from")
			}
			values, err := e.readObject("--input", inputArg)
			opts, optsErr := flags.options(e)
			if err := errors.Join(err, optsErr); err != nil {
				return err
			}
			db, err := e.database(ctx, Write)
			if err != nil {
				return err
			}
			info, err := db.find(ctx, id)
			if err != nil {
				return err
			}
			if where.at == "" {
				return db.copyThread(ctx, id, threadID(cmd, copyID, info.Graph))
			}
			graph, err := db.graphOf(ctx, id)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("thread") {
				if _, err := where.of(graph.Thread(id)).State(ctx); err != nil {
					return err
				}
				if err := db.Thread(id).Copy(ctx, copyID); err != nil {
					return err
				}
				id = copyID
			}
			var next command
			if values != nil {
				next.Update = heddle.FromJSON(values)
			}
			r := e.newRunner(graph, id, opts)
			return r.drive(ctx, where.of(r.thread), next)
		},
	}
	cmd.Flags().StringVar(&where.at, "at", "", "run from the checkpoint with this `id`, from history")
	cmd.Flags().StringVar(&where.in, "in", "", inUsage)
	cmd.Flags().StringVar(&copyID, "thread", "", "the `id` for the copy")
	cmd.Flags().StringVar(&inputArg, "input", "", "first write these state fields, as `JSON` or @FILE")
	flags.addTo(cmd)
	return cmd
}

func (db *database) copyThread(ctx context.Context, from, to string) error {
	if err := db.Thread(from).Copy(ctx, to); err != nil {
		return err
	}
	if db.env.json {
		return db.env.printState(ctx, db.Thread(to))
	}
	db.env.stdout.printf("Copied thread %s to %s.\n", oneLine(from), oneLine(to))
	return nil
}

func (e *Env) printState(ctx context.Context, t *thread) error {
	state, err := t.State(ctx)
	if err == nil {
		e.stdout.object(reportOf(t.ID(), state))
	}
	return err
}

func (e *Env) cancelCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cancel THREAD",
		Short: "Stop a thread's run in any process, leaving it resumable",
		Args:  takes(0, "THREAD"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			t, info, err := e.storedThread(ctx, Write, args[0])
			if err != nil {
				return err
			}
			switch err := t.Cancel(ctx); {
			case err != nil:
				return err
			case e.json:
				return e.printState(ctx, t)
			case info.Due.IsZero() && info.Status != heddle.StatusSleeping:
				e.stdout.printf("Thread %s was not running; its status is %s.\n", oneLine(info.ID), info.Status)
			default:
				e.stdout.printf("Cancelled. Continue with:\n  %s\n", e.commandLine("resume", nil, info.ID))
			}
			return nil
		},
	}
}

func (e *Env) deleteCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "delete THREAD...",
		Short: "Delete threads and all their history",
		Args:  func(cmd *cobra.Command, args []string) error { return takes(len(args), "THREAD")(cmd, args) },
		RunE: func(cmd *cobra.Command, ids []string) error {
			ctx := cmd.Context()
			db, err := new(selection).open(ctx, e, Write, ids) // so a typo deletes nothing
			if err != nil {
				return err
			}
			for _, id := range ids {
				if err := db.Thread(id).Delete(ctx); err != nil {
					return err
				}
				e.summary(map[string]any{"thread": id, "deleted": true}, "Deleted thread %s.", oneLine(id))
			}
			return nil
		},
	}
}
