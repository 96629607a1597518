package agent_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/store"
)

// useMemory makes one call in a new thread of the owner's, and returns its result.
func useMemory(t *testing.T, s *store.Store, owner, tool, arg, value string) (chat.Message, error) {
	model := ht.NewModel(ht.Call(tool, map[string]string{arg: value}), ht.Say("done"))
	graph := must(agent.New(config{Model: model, Tools: agent.Memory(heddle.SettingsOf[[]string])}).Compile(heddle.Config{Store: s}))
	_, err := graph.Thread(rand.Text()).Run(t.Context(), say("go"), heddle.Settings(strings.Split(owner, "/")))
	return lastSeen(model), err
}

func recall(t *testing.T, s *store.Store, owner, query string) (facts []struct{ ID, Text string }) {
	t.Helper()
	equal(t, json.Unmarshal([]byte(must(useMemory(t, s, owner, "recall", "query", query)).Text()), &facts), nil)
	return facts
}

func TestMemoryIsEachOwnersOwn(t *testing.T) {
	s := must(store.New(memory.New().Store(), store.Config{}))
	for _, text := range []string{"Drinks green tea.", "Drinks green tea.", "Has a dog."} {
		must(useMemory(t, s, "ann", "remember", "text", text))
	}
	must(useMemory(t, s, "ann/memories", "remember", "text", "Hates tea."))
	equal(t, len(recall(t, s, "anna", "tea")), 0)
	facts := recall(t, s, "ann", "Which TEA?")
	equal(t, len(facts), 2)
	equal(t, facts[0].Text, "Drinks green tea.")

	equal(t, must(useMemory(t, s, "anna", "forget", "id", facts[0].ID)).IsError, true)
	equal(t, must(useMemory(t, s, "ann", "forget", "id", facts[0].ID)).IsError, false)
	equal(t, fmt.Sprint(recall(t, s, "ann", "")), fmt.Sprint(facts[1:]))
}

func TestRecallGivesTheTenBest(t *testing.T) {
	s := must(store.New(memory.New().Store(), store.Config{}))
	for i := range 12 {
		must(useMemory(t, s, "ann", "remember", "text", fmt.Sprintf("Fact %02d.", i)))
	}
	facts := recall(t, s, "ann", "00")
	equal(t, fmt.Sprint(facts[0].Text, len(facts)), "Fact 00.10")
}

// petsOrNot embeds a text by whether it is about animals.
type petsOrNot struct{}

func (petsOrNot) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		vector := []float32{0, 1}
		if strings.Contains(text, "dog") || strings.Contains(text, "pets") {
			vector = []float32{1, 0}
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

func TestRecallUsesTheEmbedder(t *testing.T) {
	s := must(store.New(memory.New().Store(), store.Config{Embedder: petsOrNot{}}))
	must(useMemory(t, s, "ann", "remember", "text", "Has a dog."))
	must(useMemory(t, s, "ann", "remember", "text", "Drinks any tea."))
	equal(t, recall(t, s, "ann", "any pets")[0].Text, "Has a dog.")
}

func TestMemoryTellsTheModelOnlyOfItsOwnMistakes(t *testing.T) {
	s := must(store.New(memory.New().Store(), store.Config{}))
	contains(t, must(useMemory(t, s, "ann", "remember", "text", " ")).Text(), "1 to 4096 bytes")
	contains(t, must(useMemory(t, s, "ann", "remember", "text", strings.Repeat("a", 4097))).Text(), "1 to 4096 bytes")
	contains(t, must(useMemory(t, s, "ann", "forget", "id", "")).Text(), "no fact has the id")
	_, err := useMemory(t, s, "users/", "recall", "query", "tea")
	contains(t, err, "empty label")
	_, err = useMemory(t, nil, "ann", "recall", "query", "tea")
	contains(t, err, "no Store")
}
