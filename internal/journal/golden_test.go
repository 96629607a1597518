package journal

import (
	"bytes"
	"encoding/hex"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/state"
)

var create = flag.Bool("create", false, "write the golden files that do not exist yet")

// golden returns stored bytes, which are never written again: a new field gets a new sample.
func golden(t *testing.T, name string, fresh checkpoint.Record) checkpoint.Record {
	path := filepath.Join("testdata", name+".hex")
	if _, err := os.Stat(path); err != nil && *create {
		if err := os.WriteFile(path, fmt.Appendf(nil, "%x\n%x\n", fresh.Key, fresh.Data), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	lines := strings.Fields(string(must(os.ReadFile(path))))
	return checkpoint.Record{Key: checkpoint.Key(must(hex.DecodeString(lines[0]))), Data: must(hex.DecodeString(lines[1]))}
}

func sampleID(text string) ID {
	id, _ := ParseID(text)
	return id
}

// samples returns a record of each kind, with every field set.
func samples() map[string]queued {
	item := state.Item{Key: "k", JSON: []byte(`"v"`)}
	var ops []state.Op
	for _, op := range []state.Op{
		{Verb: state.Set}, {Verb: state.Replace}, {Verb: state.Add, Overruled: true}, {Kind: state.List, Verb: state.KeepLast, Count: 2},
		{Kind: state.Keyed, Verb: state.Append}, {Kind: state.Map, Verb: state.Put}, {Kind: state.Map, Verb: state.Remove}, {Kind: state.Object, Verb: state.Merge},
	} {
		op.Field, op.Items = "f", []state.Item{item}
		ops = append(ops, op)
	}
	write := Write{Node: "n", Ops: ops[:1], Goto: []string{"g"}, Routes: []string{"r"}, Start: 1, Took: 2, Retried: []string{"again"}, Error: "e",
		Calls: []Call{{Kind: "model", Name: "m", ID: "c", Start: 3, Took: 4, InputTokens: 5, OutputTokens: 6, Error: "ce"}}}
	tasks := []Task{{Node: "a", Subgraph: PerCall}, {Node: "b", Subgraph: PerThread, Arg: &item, From: 1, Routed: true,
		Failure: &Failure{Node: "x", Error: "why", Arg: []byte("1")}}}
	jump, ref := &Jump{Goto: []string{"up"}, Sends: tasks[:1]}, Ref{Lane: Lane{9}, Seq: 3}
	cp := &Checkpoint{ID: sampleID("01900000-0000-7000-8000-00001c000001"), Parent: sampleID("01900000-0000-7000-8000-000018000002"),
		Number: -1, Source: Fork, Run: 1, Version: 2, Depth: 3, Inherit: []string{"f"}, Writes: []Write{write}, Results: ops[:1], Next: tasks,
		Seed: ID{1}, Joins: []Join{{From: []string{"a", "b"}, To: "c", Arrived: []string{"a"}}}, Held: []string{"h"}, Authors: []Write{{Node: "n"}},
		Input: ops[1:2], InputInNext: true, Caller: &Caller{Ref: ref, Task: 1}, Memories: map[string]Ref{"b": ref, "a": ref}, Exit: jump, Branch: 5}
	note := &Note{Seq: 8, Run: 1, Answers: []Answer{{ID: "q", Value: []byte("true"), Run: 1}}, Memos: []Memo{{ID: "m", Value: []byte("1")}},
		Stop: &Stop{Reason: Failed, Error: "e"}, Takeovers: 2,
		Outcomes: []Outcome{{Task: 1, Reason: Asked, Write: write, Sends: tasks[:1], Exit: jump, Memory: &ref, OnlyRoutesLeft: true, Wake: 9,
			Questions: []Question{{ID: "q", Name: "name", Node: "a/b", Namespace: "a", Value: []byte("1"), Schema: []byte("{}"), Deadline: 7, Default: []byte("2"), Problem: "p"}}}}}
	run := &Run{Seq: 1, ID: "key", Keyed: true, Trace: "t", Brought: BroughtAnswers | BroughtUpdate, Prior: &Prior{Phase: "idle", Index: map[string]string{"state.f": "1"}, Unbound: true, Head: 4},
		Options: Options{Metadata: map[string][]byte{"m": []byte("1")}, Settings: []byte("{}"), StepLimit: 5, Concurrency: 6, Durability: Exit,
			Before: []string{"a"}, After: []string{"b"}, Managed: true}}
	letter := &Letter{Name: "paid", Number: 2, Key: "k", Sent: 3, Value: []byte("1"), Ops: ops[:1], Version: 4, Options: Options{StepLimit: 5}, Trace: "t", Tracked: true}
	return map[string]queued{
		"run":      {key(kindRun, Root, 1), run},
		"tracked":  {key(kindRun, Root, 1), &Run{Seq: 1, ID: "run", Tracked: true}},
		"request":  {key(kindRequest, hashLane("key"), 0), &request{1}},
		"effect":   {key(kindEffect, hashLane("charge"), 0), &effect{[]byte("1")}},
		"snapshot": {key(kindSnapshot, Root, 7), &snapshot{ops}},
		"note":     {key(kindNote, noteLane(7, true), 8), note},
		"step":     {key(kindCheckpoint, cp.TaskID(1).Lane(), 7), cp},

		"edges": {key(kindCheckpoint, Root, 7), &Checkpoint{ID: cp.ID, Edges: map[string][]string{"a": {"c"}, "b": {}}}},
		"carried": {key(kindNote, noteLane(7, false), 8), &Note{Seq: 8, Outcomes: []Outcome{
			{Carried: true, Applied: true, Write: Write{Calls: []Call{{Kind: "model", Retried: []string{"busy"}, Cost: 0.25}}}}}}},

		"letter":    {letter.key(), letter},
		"receipt":   {key(kindLetterNumber, Root, 2), &receipt{Nonce: "n", Letters: 3, Bytes: 4}},
		"key":       {key(kindLetterKey, letterKeyLane("paid", "k"), 0), &receipt{}},
		"child-end": {key(kindChildEnd, hashLane("c"), 0), &ChildEnd{Child: "c", Values: []byte("{}"), Error: "e", Cancelled: true, Ended: 5}},
		"delivery":  {key(kindNote, noteLane(7, false), 8), &Note{Seq: 8, Deliveries: []Delivery{{Letter: *letter, Node: "n", Memo: "m", Problem: "p"}}}},
		"waits":     {key(kindNote, noteLane(7, false), 8), &Note{Seq: 8, Stop: &Stop{Reason: Sleeping, Waits: []Wait{{Node: "n", Signal: "s", Child: "c", Deadline: 6}}}}},
	}
}

func sealOne(l Log, q queued) checkpoint.Record {
	return must(l.seal(nil, q.key, must(encoding.Marshal(q.record))))[0]
}

func wantRecord(t *testing.T, l Log, stored checkpoint.Record, want any) {
	t.Helper()
	got := reflect.New(reflect.TypeOf(want).Elem()).Interface()
	if err := l.decode(stored, got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("it reads as %+v (%v), want %+v", got, err, want)
	}
}

func TestRecordBytesAreFrozen(t *testing.T) {
	for name, sample := range samples() {
		t.Run(name, func(t *testing.T) {
			l := Log{Thread: "t"}
			fresh := sealOne(l, sample)
			stored := golden(t, name, fresh)
			if fresh.Key != stored.Key || !bytes.Equal(fresh.Data, stored.Data) {
				t.Errorf("it is now written as %x, and was %x", fresh, stored)
			}
			wantRecord(t, l, stored, sample.record)
		})
	}
}

func TestOnlyTrackedRunsAndMailNeedFormat2(t *testing.T) {
	newer := []string{"tracked", "letter", "receipt", "key", "child-end", "delivery", "waits"}
	for name, sample := range samples() {
		format := sealOne(Log{Thread: "t"}, sample).Data[0]
		if (format == 2) != slices.Contains(newer, name) {
			t.Errorf("a %s has format %d", name, format)
		}
	}
}

func TestEventBytesAreFrozen(t *testing.T) {
	id := sampleID("01900000-0000-7000-8000-00001c000001")
	events := []Event{{
		Kind: Ended, Millis: 1, Namespace: "a", Lane: Lane{9}, Checkpoint: id,
		Pending:    []state.Op{{Field: "f", Items: []state.Item{{JSON: []byte("1")}}}},
		Fields:     []state.Shown{{Name: "f", Unwritten: []byte("[]")}},
		TaskNumber: 2, Task: &StartedTask{ID: id, Node: "n", Index: 3, Step: 4, SubgraphNamespace: "c"},
		Outcome: &Outcome{Task: 1}, Totals: map[string][]byte{"f": []byte("5")}, Call: &Call{Name: "tool"}, Data: []byte("6"),
		Graph: "g", Answers: []string{"q"}, First: true, Input: true, Wrote: true,
		End: &RunEnd{Status: "error", Failure: &RunFailure{Cause: BadRequest, Message: "m"}, Paused: true, Questions: []Question{{ID: "q"}}, Aside: true},
	}}
	fresh := must(encoding.Marshal(events))
	stored := golden(t, "events", checkpoint.Record{Data: fresh}).Data
	if !bytes.Equal(fresh, stored) {
		t.Errorf("they are now written as %x, and were %x", fresh, stored)
	}
	var got []Event
	err := decoding.Unmarshal(stored, &got)
	if err != nil || !reflect.DeepEqual(got, events) {
		t.Errorf("they read as %+v (%v)", got, err)
	}
}

// Nonces are random and compressors improve, so these need only open.
func TestStoredEnvelopesOpen(t *testing.T) {
	sample := queued{key(kindEffect, hashLane("large"), 0), &effect{bytes.Repeat([]byte("1"), compressFrom)}}
	for name, l := range map[string]Log{
		"compressed": {Thread: "t"},
		"encrypted":  {Thread: "t", Cipher: must(crypt.AESGCM(bytes.Repeat([]byte{1}, 32)))},
	} {
		fresh := sealOne(l, sample)
		stored := golden(t, name, fresh)
		if !bytes.Equal(fresh.Data[:4], stored.Data[:4]) {
			t.Errorf("a %s record now starts with %x, and did with %x", name, fresh.Data[:4], stored.Data[:4])
		}
		wantRecord(t, l, stored, sample.record)
	}
}

func TestStoredNumbersAreFrozen(t *testing.T) {
	got := fmt.Sprint(Loop, Input, Update, Fork, "|", Finished, Sleeping, Breakpoint, Asked, Drained, Cancelled, Failed, "|", Sync, Async, Exit,
		"|", Began, Answered, Shown, Resumed, Saved, TaskStarted, TaskEnded, Custom, Token, ToolStarted, ToolEnded, Ended, Updated,
		"|", OtherCause, NodeFailed, StepLimitReached, WritesConflict, BadRequest, BadStorage)
	if want := "0 1 2 3|0 1 2 3 4 5 6|1 2 3|1 2 3 4 5 6 7 8 9 10 11 12 13|0 1 2 3 4 5"; got != want {
		t.Errorf("they are %s, want %s", got, want)
	}
}
