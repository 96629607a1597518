// This program runs and serves the support agent, and inspects the database that it runs on.
package main

import (
	"context"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/anthropic"
	"github.com/heddle/heddle/chat/openai"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/server/servecmd"
	"github.com/heddle/heddle/studio/studiocmd"
)

func main() {
	cli.App{
		Graphs: []heddle.Definition{supportAgent(chosenOrDemo{}, demoShop{})},
		Models: map[string]func(string) chat.Model{
			"openai":    func(name string) chat.Model { return openai.New(name, openai.Config{}) },
			"anthropic": func(name string) chat.Model { return anthropic.New(name, anthropic.Config{}) },
		},
		Commands: []cli.Command{servecmd.New(servecmd.Config{}), studiocmd.New()},
	}.Main()
}

// chosenOrDemo is the model of --model, or the demo model if none was chosen.
// Before production, put cli.Model() in its place, which fails without a model.
type chosenOrDemo struct{}

func (chosenOrDemo) Generate(ctx context.Context, req chat.Request) (chat.Message, error) {
	model, err := cli.ModelOf(ctx)
	if err != nil {
		return chat.Message{}, err
	}
	if model == nil {
		model = demoModel()
	}
	return model.Generate(ctx, req)
}
