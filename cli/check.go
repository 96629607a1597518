package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/deploy"
)

func (e *Env) checkCommand() *cobra.Command {
	var threads selection
	var idle bool
	cmd := &cobra.Command{
		Use:   "check [THREAD...]",
		Short: "Find the unfinished threads that this program's code would break",
		Long: "Try every unfinished thread against this program's graphs: missing nodes, renamed or retyped\n" +
			"fields, changed answers, and missing or failing migrations. It only reads, and exits with 1 if\n" +
			"it finds any.\n\n" + shieldHelp,
		RunE: func(cmd *cobra.Command, args []string) error {
			db, err := threads.open(cmd.Context(), e, Read, args)
			if err != nil {
				return err
			}
			graphs, err := db.compileAll(threads.Graph)
			if err != nil {
				return err
			}
			report, err := deploy.Check(cmd.Context(), graphs, deploy.CheckOptions{Threads: threads.ThreadQuery, Idle: idle})
			if err != nil {
				return err
			}
			e.showReport(report)
			if report.Broken > 0 {
				return fmt.Errorf("this code would break %d of %s", report.Broken, count(report.Threads, "thread"))
			}
			return nil
		},
	}
	threads.addTo(cmd)
	cmd.Flags().BoolVar(&idle, "idle", false, "also try the threads that have finished, and may get more input")
	return cmd
}

const shieldHelp = "Nodes run with their recorded answers and results. No effect runs, and the Store is not written.\n" +
	"What a node does outside Once, a model or a tool cannot be shielded, and happens again."

// compileAll compiles the program's graphs. only is the value of --graph, which must be among them.
func (db *database) compileAll(only string) ([]heddle.AnyGraph, error) {
	if only != "" {
		if _, err := db.env.definition(only); err != nil {
			return nil, err
		}
	}
	var graphs []heddle.AnyGraph
	for _, name := range db.env.graphNames() {
		graph, err := db.compile(name)
		if err != nil {
			return nil, err
		}
		graphs = append(graphs, graph)
	}
	return graphs, nil
}

func (e *Env) showReport(report deploy.CheckResult) {
	if e.json {
		e.stdout.object(report)
		return
	}
	for _, p := range report.Problems {
		e.showProblem(string(p.Cause), p)
	}
	for _, p := range report.Unchecked {
		e.showProblem("not checked", p)
	}
	switch {
	case report.Broken > 0:
	case len(report.Unchecked) > 0:
		e.stdout.printf("Found no problem in %s, apart from what was not checked.\n", count(report.Threads, "thread"))
	default:
		e.stdout.printf("Found no problem in %s.\n", count(report.Threads, "thread"))
	}
}

func (e *Env) showProblem(title string, p deploy.Problem) {
	const mostShown = 5
	place := p.Graph
	if p.Node != "" {
		place += "/" + p.Node
	}
	names := strings.Join(p.Threads[:min(len(p.Threads), mostShown)], ", ")
	if p.Count > mostShown {
		names += fmt.Sprintf(" and %d more", p.Count-mostShown)
	}
	e.stdout.printf("%s: %s\n%s\n  %s: %s\n\n", title, oneLine(place), indent(p.Text, "  "), count(p.Count, "thread"), oneLine(names))
}
