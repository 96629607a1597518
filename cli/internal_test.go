package cli

import (
	"math/big"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/version"
)

func TestAnswersFitTheirQuestions(t *testing.T) {
	const text, number, flag, anything, either = `{"type":"string"}`, `{"type":"integer"}`, `{"type":"boolean"}`, `true`, `{"type":["boolean","string"]}`
	for _, c := range [][3]string{
		{text, `42`, `"42"`}, {text, `no`, `"no"`}, {text, `"quoted"`, `"quoted"`}, {text, `{"a":1}`, `"{\"a\":1}"`}, {text, ``, `""`},
		{number, `0`, `0`}, {number, `9007199254740993`, `9007199254740993`}, {flag, `N`, `false`}, {flag, `maybe`, `"maybe"`},
		{anything, `null`, `null`}, {anything, `[]`, `[]`}, {anything, `yes`, `"yes"`},
		{either, `false`, `false`}, {either, `2024`, `"2024"`}, {either, `"no"`, `"no"`}, {either, `{"a":1}`, `{"a":1}`},
	} {
		if got := plaintext.Answer(heddle.JSON(c[0]), c[1]); string(got) != c[2] {
			t.Errorf("%s for %s is %s, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestEventsAreDescribedByTheirMarshalers(t *testing.T) {
	if got := describe(map[string]big.Int{"total": *big.NewInt(1250)}); got != `{"total":1250}` {
		t.Errorf("the event is described as %s", got)
	}
}

func TestPrintedURLsHaveNoPassword(t *testing.T) {
	for url, want := range map[string]string{
		"postgres://ann:secret@host/db?schema=s": "postgres://ann:PASSWORD@host/db?schema=s",
		"postgres://host/db?password=secret":     "postgres://host/db?password=PASSWORD",
		"redis://:secret@host":                   "redis://:PASSWORD@host",
		"mysql://ann:sec ret%@host":              "URL",
	} {
		if got := portableURL(url); got != want {
			t.Errorf("%s is printed as %s, want %s", url, got, want)
		}
	}
}

func TestTreeJoinsThreeBranchesAcrossAnother(t *testing.T) {
	var branches tree
	var drawn []string
	for _, c := range [][2]string{{"f", "b"}, {"e", "a"}, {"d", "b"}, {"c", "b"}, {"b", "a"}, {"a", ""}} {
		join, node, _ := branches.add(c[0], c[1])
		drawn = append(drawn, strings.TrimPrefix(join+"\n"+node, "\n"))
	}
	want := "●\n│ ●\n│ │ ●\n│ │ │ ●\n├─│─┴─╯\n● │\n├─╯\n●"
	if got := strings.Join(drawn, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAProgramKnowsItsHeddle(t *testing.T) {
	app, commit := debug.Module{Path: "example.com/app", Version: "v2.0.0"}, []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}}
	for want, info := range map[string]debug.BuildInfo{
		"v0.1.0 abc v0.1.0": {Main: debug.Module{Path: version.Module, Version: "v0.1.0"}, Settings: commit},
		"v2.0.0 abc v0.1.0": {Main: app, Settings: commit, Deps: []*debug.Module{{Path: version.Module, Version: "v0.1.0"}, {Path: "other", Version: "v9"}}},
		"v2.0.0  v0.1.1":    {Main: app, Deps: []*debug.Module{{Path: version.Module, Version: "v0.1.0", Replace: &debug.Module{Path: "fork", Version: "v0.1.1"}}}},
		"v2.0.0  (devel)":   {Main: app, Deps: []*debug.Module{{Path: version.Module, Version: "v0.1.0", Replace: &debug.Module{Path: "../heddle"}}}},
		"(devel)  (devel)":  {},
	} {
		if b := buildOf(&info); b.Version+" "+b.Commit+" "+b.Heddle != want {
			t.Errorf("got %+v, want %s", b, want)
		}
	}
}

func TestLinesAreReadInAnyEncoding(t *testing.T) {
	for _, input := range []string{"é\nb", "\ufeffé\r\nb\r\n", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "\xfe\xff\x00\xe9\x00\n\x00b"} {
		lines := newLineReader(strings.NewReader(input), &encodingFlag{})
		for _, want := range []string{"é", "b"} {
			if got, err := lines.next(t.Context()); got != want || err != nil {
				t.Errorf("from %q: got %q, %v, want %q", input, got, err, want)
			}
		}
	}
}

func TestALineThatDoesNotFitItsEncodingIsRefused(t *testing.T) {
	for name, input := range map[string]string{"utf-8": "茶\n\xb2\xe8\n", "gbk": "\xb2\xe8\n\xb2\n"} {
		var encoding encodingFlag
		if err := encoding.Set(name); err != nil {
			t.Fatal(err)
		}
		lines := newLineReader(strings.NewReader(input), &encoding)
		if got, err := lines.next(t.Context()); got != "茶" || err != nil {
			t.Errorf("in %s the first line is %q, %v", name, got, err)
		}
		if got, err := lines.next(t.Context()); err == nil || !strings.Contains(err.Error(), "--encoding") {
			t.Errorf("in %s the second line is %q, %v", name, got, err)
		}
	}
}

func TestHistoryNamesWhoAnswered(t *testing.T) {
	answer := heddle.Answer{Question: heddle.Question{Node: "review", Name: "approve"}, Value: heddle.JSON("true"), Subject: "ann"}
	got := changesOf(snapshot{Answered: []heddle.Answer{answer}})
	if len(got) != 1 || got[0] != "review asked approve, and ann answered true" {
		t.Errorf("the changes are %q", got)
	}
}
