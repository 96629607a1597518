// An agent remembers a fact in one thread and recalls it in another, for that user only.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/store"
)

type settings struct {
	User string `json:"user"`
}

// readBack scripts a model that answers from what recall found.
func readBack(_ context.Context, req chat.Request) (chat.Message, error) {
	var facts []struct{ Text string }
	if err := json.Unmarshal([]byte(req.Messages[len(req.Messages)-1].Text()), &facts); err != nil || len(facts) == 0 {
		return chat.Assistant("I don't know."), err
	}
	return chat.Assistant(facts[0].Text), nil
}

func main() {
	recall := heddletest.Call("recall", `{"query": "drink"}`)
	model := heddletest.NewModel(
		heddletest.Call("remember", `{"text": "You drink green tea."}`), heddletest.Say("Noted."),
		recall, readBack,
		recall, readBack,
	)
	db := memory.New()
	facts, err := store.New(db.Store(), store.Config{}) // with an Embedder, recall goes by meaning
	if err != nil {
		log.Fatal(err)
	}
	tools := agent.Memory(func(ctx context.Context) ([]string, error) {
		s, err := heddle.SettingsOf[settings](ctx)
		return []string{"users", s.User}, err
	})
	graph, err := agent.New(agent.Config[agent.State]{Model: model, Tools: tools}).Compile(heddle.Config{Saver: db, Store: facts})
	if err != nil {
		log.Fatal(err)
	}
	ask := func(user, thread, text string) {
		input := func(s *agent.State) { s.Messages.Append(chat.User(text)) }
		res, err := graph.Thread(user+":"+thread).Run(context.Background(), input, heddle.Settings(settings{user}))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s -> %s\n", res.Thread, text, res.Values.Answer())
	}
	ask("ann", "monday", "I only drink green tea.")
	ask("ann", "friday", "What do I drink?")
	ask("bob", "friday", "What do I drink?")
}
