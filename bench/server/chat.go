package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/bench/internal/job"
	"github.com/heddle/heddle/chat"
)

type conversation struct {
	Messages chat.Messages `json:"messages"`
	// Tokens is the length of a paced reply, and Gap the time between two of them.
	Tokens int           `json:"tokens,omitempty"`
	Gap    time.Duration `json:"gap,omitempty"`
}

func readScript(path string) ([]job.Turn, error) {
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var script []job.Turn
	err = json.Unmarshal(data, &script)
	return script, err
}

// answering is one node that adds the reply of a model, which is the function answer.
func answering(name string, answer func(ctx context.Context, s *conversation, emit func(chat.Chunk)) (string, error)) heddle.Definition {
	b := heddle.New[conversation](name)
	b.Node("reply", func(ctx context.Context, s *conversation) error {
		model := chat.NewModel("bench", name, func(ctx context.Context, _ chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
			text, err := answer(ctx, s, emit)
			return chat.Assistant(text), err
		})
		// To pass the whole chat would be work that grows with it, and is not the server's.
		question := s.Messages.At(s.Messages.Len() - 1)
		reply, err := model.Generate(ctx, chat.Request{Messages: []chat.Message{question}})
		if err != nil {
			return err
		}
		s.Messages.Append(reply)
		return nil
	})
	b.Edge(heddle.Start, "reply")
	return b
}

// scriptedChat answers the nth question with the script's nth answer, in one piece.
func scriptedChat(script []job.Turn) heddle.Definition {
	return answering("chat", func(_ context.Context, s *conversation, _ func(chat.Chunk)) (string, error) {
		return script[s.Messages.Len()/2].Answer.Text, nil
	})
}

// scriptedReply streams the script's answers as one reply.
func scriptedReply(script []job.Turn) heddle.Definition {
	text := job.Answers(script)
	return pacedReply("reply", func(n int, _ time.Time) string {
		return text[n*job.TokenBytes : (n+1)*job.TokenBytes]
	})
}

// clockReply streams tokens that say when they were due, in Unix microseconds. A
// real model does not wait for its reader, so a token that is emitted late counts as delayed.
func clockReply() heddle.Definition {
	return pacedReply("clock", func(_ int, due time.Time) string {
		return fmt.Sprint(due.UnixMicro(), " ")
	})
}

func pacedReply(name string, token func(n int, due time.Time) string) heddle.Definition {
	return answering(name, func(ctx context.Context, s *conversation, emit func(chat.Chunk)) (string, error) {
		var reply strings.Builder
		due := time.Now()
		for n := range s.Tokens {
			due = due.Add(s.Gap)
			if err := sleep(ctx, time.Until(due)); err != nil {
				return "", err
			}
			text := token(n, due)
			emit(chat.Chunk{Text: text})
			reply.WriteString(text)
		}
		return reply.String(), nil
	})
}
