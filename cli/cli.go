// Package cli gives your own graphs the commands of the heddle program: run,
// resume, recover, chat, threads, state, history and the rest.
//
//	func main() {
//		cli.App{Graphs: []heddle.Definition{mailer()}}.Main()
//	}
//
// It links SQLite and nothing heavier. Other databases, model providers and
// commands are plugged in through [App].
//
// A command exits with 0 when it succeeds or its run pauses, 1 when it fails, 2
// on wrong usage, 130 after Ctrl-C and 143 after SIGTERM.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/internal/version"
	"github.com/heddle/heddle/store"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitTerminated  = 143
)

// App is a command-line program over a set of graphs.
type App struct {
	// Name is what help and hints call the program. By default it is the name
	// that the program was started by.
	Name string
	// Graphs are compiled once the database is known. One whose state has the string
	// field work_dir finds there the folder in which its input was given.
	Graphs []heddle.Definition
	// Config is what they run on. The database provides its Saver and Store, and
	// HEDDLE_KEY, if set, its Cipher.
	Config heddle.Config
	// Store configures the database's Store.
	Store store.Config

	// Backends open the --db URLs that have these schemes, such as "postgres".
	// Anything that is not a URL is a SQLite file.
	Backends map[string]Backend
	// Models make the model for --model PROVIDER:NAME, by provider. Graphs reach
	// it through [Model] or [ModelOf].
	Models map[string]func(name string) chat.Model
	// Commands are added to the built-in ones.
	Commands []Command

	// Score and Prices are for replay --live, as in [deploy.EvaluateOptions].
	Score  func(ctx context.Context, turn deploy.Turn) (float64, error)
	Prices map[string]agent.Price
	// Redact is for replay --save, as in [deploy.FixtureOptions].
	Redact func(text string) string
}

// Main runs the program's own arguments and exits. Ctrl-C stops a run for a
// person to resume, and SIGTERM stops it for another process to recover. A second
// signal ends the program at once.
func (a App) Main() {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		first := <-signals
		signal.Stop(signals)
		if first == syscall.SIGTERM {
			cancel(heddle.ErrShutdown)
		}
		cancel(nil)
	}()
	os.Exit(a.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run runs one command, given without the program's name, and returns its exit code.
func (a App) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	env := &Env{app: a, stdout: &output{w: stdout}, stderr: &output{w: stderr}}
	env.stdin = newLineReader(stdin, &env.encoding)
	root := env.rootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addCompletionCommand(root) // which keeps the stdout that it finds
	env.markStart(root)

	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !env.started {
		err = usageError{err}
	}
	err = errors.Join(err, env.close())
	if err == nil {
		err = env.stdout.err
	}
	if err == nil {
		return 0
	}
	if ctx.Err() == nil || !errors.Is(err, context.Canceled) {
		env.stderr.printf("%s: %v\n", root.Name(), err)
	}
	if errors.Is(err, crypt.ErrKey) {
		env.stderr.printf("Keys come from HEDDLE_KEY, and are used for the Store with --encrypt-store.\n")
	}
	if _, wrong := errors.AsType[usageError](err); wrong {
		env.stderr.printf("See '%s --help'.\n", cmd.CommandPath())
		return exitUsage
	}
	switch {
	case errors.Is(context.Cause(ctx), heddle.ErrShutdown):
		return exitTerminated
	case ctx.Err() != nil:
		return exitInterrupted
	}
	return exitFailure
}

func (e *Env) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           e.name(),
		Short:         "Run and inspect durable agent graphs",
		Version:       buildOf(version.Build()).Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          knownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error {
			e.stderr.printf("%s\n", cmd.UsageString())
			return usagef("name a command")
		},
	}
	flags := root.PersistentFlags()
	flags.StringVar(&e.db, "db", "", "the database: a SQLite `file` or a URL (default $HEDDLE_DB, or "+defaultDB+")")
	flags.BoolVar(&e.json, "json", false, "print JSON")
	flags.Var(&e.encoding, "encoding", "the encoding of text without a byte order mark, by a `name` such as gbk")
	flags.BoolVar(&e.encryptStore, "encrypt-store", false, "use $HEDDLE_KEY for the Store's values as well as for threads")
	flags.BoolVar(&e.record, "record", false, "keep the prompt and the reply of each model call, for the prompt command")
	if len(e.app.Models) > 0 {
		flags.StringVar(&e.model, "model", "", "the language model, as `provider:name` (default $HEDDLE_MODEL)")
		_ = root.RegisterFlagCompletionFunc("model", e.completeModel) // the flag exists
	}
	e.flags = flags
	root.SetFlagErrorFunc(flagError)

	group := func(title string, commands ...*cobra.Command) {
		if title != "" {
			root.AddGroup(&cobra.Group{ID: title, Title: title})
		}
		for _, cmd := range commands {
			cmd.GroupID = title
			e.complete(cmd)
			root.AddCommand(cmd)
		}
	}
	group("Run:", e.runCommand(), e.resumeCommand(), e.signalCommand(), e.recoverCommand(), e.chatCommand())
	group("Inspect:", e.threadsCommand(), e.stateCommand(), e.historyCommand(), e.promptCommand(), e.graphCommand())
	group("Change a thread:", e.updateCommand(), e.forkCommand(), e.cancelCommand(), e.deleteCommand())
	group("Before a deploy:", e.checkCommand(), e.replayCommand())
	group("Maintain the database:", e.migrateCommand(), e.pruneCommand(), e.sweepCommand(), e.exportCommand(), e.importCommand(),
		e.verifyCommand(), e.rekeyCommand(), e.eraseCommand())
	group("", e.versionCommand())
	for _, command := range e.app.Commands {
		// The program's own command wins, so that a new built-in one cannot break it.
		cmd := command(e)
		if i := slices.IndexFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == cmd.Name() }); i >= 0 {
			root.RemoveCommand(root.Commands()[i])
		}
		root.AddCommand(cmd)
	}
	return root
}

// markStart notes when a command gets as far as running, since whatever cobra
// refuses before that is wrong usage.
func (e *Env) markStart(cmd *cobra.Command) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			e.started = true
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		e.markStart(sub)
	}
}

func (e *Env) name() string {
	if e.app.Name != "" {
		return e.app.Name
	}
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}
