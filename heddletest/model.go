// Package heddletest helps to test graphs and agents offline.
//
// Its [Model] plays a script in place of a language model. The replies stream
// and are traced like those of a real one, and the requests are kept for the test
// to check.
package heddletest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/toolcall"
	"github.com/heddle/heddle/internal/userjson"
)

// Turn answers one request. [Say], [Call], [Reply] and [Fail] make the usual ones.
type Turn func(ctx context.Context, req chat.Request) (chat.Message, error)

// Say answers with text.
func Say(text string) Turn { return Reply(chat.Assistant(text)) }

// Call answers with one tool call, as made by [ToolCall].
func Call(tool string, args any) Turn { return Reply(chat.Assistant("", ToolCall(tool, args))) }

// Reply answers with any message, such as one with several tool calls.
func Reply(m chat.Message) Turn {
	return func(context.Context, chat.Request) (chat.Message, error) { return m, nil }
}

// Fail answers with an error, such as &chat.Error{Kind: chat.ErrRateLimited}.
func Fail(err error) Turn {
	return func(context.Context, chat.Request) (chat.Message, error) { return chat.Message{}, err }
}

// ToolCall returns a call without an ID, which the model gives it when it replies.
// A string is taken as the text of the arguments, valid or not. Any other value is
// marshalled, and ToolCall panics if it cannot be.
func ToolCall(tool string, args any) chat.ToolCall {
	if text, ok := args.(string); ok {
		return chat.ToolCall{Name: tool, Args: json.RawMessage(text)}
	}
	data, err := json.Marshal(userjson.Wrap(args))
	if err != nil {
		panic(fmt.Sprintf("heddletest: arguments of %s: %v", tool, err))
	}
	return chat.ToolCall{Name: tool, Args: data}
}

// Model is a scripted [chat.Model], safe for concurrent use. It streams text word
// by word, and estimates the Usage of a reply that has none.
type Model struct {
	script []Turn
	always Turn

	mu       sync.Mutex
	requests []chat.Request
}

// NewModel returns a model that answers its requests with these turns, in order.
// A request past the last turn fails, and is not retried.
func NewModel(script ...Turn) *Model { return &Model{script: script} }

// NewModelFunc returns a model that answers every request with turn. Use it when
// the order of requests is open, as with parallel nodes or a restarted process.
func NewModelFunc(turn Turn) *Model { return &Model{always: turn} }

// Generate plays the next turn.
func (m *Model) Generate(ctx context.Context, req chat.Request) (chat.Message, error) {
	return chat.NewModel("heddletest", "scripted", m.play).Generate(ctx, req)
}

// Requests returns the requests so far, as a provider would have got them.
func (m *Model) Requests() []chat.Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Remaining returns how many turns of the script have not been played.
func (m *Model) Remaining() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return max(0, len(m.script)-len(m.requests))
}

func (m *Model) next(req chat.Request) Turn {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, req)
	n := len(m.requests)
	switch {
	case m.always != nil:
		return m.always
	case n <= len(m.script):
		return m.script[n-1]
	}
	last := req.Messages[len(req.Messages)-1]
	return Fail(&chat.Error{Kind: chat.ErrBadRequest, Err: fmt.Errorf(
		"the script has no turn %d, to answer the %s message %.80q", n, last.Role, last.Text())})
}

func (m *Model) play(ctx context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
	reply, err := m.next(req)(ctx, req)
	for _, b := range reply.Parts() {
		for word := range strings.SplitAfterSeq(b.Text, " ") {
			if b.Type == chat.BlockReasoning {
				emit(chat.Chunk{Reasoning: word})
			} else {
				emit(chat.Chunk{Text: word})
			}
		}
	}
	reply.ToolCalls = slices.Clone(reply.ToolCalls)
	for i := range reply.ToolCalls {
		c := &reply.ToolCalls[i]
		if c.ID == "" {
			c.ID = toolcall.RandomID()
		}
		emit(chat.Chunk{Call: &chat.CallChunk{Index: i, ID: c.ID, Name: c.Name, Args: string(c.Args) + c.BadArgs}})
	}
	if err == nil && reply.Usage == (chat.Usage{}) {
		reply.Usage.OutputTokens = chat.EstimateTokens(reply)
		reply.Usage.InputTokens = chat.EstimateTokens(chat.System(req.System))
		for _, sent := range req.Messages {
			reply.Usage.InputTokens += chat.EstimateTokens(sent)
		}
	}
	return reply, err
}
