// Command heddle runs the built-in graphs, and inspects and maintains any Heddle
// database. To have the same commands for your own graphs, use package cli.
package main

import (
	"context"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/mysql"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/backend/redis"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/cmd/heddle/internal/fileagent"
	"github.com/heddle/heddle/internal/research"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/server/servecmd"
	"github.com/heddle/heddle/studio/studiocmd"
)

func main() { app().Main() }

func app() cli.App {
	return cli.App{
		Graphs: []heddle.Definition{research.New(researchModel, isGuest), fileagent.New(cli.Model(), isGuest)},
		Backends: map[string]cli.Backend{
			"postgres":   openPostgres,
			"postgresql": openPostgres,
			"mysql":      openMySQL,
			"mariadb":    openMySQL,
			"valkey":     openRedis,
			"valkeys":    openRedis,
			"redis":      openRedis,
			"rediss":     openRedis,
		},
		Models:   map[string]func(string) chat.Model{"openai": openAIModel, "anthropic": anthropicModel},
		Commands: []cli.Command{servecmd.New(servecmd.Config{}), studiocmd.New(), newCommand},
	}
}

func isGuest(ctx context.Context) bool { return server.Owner(ctx) != "" }

// researchModel gives the research graph its run's model, or nil if there is none.
func researchModel(ctx context.Context) (research.Model, error) {
	model, err := cli.ModelOf(ctx)
	if err != nil || model == nil {
		return nil, err
	}
	return func(ctx context.Context, instructions, prompt string) (string, error) {
		reply, err := model.Generate(ctx, chat.Request{System: instructions, Messages: []chat.Message{chat.User(prompt)}})
		return reply.Text(), err
	}, nil
}

func openPostgres(ctx context.Context, target cli.Target) (cli.Database, error) {
	return postgres.Open(ctx, target.URL, postgres.Config{CheckOnly: target.CheckOnly})
}

func openMySQL(ctx context.Context, target cli.Target) (cli.Database, error) {
	return mysql.Open(ctx, target.URL, mysql.Config{CheckOnly: target.CheckOnly})
}

func openRedis(ctx context.Context, target cli.Target) (cli.Database, error) {
	return redis.Open(ctx, target.URL, redis.Config{CheckOnly: target.CheckOnly})
}
