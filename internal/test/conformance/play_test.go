package conformance

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/heddle/heddle"
)

type object = map[string]any

// player applies a case's ops to one thread, and reports as the recorder does.
type player struct {
	*testing.T
	script *script
	thread *heddle.Thread[state]
}

func play(t *testing.T, c testCase, cfg heddle.Config, thread string, defaults ...heddle.RunOption) {
	sc := &script{runs: map[string]int{}, failures: map[string]int{}}
	b := scope{script: sc}.build(&c.Graph)
	b.Defaults(defaults...)
	graph, err := b.Compile(cfg)
	if err != nil {
		t.Fatal(err)
	}
	p := player{t, sc, graph.Thread(thread)}
	for i, op := range c.Ops {
		if got, want := p.canonical(p.apply(op)), p.canonical(op.Expect); got != want {
			t.Fatalf("thread %q, op %d (%s):\n got %s\nwant %s", thread, i, op.Op, got, want)
		}
	}
}

func (p player) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p player) encode(value any) string {
	data, err := json.Marshal(value)
	p.check(err)
	return string(data)
}

// canonical sorts the lists that are compared as multisets.
func (p player) canonical(result object) string {
	var decoded object
	p.check(json.Unmarshal([]byte(p.encode(result)), &decoded))
	var sort func(value any)
	sort = func(value any) {
		fields, _ := value.(object)
		for key, field := range fields {
			list, _ := field.([]any)
			switch key {
			case "next", "interrupts", "events", "custom":
				slices.SortFunc(list, func(a, b any) int { return cmp.Compare(p.encode(a), p.encode(b)) })
			case "updates", "history":
				for _, item := range list {
					sort(item)
				}
			}
		}
	}
	sort(decoded)
	return p.encode(decoded)
}

// visible drops the fields that are zero or empty.
func (p player) visible(s state) object {
	var fields object
	p.check(json.Unmarshal([]byte(p.encode(s)), &fields))
	maps.DeleteFunc(fields, func(_ string, value any) bool {
		return slices.Contains([]string{"0", `""`, "[]", "{}", "null"}, p.encode(value))
	})
	return fields
}

func (p player) history() []heddle.Snapshot[state] {
	var all []heddle.Snapshot[state]
	for s, err := range p.thread.History(p.Context(), heddle.HistoryQuery{}) {
		p.check(err)
		all = append(all, s)
	}
	slices.Reverse(all)
	return all
}

func (p player) apply(op op) object {
	if op.Op == "history" {
		return p.describeHistory()
	}
	thread, got := p.thread, object{}
	if op.From != nil {
		thread = thread.At(p.history()[*op.From].ID)
	}
	op.Input.Overwrite, op.Values.Overwrite = op.Overwrite, op.Overwrite
	var result heddle.Result[state]
	var err error
	switch cmd, limit := p.command(op), heddle.StepLimit(cmp.Or(op.Limit, 100)); {
	case op.Op == "update":
		result, err = thread.UpdateAs(p.Context(), []heddle.Edit[state]{{As: op.AsNode, Write: op.Values.apply}})
	case op.Stream:
		result, err = p.stream(thread, cmd, limit, got)
	default:
		result, err = thread.Do(p.Context(), cmd, limit)
	}
	if err != nil {
		got["error"] = errorKind(err)
	}
	p.observe(got, result)
	return got
}

func (p player) command(op op) (cmd heddle.Command[state]) {
	switch {
	case op.Op == "invoke":
		cmd.Input = op.Input.apply
	case op.Answer != nil:
		cmd.Answers = heddle.Answers{"": *op.Answer}
	case op.Answers != nil:
		now, err := p.thread.State(p.Context())
		p.check(err)
		cmd.Answers = heddle.Answers{}
		for _, a := range op.Answers {
			i := slices.IndexFunc(now.Interrupts, func(q heddle.Question) bool { return q.Node == a.Node && string(q.Value) == p.encode(a.Value) })
			cmd.Answers[now.Interrupts[i].ID] = a.Answer
		}
	}
	return cmd
}

func errorKind(err error) string {
	switch {
	case errors.Is(err, heddle.ErrWriteConflict):
		return "conflict"
	case errors.Is(err, heddle.ErrStepLimit):
		return "step_limit"
	case errors.Is(err, errScripted):
		return "node_failed"
	case errors.Is(err, heddle.ErrAmbiguous) && errors.Is(err, heddle.ErrAnswer):
		return "ambiguous_resume"
	case errors.Is(err, heddle.ErrAmbiguous):
		return "ambiguous_update"
	case errors.Is(err, heddle.ErrUnknownNode):
		return "unknown_node"
	}
	return err.Error()
}

// observe reads the thread back, which must also agree with what the call returned.
func (p player) observe(got object, result heddle.Result[state]) {
	got["runs"] = p.script.runs
	now, err := p.thread.State(p.Context())
	if errors.Is(err, heddle.ErrNotFound) { // the first op was refused
		got["values"], got["next"], got["interrupts"] = object{}, []any{}, []any{}
		return
	}
	p.check(err)
	if returned, stored := p.encode([]any{result.Checkpoint, result.Status, result.Values, result.Next, result.Interrupts}),
		p.encode([]any{now.ID, now.Status, now.Values, now.Next, now.Interrupts}); result.Run != "" && returned != stored {
		p.Fatalf("the call returned %s\nbut the thread holds %s", returned, stored)
	}
	head, err := p.thread.At(now.ID).State(p.Context())
	p.check(err)
	committed := p.visible(head.Values)
	got["values"] = committed
	if got["error"] == "conflict" {
		return
	}
	got["values"] = p.visible(now.Values)
	if p.encode(got["values"]) != p.encode(committed) {
		got["committed"] = committed
	}
	interrupts := []object{}
	for _, q := range now.Interrupts {
		interrupts = append(interrupts, object{"node": q.Node, "value": q.Value})
	}
	got["next"], got["interrupts"] = now.Next, interrupts
}

func (p player) describeHistory() object {
	all, entries := p.history(), []object{}
	for _, s := range all {
		parent := slices.IndexFunc(all, func(other heddle.Snapshot[state]) bool { return other.ID == s.Parent })
		entries = append(entries, object{"step": s.Step, "source": s.Source, "parent": parent, "next": s.Next, "values": p.visible(s.Values)})
	}
	return object{"history": entries}
}

func (p player) stream(thread *heddle.Thread[state], cmd heddle.Command[state], limit heddle.RunOption, got object) (result heddle.Result[state], err error) {
	steps, custom := map[int][]object{}, []any{}
	for e, failure := range thread.Stream(p.Context(), cmd, heddle.AllEvents, limit) {
		switch err = failure; {
		case e.Kind == heddle.EventCustom:
			custom = append(custom, e.Data)
		case e.Kind == heddle.EventUpdate && e.Namespace == "":
			steps[e.Step] = append(steps[e.Step], p.describeUpdate(e.Task.Result))
		case e.Kind == heddle.EventDone:
			result = *e.Result
		}
	}
	updates := []object{}
	for _, step := range slices.Sorted(maps.Keys(steps)) {
		updates = append(updates, object{"step": step, "events": steps[step]})
	}
	got["updates"], got["custom"] = updates, custom
	return result, err
}

// describeUpdate folds a task's ops into one write.
func (p player) describeUpdate(result *heddle.Write) object {
	var folded state
	var overwritten []string
	for _, op := range result.Ops {
		var w write
		p.check(json.Unmarshal([]byte(p.encode(object{op.Field: op.Value})), &w))
		w.apply(&folded)
		if op.Verb == "replace" {
			overwritten = append(overwritten, op.Field)
		}
	}
	event := object{"node": result.Node, "write": p.visible(folded)}
	slices.Sort(overwritten)
	if overwritten != nil {
		event["overwrite"] = overwritten
	}
	return event
}
