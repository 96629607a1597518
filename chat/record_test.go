package chat_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/store"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func recordingGraph(t *testing.T, items *store.Store, body node) *heddle.Graph[State] {
	b := heddle.New[State]("g")
	b.Node("answer", body)
	b.Edge(heddle.Start, "answer")
	graph, err := b.Compile(heddle.Config{Saver: memory.New(), Store: items, Middleware: []heddle.Middleware{chat.Record}})
	noError(t, err)
	return graph
}

func newStore(t *testing.T) *store.Store {
	items, err := store.New(memory.New().Store(), store.Config{})
	noError(t, err)
	return items
}

func storedBytes(t *testing.T, items *store.Store, thread string) (size int) {
	for item, err := range items.All(t.Context(), []string{store.Reserved, "blobs", thread}) {
		noError(t, err)
		size += len(item.Value)
	}
	return size
}

func TestRecordingsAreWholeAndDoNotCopyTheConversation(t *testing.T) {
	const turns, textBytes = 40, 4000
	model := heddletest.NewModelFunc(heddletest.Say("ok"))
	made := map[string]chat.Recording{}
	ask := func(ctx context.Context, req chat.Request) (chat.Message, error) {
		reply, err := model.Generate(ctx, req)
		made[reply.ID] = chat.Recording{Request: req, Reply: reply}
		return reply, err
	}
	items := newStore(t)
	// Each turn has a call on the side, a new system prompt, and a window that slides.
	graph := recordingGraph(t, items, func(ctx context.Context, s *State) error {
		n := s.Messages.Len()
		if _, err := ask(ctx, chat.Request{Messages: []chat.Message{chat.User(fmt.Sprint("check ", n))}, Quiet: true, Schema: []byte("{}")}); err != nil {
			return err
		}
		reply, err := ask(ctx, chat.Request{System: fmt.Sprint("turn ", n), Messages: s.Messages.Slice()[max(n-31, 0):],
			Tools: []chat.Tool{{Name: "f", Description: "<f>"}}, ToolChoice: chat.NoTool, MaxTokens: 7, Temperature: new(0.0)})
		s.Messages.Append(reply)
		return err
	})
	for range turns {
		_, err := graph.Thread("t").Run(t.Context(), adding(chat.User(strings.Repeat("x", textBytes))))
		noError(t, err)
	}
	size := storedBytes(t, items, "t")
	t.Logf("%d bytes for a conversation of %d", size, turns*textBytes)
	if size < turns*textBytes || size > 2*turns*textBytes {
		t.Errorf("the recordings take %d bytes", size)
	}

	noError(t, graph.Thread("t").Copy(t.Context(), "copy"))
	noError(t, graph.Thread("t").Delete(t.Context()))
	if left := storedBytes(t, items, "t"); left != 0 {
		t.Errorf("%d bytes outlast the thread", left)
	}
	for id, want := range made {
		got, err := chat.Recorded(graph.Thread("copy").BlobContext(t.Context()), id)
		noError(t, err)
		gotJSON, err := json.Marshal(got)
		noError(t, err)
		wantJSON, err := json.Marshal(want)
		noError(t, err)
		if string(gotJSON) != string(wantJSON) {
			t.Fatalf("got %.500s\nwant %.500s", gotJSON, wantJSON)
		}
		if _, err := chat.Recorded(graph.Thread("t").BlobContext(t.Context()), id); !errors.Is(err, heddle.ErrNotFound) {
			t.Fatalf("in another thread: %v", err)
		}
	}
}

func TestACancelledCallIsRecorded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	model := heddletest.NewModel(func(ctx context.Context, _ chat.Request) (chat.Message, error) {
		cancel()
		<-ctx.Done()
		return chat.Assistant("half"), ctx.Err()
	})
	var id string
	thread := recordingGraph(t, newStore(t), func(ctx context.Context, s *State) error {
		reply, err := model.Generate(ctx, chat.Request{Messages: s.Messages.Slice()})
		id = reply.ID
		return err
	}).Thread("t")
	if _, err := thread.Run(ctx, adding(chat.User("hi"))); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	call, err := chat.Recorded(thread.BlobContext(t.Context()), id)
	if err != nil || call.Reply.Text() != "half" || call.Error != "context canceled" {
		t.Errorf("%+v, %v", call, err)
	}
}

func TestRecordingWithoutAStoreFailsBeforeTheCall(t *testing.T) {
	model := heddletest.NewModel(heddletest.Say("ok"))
	_, err := recordingGraph(t, nil, answerWith(model)).Thread("t").Run(t.Context(), adding(chat.User("hi")))
	if !strings.Contains(fmt.Sprint(err), "needs a Store") || model.Remaining() != 1 {
		t.Errorf("%v, with %d turns left", err, model.Remaining())
	}
}
