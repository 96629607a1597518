// Refunds is the program that docs/tutorial.md builds.
package main

import (
	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/openai"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/server/servecmd"
)

func main() {
	cli.App{
		Graphs: []heddle.Definition{refundGraph(demoShop{}, cli.Model())},
		Models: map[string]func(string) chat.Model{
			"demo":   demoModel,
			"openai": func(name string) chat.Model { return openai.New(name, openai.Config{}) },
		},
		Commands: []cli.Command{servecmd.New(servecmd.Config{})},
	}.Main()
}
