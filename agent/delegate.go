package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/engine"
)

const supervisorPrompt = "You lead these specialists, each of which is a tool: %s. " +
	"Give each part of the work to the one that suits it, several at once if the parts are independent. " +
	"A specialist sees only the task that you write, so put in it all that it needs. " +
	"When you have their reports, write the final answer yourself."

// Supervisor returns an agent that shares its work out among specialists, each
// [AsTool]. Instructions for doing so follow cfg.Prompt. A specialist can be a
// supervisor or a [Team] itself; add one with another state type to cfg.Tools.
func Supervisor[S any, P embedsState[S]](cfg Config[S], specialists ...*Agent[S]) *Agent[S] {
	cfg = cfg.withDefaults()
	for _, specialist := range specialists {
		cfg.Tools = append(cfg.Tools, AsTool[S, S, P, P](specialist))
	}
	var names []string
	for _, t := range cfg.Tools {
		if t.attach != nil {
			names = append(names, t.Name())
		}
	}
	cfg.Prompt = strings.TrimSpace(cfg.Prompt + "\n\n" + fmt.Sprintf(supervisorPrompt, strings.Join(names, ", ")))
	a := New[S, P](cfg)
	if len(names) == 0 {
		a.Reject(fmt.Errorf("supervisor %.80q has no specialists; give it some, or use New", cfg.Name))
	}
	return a
}

// supervisor is what a specialist needs of the member that calls it.
type supervisor interface {
	record(s *State, j job, result chat.Message, err error) chat.Message
	charge(s *State, calls []calltrace.Usage) (unpriced *string)
	chargePriced(s *State, calls []calltrace.Usage) error
}

type assignment struct {
	Task string `json:"task" jsonschema:"What to do, with every detail needed; the specialist sees nothing else"`
}

// AsTool makes an agent a tool for agents with the state S, under its Name and
// Description. Each call has a conversation of its own, which starts with the task
// and the user's latest attachments, and returns the final reply. The fields that you
// add to [State] are shared, as by [heddle.Subgraph]. See [Delegate] for the rest.
func AsTool[S, C any, P embedsState[S], Q embedsState[C]](specialist *Agent[C]) Tool {
	if specialist == nil || specialist.Builder == nil {
		return Tool{mistake: errors.New("a specialist is nil; make it with New")}
	}
	name := specialist.Name()
	description := cmp.Or(specialist.description, "Gives a task to the specialist "+name+".")
	return delegate[S, C, assignment, string, P, Q](name, description, specialist.Builder,
		func(ctx context.Context, caller *S, args assignment, child *C) error {
			task, err := taskMessage(ctx, args.Task, P(caller).agent().Messages)
			if err != nil {
				return err
			}
			Q(child).agent().Messages.Append(task)
			return nil
		},
		func(_ context.Context, child *C, _ *S) (string, error) { return Q(child).agent().Answer(), nil },
		heddle.ShareExcept(stateFields...))
}

// Delegate makes a tool of any graph whose state embeds [State]. in writes the
// graph's input from the caller's state and the arguments; its error fails the run.
// out makes the result, as in [StateFunc], and may write the caller's state.
// No field is shared.
//
// The graph runs as a subgraph named after the tool, so a question or a crash
// inside it resumes in place, and its failure fails the run. Its tokens count as
// the caller's, and it stops when it has spent its share of what the caller had left.
func Delegate[S, C, A, R any, P embedsState[S], Q embedsState[C]](name, description string, graph *heddle.Builder[C],
	in func(ctx context.Context, caller *S, args A, child *C) error,
	out func(ctx context.Context, child *C, caller *S) (R, error),
) Tool {
	return delegate[S, C, A, R, P, Q](name, description, graph, in, out)
}

func delegate[S, C, A, R any, P embedsState[S], Q embedsState[C]](name, description string, graph *heddle.Builder[C],
	in func(context.Context, *S, A, *C) error, out func(context.Context, *C, *S) (R, error), opts ...heddle.NodeOption,
) Tool {
	opts = append(opts, heddle.KeepFinished())
	t := typedTool[A](name, description)
	t.state = reflect.TypeFor[S]()
	if graph == nil || in == nil || out == nil {
		t.mistake = errors.New("its graph, in or out is nil; give it all three")
	}
	start := func(ctx context.Context, caller *S, j job, child *C) error {
		args, err := decode[A](j.Call.Args)
		if err != nil {
			return err
		}
		Q(child).agent().AgentCaller.Set(&j)
		return in(ctx, caller, args, child)
	}
	report := func(ctx context.Context, child *C, caller *S) (chat.Message, error) {
		for _, l := range Q(child).agent().AgentLoops.All() {
			if l.Stopped != "" {
				return chat.Message{}, errors.New(l.Stopped)
			}
		}
		value, err := out(ctx, child, caller)
		if err != nil {
			return chat.Message{}, err
		}
		return resultOf(value)
	}
	t.attach = func(b any, node string, by supervisor) heddle.Sender[job] {
		onDrop := engine.OnDrop[heddle.NodeOption](func(d engine.Dropped) { reportDropped(by, d) })
		return heddle.SubgraphWorker(b.(*heddle.Builder[S]), node, graph, start, func(ctx context.Context, child *C, caller *S) error {
			result, err := report(ctx, child, caller)
			if err != nil && endsTask(ctx, err) {
				return err
			}
			from := Q(child).agent()
			to := P(caller).agent()
			to.spend(from.InputTokens.Get(), from.OutputTokens.Get(), from.AgentCost.Get())
			by.record(to, *from.AgentCaller.Get(), result, err)
			return by.chargePriced(to, calltrace.ModelCalls(ctx))
		}, append(slices.Clip(opts), onDrop, withinTurn())...)
	}
	return t
}
