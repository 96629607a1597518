package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/deploy"
)

// evaluate is replay --live.
func (e *Env) evaluate(ctx context.Context, graphs []heddle.AnyGraph, query heddle.ThreadQuery) error {
	if _, err := e.newModels(); err != nil { // a command that only reads has let a wrong --model pass
		return err
	}
	opts := deploy.EvaluateOptions{Threads: query, Score: e.app.Score, Prices: e.app.Prices}
	opts.Each = func(turn deploy.TurnResult) {
		switch {
		case e.json:
			e.stdout.object(turn)
		case turn.New.Score < turn.Old.Score:
			e.stdout.printf("%s: %q, at step %d, falls from %.4g to %.4g\n", oneLine(turn.Thread), turn.Node, turn.Step, turn.Old.Score, turn.New.Score)
		}
	}
	total, err := deploy.Evaluate(ctx, graphs, opts)
	if total.Skipped > 0 {
		e.stderr.printf("Skipped %d that cannot be compared, such as %s\n", total.Skipped, total.WhySkipped)
	}
	if total.Turns == 0 && err == nil {
		return errors.New("these threads have no recorded model call to compare")
	}
	if total.Turns > 0 {
		e.showEvaluation(total)
	}
	return err
}

func (e *Env) showEvaluation(total deploy.EvaluateResult) {
	if e.json {
		e.stdout.object(total)
		return
	}
	rows := [][]string{{"", "OLD", "NEW"}}
	add := func(name string, show func(deploy.Measures) string) {
		rows = append(rows, []string{name, show(total.Old), show(total.New)})
	}
	if e.app.Score != nil {
		add("score", func(m deploy.Measures) string { return fmt.Sprintf("%.4g", m.Score) })
	}
	add("input tokens", func(m deploy.Measures) string { return strconv.Itoa(m.InputTokens) })
	add("output tokens", func(m deploy.Measures) string { return strconv.Itoa(m.OutputTokens) })
	if len(e.app.Prices) > 0 {
		add("cost", func(m deploy.Measures) string { return fmt.Sprintf("%.4f", m.Cost) })
	}
	add("time", func(m deploy.Measures) string { return m.Duration.Round(time.Millisecond).String() })
	add("failures", func(m deploy.Measures) string { return strconv.Itoa(m.Failures) })
	e.stdout.table(rows)
	e.stdout.printf("%s of %s", count(total.Turns, "turn"), count(total.Threads, "thread"))
	if e.app.Score != nil {
		e.stdout.printf(": %d better, %d worse", total.Better, total.Worse)
	}
	e.stdout.printf(".\n")
}
