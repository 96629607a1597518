package checkpointtest

import (
	"fmt"
	"maps"
	"strings"

	"github.com/heddle/heddle/checkpoint"
)

func testLabels(s *suite) {
	rev := s.commit(commit{Thread: "a", Labels: labels{"x": "1", "y": "2", "never": ""}})
	first := s.get("a")
	rev = s.commit(commit{Thread: "a", If: rev, Labels: labels{"x": "", "y": "3", "z": "4"}})
	s.wantLabels("a", labels{"y": "3", "z": "4"})
	s.label("a", labels{"z": "", "w": "5", "never": ""})
	s.wantUntimed(s.get("a"), thread{ID: "a", Rev: rev, Labels: labels{"y": "3", "w": "5"}})
	if !maps.Equal(first.Labels, labels{"x": "1", "y": "2"}) {
		s.Fatalf("the first Get has labels %q, want x=1 and y=2", first.Labels)
	}
	s.wantSelected(query{Labels: labels{"y": "3", "w": "5"}}, "a")
	for _, gone := range []labels{{"x": "1"}, {"y": "2"}, {"z": "4"}, {"w": "3"}, {"never": ""}, {"y": "3", "w": "6"}} {
		s.wantSelected(query{Labels: gone})
	}
	s.label("a", labels{"y": "", "w": ""})
	s.wantLabels("a", nil)

	// Values are compared as bytes, not as JSON or by a collation.
	values := []string{`1`, `1.0`, `"1"`, `11`, `null`, `"a"`, `"A"`, `"a "`, `"é"`, `"e"`, `"%"`, `"\u0000"`, `"'\\"`,
		`9007199254740992`, `9007199254740993`, `{"a":1}`, `{"a":1,"b":2}`, `[1]`}
	for i, value := range values {
		s.commit(commit{Thread: fmt.Sprint(i), Labels: labels{"v": value}})
	}
	s.commit(commit{Thread: "joined", Labels: labels{"v1": "1"}})
	for i, value := range values {
		s.wantSelected(query{Labels: labels{"v": value}}, fmt.Sprint(i))
		s.wantLabels(fmt.Sprint(i), labels{"v": value})
	}
}

func testLongLabels(s *suite) {
	name := strings.Repeat("n", checkpoint.MaxIDBytes)
	long := func(end string) labels {
		return labels{name: `"` + strings.Repeat("v", checkpoint.MaxLabelBytes-3) + end + `"`}
	}
	s.commit(commit{Thread: "a", Labels: long("a")})
	s.commit(commit{Thread: "b"})
	s.label("b", long("b"))
	for _, id := range []string{"a", "b"} {
		s.wantLabels(id, long(id))
		s.wantSelected(query{Labels: long(id)}, id)
	}
	s.wantSelected(query{Labels: long("c")})

	many := labels{}
	for i := range 100 {
		many[fmt.Sprint("k", i)] = fmt.Sprint(i)
	}
	s.commit(commit{Thread: "c", Labels: many})
	s.commit(commit{Thread: "d", Labels: many})
	s.label("d", labels{"k50": "0"})
	s.wantSelected(query{Labels: many}, "c")
	// A limit counts threads, not labels.
	page := s.list(query{Offset: 1, Limit: 2})
	if len(page) != 2 || !maps.Equal(page[0].Labels, long("b")) || !maps.Equal(page[1].Labels, many) {
		s.Fatalf("List returned %q, want b and c with all their labels", idsOf(page))
	}
}
