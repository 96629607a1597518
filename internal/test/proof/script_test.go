package proof

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle"
)

type verb string

const (
	advance  verb = "advance" // answer, or else continue, or else give input
	input    verb = "input"
	amend    verb = "amend"
	update   verb = "update"
	replay   verb = "replay"
	reanswer verb = "reanswer"
	// These depend on how much history there is, or change that.
	replayInside verb = "replay inside"
	prune        verb = "prune"
	rollback     verb = "rollback"
)

var (
	shallowVerbs = []verb{advance, advance, advance, advance, advance, advance, input, amend, update, replay, reanswer, reanswer}
	allVerbs     = append([]verb{replayInside, replayInside, prune, prune, rollback}, shallowVerbs...)
)

// reach is how many of the newest checkpoints a move may name.
const reach = 4

// move is one call of a script. It holds no ids, so any copy of a thread can take it.
type move struct {
	verb
	// key is its request key, and pick makes its other choices.
	key        string
	pick       int
	rough      bool
	breakpoint string
	node       string
}

func (g *randomGraph) script(moves int, verbs []verb) []move {
	rng, script := rand.New(rand.NewPCG(g.seed, 2)), make([]move, moves)
	for i := range script {
		script[i] = move{verb: verbs[rng.IntN(len(verbs))], key: fmt.Sprint("m", i), pick: rng.IntN(1000),
			rough: rng.IntN(5) == 0, node: g.nodes[rng.IntN(len(g.nodes))]}
		if rng.IntN(5) == 0 {
			script[i].breakpoint = g.paths[rng.IntN(len(g.paths))]
		}
	}
	return script
}

// call is a move with its ids filled in. It is safe to repeat.
type call func(ctx context.Context, th *heddle.Thread[sheet], storage *heddle.Storage) error

func recent[S any](ctx context.Context, th *heddle.Thread[S]) (snapshots []heddle.Snapshot[S]) {
	for s, err := range th.History(ctx, heddle.HistoryQuery{Limit: reach, WithoutValues: true}) {
		if !errors.Is(err, heddle.ErrNotFound) {
			snapshots = append(snapshots, must(s, err))
		}
	}
	return snapshots
}

// aim returns the library's call for a move on a thread.
func (m move) aim(ctx context.Context, th *heddle.Thread[sheet], opts ...heddle.RunOption) call {
	a := m.resolve(ctx, th)
	opts = append(opts, m.options()...)
	return func(ctx context.Context, th *heddle.Thread[sheet], storage *heddle.Storage) error {
		return a.call(ctx, th, storage, m.write, opts)
	}
}

func (m move) options() []heddle.RunOption {
	opts := []heddle.RunOption{heddle.RequestKey(m.key), heddle.Concurrency(m.concurrency())}
	if m.rough {
		opts = append(opts, heddle.Metadata(map[string]any{"rough": true}))
	}
	if m.breakpoint != "" {
		opts = append(opts, heddle.BreakBefore(m.breakpoint))
	}
	return opts
}

func (m move) concurrency() int { return 2 + m.pick%8 }

// keepLast is how many checkpoints a prune leaves.
func (m move) keepLast() int { return 1 + m.pick%3 }

func (m move) write(s *sheet) {
	s.Topic = m.key
	s.Log.Append(m.key)
	s.Log.KeepLast(12)
}

// action is what a move comes to on one thread. Its verb is the one that applies there.
type action struct {
	move
	// at is a checkpoint in namespace, or empty for the head.
	namespace, at string
	given         heddle.Answers
	// run is the one to roll back.
	run string
}

// resolve fills in a move's ids from a thread. One that does not apply there advances instead.
func (m move) resolve(ctx context.Context, th *heddle.Thread[sheet]) action {
	history := recent(ctx, th)
	if len(history) == 0 {
		m.verb = input
		return action{move: m}
	}
	head, old := history[0], history[m.pick%len(history)]
	switch m.verb {
	case input, replay, update:
		return action{move: m, at: old.ID}
	case amend:
		return action{move: m, given: m.answers(head)}
	case reanswer:
		if i := slices.IndexFunc(history, func(s heddle.Snapshot[sheet]) bool { return len(s.Answered) > 0 }); i >= 0 {
			first := slices.MinFunc(history[i].Answered, func(a, b heddle.Answer) int { return slices.Compare(a.Value, b.Value) })
			return action{move: m, at: history[i].ID, given: heddle.Answers{first.Question.ID: " otherwise"}}
		}
	case replayInside:
		if namespace, at := m.inside(ctx, th, history); at != "" {
			return action{move: m, namespace: namespace, at: at}
		}
	case prune, rollback:
		return action{move: m, run: head.Run}
	}
	if len(head.Next) == 0 {
		m.verb = input
		return action{move: m}
	}
	m.verb = advance
	return action{move: m, given: m.answers(head)}
}

// call makes the action through the library. An input or an update is made by write.
func (a action) call(ctx context.Context, th *heddle.Thread[sheet], storage *heddle.Storage, write func(*sheet), opts []heddle.RunOption) error {
	switch a.verb {
	case input:
		return errOf(th.At(a.at).Run(ctx, write, opts...))
	case amend:
		return errOf(th.Do(ctx, heddle.Command[sheet]{Update: write, Answers: a.given}, opts...))
	case update:
		return errOf(th.At(a.at).UpdateAs(ctx, []heddle.Edit[sheet]{{As: a.node, Write: write}}, opts...))
	case replayInside:
		return errOf(th.In(a.namespace).At(a.at).Continue(ctx, opts...))
	case prune:
		only := heddle.ThreadQuery{IDs: []string{th.ID()}}
		return errOf(storage.Prune(ctx, heddle.PruneOptions{Threads: only, KeepLast: a.keepLast()}))
	case rollback:
		return th.Rollback(ctx, a.run)
	}
	return errOf(th.At(a.at).Do(ctx, heddle.Command[sheet]{Answers: a.given}, opts...))
}

// answers answers all waiting questions, or now and then only the first.
func (m move) answers(head heddle.Snapshot[sheet]) heddle.Answers {
	answers := heddle.Answers{}
	for i, q := range head.Interrupts {
		if i == 0 || m.pick%4 != 0 {
			answers[q.ID] = fmt.Sprintf(" %s.%d", m.key, i)
		}
	}
	return answers
}

// inside picks a checkpoint of a recent subgraph call.
func (m move) inside(ctx context.Context, th *heddle.Thread[sheet], history []heddle.Snapshot[sheet]) (namespace, id string) {
	for _, s := range history {
		for _, task := range s.Tasks {
			if task.Namespace == "" {
				continue
			}
			if inner := recent(ctx, th.In(task.Namespace)); len(inner) > 0 {
				return task.Namespace, inner[m.pick%len(inner)].ID
			}
		}
	}
	return "", ""
}

// outcome names the kind of a call's error, and fails on one that no script should meet.
func outcome(t *testing.T, err error) string {
	t.Helper()
	if err == nil {
		return "ok"
	}
	if strings.Contains(err.Error(), "planned failure") {
		return "failed"
	}
	for _, kind := range []error{heddle.ErrAnswer, heddle.ErrInvalid, heddle.ErrPruned, heddle.ErrNotFound, heddle.ErrWriteConflict} {
		if errors.Is(err, kind) {
			return kind.Error()
		}
	}
	t.Fatalf("unexpected error: %v", err)
	return ""
}
