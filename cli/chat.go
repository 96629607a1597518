package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
)

// recapMessages is how much of a conversation is shown when it is picked up again.
const recapMessages = 6

func (e *Env) chatCommand() *cobra.Command {
	var flags runFlags
	var id string
	cmd := &cobra.Command{
		Use:   "chat GRAPH",
		Short: "Talk to a graph that has messages",
		Long: "Talk to a graph that has messages, a line at a time.\n\n" +
			"At a terminal, a line that is typed during a run joins that run at its next step.\n" +
			"Leave with /exit, Ctrl-D or Ctrl-C, and come back with --thread.",
		Args: takes(0, "GRAPH"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			topology, err := e.topology(args[0])
			if err != nil {
				return err
			}
			if inputFields(topology).get(messagesField) == nil {
				return usagef("graph %q has no field %q to chat through; start it with the run command", args[0], messagesField)
			}
			r, err := e.newThreadRunner(ctx, args[0], threadID(cmd, id, args[0]), flags)
			if err != nil {
				return err
			}
			r.chatting = true
			err = r.converse(ctx, topology)
			if errors.Is(err, io.EOF) {
				err = nil
			}
			if _, missing := r.thread.Info(context.WithoutCancel(ctx)); missing == nil && (err == nil || ctx.Err() != nil) {
				e.stderr.printf("Pick this chat up again with:\n  %s\n", e.commandLine("chat", []string{"--thread", r.thread.ID()}, args[0]))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&id, "thread", "", threadUsage)
	flags.addTo(cmd)
	return cmd
}

// converse finishes any turn that was left open, and then runs one for each line.
func (r *runner) converse(ctx context.Context, topology heddle.Topology) error {
	state, err := r.thread.State(ctx)
	if err != nil && !errors.Is(err, heddle.ErrNotFound) {
		return err
	}
	if r.interactive() {
		r.stderr.printf("Thread %s. Leave with /exit or Ctrl-D.\n", oneLine(r.thread.ID()))
		r.recap(state)
	}
	if len(state.Next) > 0 {
		if err := r.turn(ctx, command{}); err != nil {
			return err
		}
	}
	for {
		if err := r.runUntaken(ctx); err != nil {
			return err
		}
		line, err := r.prompt(ctx, "\n> ")
		if err != nil || line == "/exit" {
			return err
		}
		var cmd command
		if line != "/retry" {
			input, err := withText(topology, nil, line)
			if err != nil {
				return err
			}
			cmd, err = r.start(topology, input)
			if err != nil {
				return err
			}
		}
		if err := r.turn(ctx, cmd); err != nil {
			return err
		}
	}
}

// turn runs one turn. A node's failure does not end a chat with a person.
func (r *runner) turn(ctx context.Context, cmd command) error {
	err := r.drive(ctx, r.thread, cmd)
	if failure, ok := errors.AsType[*heddle.NodeError](err); ok && r.interactive() && ctx.Err() == nil {
		r.stderr.printf("%v\nType /retry to try again, or a new message.\n", failure)
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (r *runner) recap(state snapshot) {
	var messages []chat.Message
	if json.Unmarshal(fieldsOf(state.Values).get(messagesField), &messages) != nil {
		return
	}
	var said []string
	for _, m := range messages {
		if m.Role == chat.RoleUser {
			said = append(said, "\n> "+m.Text())
		} else if m.Role == chat.RoleAssistant && m.Text() != "" {
			said = append(said, m.Text())
		}
	}
	if hidden := len(said) - recapMessages; hidden > 0 {
		said = append([]string{fmt.Sprintf("(%s)", count(hidden, "earlier message"))}, said[hidden:]...)
	}
	for _, text := range said {
		r.stdout.printf("%s\n", text)
	}
}
