package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/plaintext"
)

// runFlags are the options of every command that runs a graph.
type runFlags struct {
	settings      string
	before, after []string
	stepLimit     int
}

func (f *runFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.settings, "settings", "", "the run's settings, as `JSON` or @FILE")
	flags.StringSliceVar(&f.before, "break-before", nil, "stop before these `nodes`")
	flags.StringSliceVar(&f.after, "break-after", nil, "stop after these `nodes`")
	flags.IntVar(&f.stepLimit, "step-limit", 0, "fail after this many `steps`")
}

func (f *runFlags) options(e *Env) (opts []heddle.RunOption, err error) {
	settings, err := e.readObject("--settings", f.settings)
	if settings != nil {
		opts = append(opts, heddle.Settings(settings))
	}
	if f.before != nil {
		opts = append(opts, heddle.BreakBefore(f.before...))
	}
	if f.after != nil {
		opts = append(opts, heddle.BreakAfter(f.after...))
	}
	if f.stepLimit != 0 {
		opts = append(opts, heddle.StepLimit(f.stepLimit))
	}
	return opts, err
}

const threadUsage = "the thread's `id`, new or old (default a new one)"

// threadID returns the id of --thread, or makes one up.
func threadID(cmd *cobra.Command, given, graph string) string {
	if cmd.Flags().Changed("thread") {
		return given
	}
	return graph + "-" + strings.ToLower(rand.Text()[:12])
}

func (e *Env) runCommand() *cobra.Command {
	var flags runFlags
	var inputArg, id string
	var attach []string
	cmd := &cobra.Command{
		Use:   "run GRAPH [TEXT]",
		Short: "Run a graph until it ends or pauses",
		Long: "Run a graph until it ends or pauses.\n\n" +
			"TEXT becomes a user's message if the graph has messages, and otherwise its first\n" +
			"string field. The graphs are: " + strings.Join(e.graphNames(), ", ") + ".",
		Args: takes(1, "GRAPH"),
		RunE: func(cmd *cobra.Command, args []string) error {
			topology, err := e.topology(args[0])
			if err != nil {
				return err
			}
			input, err := e.readObject("--input", inputArg)
			if err != nil {
				return err
			}
			attachments, err := e.readAttachments(topology, input, attach)
			if err == nil && len(args) > 1 && len(attachments) == 0 {
				input, err = withText(topology, input, args[1])
			}
			if err != nil {
				return err
			}
			r, err := e.newThreadRunner(cmd.Context(), args[0], threadID(cmd, id, args[0]), flags)
			if err != nil {
				return err
			}
			if len(attachments) > 0 {
				input, err = r.withAttachments(cmd.Context(), input, strings.Join(args[1:], ""), attachments)
				if err != nil {
					return err
				}
			}
			first, err := e.start(topology, input)
			if err != nil {
				return err
			}
			return r.drive(cmd.Context(), r.thread, first)
		},
	}
	cmd.Flags().StringVar(&inputArg, "input", "", "state fields, as a `JSON` object, @FILE, or @- for stdin")
	cmd.Flags().StringArrayVar(&attach, "attach", nil, "attach this `file` to the message; may be repeated")
	cmd.Flags().StringVar(&id, "thread", "", threadUsage)
	flags.addTo(cmd)
	return cmd
}

// newThreadRunner makes a runner for a thread that need not exist yet.
func (e *Env) newThreadRunner(ctx context.Context, name, id string, flags runFlags) (*runner, error) {
	opts, err := flags.options(e)
	if err != nil {
		return nil, err
	}
	db, err := e.database(ctx, Create)
	if err != nil {
		return nil, err
	}
	graph, err := db.compile(name)
	if err != nil {
		return nil, err
	}
	return e.newRunner(graph, id, opts), nil
}

func (e *Env) resumeCommand() *cobra.Command {
	var flags runFlags
	var where place
	var questionID, updateArg string
	var sendArgs []string
	var next command
	cmd := &cobra.Command{
		Use:   "resume THREAD [ANSWER]",
		Short: "Answer a thread's question, or continue its run",
		Long: "Answer a thread's question and run on. ANSWER is JSON, or plain text.\n\n" +
			"Without one, the run continues from where it stopped or failed.",
		Args: takes(1, "THREAD"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if questionID != "" && len(args) == 1 {
				return usagef("--interrupt needs an ANSWER")
			}
			update, err := e.readObject("--update", updateArg)
			if update != nil {
				next.Update = heddle.FromJSON(update)
			}
			opts, optsErr := flags.options(e)
			if err := errors.Join(err, optsErr); err != nil {
				return err
			}
			graph, err := e.graphOf(ctx, args[0])
			if err != nil {
				return err
			}
			r := e.newRunner(graph, args[0], opts)
			target := where.of(r.thread)
			next.Sends, err = parseSends(sendArgs)
			if err != nil {
				return err
			}
			if len(args) > 1 {
				next.Answers, err = answersFor(ctx, target, questionID, args[1])
				if err != nil {
					return err
				}
			}
			return r.drive(ctx, target, next)
		},
	}
	cmd.Flags().StringVar(&questionID, "interrupt", "", "the `id` of the question to answer, if several wait")
	cmd.Flags().StringVar(&updateArg, "update", "", "first write these state fields, as `JSON` or @FILE")
	cmd.Flags().StringSliceVar(&next.Goto, "goto", nil, "also run these `nodes` next")
	cmd.Flags().StringArrayVar(&sendArgs, "send", nil, "also run a worker next, given as `worker=JSON`; may be repeated")
	cmd.Flags().StringVar(&where.at, "at", "", atUsage)
	cmd.Flags().StringVar(&where.in, "in", "", inUsage)
	flags.addTo(cmd)
	return cmd
}

func parseSends(args []string) ([]heddle.Send, error) {
	var sends []heddle.Send
	for _, arg := range args {
		worker, text, found := strings.Cut(arg, "=")
		if !found {
			return nil, usagef(`--send takes a worker and its argument, such as 'fetch={"url": "…"}'`)
		}
		value, err := parseJSON("--send "+worker, []byte(text))
		if err != nil {
			return nil, err
		}
		sends = append(sends, heddle.Send{Worker: worker, Arg: value})
	}
	return sends, nil
}

// answersFor reads an answer in the light of the question that it is for.
func answersFor(ctx context.Context, t *thread, id, typed string) (heddle.Answers, error) {
	state, err := t.State(ctx)
	if err != nil {
		return nil, err
	}
	if id == "" && len(state.Interrupts) > 1 {
		waiting := ""
		for _, q := range state.Interrupts {
			waiting += fmt.Sprintf("\n  %s  %s: %s", q.ID, q.Node, clip(plain(q.Value), 80))
		}
		return nil, fmt.Errorf("%d questions are waiting; choose one with --interrupt ID:%s", len(state.Interrupts), waiting)
	}
	asked := state.Interrupts
	for _, answer := range state.Answered {
		asked = append(asked, answer.Question)
	}
	var q heddle.Question // without one, the run explains why it refuses the answer
	if i := slices.IndexFunc(asked, func(q heddle.Question) bool { return id == "" || q.ID == id }); i >= 0 {
		q = asked[i]
	}
	return heddle.Answers{id: plaintext.Answer(q.Schema, typed)}, nil
}
