package heddle

import (
	"testing"

	"github.com/heddle/heddle/internal/engine"
)

func TestWhichUnnamedThreadsAreASubjects(t *testing.T) {
	queries := unnamedThreads(EraseOptions{Subject: "ann"})
	asParent, asOwner := queries[0], queries[1]
	ann, bob := JSON(`"ann"`), JSON(`"bob"`)
	for _, c := range []struct {
		name     string
		query    map[string]any
		metadata map[string]JSON
		want     bool
	}{
		{"a child of her thread", asParent, map[string]JSON{engine.ParentSubjectKey: ann}, true},
		{"a child that names her, and so is listed already", asParent, map[string]JSON{engine.ParentSubjectKey: ann, engine.SubjectKey: ann}, false},
		{"a child that names someone else", asParent, map[string]JSON{engine.ParentSubjectKey: ann, engine.SubjectKey: bob}, false},
		{"a thread that she has as an owner", asOwner, map[string]JSON{engine.OwnerKey: ann}, true},
		{"her guest's thread", asOwner, map[string]JSON{engine.OwnerKey: ann, engine.SubjectKey: bob}, false},
		{"a child of her guest's thread", asOwner, map[string]JSON{engine.OwnerKey: ann, engine.ParentSubjectKey: bob}, false},
		{"her child, which the other query has listed", asOwner, map[string]JSON{engine.OwnerKey: ann, engine.ParentSubjectKey: ann}, false},
	} {
		if got := isUnnamedThread(c.query, ThreadInfo{Metadata: c.metadata}); got != c.want {
			t.Errorf("%s: got %t, want %t", c.name, got, c.want)
		}
	}
}
