package agent_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

func sizeOf(req chat.Request) (tokens int) {
	for _, m := range req.Messages {
		tokens += chat.EstimateTokens(m)
	}
	return tokens
}

func lastOf(req chat.Request) chat.Message { return req.Messages[len(req.Messages)-1] }

// windowed refuses a request of more than so many tokens, as a provider does.
func windowed(tokens int, turn ht.Turn) *ht.Model {
	return ht.NewModelFunc(func(ctx context.Context, req chat.Request) (chat.Message, error) {
		if sizeOf(req) > tokens {
			return chat.Message{}, &chat.Error{Kind: chat.ErrTooLong}
		}
		return turn(ctx, req)
	})
}

// summarizing answers the requests for a summary, and counts them.
func summarizing(count *atomic.Int32, others ht.Turn) ht.Turn {
	return func(ctx context.Context, req chat.Request) (chat.Message, error) {
		if req.Quiet {
			return chat.Assistant(fmt.Sprint("S", count.Add(1))), nil
		}
		return others(ctx, req)
	}
}

// longChat is input of about 2,200 tokens.
func longChat(s *state) {
	s.Messages.Append(chat.System("Be kind."))
	for i := range 20 {
		question := chat.User(strings.Repeat("word ", 80))
		question.ID = fmt.Sprint("u", i)
		s.Messages.Append(question, chat.Assistant("yes"))
	}
	s.Messages.Append(chat.User("and now?"))
}

func dumping(text string) agent.Tool {
	return agent.Func("dump", "", func(context.Context, struct{}) (string, error) { return text, nil })
}

func TestResultsLargerThanTheWindow(t *testing.T) {
	text := strings.Repeat("row ", 30_000)
	dump := ht.ToolCall("dump", "{}")
	model := windowed(128_000, func(_ context.Context, req chat.Request) (chat.Message, error) {
		if lastOf(req).Text() == "dump all" {
			return chat.Assistant("", dump, dump, dump, dump, dump), nil
		}
		return chat.Assistant("fine"), nil
	})
	summarizer := chat.Summarizer(model, func(s *state) *chat.Messages { return &s.Messages }, chat.SummaryConfig{})
	for name, cfg := range map[string]config{"default": {}, "limit": {ContextTokens: 100_000}, "summarizer": {BeforeModel: summarizer}} {
		t.Run(name, func(t *testing.T) {
			cfg.Model, cfg.Tools = model, tools{dumping(text)}
			thread := newThread(t, agent.New(cfg))
			equal(t, must(thread.Run(t.Context(), say("dump all"))).Values.Messages.At(2).Text() == text, true)
			for _, next := range []string{"never mind", "hello?"} {
				equal(t, must(thread.Run(t.Context(), say(next))).Values.Answer(), "fine")
			}
		})
	}
}

func TestTheModelCanReadAllOfAShortenedResult(t *testing.T) {
	var text strings.Builder
	for i := range 900 {
		fmt.Fprintf(&text, "%d é世 ", i)
	}
	firstNote := regexp.MustCompile(`\n\[These are .* id "(.*)" and offset (\d+)\.\]$`)
	nextNote := regexp.MustCompile(`\n\[Read on at offset (\d+), of \d+\.\]$`)
	var id, read string
	var summaries atomic.Int32
	model := windowed(1000, summarizing(&summaries, func(_ context.Context, req chat.Request) (chat.Message, error) {
		page := lastOf(req).Text()
		if page == "go" {
			equal(t, len(req.Tools), 1)
			return chat.Assistant("", ht.ToolCall("dump", "{}")), nil
		}
		note := nextNote.FindStringSubmatch(page)
		if first := firstNote.FindStringSubmatch(page); first != nil {
			id, note = first[1], first
		}
		if note == nil {
			return chat.Assistant(read + page), nil
		}
		read += strings.TrimSuffix(page, note[0])
		args := map[string]any{"id": id, "offset": must(strconv.Atoi(note[len(note)-1]))}
		return chat.Assistant("", ht.ToolCall(req.Tools[1].Name, args)), nil
	}))
	a := agent.New(config{Model: model, Tools: tools{dumping(text.String())}, ContextTokens: 1000})
	equal(t, must(newThread(t, a).Run(t.Context(), say("go"))).Values.Answer(), text.String())
	equal(t, summaries.Load() > 0, true) // so the result was read on after it was summarised
}

func TestOnlyShortenedMessagesCanBeRead(t *testing.T) {
	read := func(id string, offset int) ht.Turn {
		return ht.Call("read_long_message", map[string]any{"id": id, "offset": offset})
	}
	model := ht.NewModel(read("short", 0), read("long", -1), read("long", 5000), ht.Say("done"))
	thread := newThread(t, agent.New(config{Model: model, Tools: tools{dumping("")}, ContextTokens: 1000}))
	must(thread.Run(t.Context(), func(s *state) {
		s.Messages.Append(chat.Message{ID: "short", Role: chat.RoleUser, Content: "hi"})
		s.Messages.Append(chat.Message{ID: "long", Role: chat.RoleUser, Content: strings.Repeat("x", 5000)})
	}))
	equal(t, transcript(lastRequest(model).Messages[2:]), strings.Repeat("<read_long_message> | ERR | ", 2)+"<read_long_message> | ERR")
	contains(t, lastSeen(model).Text(), "from 0 to 4999")
}

func TestASummaryIsPaidForOnce(t *testing.T) {
	var summaries atomic.Int32
	down := true
	model := ht.NewModelFunc(summarizing(&summaries, func(context.Context, chat.Request) (chat.Message, error) {
		if down {
			return chat.Message{}, &chat.Error{Kind: chat.ErrUnavailable}
		}
		return chat.Assistant("ok"), nil
	}))
	restart := restarter(t, agent.New(config{Model: model, ContextTokens: 1000, ModelOptions: []heddle.NodeOption{heddle.Backoff(0, 0)}}).Builder)
	_, err := restart().Run(t.Context(), longChat)
	equal(t, errors.Is(err, chat.ErrUnavailable), true)

	down = false
	must(restart().Continue(t.Context()))
	first := transcript(lastRequest(model).Messages)
	contains(t, first, "Be kind. | Summary of the conversation so far:\nS1 | word")
	res := must(restart().Run(t.Context(), say("more")))
	equal(t, transcript(lastRequest(model).Messages), first+" | ok | more")
	equal(t, summaries.Load(), 1)
	equal(t, res.Values.Messages.Len(), 45)

	// The summary may tell of a message that has since been removed.
	must(restart().Run(t.Context(), func(s *state) {
		s.Messages.Remove("u0")
		say("again")(s)
	}))
	contains(t, transcript(lastRequest(model).Messages), "S2")
	equal(t, strings.Contains(fmt.Sprint(model.Requests()[len(model.Requests())-2]), "S1"), false)
}

func TestCompactionSurvivesACrashAtEveryWrite(t *testing.T) {
	model := windowed(1500, func(_ context.Context, req chat.Request) (chat.Message, error) {
		return chat.Assistant(fmt.Sprint(sizeOf(req), " tokens")), nil
	})
	equal(t, ht.CrashAtEveryWrite(t.Context(), ht.Scenario[state]{
		Graph: agent.New(config{Model: model}).Builder,
		Input: longChat,
		View:  func(s state) any { return transcript(s.Messages.Slice()) },
	}), nil)
}

func TestASummaryThatTheModelWillNotWrite(t *testing.T) {
	cutOff := func(context.Context, chat.Request) (chat.Message, error) {
		return chat.Assistant("half of it"), &chat.Error{Kind: chat.ErrCutOff}
	}
	for _, c := range []struct {
		turn ht.Turn
		want string
	}{
		{ht.Fail(&chat.Error{Kind: chat.ErrRefused}), "are left out"},
		{ht.Say(" "), "are left out"},
		{cutOff, "half of it"},
		{ht.Say(strings.Repeat("long ", 5000)), "long long"},
	} {
		model := ht.NewModel(c.turn, ht.Say("ok"))
		must(newThread(t, agent.New(config{Model: model, ContextTokens: 1000})).Run(t.Context(), longChat))
		contains(t, lastRequest(model).Messages[1].Text(), c.want)
		equal(t, sizeOf(lastRequest(model)) <= 1000, true)
	}
}

func TestWhatCompactionCannotMend(t *testing.T) {
	uncompacted := func(_ context.Context, s *state, req *chat.Request) error {
		req.Messages = s.Messages.Slice()
		return nil
	}
	for name, c := range map[string]struct {
		cfg      config
		window   int
		requests int
	}{
		"it is off":           {config{ContextTokens: -1}, 2000, 1},
		"a hook undoes it":    {config{EditRequest: uncompacted}, 2000, 2},
		"nothing at all fits": {config{}, 0, 5},
	} {
		t.Run(name, func(t *testing.T) {
			model := windowed(c.window, ht.Say("ok"))
			c.cfg.Model = model
			_, err := newThread(t, agent.New(c.cfg)).Run(t.Context(), longChat)
			equal(t, errors.Is(err, chat.ErrTooLong), true)
			equal(t, len(model.Requests()), c.requests)
		})
	}
	_, err := agent.New(config{Model: ht.NewModel(), ContextTokens: 10}).Compile(heddle.Config{})
	contains(t, err, "give at least 256")
}

func TestAFileThatIsLargerThanItsEstimate(t *testing.T) {
	model := ht.NewModelFunc(func(_ context.Context, req chat.Request) (chat.Message, error) {
		if len(req.Messages[0].Blocks) > 0 {
			return chat.Message{}, &chat.Error{Kind: chat.ErrTooLong}
		}
		return chat.Assistant(req.Messages[0].Text()), nil
	})
	res := must(newThread(t, agent.New(config{Model: model})).Run(t.Context(), func(s *state) {
		s.Messages.Append(chat.User("read", chat.File("book.pdf", "application/pdf", []byte("%PDF"))))
	}))
	contains(t, res.Values.Answer(), "read\n[Attachments were left out")
	equal(t, len(res.Values.Messages.At(0).Blocks), 2)
}

func TestEveryTurnWorksWhateverTheSizes(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := func() string {
			return strings.Repeat([]string{"a b ", "é", "世"}[random.IntN(3)], 1<<random.IntN(14))
		}
		var summaries atomic.Int32
		model := windowed(3000, summarizing(&summaries, func(_ context.Context, req chat.Request) (chat.Message, error) {
			if strings.Contains(transcript(req.Messages), "ERR") {
				t.Errorf("seed %d: a call was parted from its result", seed)
			}
			reply := chat.Assistant("ok")
			for range random.IntN(2) * random.IntN(6) {
				reply.ToolCalls = append(reply.ToolCalls, ht.ToolCall("dump", "{}"))
			}
			return reply, nil
		}))
		dump := agent.Func("dump", "", func(context.Context, struct{}) (string, error) { return text(), nil })
		restart := restarter(t, agent.New(config{Model: model, Tools: tools{dump}, ContextTokens: int(seed%2) * 2500}).Builder)
		for turn := range 10 {
			if _, err := restart().Run(t.Context(), say(text()), heddle.Concurrency(1)); err != nil {
				t.Fatalf("seed %d, turn %d: %v", seed, turn, err)
			}
		}
	}
}
