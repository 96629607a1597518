package servecmd_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/server/servecmd"
	"github.com/heddle/heddle/studio/studiocmd"
)

func ExampleNew() {
	type State struct{ Text string }
	b := heddle.New[State]("echo")
	b.Node("echo", func(context.Context, *State) error { return nil })
	b.Edge(heddle.Start, "echo")
	graphs := []heddle.Definition{b}

	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	cfg := servecmd.Config{
		Server: server.Config{Workers: 20}, // the default of --workers
		Mount: func(srv *server.Server, _ heddle.Config) error {
			fmt.Println("serving", srv.Graphs()[0].Name())
			stop() // in place of Ctrl-C; a real program adds its own routes here
			return nil
		},
	}
	app := cli.App{Graphs: graphs, Commands: []cli.Command{servecmd.New(cfg), studiocmd.New()}} // then app.Main()

	dir, err := os.MkdirTemp("", "heddle")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	args := []string{"serve", "--addr", "127.0.0.1:0", "--db", filepath.Join(dir, "heddle.db")}
	fmt.Println("exit code", app.Run(ctx, args, os.Stdin, io.Discard, io.Discard))
	// Output:
	// serving echo
	// exit code 0
}
