package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/internal/suggest"
)

// defaultSample is how many threads a replay takes if it is told neither which nor how many.
const defaultSample = 100

// replayFlags are those of the replay command.
type replayFlags struct {
	threads            selection
	status             string
	ignore, ignoreText []string
	skipUnreplayable   bool
	save, fixture      string
	redact             []string
	live               bool
}

func (e *Env) replayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay [THREAD...]",
		Short: "Run threads through this program's code, and show the first node that differs",
		Long: "Run the recorded tasks of some threads, or of the latest 100, through this program's graphs.\n" +
			"It shows the first node whose writes, route, question or prompt differ, and then exits with 1.\n" +
			"It only reads, and calls no model unless --live is given. Model calls need a thread that ran\n" +
			"with --record.\n\n" + shieldHelp,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(args); err != nil {
				return err
			}
			switch ctx := cmd.Context(); {
			case f.save != "":
				return e.saveFixture(ctx, args[0], f.save, f.redact)
			case f.fixture != "":
				return e.replayFixture(ctx, f)
			default:
				return e.replayStored(ctx, f, args)
			}
		},
	}
	flags := cmd.Flags()
	f.threads.addTo(cmd)
	flags.StringVar(&f.status, "status", "", "only threads with this `status`: idle, busy, sleeping, interrupted or error")
	flags.IntVar(&f.threads.Limit, "limit", 0, "take this `number` of threads, the latest first (default 100 unless threads are named)")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "overlook the JSON `keys` with these names, such as updated_at")
	flags.StringArrayVar(&f.ignoreText, "ignore-text", nil, "overlook what this regular `expression` matches in strings and prompts")
	flags.BoolVar(&f.skipUnreplayable, "skip-unreplayable", false, "exit with 0 although some threads are not replayable")
	flags.StringVar(&f.save, "save", "", "save one thread as a fixture in this new `file`, and replay nothing")
	flags.StringArrayVar(&f.redact, "redact", nil, "with --save, replace what this regular `expression` matches")
	flags.StringVar(&f.fixture, "fixture", "", "replay the fixture in this `file`, in place of a database")
	flags.BoolVar(&f.live, "live", false, "call the models, and compare the old and new replies by score, tokens, cost and time")
	cmd.MarkFlagsMutuallyExclusive("save", "fixture", "live")
	return cmd
}

// check refuses flags that do not go together.
func (f replayFlags) check(threads []string) error {
	selects := f.threads.Graph != "" || f.threads.Prefix != "" || f.status != "" || f.threads.Limit != 0
	compares := len(f.ignore)+len(f.ignoreText) > 0 || f.skipUnreplayable
	switch {
	case f.status != "" && !slices.Contains(statuses, f.status):
		return usagef("there is no status %q; %s", f.status, suggest.Hint(f.status, statuses))
	case f.threads.Limit < 0:
		return usagef("--limit must not be negative")
	case f.save != "" && (len(threads) != 1 || selects):
		return usagef("--save takes one thread; name it, and choose no others")
	case f.save == "" && len(f.redact) > 0:
		return usagef("--redact goes with --save")
	case f.fixture != "" && (len(threads) > 0 || selects):
		return usagef("--fixture has its own thread; choose no others")
	case f.live && len(threads) == 0 && f.threads.Limit == 0:
		return usagef("--live pays for each model call again; name the threads, or give --limit")
	case compares && (f.live || f.save != ""):
		return usagef("--ignore, --ignore-text and --skip-unreplayable go with neither --live nor --save")
	}
	return nil
}

func (f replayFlags) options() (deploy.ReplayOptions, error) {
	patterns, err := compilePatterns("--ignore-text", f.ignoreText)
	return deploy.ReplayOptions{Ignore: f.ignore, IgnoreText: patterns}, err
}

func compilePatterns(flag string, expressions []string) ([]*regexp.Regexp, error) {
	var patterns []*regexp.Regexp
	for _, expression := range expressions {
		pattern, err := regexp.Compile(expression)
		if err != nil {
			return nil, usagef("%s: %w", flag, err)
		}
		if pattern.MatchString("") {
			return nil, usagef("%s: %q matches the empty text, and so everywhere; use + in place of *", flag, expression)
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

func (e *Env) replayStored(ctx context.Context, f replayFlags, ids []string) error {
	opts, err := f.options()
	if err != nil {
		return err
	}
	db, err := f.threads.open(ctx, e, Read, ids)
	if err != nil {
		return err
	}
	graphs, err := db.compileAll(f.threads.Graph)
	if err != nil {
		return err
	}
	query := f.threads.ThreadQuery
	query.Status = heddle.Status(f.status)
	if len(ids) == 0 {
		query.Order = checkpoint.ByUpdated
		query.Desc = true
		if query.Limit == 0 {
			query.Limit = defaultSample
		}
	}
	if f.live {
		return e.evaluate(ctx, graphs, query)
	}
	verdicts := map[deploy.Verdict]int{}
	for result, err := range deploy.ReplayAll(ctx, graphs, query, opts) {
		if err != nil || e.stdout.err != nil {
			return err
		}
		verdicts[result.Verdict]++
		e.showReplay(result)
	}
	return f.outcome(verdicts)
}

func (e *Env) showReplay(result deploy.ReplayResult) {
	if e.json {
		e.stdout.object(result)
		return
	}
	result.Thread = oneLine(result.Thread)
	e.stdout.printf("%s\n", result)
}

// outcome returns the error with which a replay ends, given how many threads had each verdict.
func (f replayFlags) outcome(verdicts map[deploy.Verdict]int) error {
	differing := verdicts[deploy.Differs]
	unreplayable := verdicts[deploy.NotReplayable]
	all := count(verdicts[deploy.Same]+differing+unreplayable, "thread")
	switch {
	case len(verdicts) == 0:
		return errors.New("there are no such threads, so nothing was replayed")
	case differing > 0:
		return fmt.Errorf("this code differs in %d of %s", differing, all)
	case unreplayable > 0 && !f.skipUnreplayable:
		return fmt.Errorf("%d of %s cannot be replayed; --skip-unreplayable lets that pass", unreplayable, all)
	}
	return nil
}
