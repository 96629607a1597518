package proof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// pair is one thread of one database, through two sets of connections.
type pair struct {
	*testing.T
	id            string
	first, second checkpoint.Saver
}

func both[S any](p pair, b *heddle.Builder[S]) (live, reloaded *heddle.Thread[S]) {
	return must(b.Compile(config(p.first))).Thread(p.id), must(b.Compile(config(p.second))).Thread(p.id)
}

func (p pair) want(what string, got any, want string) {
	p.Helper()
	wantLines(p.T, what, []string{string(must(json.Marshal(got)))}, []string{want})
}

func (p pair) fails(err, want error) {
	p.Helper()
	if !errors.Is(err, want) {
		p.Fatalf("the error is %v, want %v", err, want)
	}
}

func (p pair) records() []checkpoint.Record {
	return must(p.second.Read(p.Context(), p.id, wholeLog, false, 0))
}

func adds(entry string) func(*sheet) { return func(s *sheet) { s.Log.Append(entry) } }

func logOf(s heddle.Snapshot[sheet], err error) string {
	return strings.Join(must(s, err).Values.Log.Slice(), " ")
}

// TestHardCasesOnEveryBackEnd takes to each database the cases that depend on it.
// The root package tests them in more detail, in memory.
func TestHardCasesOnEveryBackEnd(t *testing.T) {
	t.Parallel()
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		first := checkpoint.Saver(memory.New())
		second := first
		if b != backendtest.Memory {
			url := b.URL(t)
			first, second = backendtest.Connect(t, url), backendtest.Connect(t, url)
		}
		for name, test := range map[string]func(pair){
			"exact values": exactValues, "odd filters": oddFilters, "forks": forks, "forks of a pause": forksOfAPause, "slow clock": slowClock,
			"resume by checkpoint": resumeByCheckpoint,
			"growth":               growth, "deleted during a node": deletedDuringANode, "two turns at once": twoTurnsAtOnce, "reader leaves": readerLeaves,
		} {
			t.Run(name, func(t *testing.T) { test(pair{t, name, first, second}) })
		}
	})
}

const nul, sixCharacters = "a\x00b", `a\u0000b`

func exactValues(p pair) {
	type record struct{ Pairs [][2]int64 }
	type state struct {
		Record   heddle.Value[record]
		Bytes    heddle.Value[[]byte]
		Nul, Six string `heddle:"index"`
		Messages chat.Messages
	}
	b := heddle.New[state]("values")
	b.Node("ask", func(ctx context.Context, s *state) error {
		answer, err := heddle.Interrupt[string](ctx, "q", nul)
		s.Messages.Append(chat.User(answer))
		return err
	})
	b.Edge(heddle.Start, "ask")
	live, reloaded := both(p, b)
	ctx, texts := p.Context(), map[string]any{"big": int64(1<<53 + 1), "nul": nul, "six": sixCharacters}
	must(0, live.Create(ctx, texts))
	must(live.Run(ctx, func(s *state) {
		s.Record.Set(record{[][2]int64{{1<<53 + 1, -1}}})
		s.Bytes.Set([]byte{0, 0xff})
		s.Nul, s.Six = nul, sixCharacters
		s.Messages.Append(chat.User(nul))
	}, heddle.Metadata(texts)))

	const stored = `{"big":9007199254740993,"nul":"a\u0000b","six":"a\\u0000b"}`
	p.want("the run's metadata", must(reloaded.State(ctx)).Metadata, stored)
	p.want("the thread's metadata", must(reloaded.Info(ctx)).Metadata, stored)
	must(reloaded.Resume(ctx, sixCharacters))
	s := must(live.State(ctx)).Values
	p.want("the values", []any{s.Record, s.Bytes, s.Nul, s.Six, s.Messages.At(0).Content, s.Messages.At(1).Content},
		`[{"Pairs":[[9007199254740993,-1]]},"AP8=","a\u0000b","a\\u0000b","a\u0000b","a\\u0000b"]`)
}

func oddFilters(p pair) {
	ctx, b := p.Context(), single("a", idle)
	texts := []string{`'`, `"`, `' OR '1'='1`, `{a}`, `}`, `a|b`, `a`, `A`, `a `, `*`, `%`, `\`, `{"$ne":null}`, sixCharacters, nul}
	live, reloaded := both(p, b)
	storage := must(heddle.NewStorage(config(p.second)))
	metadata := func(text string) map[string]any {
		return map[string]any{strings.ReplaceAll(text, "\x00", "0"): true, "field": text}
	}
	for i, text := range texts {
		must(live.Update(ctx, adds(text), heddle.Metadata(metadata(text))))
		must(0, storage.Thread(fmt.Sprint(p.id, i)).Create(ctx, metadata(text)))
	}
	for i, text := range texts {
		for key, value := range metadata(text) {
			var found []string
			for s, err := range reloaded.History(ctx, heddle.HistoryQuery{Metadata: map[string]any{key: value}}) {
				last, _ := must(s, err).Values.Log.Last()
				found = append(found, last)
			}
			for info, err := range storage.Threads(ctx, heddle.ThreadQuery{Metadata: map[string]any{key: value}}) {
				found = append(found, must(info, err).ID)
			}
			wantLines(p.T, "what "+key+" finds", found, []string{text, fmt.Sprint(p.id, i)})
		}
	}
}

func historyOf(ctx context.Context, th *heddle.Thread[sheet]) (oldestFirst []string) {
	for s, err := range th.History(ctx, heddle.HistoryQuery{}) {
		oldestFirst = append(oldestFirst, fmt.Sprint(s.ID, " ", s.Parent, " ", logOf(s, err), s.Next))
	}
	slices.Reverse(oldestFirst)
	return oldestFirst
}

func forks(p pair) {
	ctx := p.Context()
	live, reloaded := both(p, single("a", idle))
	one, two := must(live.Run(ctx, adds("1"))).Checkpoint, must(live.Run(ctx, adds("2"))).Checkpoint
	before := historyOf(ctx, live)
	input, edit := must(live.At(one).Run(ctx, adds("3"))).Checkpoint, must(live.At(one).Update(ctx, adds("edit"))).Checkpoint
	p.want("the branches", []string{logOf(reloaded.At(two).State(ctx)), logOf(reloaded.At(input).State(ctx)), logOf(reloaded.At(edit).State(ctx))},
		`["1 2","1 3","1 edit"]`)
	wantLines(p.T, "the earlier checkpoints", historyOf(ctx, reloaded)[:len(before)], before)

	stored := len(p.records())
	p.fails(errOf(reloaded.At("00000000-0000-7000-8000-000000000000").Run(ctx, adds("lost"))), heddle.ErrNotFound)
	p.want("records after a refused fork", len(p.records())-stored, "0")
}

func forksOfAPause(p pair) {
	ctx := p.Context()
	live, reloaded := both(p, nested(1, asks))
	paused := must(live.Run(ctx, nil)).Checkpoint
	yes := must(reloaded.Resume(ctx, "yes")).Checkpoint
	no := must(live.At(paused).Resume(ctx, "no")).Checkpoint
	again := must(reloaded.At(paused).Continue(ctx))
	p.want("the branches", []any{logOf(live.At(yes).State(ctx)), logOf(reloaded.At(no).State(ctx)), len(again.Interrupts)}, `["yes","no",1]`)
}

// resumeByCheckpoint names the head, while a subgraph waits in its second step.
func resumeByCheckpoint(p pair) {
	ran := 0
	child := single("p", func(_ context.Context, s *sheet) error { ran++; s.Log.Append("p"); return nil })
	child.Node("q", asks)
	child.Edge("p", "q")
	b := heddle.New[sheet]("parent")
	heddle.Subgraph(b, "child", child)
	b.Edge(heddle.Start, "child")
	live, reloaded := both(p, b)
	end := must(reloaded.At(must(live.Run(p.Context(), nil)).Checkpoint).Resume(p.Context(), "yes"))
	p.want("the log, the runs of p and the checkpoints", []any{end.Values.Log, ran, len(historyOf(p.Context(), live))}, `[["p","yes"],1,3]`)
}

// slowClock stores a turn whose ids and times are from the year 2000, and then adds to it.
func slowClock(p pair) {
	ctx, b := p.Context(), single("a", idle)
	live, reloaded := both(p, b)
	must(live.Run(ctx, adds("today")))
	inThePast(p.T, p.first, func(_ *testing.T, db checkpoint.Saver) {
		must(must(b.Compile(config(db))).Thread(p.id).Run(context.Background(), adds("past")))
	})
	head := must(reloaded.State(ctx))
	p.want("the head", []any{logOf(head, nil), head.Status}, `["today past","idle"]`)
	must(reloaded.Run(ctx, adds("again")))
	var steps []int
	for s, err := range live.History(ctx, heddle.HistoryQuery{}) {
		steps = append(steps, must(s, err).Step)
	}
	p.want("the history", steps, "[7,6,5,4,3,2,1,0,-1]")
}

func growth(p pair) {
	ctx, turns := p.Context(), scaled(20, 200)
	live, reloaded := both(p, single("a", idle))
	var sizes [2]int
	for i := range sizes {
		for range turns {
			must(live.Run(ctx, adds(noise(1024))))
		}
		for _, r := range p.records() {
			sizes[i] += len(r.Key) + len(r.Data)
		}
	}
	if sizes[0] < 512*turns || sizes[1] > sizes[0]*21/10 {
		p.Fatalf("%d turns take %d bytes, and twice as many take %d", turns, sizes[0], sizes[1])
	}
	left := 3 * 2 * turns
	for s, err := range reloaded.History(ctx, heddle.HistoryQuery{}) {
		p.want("messages", must(s, err).Values.Log.Len(), fmt.Sprint((left+1)/3))
		left--
	}
	p.want("checkpoints not read", left, "0")
}

func deletedDuringANode(p pair) {
	ctx, other := p.Context(), must(heddle.NewStorage(config(p.second))).Thread(p.id)
	live, _ := both(p, nested(1, func(ctx context.Context, s *sheet) error {
		s.Log.Append(must(heddle.Once(ctx, "e", func(context.Context, string) (string, error) { return "late", nil })))
		return other.Delete(ctx)
	}))
	p.fails(errOf(live.Run(ctx, nil)), heddle.ErrLost)
	p.fails(errOf(p.second.Get(ctx, p.id)), checkpoint.ErrNotFound)
	p.want("records", len(p.records()), "0")
}

func twoTurnsAtOnce(p pair) {
	ctx := p.Context()
	var inside atomic.Int32
	live, reloaded := both(p, single("a", func(context.Context, *sheet) error {
		defer inside.Add(-1)
		if inside.Add(1) > 1 {
			return errors.New("two turns are running")
		}
		return nil
	}))
	var won []string
	for round := range 5 {
		var turns sync.WaitGroup
		var errs [2]error
		for i, th := range []*heddle.Thread[sheet]{live, reloaded} {
			turns.Go(func() { errs[i] = errOf(th.Run(ctx, adds(fmt.Sprint(round, i)))) })
		}
		turns.Wait()
		for i, err := range errs {
			if err == nil {
				won = append(won, fmt.Sprint(round, i))
			} else {
				p.fails(err, heddle.ErrBusy)
				p.fails(errs[1-i], nil)
			}
		}
	}
	wantLines(p.T, "the turns", slices.Sorted(slices.Values(must(live.State(ctx)).Values.Log.Slice())), won)
}

// readerLeaves cancels a busy stream without reading on.
func readerLeaves(p pair) {
	var resumed atomic.Bool
	stopped := make(chan struct{})
	live, reloaded := both(p, single("a", func(ctx context.Context, s *sheet) error {
		if resumed.Load() {
			s.Log.Append("done")
			return nil
		}
		defer close(stopped)
		for ctx.Err() == nil {
			heddle.Emit(ctx, 1)
		}
		return ctx.Err()
	}))
	ctx, cancel := context.WithCancel(p.Context())
	defer cancel()
	for event, err := range live.Stream(ctx, heddle.Command[sheet]{Input: adds("in")}, heddle.EventCustom) {
		must(event, err)
		cancel()
		<-stopped
		patient, done := context.WithTimeout(p.Context(), time.Minute)
		p.want("the status, while the reader stalls", must(reloaded.Wait(patient)).Status, `"interrupted"`)
		done()
		break
	}
	resumed.Store(true)
	p.want("the log", must(reloaded.Continue(p.Context())).Values.Log, `["in","done"]`)
}
