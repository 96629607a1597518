package heddle_test

import (
	"context"
	"io"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
)

func TestCompileReportsEveryMistake(t *testing.T) {
	b := heddle.New[trail]("test")
	b.Node("write", logs(""), heddle.MayGoto("nowhere"), heddle.PerThread())
	b.Node("write", logs(""))
	b.Node("island", logs(""), heddle.Attempts(0))
	b.Node("a/b", nil)
	heddle.Worker(b, "work", func(context.Context, *trail, chan int) error { return nil }, heddle.Defer())
	heddle.Subgraph(b, "empty", heddle.New[trail]("child"))
	heddle.Subgraph(b, "self", b)
	b.Edge(heddle.Start, "write")
	b.Edge("write", "wirte")
	b.Edge("write", "work")
	b.Join([]string{"ghost"}, "write")
	b.Defaults(heddle.BreakBefore("empty/x"))
	b.Migrate(heddle.Migration{})
	_, err := b.Compile(heddle.Config{Lease: time.Nanosecond})
	wantError(t, err, nil, `"write" is added twice`, `unknown node "wirte"; did you mean "write"?`, `"island" is unreachable`,
		`unknown node "nowhere"`, "remove PerThread", "fewer than 1 attempt", `"a/b" has a nil function`, `"a/b" has a control character or`,
		`argument of worker "work" cannot be stored`, "cannot take Defer", `leads to worker "work"`, `subgraph "child": the graph has no entry`,
		"contain itself", `starts at unknown node "ghost"`, `breakpoint "empty/x"`, "version 0", "Config.Lease")
}

func TestDefaultsRefusesTheOptionsOfASingleRun(t *testing.T) {
	options := map[string]heddle.RunOption{
		"RequestKey": heddle.RequestKey("k"),
		"Steer":      heddle.Steer(),
		"Metadata":   heddle.Metadata(map[string]any{"a": 1}),
		"Settings":   heddle.Settings(map[string]any{"a": 1}),
		"Managed":    heddle.Managed(),
		"By":         heddle.By("ada", heddle.RoleMember),
	}
	for name, option := range options {
		t.Run(name, func(t *testing.T) {
			b := heddle.New[trail]("test")
			b.Node("write", logs(""))
			b.Edge(heddle.Start, "write")
			b.Defaults(option)
			_, err := b.Compile(heddle.Config{})
			wantError(t, err, nil, "give the other options to each run")
		})
	}
}

func TestCompileReportsFieldsThatCannotBeStored(t *testing.T) {
	type opaque struct{ hidden int }
	type Wide struct {
		heddle.List[int]
		Extra int
	}
	type state struct {
		heddle.Sum[int]
		Names   []string
		Scores  map[string]int
		Pointer *int
		Any     any
		Done    heddle.Value[chan int]
		Opaque  heddle.List[opaque]
		Reader  heddle.Value[io.Reader]
		Pairs   heddle.Value[map[[2]int]bool]
		Nested  struct{ Log heddle.List[int] }
		Wide    Wide
		Skipped int              `json:"-"`
		Tagged  int              `heddle:"indx"`
		Listed  heddle.List[int] `heddle:"index"`
		Default int              `default:"three"`
		Twin    int
		Other   int `json:"Twin"`
		lower   opaque

		Fine      heddle.Value[io.Reader] `heddle:"transient"`
		FineBig   heddle.Value[map[string]big.Int]
		FineTime  time.Time
		FineArray [2]struct{ X float64 }
	}
	_ = state{lower: opaque{hidden: 1}}
	_, err := heddle.New[state]("test").Compile(heddle.Config{})
	wantError(t, err, nil, "field Sum: the cell", "Names: a plain []string", "use heddle.List[string]", "heddle.Map[int]", "Pointer:", "Any:",
		"Done: JSON cannot hold a chan", "Opaque: heddle_test.opaque has no exported field", "Reader: JSON cannot tell", "Pairs: JSON cannot hold the keys",
		"Nested: ", "holds a cell", "Wide:", "Skipped:", `did you mean "index"`, "Listed:",
		"Default: its default", `Other: another field is named "Twin"`, "lower: it is unexported")
	if strings.Contains(err.Error(), "Fine") {
		t.Fatal(err)
	}
	wantError(t, errOf(heddle.New[int]("test").Compile(heddle.Config{})), nil, "not a struct")
}

func TestSubgraphDepthIsLimited(t *testing.T) {
	b := chain(logs("deep"))
	for range 64 {
		b = around(b)
	}
	wantLog(t, must(fresh(b).Run(t.Context(), nil)).Values, "deep")
	wantError(t, errOf(around(b).Compile(heddle.Config{})), nil, "more than 64 deep")
}

func TestDrawings(t *testing.T) {
	b := around(chain(logs("")), heddle.OnError(`say "<hi>"`))
	b.Node(`say "<hi>"`, logs(""))
	topology := must(b.Compile(heddle.Config{})).Topology()
	wantEqual(t, "Mermaid", topology.Mermaid(), `flowchart TD
  n1(["start"])
  n2["say #34;#60;hi#62;#34;"]
  subgraph n3["sub"]
    n4(["start"])
    n5["a"]
    n6(["end"])
    n4 --> n5
    n5 --> n6
  end
  n7(["end"])
  n1 --> n4
  n6 -.->|error| n2
  n2 --> n7
  n6 --> n7
`)
	for _, line := range []string{`n2 [label="say \"<hi>\"", shape=box];`, `subgraph cluster_n3 { label="sub";`, `n6 -> n2 [style=dotted, label="error"];`} {
		if !strings.Contains(topology.DOT(), line) {
			t.Errorf("DOT lacks %s:\n%s", line, topology.DOT())
		}
	}
}

func TestSchemas(t *testing.T) {
	type tree struct{ Kids []*tree }
	type state struct {
		Topic  string               `json:"topic" default:"go" jsonschema:"What to study"`
		Bytes  heddle.Value[[]byte] `json:"bytes" heddle:"private"`
		Trees  heddle.List[tree]    `json:"trees" heddle:"private"`
		Counts heddle.Map[int]      `json:"counts" heddle:"transient"`
	}
	b := heddle.New[state]("test")
	b.Edge(heddle.Start, heddle.End)
	heddle.DeclareSettings[struct{ Tenant string }](b)
	schemas := must(b.Compile(heddle.Config{})).Topology().Schemas
	const topic = `"topic":{"default":"go","description":"What to study","type":"string"}`
	wantJSON(t, schemas.Output, `{"properties":{`+topic+`},"title":"test","type":"object"}`)
	wantJSON(t, schemas.Input, `{"properties":{`+topic+`,"counts":{"additionalProperties":{"type":"integer"},"type":"object"}},"title":"test","type":"object"}`)
	if !strings.Contains(string(schemas.State), `"contentEncoding":"base64"`) || !strings.Contains(string(schemas.Settings), "Tenant") {
		t.Fatalf("state %s, settings %s", schemas.State, schemas.Settings)
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	b := chain(logs("a"))
	wantError(t, errOf(fresh(b).Run(t.Context(), nil, nil)), heddle.ErrInvalid, "option is nil")
	b.Node("b", logs("b"), nil, heddle.ShareExcept())
	heddle.Subgraph(b, "c", chain(logs("a")), heddle.ShareExcept("lgo"))
	wantError(t, errOf(b.Compile(heddle.Config{})), nil, `"b" has a nil option`, `"b" is not a subgraph`, `unknown field "lgo"; did you mean "log"`)
}
