package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/suggest"
)

// tableRows is how many rows are held back to line up their columns.
const tableRows = 1000

var statuses = []string{string(heddle.StatusIdle), string(heddle.StatusBusy), string(heddle.StatusSleeping),
	string(heddle.StatusInterrupted), string(heddle.StatusError)}

func (e *Env) threadsCommand() *cobra.Command {
	query := selection{heddle.ThreadQuery{Order: checkpoint.ByUpdated, Desc: true}}
	var status, pause string
	cmd := &cobra.Command{
		Use:   "threads",
		Short: "List the threads, the latest first",
		Args:  takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			query.Status = heddle.Status(status)
			if status != "" && !slices.Contains(statuses, status) {
				return usagef("there is no status %q; %s", status, suggest.Hint(status, statuses))
			}
			query.Pause = heddle.Pause(pause)
			if pause != "" && query.Pause != heddle.PauseQuestion && query.Pause != heddle.PauseStopped {
				return usagef("there is no pause %q; give question or stopped", pause)
			}
			if query.Limit < 0 {
				return usagef("--limit must not be negative")
			}
			access := Read
			if pause != "" {
				access = Write // threads of an earlier format get their label now
			}
			db, err := e.database(cmd.Context(), access)
			if e.nothingRunYet(err) {
				e.stderr.printf("No threads: %v\n", err)
				return nil
			}
			if err != nil {
				return err
			}
			return e.listThreads(cmd.Context(), db, query.ThreadQuery)
		},
	}
	cmd.Flags().StringVar(&status, "status", "", "only threads with this `status`: idle, busy, sleeping, interrupted or error")
	cmd.Flags().StringVar(&pause, "pause", "", "only threads that are interrupted for this `reason`: question or stopped")
	query.addTo(cmd)
	cmd.Flags().IntVar(&query.Limit, "limit", 0, "list at most this `number`")
	return cmd
}

func (e *Env) listThreads(ctx context.Context, db *database, query heddle.ThreadQuery) error {
	rows := [][]string{{"THREAD", "GRAPH", "STATUS", "UPDATED"}}
	found := false
	for info, err := range db.Threads(ctx, query) {
		if err != nil || e.stdout.err != nil {
			return err
		}
		found = true
		if e.json {
			e.stdout.object(info)
			continue
		}
		rows = append(rows, []string{info.ID, info.Graph, string(info.Status), localTime(info.Updated)})
		if len(rows) == tableRows {
			e.stdout.table(rows)
			rows = nil
		}
	}
	if near, ok := suggest.Nearest(query.Graph, e.graphNames()); !found && ok && query.Graph != "" && near != query.Graph {
		e.stderr.printf("No threads; did you mean the graph %q?\n", near)
	} else if !found {
		e.stderr.printf("No threads.\n")
	} else if !e.json {
		e.stdout.table(rows)
	}
	return nil
}

func (e *Env) stateCommand() *cobra.Command {
	var where place
	cmd := &cobra.Command{
		Use:   "state THREAD",
		Short: "Show a thread's values and what it waits for",
		Args:  takes(0, "THREAD"),
		RunE: func(cmd *cobra.Command, args []string) error {
			t, info, err := e.storedThread(cmd.Context(), Read, args[0])
			if err != nil {
				return err
			}
			state, err := where.of(t).State(cmd.Context())
			if err != nil {
				return err
			}
			if e.json {
				e.stdout.object(reportOf(info.ID, state))
				return nil
			}
			e.showState(info, state)
			if where == (place{}) && len(state.Interrupts) > 0 {
				e.showResume(info.ID, state.Interrupts)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&where.at, "at", "", atUsage)
	cmd.Flags().StringVar(&where.in, "in", "", inUsage)
	return cmd
}

func (e *Env) showState(info heddle.ThreadInfo, state snapshot) {
	rows := [][]string{{"thread", info.ID}, {"graph", info.Graph}, {"status", string(state.Status)}}
	if state.ID != "" {
		rows = append(rows, []string{"checkpoint", state.ID}, []string{"saved", localTime(state.Created)})
	}
	if len(state.Next) > 0 {
		rows = append(rows, []string{"next", tally(state.Next)})
	}
	if len(state.Waits) > 0 {
		rows = append(rows, []string{"waits for", describeWaits(state.Waits)})
	}
	if state.Status == heddle.StatusSleeping && !info.Due.IsZero() {
		rows = append(rows, []string{"wakes", localTime(info.Due)})
	}
	for _, task := range state.Tasks {
		if task.Namespace != "" {
			rows = append(rows, []string{"subgraph", task.Namespace})
		}
	}
	e.stdout.table(rows)
	e.stdout.printf("\n")
	e.showValues(fieldsOf(state.Values))
	if state.Error != "" {
		e.stdout.printf("\nThe last run failed:\n%s\n", indent(state.Error, "  "))
	}
	for _, signal := range state.Signals {
		if signal.Problem != "" {
			e.stdout.printf("\nThe signal %s with %s was set aside:\n%s\n", oneLine(signal.Name), clip(string(signal.Value), lineWidth), indent(signal.Problem, "  "))
		}
	}
	for _, q := range state.Interrupts {
		e.showQuestion(q)
	}
}

func (e *Env) graphCommand() *cobra.Command {
	var dot bool
	cmd := &cobra.Command{
		Use:   "graph GRAPH",
		Short: "Draw a graph as Mermaid",
		Long:  "Draw a graph as Mermaid. With --json, print its nodes, edges and JSON Schemas.",
		Args:  takes(0, "GRAPH"),
		RunE: func(_ *cobra.Command, args []string) error {
			topology, err := e.topology(args[0])
			switch {
			case err != nil:
				return err
			case dot && e.json:
				return usagef("give either --dot or --json")
			case e.json:
				e.stdout.object(topology)
			case dot:
				e.stdout.printf("%s", topology.DOT())
			default:
				e.stdout.printf("%s", topology.Mermaid())
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&dot, "dot", false, "draw it for Graphviz instead")
	return cmd
}
