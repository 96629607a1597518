package heddle_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

func TestHistoryPagesAndFilters(t *testing.T) {
	thread := fresh(chain(logs("a"), logs("b")))
	for turn := range 3 {
		must(thread.Run(t.Context(), nil, heddle.Metadata(map[string]any{"turn": turn, `"{|`: map[string]int{"b": turn, "a": 1}})))
	}
	type query = heddle.HistoryQuery
	steps := func(q query) (steps []int) {
		for _, s := range selected(t, thread, q) {
			steps = append(steps, s.Step)
		}
		return steps
	}
	all := checkpoints(t, thread)
	wantJSON(t, steps(query{Limit: 2}), `[9,10]`)
	wantJSON(t, steps(query{Before: all[3].ID, Limit: 2}), `[0,1]`)
	wantJSON(t, steps(query{Metadata: map[string]any{"turn": 1}, Limit: 3}), `[4,5,6]`)
	wantJSON(t, steps(query{Metadata: map[string]any{`"{|`: heddle.JSON(`{"b": 2, "a": 1}`)}, Writer: "a"}), `[9]`)
	wantJSON(t, steps(query{Source: heddle.SourceInput}), `[-1,3,7]`)
	wantJSON(t, steps(query{Run: all[5].Run}), `[3,4,5,6]`)
	wantJSON(t, steps(query{Step: new(0)}), `[0]`)
	task := selected(t, thread, query{Before: all[2].ID, Limit: 1, WithoutValues: true})[0].Tasks[0]
	wantJSON(t, []any{task.Node, task.Done, task.Result.Ops}, `["a",true,[{"field":"log","verb":"append","value":["a"]}]]`)
}

func TestForksLeaveOldBranchesAlone(t *testing.T) {
	b, db := chain(logs("a")), memory.New()
	thread := open(b, db)
	one := must(thread.Run(t.Context(), says("1")))
	two := must(thread.Run(t.Context(), says("2")))
	before := checkpoints(t, thread)
	input := must(thread.At(one.Checkpoint).Run(t.Context(), says("3")))
	edit := must(thread.At(one.Checkpoint).Update(t.Context(), says("edit")))
	for id, want := range map[string]string{two.Checkpoint: "1 a 2 a", input.Checkpoint: "1 a 3 a", edit.Checkpoint: "1 a edit"} {
		wantLog(t, must(open(b, db).At(id).State(t.Context())).Values, want)
	}
	for i, s := range checkpoints(t, open(b, db))[:len(before)] {
		wantEqual(t, "an old checkpoint", fmt.Sprint(s.ID, s.Values.Log.Slice(), s.Next), fmt.Sprint(before[i].ID, before[i].Values.Log.Slice(), before[i].Next))
	}
}

func TestResumingAnOldPauseForks(t *testing.T) {
	for _, nested := range []bool{false, true} {
		var runs tally
		b := beside(runs.effect("mail", asks("q")), runs.node("b", logs("b")))
		if nested {
			b = around(around(b))
		}
		thread := fresh(b)
		paused := must(thread.Run(t.Context(), nil))
		yes := must(thread.Resume(t.Context(), "yes"))
		wantLog(t, must(thread.At(paused.Checkpoint).Resume(t.Context(), heddle.Answers{paused.Interrupts[0].ID: "no"})).Values, "mail1 q=no b")
		runs.want(t, `{"b":1,"mail":1}`)
		wantEqual(t, "questions in a replay", len(must(thread.At(paused.Checkpoint).Continue(t.Context())).Interrupts), 1)
		wantLog(t, must(thread.Resume(t.Context(), "again")).Values, "mail2 q=again b")
		wantLog(t, must(thread.At(yes.Checkpoint).State(t.Context())).Values, "mail1 q=yes b")
		wantError(t, errOf(thread.At(yes.Checkpoint).Resume(t.Context(), "x")), heddle.ErrAnswer)
	}
}

func TestReplayOfAUsedUpdateIsCopied(t *testing.T) {
	thread := fresh(chain(asks("q")))
	update := must(thread.Update(t.Context(), says("u")))
	must(thread.At(update.Checkpoint).Continue(t.Context()))
	must(thread.Resume(t.Context(), "1"))
	must(thread.At(update.Checkpoint).Continue(t.Context()))
	wantLog(t, must(thread.Resume(t.Context(), "2")).Values, "u q=2")
}

func TestUnknownCheckpointWritesNothing(t *testing.T) {
	db := memory.New()
	thread := open(chain(logs("a")), db)
	real := must(thread.Run(t.Context(), nil)).Checkpoint
	before := must(db.Get(t.Context(), "t")).Rev
	for _, id := range []string{"nope", "00000000-0000-7000-8000-000000000000", "f" + real[1:]} {
		wantError(t, errOf(thread.At(id).Run(t.Context(), nil)), heddle.ErrNotFound, id)
		wantError(t, errOf(thread.At(id).State(t.Context())), heddle.ErrNotFound)
		wantError(t, errOf(thread.In(id).State(t.Context())), heddle.ErrNotFound)
	}
	wantEqual(t, "revision", must(db.Get(t.Context(), "t")).Rev, before)
}

func TestCommitOrderBeatsTheClock(t *testing.T) {
	b, db := chain(logs("a")), memory.New()
	must(open(b, db).Run(t.Context(), says("today")))
	synctest.Test(t, func(t *testing.T) { // its clock stands still, in the year 2000
		must(open(b, db).Run(t.Context(), says("past")))
	})
	wantLog(t, must(open(b, db).State(t.Context())).Values, "today a past a")
	if all := checkpoints(t, open(b, db)); len(all) != 6 ||
		!slices.IsSortedFunc(all, func(a, b heddle.Snapshot[trail]) int { return strings.Compare(a.ID, b.ID) }) {
		t.Fatalf("got %+v", all)
	}
}

func TestAnUpdateKeepsTheGotoJustChosen(t *testing.T) {
	b := single(func(ctx context.Context, _ *trail) error { return heddle.Goto(ctx, "b") }, heddle.MayGoto("b"))
	b.Node("b", func(_ context.Context, s *trail) error { s.Log.Append("b:" + s.Text); return nil })
	thread := fresh(b)
	must(thread.Run(t.Context(), nil, heddle.BreakBefore("b")))
	for _, text := range []string{"first", "edit"} {
		wantJSON(t, must(thread.Update(t.Context(), func(s *trail) { s.Text = text })).Next, `["b"]`)
	}
	wantLog(t, must(thread.Continue(t.Context())).Values, "b:edit")
}

func TestAnUpdateKeepsFinishedWork(t *testing.T) {
	for as, want := range map[string]string{"": "a edit q=ok after", "b": "a edit after"} {
		var runs tally
		b, db := beside(runs.node("a", logs("a")), asks("q")), memory.New()
		b.Node("after", logs("after"))
		b.Join([]string{"a", "b"}, "after")
		must(open(b, db).Run(t.Context(), nil))
		must(open(b, db).UpdateAs(t.Context(), []heddle.Edit[trail]{{As: as, Write: says("edit")}}))
		result := must(open(b, db).Continue(t.Context()))
		if as == "" {
			result = must(open(b, db).Resume(t.Context(), "ok"))
		}
		wantLog(t, result.Values, want)
		runs.want(t, `{"a":1}`)
	}
}

func TestUpdateOnAnInputCheckpointKeepsTheInput(t *testing.T) {
	thread := fresh(chain(logs("a")))
	must(thread.Run(t.Context(), says("in")))
	must(thread.At(checkpoints(t, thread)[0].ID).Update(t.Context(), says("edit")))
	wantLog(t, must(thread.Continue(t.Context())).Values, "in edit a")
}

func TestUpdateAsSeveralNodes(t *testing.T) {
	b := beside(asks("x"), asks("y"))
	b.Node("after", asks("z"))
	b.Join([]string{"a", "b"}, "after")
	thread := fresh(b)
	must(thread.Run(t.Context(), nil))
	set := func(n int) func(*trail) { return func(s *trail) { s.N = n } }
	wantError(t, errOf(thread.UpdateAs(t.Context(), []heddle.Edit[trail]{{As: "a", Write: set(1)}, {As: "b", Write: set(2)}})), heddle.ErrWriteConflict)
	result := must(thread.UpdateAs(t.Context(), []heddle.Edit[trail]{{As: "a", Write: says("1")}, {As: "b", Write: says("2")}}))
	wantJSON(t, []any{result.Values.Log, result.Next, result.Interrupts}, `[["1","2"],["after"],[]]`)
	wantJSON(t, must(thread.UpdateAs(t.Context(), []heddle.Edit[trail]{{As: "after"}})).Next, `[]`)
}

func TestResumeWithAnUpdateAndAGoto(t *testing.T) {
	var runs tally
	b := around(chain(runs.node("a", logs("a")), runs.effect("mail", asks("q"))), heddle.MayGoto("extra"))
	b.Node("extra", func(_ context.Context, s *trail) error { s.Log.Append("extra:" + s.Text); return nil })
	thread := fresh(b)
	must(thread.Run(t.Context(), nil))
	cmd := heddle.Command[trail]{Answers: heddle.Answers{"": "ok"}, Update: func(s *trail) { s.Text = "new" }, Goto: []string{"extr"}}
	wantError(t, errOf(thread.Do(t.Context(), cmd)), heddle.ErrUnknownNode, `"extra"`)
	cmd.Goto = []string{"extra"}
	wantLog(t, must(thread.Do(t.Context(), cmd)).Values, "a mail1 q=ok extra:new")
	runs.want(t, `{"a":1,"mail":1}`)
}

func TestKeepFinished(t *testing.T) {
	b := single(logs("a"), heddle.KeepFinished())
	for name, fn := range map[string]node{"b": logs("b"), "c": asks("q")} {
		b.Node(name, fn)
		b.Edge(heddle.Start, name)
	}
	db := memory.New()
	must(open(b, db).Run(t.Context(), nil))
	must(open(b, db).Run(t.Context(), says("in")))
	wantLog(t, must(open(b, db).Resume(t.Context(), "ok")).Values, "a in a b q=ok")
}

func storedBytes(t *testing.T, db *memory.DB) (size int) {
	for _, r := range records(t, db) {
		size += len(r.Key) + len(r.Data)
	}
	return size
}

func TestStorageGrowsWithWhatChanged(t *testing.T) {
	rng, db := rand.NewChaCha8([32]byte{}), memory.New()
	b := chain(func(_ context.Context, s *trail) error {
		noise := make([]byte, 512)
		must(rng.Read(noise))
		s.Log.Append(fmt.Sprintf("%x", noise))
		return nil
	})
	thread := open(b, db)
	var sizes []int
	for range 2 {
		for range 200 {
			must(thread.Run(t.Context(), nil))
		}
		sizes = append(sizes, storedBytes(t, db))
	}
	if sizes[1] > sizes[0]*21/10 || sizes[1] > 400*1024*2 {
		t.Fatalf("200 turns take %d bytes and 400 take %d", sizes[0], sizes[1])
	}
	for i, s := range checkpoints(t, open(b, db)) {
		wantEqual(t, "messages", s.Values.Log.Len(), (i+1)/3)
	}
}

func TestSnapshotsBoundALoad(t *testing.T) {
	db := &link{Saver: memory.New()}
	b := single(func(ctx context.Context, s *trail) error {
		s.Log.Append(fmt.Sprint(s.N))
		s.Log.KeepLast(1)
		s.N++
		if s.N%3000 == 0 {
			return nil
		}
		return heddle.Goto(ctx, "a")
	}, heddle.MayGoto("a"))
	thread := open(b, db)
	must(thread.Run(t.Context(), nil))
	all := checkpoints(t, thread)
	must(thread.At(all[10].ID).Update(t.Context(), says("fork")))
	for id, want := range map[string]string{"": "8 fork", all[3001].ID: "2999", all[1500].ID: "1498"} {
		db.reads.Store(0)
		wantLog(t, must(open(b, db).At(id).State(t.Context())).Values, want)
		if reads := db.reads.Load(); reads > 400 {
			t.Errorf("loading %q read %d records", want, reads)
		}
	}
}

func TestRecordsOfManyParts(t *testing.T) {
	noise := make([]byte, 2<<20)
	must(rand.NewChaCha8([32]byte{}).Read(noise))
	b, db, text := chain(logs("a"), logs("b")), memory.New(), fmt.Sprintf("%x", noise)
	must(open(b, db).Run(t.Context(), func(s *trail) { s.Text = text }))
	all := checkpoints(t, open(b, db))
	wantEqual(t, "the replayed input is whole", must(open(b, db).At(all[0].ID).Continue(t.Context())).Values.Text == text, true)
	wantEqual(t, "the reloaded text is whole", must(open(b, db).State(t.Context())).Values.Text == text, true)
}

func TestTheCacheSparesReadsUntilAnotherProcessWrites(t *testing.T) {
	b, db := chain(logs("a")), &link{Saver: memory.New()}
	thread := open(b, db)
	must(thread.Run(t.Context(), nil))
	must(thread.Run(t.Context(), nil))
	wantEqual(t, "reads", db.reads.Load(), 0)
	noError(t, open(b, db).Delete(t.Context()))
	must(open(b, db).Run(t.Context(), says("other")))
	wantLog(t, must(thread.Run(t.Context(), nil)).Values, "other a a")
}

func TestAValueCanBecomeAList(t *testing.T) {
	type before struct {
		Log heddle.Value[[]string] `json:"log"`
	}
	db := memory.New()
	must(open(writers(func(s *before) { s.Log.Set([]string{"old"}) }), db).Run(t.Context(), nil))
	must(open(chain(logs("new")), db).Run(t.Context(), nil))
	wantJSON(t, must(must(heddle.NewStorage(config(db))).Thread("t").State(t.Context())).Values, `{"log":["old","new"]}`)
}

func TestAnUpdateKeepsAnErrorRoute(t *testing.T) {
	b := heddle.New[trail]("test")
	b.Node("pay", func(context.Context, *trail) error { return errBoom }, heddle.OnError("refund"))
	b.Node("ship", logs("ship"))
	b.Node("refund", logs("refund"))
	b.Edge(heddle.Start, "pay")
	b.Edge("pay", "ship")
	th := fresh(b)
	must(th.Run(t.Context(), nil, heddle.BreakBefore("refund")))
	wantJSON(t, must(th.Update(t.Context(), func(s *trail) { s.Text = "note" })).Next, `["refund"]`)
}

func TestAnUpdateKeepsAJoinThatFired(t *testing.T) {
	b := chain(logs("a"), logs("b"))
	b.Node("c", logs("c"))
	b.Join([]string{"a", "b"}, "c")
	th := fresh(b)
	paused := must(th.Run(t.Context(), nil, heddle.BreakBefore("c")))
	wantJSON(t, must(th.Update(t.Context(), func(s *trail) { s.Text = "note" })).Next, `["c"]`)
	wantJSON(t, must(th.At(paused.Checkpoint).UpdateAs(t.Context(), []heddle.Edit[trail]{{As: "b"}})).Next, `[]`)
}

func TestReadingDoesNotHideARenamedField(t *testing.T) {
	type renamed struct {
		Lines heddle.List[string] `json:"lines"`
	}
	before, db := chain(logs("a")), memory.New()
	must(open(before, db).Run(t.Context(), nil))
	after := heddle.New[renamed](before.Name())
	after.Node("a", func(context.Context, *renamed) error { return nil })
	after.Edge(heddle.Start, "a")
	wantError(t, errOf(open(after, db).State(t.Context())), heddle.ErrMismatch, `"log"`, `"lines"`)
}
