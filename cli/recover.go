package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
)

func (e *Env) recoverCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "recover",
		Short: "Finish the runs whose process died",
		Long: "Finish the runs whose process died, wake the sleepers that are due, and apply the\n" +
			"defaults of questions past their deadline. It makes one pass, and exits.\n" +
			"The runs that a server accepted are left for serve.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			db, err := e.database(cmd.Context(), Write)
			if e.nothingRunYet(err) {
				e.stderr.printf("Nothing to recover: %v\n", err)
				return nil
			}
			if err != nil {
				return err
			}
			return db.recoverAll(cmd.Context())
		},
	}
}

func (db *database) recoverAll(ctx context.Context) error {
	e := db.env
	var graphs []heddle.AnyGraph
	for _, name := range e.graphNames() {
		graph, err := db.compile(name)
		if err != nil {
			return err
		}
		graphs = append(graphs, graph)
	}
	runs := 0
	failures := 0
	for end, err := range heddle.RecoverOnce(ctx, graphs...) {
		if end.Thread == "" {
			return err
		}
		runs++
		if err != nil {
			failures++
			e.stderr.printf("Thread %s: %v\n", oneLine(end.Thread), err)
		}
		switch {
		case end.Status == "": // it could not be taken on
		case e.json:
			e.stdout.object(reportOfResult(end))
		case len(end.Interrupts) > 0:
			e.showResume(end.Thread, end.Interrupts)
		default:
			e.stdout.printf("Thread %s is now %s.\n", oneLine(end.Thread), end.Status)
		}
	}
	served, err := db.countServed(ctx)
	if served > 0 {
		e.stderr.printf("Left for a server: %s. Only a server goes on with the runs that it accepted, so start '%s serve' on this database.\n",
			count(served, "overdue run"), e.name())
	}
	if runs == 0 && served == 0 && err == nil {
		e.stderr.printf("Nothing to recover.\n")
	}
	err = errors.Join(err, db.noteUnrecovered(ctx))
	if failures > 0 {
		err = errors.Join(fmt.Errorf("%d of %s failed", failures, count(runs, "recovered run")), err)
	}
	return err
}

// countServed counts the overdue runs of this program's graphs that belong to a server.
// A pass of recovery reports only the runs that it takes on, and so says nothing of these.
func (db *database) countServed(ctx context.Context) (served int, _ error) {
	graphs := db.env.graphNames()
	query := checkpoint.Query{Overdue: true, Limit: threadsSearched}
	for rows, err := range engine.Pages(ctx, db.cfg.Saver.List, query) {
		if err != nil {
			return served, err
		}
		for _, row := range rows {
			if !slices.Contains(graphs, row.Graph) {
				continue
			}
			last, err := engine.RuntimeOf(db.Storage).LastRun(ctx, row)
			if err != nil {
				return served, fmt.Errorf("thread %s: %w", oneLine(row.ID), err)
			}
			if last.IsTracked() {
				served++
			}
		}
	}
	return served, nil
}

// noteUnrecovered says why some unfinished runs were left alone.
func (db *database) noteUnrecovered(ctx context.Context) error {
	rows, err := db.cfg.Saver.List(ctx, checkpoint.Query{Phase: string(heddle.StatusBusy), Limit: threadsSearched})
	var foreign []string
	held := 0
	for _, row := range rows {
		if row.DueIn >= 0 {
			held++
		} else if !slices.Contains(db.env.graphNames(), row.Graph) {
			foreign = append(foreign, row.Graph)
		}
	}
	if held > 0 {
		db.env.stderr.printf("Left alone: %s whose process is alive, or died too lately to tell.\n", count(held, "run"))
	}
	if len(foreign) > 0 {
		db.env.stderr.printf("Left alone: %s of graphs that this program does not have: %s.\n", count(len(foreign), "dead run"), tally(foreign))
	}
	return err
}
