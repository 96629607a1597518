//go:build live

package openai_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/anthropic"
	"github.com/heddle/heddle/chat/openai"
	"github.com/heddle/heddle/store"
)

func setting(t *testing.T, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		t.Fatalf("%s is not set: run scripts/models", name)
	}
	return value
}

// eachAdapter runs the test through each API, as llama.cpp serves all three.
func eachAdapter(t *testing.T, test func(*testing.T, chat.Model)) {
	t.Run("completions", func(t *testing.T) { test(t, liveModel(t, openai.Completions)) })
	t.Run("responses", func(t *testing.T) { test(t, liveModel(t, openai.Responses)) })
	t.Run("anthropic", func(t *testing.T) {
		root := strings.TrimSuffix(setting(t, "HEDDLE_TEST_CHAT_URL"), "/v1")
		cfg := anthropic.Config{BaseURL: root, MaxTokens: 100, Extra: map[string]any{"temperature": 0}}
		test(t, anthropic.New(setting(t, "HEDDLE_TEST_CHAT_MODEL"), cfg))
	})
}

func liveModel(t *testing.T, api openai.API) chat.Model {
	cfg := openai.Config{BaseURL: setting(t, "HEDDLE_TEST_CHAT_URL"), API: api, MaxTokens: 100, Temperature: new(0.0)}
	return openai.New(setting(t, "HEDDLE_TEST_CHAT_MODEL"), cfg)
}

func ask(question string) chat.Request {
	return chat.Request{Messages: []chat.Message{chat.User(question)}}
}

func TestLiveAnswerStreamsOutOfAGraph(t *testing.T) {
	type State struct{ Messages chat.Messages }
	eachAdapter(t, func(t *testing.T, model chat.Model) {
		b := heddle.New[State]("live")
		b.Node("answer", func(ctx context.Context, s *State) error {
			reply, err := model.Generate(ctx, chat.Request{Messages: s.Messages.Slice()})
			s.Messages.Append(reply)
			return err
		})
		b.Edge(heddle.Start, "answer")
		graph, err := b.Compile(heddle.Config{Saver: memory.New()})
		if err != nil {
			t.Fatal(err)
		}
		var pieces []string
		var reply chat.Message
		question := heddle.Command[State]{Input: func(s *State) { s.Messages.Append(chat.User("What is the capital of France?")) }}
		for event, err := range graph.Thread("1").Stream(t.Context(), question, heddle.EventToken) {
			if err != nil {
				t.Fatal(err)
			} else if event.Kind == heddle.EventToken {
				pieces = append(pieces, event.Data.(chat.Chunk).Text)
			} else {
				reply, _ = event.Result.Values.Messages.Last()
			}
		}
		t.Logf("%q, %+v", pieces, reply.Usage)
		if !strings.Contains(reply.Text(), "Paris") || len(pieces) < 3 || strings.Join(pieces, "") != reply.Text() || reply.Usage.InputTokens == 0 || reply.Usage.OutputTokens == 0 {
			t.Errorf("reply = %+v", reply)
		}
	})
}

func TestLiveLimits(t *testing.T) {
	eachAdapter(t, func(t *testing.T, model chat.Model) {
		req := ask("Tell me a long story.")
		req.MaxTokens = 5
		reply, err := model.Generate(t.Context(), req)
		t.Log(err)
		if !errors.Is(err, chat.ErrCutOff) || reply.Text() == "" {
			t.Errorf("got %q, %v", reply.Text(), err)
		}
		_, err = model.Generate(t.Context(), ask(strings.Repeat("word ", 3000)))
		t.Log(err)
		if !errors.Is(err, chat.ErrTooLong) {
			t.Errorf("a long request gave %v", err)
		}
	})
}

func TestLiveStructured(t *testing.T) {
	type person struct {
		Name string `json:"name"`
		Age  int    `json:"age"`
	}
	got, reply, err := chat.Structured[person](t.Context(), liveModel(t, openai.Completions), ask("Maria is 31 years old. Give her name and age as JSON."))
	t.Log(reply.Text())
	if err != nil || got != (person{"Maria", 31}) {
		t.Fatal(got, err)
	}
}

func TestLiveToolCall(t *testing.T) {
	eachAdapter(t, func(t *testing.T, model chat.Model) {
		// A model this small needs to be shown how.
		req := chat.Request{ToolChoice: chat.AnyTool}
		for _, city := range []string{"Rome", "Oslo"} {
			call := chat.ToolCall{ID: city, Name: "weather", Args: json.RawMessage(`{"city":"` + city + `"}`)}
			answer := "It is sunny in " + city + "."
			req.Messages = append(req.Messages, chat.User("What is the weather in "+city+"?"), chat.Assistant("", call), chat.ToolResult(call, answer), chat.Assistant(answer))
		}
		req.Messages = append(req.Messages, chat.User("What is the weather in Paris?"))
		req.Tools = []chat.Tool{{Name: "weather", Description: "Gets the weather in a city.", Schema: json.RawMessage(
			`{"type":"object","properties":{"city":{"type":"string"}},"required":["city"],"additionalProperties":false}`)}}
		reply, err := model.Generate(t.Context(), req)
		if err != nil || len(reply.ToolCalls) == 0 {
			t.Fatal(reply.Text(), err)
		}
		call := reply.ToolCalls[0]
		t.Logf("%s %s", call.Name, call.Args)
		if call.Name != "weather" || !strings.Contains(string(call.Args), "Paris") {
			t.Fatalf("call = %+v", call)
		}
		req.Messages, req.ToolChoice = append(req.Messages, reply, chat.ToolResult(call, "It is snowing in Paris.")), chat.NoTool
		reply, err = model.Generate(t.Context(), req)
		t.Log(reply.Text())
		if err != nil || !strings.HasPrefix(reply.Text(), "It is snowing") {
			t.Fatal(reply.Text(), err)
		}
	})
}

func TestLiveSemanticSearch(t *testing.T) {
	embedder := openai.NewEmbedder(setting(t, "HEDDLE_TEST_EMBED_MODEL"), openai.EmbedderConfig{BaseURL: setting(t, "HEDDLE_TEST_EMBED_URL")})
	memories, err := store.New(memory.New().Store(), store.Config{Embedder: embedder, Fields: []string{"text"}})
	if err != nil {
		t.Fatal(err)
	}
	// No question shares a word with its answer.
	cases := []struct{ key, text, question string }{
		{"food", "Loves pizza and pasta", "What should we cook for dinner?"},
		{"pet", "Owns two kittens", "Which animals live with her?"},
		{"job", "Writes software at a bank", "Who knows computer programming?"},
		{"sport", "Runs marathons every spring", "How does she exercise?"},
	}
	ann := []string{"users", "ann"}
	for _, c := range cases {
		if err := store.Put(t.Context(), memories, ann, c.key, map[string]string{"text": c.text}); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range cases {
		found, err := memories.Search(t.Context(), store.Query{Prefix: ann, Text: c.question, Limit: 2})
		if err != nil || len(found) != 2 || found[0].Key != c.key {
			t.Fatalf("%s found %v, %v", c.question, found, err)
		}
		t.Logf("%s %s %.2f, then %s %.2f", c.question, found[0].Key, found[0].Score, found[1].Key, found[1].Score)
	}

	_, err = embedder.Embed(t.Context(), []string{strings.Repeat("word ", 600)})
	t.Log(err)
	if !errors.Is(err, chat.ErrTooLong) {
		t.Errorf("a long text gave %v", err)
	}
}
