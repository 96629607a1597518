package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

type (
	state  = agent.State
	config = agent.Config[agent.State]
	tools  = []agent.Tool
)

type word struct {
	Word string `json:"word"`
}

// journal notes what tools did.
type journal struct {
	mu      sync.Mutex
	entries []string
}

func (j *journal) add(entry string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = append(j.entries, entry)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return strings.Join(slices.Sorted(slices.Values(j.entries)), " ")
}

func (j *journal) echo() agent.Tool {
	return agent.Func("echo", "Repeats a word.", func(_ context.Context, w word) (string, error) {
		j.add(w.Word)
		return w.Word + "!", nil
	})
}

func calls(c ...chat.ToolCall) ht.Turn { return ht.Reply(chat.Assistant("", c...)) }

func echo(text string) chat.ToolCall { return ht.ToolCall("echo", word{text}) }

func task(to, text string) chat.ToolCall { return ht.ToolCall(to, map[string]string{"task": text}) }

func say(text string) func(*state) { return func(s *state) { s.Messages.Append(chat.User(text)) } }

// restarter returns a function that compiles the graph anew over one database,
// and so gives the thread as another process would find it.
func restarter[S any](t *testing.T, b *heddle.Builder[S]) func() *heddle.Thread[S] {
	db := memory.New()
	return func() *heddle.Thread[S] {
		t.Helper()
		graph, err := b.Compile(heddle.Config{Saver: db, Strict: true})
		if err != nil {
			t.Fatal(err)
		}
		return graph.Thread("t")
	}
}

func newThread[S any](t *testing.T, a *agent.Agent[S]) *heddle.Thread[S] {
	t.Helper()
	return restarter(t, a.Builder)()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got:\n%v\nwant:\n%v", got, want)
	}
}

func contains(t *testing.T, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Fatalf("%q is not in:\n%v", want, got)
		}
	}
}

// transcript puts a conversation on one line. It shows a reply's calls in <>, and
// a failed result as ERR.
func transcript(messages []chat.Message) string {
	var parts []string
	for _, m := range messages {
		text := m.Text()
		if m.IsError {
			text = "ERR"
		}
		for _, c := range m.ToolCalls {
			text += "<" + c.Name + ">"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " | ")
}

func lastRequest(m *ht.Model) chat.Request {
	requests := m.Requests()
	return requests[len(requests)-1]
}

func lastSeen(m *ht.Model) chat.Message {
	messages := lastRequest(m).Messages
	return messages[len(messages)-1]
}

func approvalOf(t *testing.T, q heddle.Question) (a agent.Approval) {
	t.Helper()
	equal(t, q.Name, agent.ApprovalName)
	equal(t, json.Unmarshal(q.Value, &a), nil)
	return a
}

// blocker returns a tool that runs until its run is cancelled.
func blocker(j *journal, started chan<- struct{}) agent.Tool {
	return agent.Func("block", "", func(ctx context.Context, _ struct{}) (string, error) {
		j.add("block")
		close(started)
		<-ctx.Done()
		return "", ctx.Err()
	})
}

// cancelMidway cancels a run once a task of node has finished and another has started.
func cancelMidway(t *testing.T, thread *heddle.Thread[state], node string, started <-chan struct{}) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for event, err := range thread.Stream(ctx, heddle.Command[state]{Input: say("go")}, heddle.EventUpdate) {
		last = err
		if event.Task != nil && event.Task.Node == node {
			go func() { <-started; cancel() }() // waiting here would hold the run up
		}
	}
	equal(t, errors.Is(last, context.Canceled), true)
}
