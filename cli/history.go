package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
)

// changesShown bounds the lines of one checkpoint's diff.
const changesShown = 20

func (e *Env) historyCommand() *cobra.Command {
	var where place
	var diff bool
	var limit int
	cmd := &cobra.Command{
		Use:   "history THREAD",
		Short: "List a thread's checkpoints, the newest first",
		Long: "List a thread's checkpoints, the newest first, with its branches drawn as a tree.\n\n" +
			"With --json each has its values and its writes; --diff then leaves the values out.",
		Args: takes(0, "THREAD"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if limit < 0 {
				return usagef("--limit must not be negative")
			}
			t, _, err := e.storedThread(cmd.Context(), Read, args[0])
			if err != nil {
				return err
			}
			query := heddle.HistoryQuery{Limit: limit, WithoutValues: diff || !e.json}
			var branches tree
			for s, err := range where.of(t).History(cmd.Context(), query) {
				if err != nil || e.stdout.err != nil {
					return err
				}
				if e.json {
					e.stdout.object(s)
				} else {
					e.showCheckpoint(&branches, s, diff)
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&diff, "diff", false, "show what each step changed")
	cmd.Flags().IntVar(&limit, "limit", 0, "list at most this `number`")
	cmd.Flags().StringVar(&where.at, "at", "", "start with the checkpoint that has this `id`")
	cmd.Flags().StringVar(&where.in, "in", "", inUsage)
	return cmd
}

func (e *Env) showCheckpoint(branches *tree, s snapshot, diff bool) {
	join, node, below := branches.add(s.ID, s.Parent)
	if join != "" {
		e.stdout.printf("%s\n", join)
	}
	var writers []string
	for _, w := range s.Writes {
		writers = append(writers, w.Node)
	}
	what := tally(writers)
	switch {
	case s.Source == heddle.SourceUpdate && what != "":
		what = "update as " + what
	case s.Source != heddle.SourceLoop:
		what = string(s.Source)
	}
	if len(s.Next) > 0 {
		what += " → " + tally(s.Next)
	}
	e.stdout.printf("%s %s  %s  step %d  %s\n", node, s.ID, localTime(s.Created), s.Step, what)
	if diff {
		for _, change := range changesOf(s) {
			e.stdout.printf("%s   %s\n", below, clip(change, lineWidth))
		}
	}
}

var verbSigns = map[string]string{"set": "=", "replace": "=", "add": "+=", "append": "+="}

// changesOf lists what happened at a checkpoint and then what made it, so that
// the whole history reads from the newest to the oldest.
func changesOf(s snapshot) (lines []string) {
	if s.Error != "" {
		lines = append(lines, "failed: "+s.Error)
	}
	for _, q := range s.Interrupts {
		lines = append(lines, fmt.Sprintf("%s asks %s: %s", q.Node, q.Name, q.Value))
	}
	for _, a := range s.Answered {
		told := "was told"
		if a.Subject != "" {
			told = a.Subject + " answered"
		}
		lines = append(lines, fmt.Sprintf("%s asked %s, and %s %s", a.Question.Node, a.Question.Name, told, a.Value))
	}
	for _, signal := range s.Signals {
		did := "received"
		if signal.Problem != "" {
			did = "set aside"
		}
		lines = append(lines, fmt.Sprintf("%s %s the signal %s: %s", signal.Node, did, signal.Name, signal.Value))
	}
	for _, w := range s.Writes {
		for _, op := range w.Ops {
			verb, ok := verbSigns[op.Verb]
			if !ok {
				verb = op.Verb
			}
			if op.Overruled {
				verb = "(overruled) " + verb
			}
			if op.Verb == "replace" && op.Value == nil {
				op.Value = heddle.JSON("(empty)")
			}
			lines = append(lines, fmt.Sprintf("%s %s %s", op.Field, verb, op.Value))
		}
	}
	if hidden := len(lines) - changesShown; hidden > 0 {
		lines = append(lines[:changesShown], fmt.Sprintf("… and %d more, which --json shows", hidden))
	}
	return lines
}

// tree draws branches in columns, from the newest checkpoint down. Each column
// holds the id of the parent that it leads to, or nothing if it is free.
type tree []string

// add returns the margins for a checkpoint: a line above it where branches meet,
// its own, and that of the lines below it.
func (t *tree) add(id, parent string) (join, node, below string) {
	column := slices.Index(*t, id)
	if column < 0 {
		column = slices.Index(*t, "")
		if column < 0 {
			column = len(*t)
			*t = append(*t, "")
		}
	}
	join = t.join(column, id)
	(*t)[column] = parent
	for len(*t) > column+1 && (*t)[len(*t)-1] == "" {
		*t = (*t)[:len(*t)-1]
	}
	marks := t.marks()
	below = strings.Join(marks, " ")
	marks[column] = "●"
	return join, strings.Join(marks, " "), below
}

// join ends the other columns that lead to id, and draws them meeting this one.
func (t tree) join(column int, id string) string {
	marks := t.marks()
	last := column
	for i := column + 1; i < len(t); i++ {
		if t[i] == id {
			marks[i] = "┴"
			t[i] = ""
			last = i
		}
	}
	if last == column {
		return ""
	}
	marks[column] = "├"
	marks[last] = "╯"
	meeting := strings.ReplaceAll(strings.Join(marks[column:last+1], "─"), " ", "─")
	return strings.Join(slices.Concat(marks[:column], []string{meeting}, marks[last+1:]), " ")
}

func (t tree) marks() []string {
	marks := make([]string, len(t))
	for i, awaited := range t {
		marks[i] = "│"
		if awaited == "" {
			marks[i] = " "
		}
	}
	return marks
}
