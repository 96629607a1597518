// Research answers a question from the files in a folder, and asks before it writes answer.md.
//
//	go run ./examples/research ask "How does a killed run recover?"
//	go run ./examples/research answer true
//	go run ./examples/research continue   # if you have killed a run
//
// It runs the graph in internal/research/research.go with the library and SQLite alone, so it builds
// much sooner than the heddle command. Its one thread is in heddle.db, where that command finds it too.
// For a program to copy, see examples/quickstart.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/research"
)

const database = "heddle.db"

type (
	thread  = heddle.Thread[research.State]
	command = heddle.Command[research.State]
	result  = heddle.Result[research.State]
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "research:", plaintext.Escape(err.Error()))
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) (err error) {
	req, err := parse(args)
	if err != nil {
		return err
	}
	db, err := sqlite.Open(ctx, database, sqlite.Config{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	graph, err := research.New(noModel, noGuests).Compile(heddle.Config{Saver: db})
	if err != nil {
		return err
	}

	t := graph.Thread("research")
	var cmd command // an empty one goes on from the last checkpoint, so no finished task runs again
	switch req.verb {
	case "ask":
		cmd, err = prepareQuestion(ctx, t, req)
	case "answer":
		cmd, err = prepareAnswer(ctx, t, req.text)
	}
	if err == nil {
		err = stream(ctx, t, cmd)
	}
	if errors.Is(err, heddle.ErrNotFound) {
		return errors.New("nothing has been asked in this folder; begin with: ask QUESTION")
	}
	return err
}

// prepareQuestion returns the input for a new search.
func prepareQuestion(ctx context.Context, t *thread, req request) (command, error) {
	// A killed run keeps its thread until it is continued or cancelled.
	if err := t.Cancel(ctx); err != nil && !errors.Is(err, heddle.ErrNotFound) {
		return command{}, err
	}
	workDir, err := os.Getwd()
	if err != nil {
		return command{}, err
	}
	input := func(s *research.State) {
		s.Question = req.text
		s.Dir = req.dir
		s.Encoding = req.encoding
		s.WorkDir = workDir
	}
	return command{Input: input}, nil
}

// prepareAnswer returns the reply to the question that an earlier process has left in the database.
func prepareAnswer(ctx context.Context, t *thread, text string) (command, error) {
	state, err := t.State(ctx)
	if err != nil {
		return command{}, err
	}
	if len(state.Interrupts) == 0 {
		return command{}, fmt.Errorf("no draft waits for an answer; %w", errUsage)
	}
	q := state.Interrupts[0]
	return command{Answers: heddle.Answers{q.ID: plaintext.Answer(q.Schema, text)}}, nil
}

// stream runs the thread until it pauses or ends, and names each node as that begins.
func stream(ctx context.Context, t *thread, cmd command) error {
	running := ""
	for event, err := range t.Stream(ctx, cmd, heddle.EventTaskStart) {
		if err != nil {
			return err
		}
		if event.Kind == heddle.EventDone {
			_, err := fmt.Println(plaintext.Escape(report(*event.Result)))
			return err
		}
		if event.Task.Node != running {
			running = event.Task.Node
			fmt.Fprintln(os.Stderr, "→", running)
		}
	}
	return nil
}

func report(end result) string {
	if len(end.Interrupts) == 0 {
		return "The draft was " + end.Values.Outcome + "."
	}
	question := plaintext.Show(end.Interrupts[0].Value)
	return fmt.Sprintf("%s\n%s\nThe thread waits in %s for as long as it takes:\n  go run ./examples/research answer true",
		end.Values.Answer, question, database)
}

// noModel has the draft quote the passages that it finds.
func noModel(context.Context) (research.Model, error) { return nil, nil }

// noGuests says that every run is that of the person who started the program.
func noGuests(context.Context) bool { return false }
