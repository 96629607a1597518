package chat_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

type State struct {
	Messages chat.Messages `json:"messages"`
}

type node = func(context.Context, *State) error

func messagesOf(s *State) *chat.Messages { return &s.Messages }

func answerWith(model chat.Model) node {
	return func(ctx context.Context, s *State) error {
		reply, err := model.Generate(ctx, chat.Request{Messages: s.Messages.Slice()})
		s.Messages.Append(reply)
		return err
	}
}

func adding(messages ...chat.Message) func(*State) {
	return func(s *State) { s.Messages.Append(messages...) }
}

// parallel compiles a graph that runs the nodes in one step.
func parallel(t *testing.T, db *memory.DB, nodes ...node) *heddle.Graph[State] {
	t.Helper()
	b := heddle.New[State]("chat")
	for i, n := range nodes {
		b.Node(fmt.Sprint("n", i), n, heddle.Attempts(3))
		b.Edge(heddle.Start, fmt.Sprint("n", i))
	}
	graph, err := b.Compile(heddle.Config{Saver: db, Strict: true})
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

func idle(context.Context, *State) error { return nil }

func TestAModelStreamsIntoItsRun(t *testing.T) {
	graph := parallel(t, memory.New(), answerWith(heddletest.NewModel(heddletest.Say("You said: hi"))))
	var chunks []chat.Chunk
	var call *heddle.Call
	var reply chat.Message
	for e, err := range graph.Thread("1").Stream(t.Context(), heddle.Command[State]{Input: adding(chat.User("hi"))}, heddle.EventToken|heddle.EventCallEnd) {
		switch {
		case err != nil:
			t.Fatal(err)
		case e.Kind == heddle.EventToken:
			chunks = append(chunks, e.Data.(chat.Chunk))
		case e.Kind == heddle.EventCallEnd:
			call = e.Call
		default:
			reply = e.Result.Values.Messages.At(1)
		}
	}
	id := reply.ID
	want := []chat.Chunk{{MessageID: id, Text: "You "}, {MessageID: id, Text: "said: "}, {MessageID: id, Text: "hi"}, {MessageID: id, Last: true, Usage: reply.Usage}}
	if !reflect.DeepEqual(chunks, want) {
		t.Errorf("chunks = %+v", chunks)
	}
	if call == nil || call.Name != "scripted" || call.OutputTokens != reply.Usage.OutputTokens {
		t.Errorf("call = %+v", call)
	}
}

func TestNodeRetriesFollowTheError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := heddletest.NewModel(
			heddletest.Fail(&chat.Error{Kind: chat.ErrRateLimited, Wait: 90 * time.Second}),
			heddletest.Fail(&chat.Error{Kind: chat.ErrTooLong}),
			heddletest.Say("never"))
		began := time.Now()
		_, err := parallel(t, memory.New(), answerWith(model)).Thread("1").Run(t.Context(), adding(chat.User("hi")))
		if !errors.Is(err, chat.ErrTooLong) || model.Remaining() != 1 || time.Since(began) != 90*time.Second {
			t.Errorf("%v after %v, with %d turns left", err, time.Since(began), model.Remaining())
		}
	})
}

func TestMessagesSurviveAPauseAndARestart(t *testing.T) {
	db := memory.New()
	sent := []chat.Message{everything(), {ID: "2", Role: chat.RoleUser, Content: "a\x00b"}, {ID: "3", Role: chat.RoleUser, Content: `a\u0000b`}}
	var seen []chat.Message
	review := func(ctx context.Context, s *State) error {
		_, err := heddle.Interrupt[bool](ctx, "approve", "ok?")
		seen = s.Messages.Slice()
		return err
	}
	if _, err := parallel(t, db, review).Thread("1").Run(t.Context(), adding(sent...)); err != nil {
		t.Fatal(err)
	}
	seen = nil
	if _, err := parallel(t, db, review).Thread("1").Resume(t.Context(), true); err != nil || !reflect.DeepEqual(seen, sent) {
		t.Errorf("got %+v, %v", seen, err)
	}
}

func TestJSONInput(t *testing.T) {
	for input, want := range map[string]string{
		`null`:             "u1 a1",
		`"new"`:            "u1 a1 new",
		`["x",["ai","y"]]`: "u1 a1 x y",
		`{"id":"u1","role":"user","content":"edited"}`:                              "edited a1",
		`[{"type":"remove","id":"u1"},"x"]`:                                         "a1 x",
		`[{"id":"t","role":"user","content":"x"},{"type":"remove","id":"t"}]`:       "u1 a1",
		`[{"type":"remove","id":"u1"},{"id":"u1","role":"user","content":"moved"}]`: "a1 moved",
		`["x",{"type":"remove","id":"__remove_all__"},"y"]`:                         "y",
		`{"__overwrite__":["y"]}`:                                                   "y",
		`["x",{"type":"remove","id":"nope"}]`:                                       `error: no message with the id "nope"`,
		`["x",{"type":"remove"}]`:                                                   `error: needs the "id"`,
		`["x",{"role":"robot"}]`:                                                    `error: message 1: unknown message type`,
		`["x",7]`:                                                                   `error: message 1: a message must be`,
	} {
		graph := parallel(t, memory.New(), idle)
		if _, err := graph.Thread("1").Run(t.Context(), adding(conversation("u1 a1")...)); err != nil {
			t.Fatal(err)
		}
		_, err := graph.Untyped().Thread("1").Run(t.Context(), heddle.FromJSON([]byte(`{"messages":`+input+`}`)))
		if cause, fails := strings.CutPrefix(want, "error: "); fails != (err != nil) || fails && !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, want %s", input, err, want)
		} else if fails {
			want = "u1 a1"
		}
		if got := texts(t, graph); got != want {
			t.Errorf("%s left %q, want %q", input, got, want)
		}
	}
}

// texts reads the stored conversation of thread 1.
func texts(t *testing.T, graph *heddle.Graph[State]) string {
	t.Helper()
	snapshot, err := graph.Thread("1").State(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, m := range snapshot.Values.Messages.All() {
		all = append(all, strings.TrimPrefix(m.Text(), "Summary of the conversation so far:\n"))
	}
	return strings.Join(all, " ")
}

func TestMessagesOutsideARun(t *testing.T) {
	var m chat.Messages
	m.Replace(chat.User("a"), chat.User("a"))
	for _, input := range []string{`["x", 7]`, `["x"`, strings.Repeat("[", 1<<20)} {
		if err := m.ApplyJSON([]byte(input)); err == nil || m.Len() != 2 {
			t.Errorf("%.20s gave %v and left %d messages", input, err, m.Len())
		}
	}
}

func TestSummarizer(t *testing.T) {
	model := heddletest.NewModel(heddletest.Say("S1"), heddletest.Say("S2"), heddletest.Say(" "))
	graph := parallel(t, memory.New(), chat.Summarizer(model, messagesOf, chat.SummaryConfig{MaxTokens: 6, KeepTokens: 5, Count: oneEach}))
	for _, step := range []struct{ add, want, transcript string }{
		{"s u1 ca ra a1 u2", "s u1 ca ra a1 u2", ""},
		{"a2 u3", "s S1 u2 a2 u3", "human: u1\nai: ca [calls f with {}]\ntool f: ra\nai: a1\n"},
		{"cb rb cd rd", "s S2 u3 cd rd", "system summary: Summary of the conversation so far:\nS1\nhuman: u2\nai: a2\nhuman: u3\nai: cb [calls f with {}]\ntool f: rb\n"},
	} {
		for e, err := range graph.Thread("1").Stream(t.Context(), heddle.Command[State]{Input: adding(conversation(step.add)...)}, heddle.EventToken) {
			if err != nil || e.Kind == heddle.EventToken {
				t.Fatalf("streamed %+v, %v", e.Data, err)
			}
		}
		transcript := ""
		for _, req := range model.Requests() {
			transcript = req.Messages[0].Text()
		}
		if got := texts(t, graph); got != step.want || transcript != step.transcript {
			t.Errorf("after %q: %q, from %q", step.add, got, transcript)
		}
	}

	// A blank summary, then a failing model: nothing is lost.
	if _, err := graph.Thread("1").Run(t.Context(), adding(conversation("a3 u4")...)); err == nil || texts(t, graph) != "s S2 u3 cd rd a3 u4" {
		t.Errorf("left %q, %v", texts(t, graph), err)
	}
}

func TestSummarizerKeepsAParallelNodesMessage(t *testing.T) {
	summarize := chat.Summarizer(heddletest.NewModel(heddletest.Say("S")), messagesOf, chat.SummaryConfig{MaxTokens: 2, KeepTokens: 1, Count: oneEach})
	graph := parallel(t, memory.New(), summarize, answerWith(heddletest.NewModel(heddletest.Say("a2"))))
	if _, err := graph.Thread("1").Run(t.Context(), adding(conversation("u1 a1 u2")...)); err != nil || texts(t, graph) != "S u2 a2" {
		t.Errorf("left %q, %v", texts(t, graph), err)
	}
}
