package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// message is the part of a chat's message that the workloads check.
type message struct {
	Content string `json:"content"`
}

// chatThread is a served thread that plays a script.
type chatThread struct {
	server *client
	id     string
	script []job.Turn
	played int
}

// newChatThread makes a thread and plays its first turns.
func newChatThread(ctx context.Context, server *client, script []job.Turn, turns int) (*chatThread, error) {
	id, err := server.newThread(ctx)
	if err != nil {
		return nil, err
	}
	t := &chatThread{server: server, id: id, script: script}
	for range turns {
		if err := t.playUpdates(ctx); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *chatThread) nextRun(modes ...string) runRequest {
	question := t.script[t.played].Question
	t.played++
	messages := []object{{"type": "human", "id": question.ID, "content": question.Text}}
	return runRequest{Graph: "chat", Input: object{"messages": messages}, Modes: modes}
}

// playUpdates plays the next turn for a client that asks for no whole states.
func (t *chatThread) playUpdates(ctx context.Context) error {
	want := []message{{t.script[t.played].Answer.Text}}
	var update struct{ Reply struct{ Messages []message } }
	if err := t.server.streamLast(ctx, t.id, t.nextRun("updates", "messages-tuple"), "updates", &update); err != nil {
		return err
	}
	if !slices.Equal(update.Reply.Messages, want) {
		return fmt.Errorf("wrong result: the update of turn %d is not its answer", t.played)
	}
	return nil
}

// playValues plays the next turn for a client that asks for the whole state of each step.
func (t *chatThread) playValues(ctx context.Context) error {
	var state struct{ Messages []message }
	if err := t.server.streamLast(ctx, t.id, t.nextRun("values"), "values", &state); err != nil {
		return err
	}
	var want []message
	for _, turn := range t.script[:t.played] {
		want = append(want, message{turn.Question.Text}, message{turn.Answer.Text})
	}
	if !slices.Equal(state.Messages, want) {
		return errors.New("wrong result: the chat that was streamed is not the script")
	}
	return nil
}

const (
	// chatWindow turns are measured together, and in a short chat chatLead turns come before them.
	chatWindow = 10
	chatLead   = 5
	chatRounds = 5
)

// servedChat is W9. One long chat is measured in each way in turn, against new short ones.
func (b *bench) servedChat(ctx context.Context, store string) error {
	turns := b.size(1000, 20)
	scripted := turns + chatWindow + chatRounds*chatWindow
	path, err := b.script(scripted)
	if err != nil {
		return err
	}
	server, s, err := b.heddleOnNew(ctx, store, serverConfig{script: path})
	if err != nil {
		return err
	}
	long, err := newChatThread(ctx, server, newScript(scripted), turns-chatWindow)
	if err != nil {
		return err
	}
	if err := b.chatBytes(ctx, s, long, "stored by turn 1,000, updates", (*chatThread).playUpdates); err != nil {
		return err
	}
	if err := b.chatBytes(ctx, s, long, "stored by turn 1,000, values", (*chatThread).playValues); err != nil {
		return err
	}
	return b.chatTimes(ctx, long)
}

func (b *bench) chatBytes(ctx context.Context, s scratch, long *chatThread, measure string, play func(*chatThread, context.Context) error) error {
	short, err := newChatThread(ctx, long.server, long.script, chatLead)
	if err != nil {
		return err
	}
	perTurn := map[*chatThread]float64{}
	for _, t := range []*chatThread{short, long} {
		stored, err := s.storedBy(ctx, func() error {
			for range chatWindow {
				if err := play(t, ctx); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		perTurn[t] = stored / chatWindow
	}
	return b.record(row{
		Measure: measure,
		Unit:    "KB",
		Heddle:  perTurn[long] / 1e3,
		Against: "turn-10",
		Other:   perTurn[short] / 1e3,
		Within:  1.5,
	})
}

// chatTimes has the two chats take turns, so that neither meets a colder server or a busier machine.
func (b *bench) chatTimes(ctx context.Context, long *chatThread) error {
	times := b.current.Series
	timeTurn := func(name string, t *chatThread) error {
		began := time.Now()
		err := t.playUpdates(ctx)
		times[name] = append(times[name], time.Since(began).Seconds())
		return err
	}
	for range chatRounds {
		short, err := newChatThread(ctx, long.server, long.script, chatLead)
		if err != nil {
			return err
		}
		for range chatWindow {
			if err := errors.Join(timeTurn("short", short), timeTurn("long", long)); err != nil {
				return err
			}
		}
	}
	return b.record(row{
		Measure: "turn 1,000, updates",
		Unit:    "ms",
		Heddle:  1e3 * job.Median(times["long"]),
		Against: "turn-10",
		Other:   1e3 * job.Median(times["short"]),
		Within:  1.5,
	})
}

// servedReply is W11.
func (b *bench) servedReply(ctx context.Context, store string) error {
	const gap = time.Millisecond
	tokens := b.size(2000, 100)
	turns := tokens*job.TokenBytes/answerBytes + 1
	path, err := b.script(turns)
	if err != nil {
		return err
	}
	server, s, err := b.heddleOnNew(ctx, store, serverConfig{script: path})
	if err != nil {
		return err
	}
	text := job.Answers(newScript(turns))
	stored := map[int]float64{}
	for _, size := range []int{tokens / 10, tokens} {
		thread, err := server.newThread(ctx)
		if err != nil {
			return err
		}
		var last []message
		stored[size], err = s.storedBy(ctx, func() error {
			return server.streamLast(ctx, thread, pacedReply("reply", size, gap, "messages"), "messages/partial", &last)
		})
		if err != nil {
			return err
		}
		if !slices.Equal(last, []message{{text[:size*job.TokenBytes]}}) {
			return errors.New("wrong result: the last partial message is not the whole reply")
		}
	}
	return b.record(row{
		Measure: "stored by a reply of 2,000 tokens",
		Unit:    "KB",
		Heddle:  stored[tokens] / 1e3,
		Against: "tenth",
		Other:   stored[tokens/10] / 1e3,
		Within:  12,
	})
}

// pacedReply asks for a reply whose tokens come one gap apart.
func pacedReply(graph string, tokens int, gap time.Duration, mode string) runRequest {
	input := object{"messages": []string{"Go on."}, "tokens": tokens, "gap": gap}
	return runRequest{Graph: graph, Input: input, Modes: []string{mode}}
}
