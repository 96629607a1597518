package client

import (
	"context"
	"errors"
	"fmt"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// Call runs the graph from inside a node or a tool, on a new thread of the server, and returns
// its last state. The name tells it from the task's other calls, as that of [heddle.Once] does.
//
// The graph's questions pause the task, and their answers go back to it. Its tokens and custom
// events join the run's stream. After a crash the task finds the run that it had started, and after a
// failure it continues that thread. Cancelling the task cancels the run.
//
// The server's thread stays, with the metadata parent_thread_id, until its TTL passes.
func (g *Graph[S]) Call(ctx context.Context, name string, input func(*S), opts ...heddle.RunOption) (last S, err error) {
	if input == nil {
		input = func(*S) {}
	}
	update, err := g.codec.update(nil, input)
	if err != nil {
		return last, heddle.Permanent(err)
	}
	wholeState := func(_ context.Context, _ string, end apiclient.Object) (apiclient.Object, error) { return end, nil }
	values, err := g.call(ctx, name, update, opts, wholeState)
	if err != nil {
		return last, err
	}
	last, err = g.codec.decode(values)
	return last, heddle.Permanent(err)
}

// Node is a node's function, which gives the graph the state and writes what it changed:
//
//	b.Node("billing", remote.Node)
//
// It is a [Graph.Call] under the graph's name. Private and transient fields stay here.
func (g *Graph[S]) Node(ctx context.Context, s *S) error {
	if g.codec.schema == nil {
		return heddle.Permanent(errors.New("a remote node needs a client with its graph's state type, not with JSON"))
	}
	draft, err := engine.DraftOf(ctx, s)
	if err != nil {
		return heddle.Permanent(err)
	}
	input, err := g.codec.sendable(draft)
	if err != nil {
		return heddle.Permanent(err)
	}
	changes, err := g.call(ctx, g.assistant, input, nil, g.changes)
	if err != nil {
		return err
	}
	update, err := apiclient.ObjectJSON(changes)
	if err != nil {
		return heddle.Permanent(err)
	}
	if err := draft.WriteJSON(update); err != nil {
		return heddle.Permanent(fmt.Errorf("what the remote graph %q wrote: %w", g.assistant, err))
	}
	return nil
}

// changes returns what the nodes of a finished thread wrote. It starts from the input as the server
// has it, which may be in another form than it was sent in, and without the fields that it refused.
func (g *Graph[S]) changes(ctx context.Context, thread string, end apiclient.Object) (apiclient.Object, error) {
	first, err := g.conn.History(ctx, thread, apiclient.HistoryQuery{Limit: 1, Metadata: map[string]any{"step": 0}})
	if err != nil {
		return nil, err
	}
	if len(first) == 0 {
		return nil, fmt.Errorf("the server has no checkpoint with the input of thread %s; let the graph save every step", thread)
	}
	return g.codec.shared(g.codec.schema.Update(first[0].Values, end)), nil
}

// Tool makes the graph, whose state must have messages, a specialist for an agent. Each call
// is a [Graph.Call] that starts with the model's task, and returns the last message's text.
// Its failure fails the agent's run. Its tokens do not count towards the agent's budgets.
func (g *Graph[S]) Tool(name, description string) agent.Tool {
	type assignment struct {
		Task string `json:"task" jsonschema:"What to do, with every detail needed; the specialist sees nothing else"`
	}
	return agent.Func(name, description, func(ctx context.Context, args assignment) (string, error) {
		input, err := state.Marshal(map[string]any{"messages": []chat.Message{chat.User(args.Task)}})
		if err != nil {
			return "", agent.Fatal(err)
		}
		reply, err := g.call(ctx, name, input, nil, lastMessage)
		if err != nil {
			return "", agent.Fatal(err)
		}
		return apiclient.Text(reply, "text"), nil
	})
}

func lastMessage(_ context.Context, _ string, end apiclient.Object) (apiclient.Object, error) {
	reply, found := apiclient.LastReply(end)
	if !found {
		return nil, heddle.Permanent(errors.New(`the remote graph left no reply at the end of its "messages"`))
	}
	text, err := state.Marshal(reply.Text())
	return apiclient.Object{"text": text}, err
}
