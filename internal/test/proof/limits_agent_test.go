package proof

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

// converse runs an agent whose model makes one call in each turn but the last.
// A result that is an error, or was cut, is returned as an error.
func (r trier) converse(cfg agent.Config[agent.State], turns int, tool string, args any) error {
	cfg.Model = heddletest.NewModel(append(slices.Repeat([]heddletest.Turn{heddletest.Call(tool, args)}, turns-1), heddletest.Say("done"))...)
	graph, err := agent.New(cfg).Compile(heddle.Config{Saver: memory.New(), Store: newStore(2)})
	if err != nil {
		return err
	}
	end, err := graph.Thread("t").Run(r.ctx, func(s *agent.State) { s.Messages.Append(chat.User("go")) })
	for _, m := range end.Values.Messages.All() {
		if said := strings.TrimLeft(m.Text(), "x"); m.IsError || strings.Contains(said, "cut off") {
			return errors.New(said)
		}
	}
	return err
}

func (r trier) agentLimits() []limit {
	returning := func(result chat.Message) agent.Config[agent.State] {
		tool := agent.Func("f", "", func(context.Context, struct{}) (chat.Message, error) { return result, nil })
		return agent.Config[agent.State]{Tools: []agent.Tool{tool}}
	}
	remembers := agent.Config[agent.State]{Tools: agent.Memory(func(context.Context) ([]string, error) { return home, nil })}
	return []limit{
		{"name of an agent", 64, "64", func(n int) error { return r.converse(agent.Config[agent.State]{Name: text(n)}, 1, "f", "{}") }},
		{"turns of an agent", 25, "25 turns", func(n int) error { return r.converse(returning(chat.Message{Content: "x"}), n, "f", "{}") }},
		{"text of a tool's result", 128 << 10, "131072", func(n int) error { return r.converse(returning(chat.Message{Content: text(n)}), 2, "f", "{}") }},
		{"attachments of a tool's result", 8 << 20, "8388608", func(n int) error {
			return r.converse(returning(chat.Message{Blocks: []chat.Block{chat.Image("image/png", make([]byte, n))}}), 2, "f", "{}")
		}},
		{"a fact", 4096, "4096", func(n int) error { return r.converse(remembers, 2, "remember", map[string]string{"text": text(n)}) }},
		{"a query for facts", 4096, "4096", func(n int) error { return r.converse(remembers, 2, "recall", map[string]string{"query": text(n)}) }},
	}
}
