// Research answers a question from the files in a folder, and asks before it writes answer.md.
//
//	go run ./examples/research ask "How does a killed run recover?"
//	go run ./examples/research answer yes
//
// It runs the research graph of the heddle command with the library and SQLite alone, so it builds
// much sooner. Its one thread is in heddle.db, where that command and Studio find it too.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/research"
)

const usage = `give one of these:
  ask QUESTION [--dir FOLDER] [--encoding NAME]   search a folder, and draft an answer
  answer yes | no | MORE WORDS                    publish the draft, drop it, or search again
  continue                                        go on with a run that was killed or failed`

type (
	thread = heddle.Thread[research.State]
	result = heddle.Result[research.State]
)

var (
	dir      = pflag.String("dir", "", "the `folder` to search (default the current one)")
	encoding = pflag.String("encoding", "", "the `name` of the files' encoding, such as gbk (default UTF-8)")
)

func main() {
	pflag.Usage = func() { fmt.Fprintln(os.Stderr, "research:", usage) }
	pflag.Parse()
	if err := run(context.Background(), pflag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "research:", plaintext.Escape(err.Error()))
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) (err error) {
	command := commandOf(args)
	if command == nil {
		return errors.New(usage)
	}
	db, err := sqlite.Open(ctx, "heddle.db", sqlite.Config{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	graph, err := research.New(noModel, noGuests).Compile(heddle.Config{Saver: db})
	if err != nil {
		return err
	}

	end, err := command(ctx, graph.Thread("research"), strings.Join(args[1:], " "))
	if errors.Is(err, heddle.ErrNotFound) {
		return errors.New("nothing has been asked in this folder; begin with: ask QUESTION")
	}
	if err != nil {
		return err
	}
	_, err = fmt.Println(plaintext.Escape(report(end)))
	return err
}

// A command runs the thread until it pauses or ends. text is what follows the command's name.
type command func(ctx context.Context, t *thread, text string) (result, error)

// commandOf returns nil if the arguments do not fit the usage.
func commandOf(args []string) command {
	switch {
	case len(args) > 1 && args[0] == "ask":
		return ask
	case len(args) > 1 && args[0] == "answer":
		return answer
	case len(args) == 1 && args[0] == "continue":
		return continueRun
	}
	return nil
}

func ask(ctx context.Context, t *thread, question string) (result, error) {
	workDir, err := os.Getwd()
	if err != nil {
		return result{}, err
	}
	return t.Run(ctx, func(s *research.State) {
		s.Question = question
		s.Dir = *dir
		s.Encoding = *encoding
		s.WorkDir = workDir
	})
}

// answer replies to the question that an earlier process left in the database.
func answer(ctx context.Context, t *thread, text string) (result, error) {
	state, err := t.State(ctx)
	if err != nil {
		return result{}, err
	}
	if len(state.Interrupts) == 0 {
		return result{}, fmt.Errorf("no draft waits for an answer; %s", usage)
	}
	return t.Resume(ctx, plaintext.Answer(state.Interrupts[0].Schema, text))
}

// continueRun starts from the last checkpoint, so no finished task runs again.
func continueRun(ctx context.Context, t *thread, _ string) (result, error) {
	return t.Continue(ctx)
}

func report(end result) string {
	if len(end.Interrupts) == 0 {
		return "The draft was " + end.Values.Outcome + "."
	}
	return end.Values.Answer + "\n" + plaintext.Show(end.Interrupts[0].Value) +
		"\nThe thread waits in heddle.db for as long as it takes:\n  go run ./examples/research answer true"
}

// noModel has the draft quote the passages that it finds.
func noModel(context.Context) (research.Model, error) { return nil, nil }

// noGuests says that every run is that of the person who started the program.
func noGuests(context.Context) bool { return false }
