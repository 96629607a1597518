package studio

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle"
)

const historyPage = 200

type stepRow struct {
	ID      string        `json:"id"`
	Parent  string        `json:"parent"`
	Step    int           `json:"step"`
	Source  heddle.Source `json:"source"`
	Created time.Time     `json:"created"`
	Writers []string      `json:"writers,omitempty"`
	Fields  []string      `json:"fields,omitempty"`
	// Duration is that of the slowest task.
	Duration time.Duration `json:"duration_ns"`
	Subject  string        `json:"subject,omitempty"`
	// The rest is about the tasks after the checkpoint. Failed and Asking name their nodes, and Recovered
	// those that failed in an earlier run. Stopped says that the run failed here outside any task.
	Failed    []string `json:"failed,omitempty"`
	Asking    []string `json:"asking,omitempty"`
	Recovered []string `json:"recovered,omitempty"`
	Stopped   bool     `json:"stopped,omitempty"`
}

func (r *request) history(ctx context.Context) (any, error) {
	thread, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	before := r.query.Get("after")
	if before == "" && r.query.Has("step") {
		before, err = r.aboveStep(ctx, thread)
		if err != nil {
			return nil, err
		}
	}
	from := ""
	if before == "" {
		from = r.query.Get("from")
	}
	rows := []stepRow{}
	next := ""
	for s, err := range thread.historyFrom(ctx, from, heddle.HistoryQuery{Before: before, Limit: historyPage + 1}) {
		if err != nil && len(rows) == 0 {
			return nil, err
		}
		// Damage is reported by the next page, so that it hides nothing newer.
		if err != nil || len(rows) == historyPage {
			next = rows[len(rows)-1].ID
			break
		}
		rows = append(rows, rowOf(s))
	}
	return map[string]any{"items": rows, "next": next}, nil
}

// aboveStep returns the checkpoint saved after the newest with the wanted number.
func (r *request) aboveStep(ctx context.Context, thread reader) (id string, err error) {
	var step int
	if err := r.decode("step", &step); err != nil {
		return "", err
	}
	for s, err := range thread.history(ctx, heddle.HistoryQuery{}) {
		if err != nil || s.Step == step {
			return id, err
		}
		id = s.ID
	}
	return "", invalid(fmt.Sprintf("This thread has no step %d.", step))
}

func rowOf(s snapshot) stepRow {
	row := stepRow{
		ID:      s.ID,
		Parent:  s.Parent,
		Step:    s.Step,
		Source:  s.Source,
		Created: s.Created,
		Writers: s.Writers,
	}
	if s.Source != heddle.SourceLoop {
		row.Subject = s.Subject
	}
	for _, write := range s.Writes {
		row.Duration = max(row.Duration, write.Duration)
		for _, op := range write.Ops {
			row.Fields = appendNew(row.Fields, op.Field)
		}
	}
	for _, task := range s.Tasks {
		if task.Error != "" {
			row.Failed = appendNew(row.Failed, task.Node)
		} else if slices.ContainsFunc(task.Earlier, func(try heddle.Task) bool { return try.Error != "" }) {
			row.Recovered = appendNew(row.Recovered, task.Node)
		}
		if len(task.Interrupts) > 0 {
			row.Asking = appendNew(row.Asking, task.Node)
		}
	}
	row.Stopped = s.Error != "" && len(row.Failed) == 0
	return row
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func (r *request) state(ctx context.Context) (any, error) {
	thread, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	s, values, err := thread.state(ctx, r.query.Get("checkpoint"))
	if err != nil {
		return nil, err
	}
	answer := map[string]any{"snapshot": s, "values": values, "writable": thread.writable(), "refusals": r.refusals(s.Interrupts)}
	if !r.query.Has("checkpoint") {
		answer["inner"], err = innerMessages(ctx, thread, s)
	}
	return answer, err
}

// innerMessages returns the conversation of an unfinished subgraph, which reaches
// the thread only when that ends. A worker's is its own, and is left out.
func innerMessages(ctx context.Context, thread reader, s snapshot) (heddle.JSON, error) {
	i := slices.IndexFunc(s.Tasks, func(t heddle.Task) bool { return t.Namespace != "" && !t.Done && t.Arg == nil })
	if i < 0 {
		return nil, nil
	}
	_, values, err := thread.in(s.Tasks[i].Namespace).state(ctx, "")
	if errors.Is(err, heddle.ErrNotFound) { // it has yet to begin
		return nil, nil
	}
	return values["messages"], err
}

// step returns a checkpoint with how it differs from its parent.
func (r *request) step(ctx context.Context) (any, error) {
	thread, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	s, after, err := thread.state(ctx, r.query.Get("checkpoint"))
	if err != nil {
		return nil, err
	}
	var before map[string]heddle.JSON
	if s.Parent != "" {
		_, before, err = thread.state(ctx, s.Parent)
	}
	if errors.Is(err, heddle.ErrNotFound) || errors.Is(err, heddle.ErrPruned) {
		return map[string]any{"snapshot": s, "changes": []change{}, "pruned": true}, nil
	}
	return map[string]any{"snapshot": s, "changes": changesOf(before, after)}, err
}

// change is a field without the items or keys that stayed the same, which Same counts.
type change struct {
	Field  string `json:"field"`
	Before any    `json:"before,omitempty"`
	After  any    `json:"after,omitempty"`
	Same   int    `json:"same"`
}

func changesOf(before, after map[string]heddle.JSON) []change {
	dropEqual(before, after)
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	changes := []change{}
	for _, name := range slices.Compact(names) {
		// Every list is there from the first checkpoint on, which is no news.
		if before[name] != nil || string(after[name]) != "[]" && string(after[name]) != "{}" {
			changes = append(changes, changeOf(name, before[name], after[name]))
		}
	}
	return changes
}

func changeOf(field string, before, after heddle.JSON) change {
	c := change{Field: field}
	if old, now, ok := decodeBoth[[]heddle.JSON]('[', before, after); ok {
		for len(old) > 0 && len(now) > 0 && bytes.Equal(old[0], now[0]) {
			old = old[1:]
			now = now[1:]
			c.Same++
		}
		for len(old) > 0 && len(now) > 0 && bytes.Equal(old[len(old)-1], now[len(now)-1]) {
			old = old[:len(old)-1]
			now = now[:len(now)-1]
			c.Same++
		}
		c.Before = old
		c.After = now
		return c
	}
	if old, now, ok := decodeBoth[map[string]heddle.JSON]('{', before, after); ok {
		c.Before = old
		c.After = now
		c.Same = dropEqual(old, now)
		return c
	}
	if before != nil {
		c.Before = before
	}
	if after != nil {
		c.After = after
	}
	return c
}

func decodeBoth[T any](opening byte, before, after heddle.JSON) (old, now T, ok bool) {
	decode := func(data heddle.JSON, into *T) bool {
		return len(data) > 0 && data[0] == opening && json.Unmarshal(data, into) == nil
	}
	ok = decode(before, &old) && decode(after, &now)
	return old, now, ok
}

func dropEqual(a, b map[string]heddle.JSON) (dropped int) {
	for key, value := range a {
		if bytes.Equal(value, b[key]) {
			delete(a, key)
			delete(b, key)
			dropped++
		}
	}
	return dropped
}
