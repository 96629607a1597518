package conformance

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

type testCase struct {
	Name  string
	Graph graphSpec
	Ops   []op
}

type graphSpec struct {
	Nodes map[string]nodeSpec
	Edges [][2]string
	Joins []struct {
		From []string
		To   string
	}
	Branches    []route
	BreakBefore []string `json:"break_before"`
	BreakAfter  []string `json:"break_after"`
}

type nodeSpec struct {
	Defer, Worker, Parent bool
	Retry, Fail           int
	Emit                  *template
	When                  *predicate
	Interrupts            []template
	Write                 struct {
		Log      []template
		Total, N *number
		Text     *template
		Meta     map[string]any
	}
	Overwrite []string
	Goto      *route
	Subgraph  *graphSpec
	Mode      string
}

type op struct {
	Op            string
	Input, Values write
	Overwrite     []string
	Limit         int
	Answer        *string
	Answers       []struct{ Node, Value, Answer string }
	AsNode        string `json:"as_node"`
	From          *int
	Stream        bool
	Expect        map[string]any
}

func readCases(t *testing.T) []testCase {
	dir := cmp.Or(os.Getenv("CONFORMANCE_DIR"), "testdata")
	files, err := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no .jsonl files in %s (%v)", dir, err)
	}
	var cases []testCase
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
			var c testCase
			if err := decoder.Decode(&c); err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			cases = append(cases, c)
		}
	}
	return cases
}

// view is what the expressions of a script see.
type view struct {
	n, total, len int
	text          string
}

type number struct {
	name    string
	literal int
}

func (n *number) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &n.name)
	}
	return json.Unmarshal(data, &n.literal)
}

func (n number) in(v view) int {
	return map[string]int{"": n.literal, "n": v.n, "n+1": v.n + 1, "total": v.total, "len": v.len}[n.name]
}

type template string

func (t template) in(v view) string {
	return strings.NewReplacer("{n}", strconv.Itoa(v.n), "{total}", strconv.Itoa(v.total),
		"{len}", strconv.Itoa(v.len), "{text}", v.text).Replace(string(t))
}

type predicate struct {
	left  number
	op    string
	right int
}

func (p *predicate) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&p.left, &p.op, &p.right})
}

func (p *predicate) holds(v view) bool {
	if p == nil {
		return true
	}
	left := p.left.in(v)
	if p.op == "%" {
		return left%p.right == 0
	}
	return map[string]bool{"<": left < p.right, ">=": left >= p.right, "==": left == p.right}[p.op]
}

type route struct {
	From       string
	If         *predicate
	Then, Else []target
}

func (r *route) names() []string {
	if r == nil {
		return nil
	}
	var names []string
	for _, targets := range [][]target{r.Then, r.Else} {
		for _, t := range targets {
			names = append(names, t.node+t.Send)
		}
	}
	return names
}

type target struct {
	node       string
	Send       string
	Arg, Count *number
}

func (t *target) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &t.node)
	}
	type fields target
	return json.Unmarshal(data, (*fields)(t))
}

func (t target) args(v view) []int {
	if t.Arg != nil {
		return []int{t.Arg.in(v)}
	}
	var args []int
	for i := range t.Count.in(v) {
		args = append(args, i+1)
	}
	return args
}
