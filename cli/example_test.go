package cli_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
)

func Example() {
	type State struct {
		Name   string `json:"name"`
		Answer string `json:"answer"`
	}
	b := heddle.New[State]("greeter")
	b.Node("greet", func(_ context.Context, s *State) error {
		s.Answer = "Hello, " + s.Name
		return nil
	})
	b.Edge(heddle.Start, "greet")

	// A command of the program's own, on the database that --db names.
	census := func(env *cli.Env) *cobra.Command {
		return &cobra.Command{Use: "census", RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := env.Open(cmd.Context(), cli.Read)
			if err != nil {
				return err
			}
			storage, err := heddle.NewStorage(cfg)
			if err != nil {
				return err
			}
			n, err := storage.Count(cmd.Context(), heddle.ThreadQuery{})
			fmt.Println("threads:", n)
			return err
		}}
	}
	app := cli.App{Name: "greeter", Graphs: []heddle.Definition{b}, Commands: []cli.Command{census}}

	dir, err := os.MkdirTemp("", "greeter")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	db := "--db=" + filepath.Join(dir, "greeter.db")

	// A real program calls app.Main() instead.
	for _, args := range [][]string{{"run", "greeter", "Ann", "--thread", "ann", db}, {"census", db}} {
		app.Run(context.Background(), args, os.Stdin, os.Stdout, os.Stdout)
	}
	// Output:
	// Hello, Ann
	// Thread ann has finished.
	// threads: 1
}

// A command that keeps tables of its own has migrate create them too.
func ExampleMaintenance() {
	report := func(env *cli.Env) *cobra.Command {
		env.Maintenance.Migrate = func(context.Context, heddle.Config) error {
			fmt.Println("creating the tables of reports")
			return nil
		}
		return &cobra.Command{Use: "report"}
	}
	app := cli.App{Commands: []cli.Command{report}}

	dir, err := os.MkdirTemp("", "reports")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	app.Run(context.Background(), []string{"migrate", "--db", filepath.Join(dir, "reports.db")}, os.Stdin, os.Stdout, os.Stdout)
	// Output:
	// creating the tables of reports
	// The database is up to date.
}
