package storagetest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func idle[S any](context.Context, *S) error { return nil }

func idling[S any](migrations ...heddle.Migration) *heddle.Builder[S] {
	b := heddle.New[S]("g")
	first(b, "n", idle[S])
	for _, m := range migrations {
		b.Migrate(m)
	}
	return b
}

func TestRenameOfAPausedNodeAndField(t *testing.T) {
	type renamed struct {
		Log   heddle.List[string] `json:"log"`
		Draft string              `json:"draft"`
	}
	next := func(node string, migrations ...heddle.Migration) *heddle.Builder[renamed] {
		b := heddle.New[renamed]("g")
		first(b, node, func(ctx context.Context, s *renamed) error {
			answer, err := heddle.Interrupt[string](ctx, "q", s.Draft)
			s.Log.Append(s.Draft, answer)
			return err
		})
		for _, m := range migrations {
			b.Migrate(m)
		}
		return b
	}
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		e, ctx := envOn(b.Open(t)), t.Context()
		asked := must(open(e, asking(), "t").Run(ctx, func(s *notes) { s.Text = "hello" })).Interrupts[0]
		rev := must(e.Saver.Get(ctx, "t")).Rev
		wantError(t, errOf(open(e, next("review"), "t").Resume(ctx, "yes")), heddle.ErrMismatch, `"ask"`, "migration")
		wantError(t, errOf(open(e, next("ask"), "t").Resume(ctx, "yes")), heddle.ErrMismatch, `"text"`, `"draft"`)

		thread := open(e, next("review", heddle.Migration{To: 2, Nodes: map[string]string{"ask": "review"}},
			heddle.Migration{To: 1, Fields: map[string]string{"text": "draft"}}), "t")
		now := must(thread.State(ctx))
		wantEqual(t, jsonOf([]any{now.Values.Draft, now.Next, now.Interrupts[0].Node}), `["hello",["review"],"review"]`)
		wantEqual(t, must(e.Saver.Get(ctx, "t")).Rev, rev)
		wantEqual(t, jsonOf(must(thread.Resume(ctx, heddle.Answers{asked.ID: "yes"})).Values.Log), `["hello","yes"]`)
		wantEqual(t, history(t, thread)[2].Values.Draft, "hello")
		e.wantSound(t, "t")

		wantError(t, errOf(open(e, asking(), "t").Run(ctx, nil)), heddle.ErrMismatch, "version 2", "newer program")
		wantError(t, errOf(open(e, asking(), "t").State(ctx)), heddle.ErrMismatch, "version 2")
	})
}

func TestAddedAndRemovedFields(t *testing.T) {
	type small struct {
		Text string `json:"text"`
	}
	type large struct {
		small
		Log   heddle.List[string] `json:"log"`
		Tone  string              `json:"tone" default:"warm"`
		Count int                 `json:"count"`
	}
	e, ctx := inMemory(), t.Context()
	must(open(e, idling[small](), "t").Run(ctx, func(s *small) { s.Text = "a" }))
	wantEqual(t, jsonOf(must(open(e, idling[large](), "t").Run(ctx, func(s *large) { s.Log.Append("kept") })).Values),
		`{"text":"a","log":["kept"],"tone":"warm","count":0}`)

	// The field is gone through the run's own snapshots, a migration's and a pruning's.
	for i := range 8 {
		must(open(e, idling[small](), "t").Run(ctx, func(s *small) { s.Text = strings.Repeat(fmt.Sprint(i), 20<<10) }))
	}
	must(open(e, idling[small](heddle.Migration{To: 1}), "t").Run(ctx, nil))
	prune(t, e, heddle.PruneOptions{KeepLast: 1})
	back := open(e, idling[large](heddle.Migration{To: 1}), "t")
	wantEqual(t, jsonOf(must(back.Run(ctx, func(s *large) { s.Log.Append("more") })).Values.Log), `["kept","more"]`)
	prune(t, e, heddle.PruneOptions{KeepLast: 1})
	wantEqual(t, jsonOf(must(back.State(ctx)).Values.Log), `["kept","more"]`)
}

func TestFieldRemovedWhileAWriteToItWaits(t *testing.T) {
	type small struct {
		Log heddle.List[string] `json:"log"`
	}
	e, ctx, old, next := inMemory(), t.Context(), asking(), heddle.New[small]("g")
	first(old, "write", func(_ context.Context, s *notes) error { s.Text = "x"; return nil })
	first(next, "write", idle[small])
	first(next, "ask", idle[small])
	must(open(e, old, "t").Run(ctx, nil))
	wantEqual(t, must(open(e, next, "t").Resume(ctx, "yes")).Status, heddle.StatusIdle)
}

type v0 struct {
	Tags    heddle.List[string] `json:"tags"`
	Seen    heddle.Map[int]     `json:"seen"`
	Dollars heddle.Sum[int]     `json:"dollars"`
	Trail   heddle.Value[[]int] `json:"trail"`
	Log     heddle.List[string] `json:"log"`
}

type tag struct{ Name string }

type v1 struct {
	Labels heddle.List[tag]    `json:"labels"`
	Seen   heddle.Map[bool]    `json:"seen"`
	Cents  heddle.Sum[int]     `json:"cents"`
	Trail  heddle.List[int]    `json:"trail"`
	Log    heddle.List[string] `json:"log"`
}

func toV1(nodes map[string]string) heddle.Migration {
	return heddle.Migration{To: 1, Nodes: nodes, Fields: map[string]string{"tags": "labels"}, State: func(fields map[string]json.RawMessage) error {
		var old struct {
			Labels  []string
			Seen    map[string]int
			Dollars int
		}
		err := json.Unmarshal([]byte(jsonOf(fields)), &old)
		labels, seen := []tag{}, map[string]bool{}
		for _, name := range old.Labels {
			labels = append(labels, tag{name})
		}
		for key := range old.Seen {
			seen[key] = true
		}
		delete(fields, "dollars")
		fields["labels"], fields["seen"], fields["cents"] = []byte(jsonOf(labels)), []byte(jsonOf(seen)), []byte(jsonOf(old.Dollars*100))
		return err
	}}
}

// A graph in two versions: "before", then "done" beside "wait", which asks.
func shop0() *heddle.Builder[v0] {
	work := func(name string) func(context.Context, *v0) error {
		return func(_ context.Context, s *v0) error {
			s.Tags.Append(name)
			s.Seen.Delete("before")
			s.Seen.Put(name, 1)
			s.Dollars.Add(2)
			s.Trail.Set(append(s.Trail.Get(), len(name)))
			s.Log.Append(name)
			return nil
		}
	}
	b := heddle.New[v0]("g")
	first(b, "before", work("before"))
	b.Node("done", work("done"))
	b.Node("wait", func(ctx context.Context, _ *v0) error { return errOf(heddle.Interrupt[string](ctx, "q", nil)) })
	b.Edge("before", "done")
	b.Edge("before", "wait")
	return b
}

func shop1(ran *tally) *heddle.Builder[v1] {
	work := func(name string) func(context.Context, *v1) error {
		return func(ctx context.Context, s *v1) (err error) {
			ran.add(name)
			if name == "waiting" {
				_, err = heddle.Interrupt[string](ctx, "q", nil)
			}
			s.Labels.Append(tag{name})
			s.Seen.Put(name, true)
			s.Cents.Add(1)
			s.Log.Append(name)
			return err
		}
	}
	b := heddle.New[v1]("g")
	first(b, "before", work("before"))
	b.Node("finished", work("finished"))
	b.Node("waiting", work("waiting"))
	b.Edge("before", "finished")
	b.Edge("before", "waiting")
	b.Migrate(toV1(map[string]string{"done": "finished", "wait": "waiting"}))
	return b
}

const shopEnd = `{"labels":[{"Name":"before"},{"Name":"done"},{"Name":"waiting"}],"seen":{"done":true,"waiting":true},` +
	`"cents":401,"trail":[6,4],"log":["before","done","waiting"]}`

func TestReshapeWithAFinishedSibling(t *testing.T) {
	e, ran, ctx := inMemory(), new(tally), t.Context()
	paused := must(open(e, shop0(), "t").Run(ctx, nil))
	noError(t, e.storage().Thread("t").Copy(ctx, "dropped"))
	thread := open(e, shop1(ran), "t")
	wantEqual(t, must(thread.State(ctx)).Values.Cents.Get(), 400)
	wantEqual(t, jsonOf(must(thread.At(paused.Checkpoint).State(ctx)).Values.Labels), `[{"Name":"before"}]`)
	wantEqual(t, jsonOf(must(thread.Resume(ctx, "yes")).Values), shopEnd)
	wantEqual(t, ran.String(), "waiting")
	wantEqual(t, jsonOf(must(open(e, shop1(ran), "t").State(ctx)).Values), shopEnd)
	wantEqual(t, string(must(e.storage().Thread("t").State(ctx)).Values),
		`{"cents":401,"labels":[{"Name":"before"},{"Name":"done"},{"Name":"waiting"}],"log":["before","done","waiting"],"seen":{"done":true,"waiting":true},"trail":[6,4]}`)

	// A replay runs the sibling afresh, and new input drops its writes.
	wantEqual(t, jsonOf(must(thread.At(paused.Checkpoint).Continue(ctx)).Values.Log), `["before","finished"]`)
	wantEqual(t, jsonOf(must(open(e, shop1(ran), "dropped").Run(ctx, nil)).Values.Log), `["before","before","finished"]`)
}

func TestReshapeOfInputThatWaits(t *testing.T) {
	e, ctx := inMemory(), t.Context()
	must(open(e, idling[v0](), "t").Run(ctx, func(s *v0) { s.Tags.Append("in"); s.Dollars.Add(1) }))
	thread := open(e, idling[v1](toV1(nil)), "t")
	input := history(t, thread)[2]
	wantEqual(t, input.Values.Labels.Len(), 0)
	end := must(thread.At(input.ID).Continue(ctx)).Values
	wantEqual(t, jsonOf([]any{end.Labels, end.Cents}), `[[{"Name":"in"}],100]`)
}

func TestReshapeInsideASubgraph(t *testing.T) {
	for name, opts := range map[string][]heddle.NodeOption{"per call": nil, "per thread": {heddle.PerThread()}} {
		t.Run(name, func(t *testing.T) {
			e, ran, ctx := inMemory(), new(tally), t.Context()
			old, next := heddle.New[v0]("top"), heddle.New[v1]("top")
			heddle.Subgraph(old, "shop", shop0(), opts...)
			old.Edge(heddle.Start, "shop")
			heddle.Subgraph(next, "store", shop1(ran), opts...)
			next.Edge(heddle.Start, "store")
			next.Migrate(toV1(map[string]string{"shop": "store"}))
			must(open(e, old, "t").Run(ctx, nil))

			must(open(e, next, "t").Continue(ctx)) // it asks again, now in the new version
			prune(t, e, heddle.PruneOptions{KeepLast: 1})
			end, err := open(e, next, "t").Resume(ctx, "yes")
			noError(t, err)
			wantEqual(t, jsonOf(end.Values), shopEnd)
			wantEqual(t, ran.String(), "waiting waiting")
			e.wantSound(t, "t")
		})
	}
}

func TestMigrationOfArgumentsAndJoins(t *testing.T) {
	e, ctx := inMemory(), t.Context()
	old := heddle.New[notes]("g")
	worker := heddle.Worker(old, "work", func(ctx context.Context, s *notes, _ string) error { return ask(ctx, s) })
	old.Node("a", func(ctx context.Context, _ *notes) error { return worker.Send(ctx, "x") }, heddle.MayGoto("work"))
	old.Edge(heddle.Start, "a")
	old.Node("end", idle[notes])
	old.Join([]string{"a", "work"}, "end")
	must(open(e, old, "t").Run(ctx, nil))

	next := func(arg func(string, json.RawMessage) (json.RawMessage, error)) *heddle.Thread[notes] {
		b := heddle.New[notes]("g")
		heddle.Worker(b, "job", func(_ context.Context, s *notes, arg tag) error { s.Log.Append(arg.Name); return nil })
		b.Node("z", idle[notes], heddle.MayGoto("job"))
		b.Edge(heddle.Start, "z")
		b.Node("last", func(_ context.Context, s *notes) error { s.Log.Append("joined"); return nil })
		b.Join([]string{"z", "job"}, "last")
		b.Migrate(heddle.Migration{To: 1, Nodes: map[string]string{"a": "z", "work": "job", "end": "last"}, Arg: arg})
		return open(e, b, "t")
	}
	for want, arg := range map[string]func(string, json.RawMessage) (json.RawMessage, error){
		"no luck":  func(string, json.RawMessage) (json.RawMessage, error) { return nil, errors.New("no luck") },
		"not JSON": func(string, json.RawMessage) (json.RawMessage, error) { return []byte("{"), nil },
		"panic":    func(string, json.RawMessage) (json.RawMessage, error) { panic("oops") },
	} {
		wantError(t, errOf(next(arg).Continue(ctx)), nil, want, `"t"`)
	}
	end := must(next(func(worker string, arg json.RawMessage) (json.RawMessage, error) {
		return fmt.Appendf(nil, `{"Name":"%s %s}`, worker, arg[1:]), nil
	}).Continue(ctx))
	wantEqual(t, logOf(end.Values), "job x joined")
}
