// Research answers a question from the files in a folder, and asks before it writes answer.md.
//
//	go run ./examples/research run research "How does a killed run recover?"
//
// It is the research graph of the heddle command, on SQLite. It builds much sooner than that
// command, because it leaves out the server, the other databases and the model providers.
package main

import (
	"context"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/research"
)

func main() {
	cli.App{Graphs: []heddle.Definition{research.New(cli.ModelOf, isGuest)}}.Main()
}

// isGuest is always false: without a server, every run is that of the person who started the program.
func isGuest(context.Context) bool { return false }
