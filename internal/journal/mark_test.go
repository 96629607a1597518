package journal

import (
	"testing"

	"github.com/heddle/heddle/checkpoint"
)

func TestCauseOfAConflict(t *testing.T) {
	type row = checkpoint.Thread
	before, next, other := NewRev(), NewRev(), NewRev()
	usual := sending{commit: checkpoint.Commit{If: before, Next: next}}
	first := sending{commit: checkpoint.Commit{Next: next, Status: &checkpoint.Status{Graph: "g"}}, mayAdopt: true}
	for name, c := range map[string]struct {
		sending
		row  row
		want conflictCause
	}{
		"another writer":              {usual, row{Rev: other}, otherWriter},
		"another writer, then a post": {usual, row{Rev: other.Marked()}, otherWriter},
		"a deleted thread":            {usual, row{}, otherWriter},
		"a post":                      {usual, row{Rev: before.Marked()}, postedBefore},
		"a post after a lost reply":   {usual, row{Rev: next.Marked()}, postedAfter},
		"a deletion meets a post":     {sending{commit: checkpoint.Commit{If: before}}, row{Rev: before.Marked()}, otherWriter},
		"a refusal at the revision":   {sending{commit: checkpoint.Commit{If: before.Marked(), Next: next}}, row{Rev: before.Marked()}, otherWriter},
		"a transaction was first":     {sending{commit: usual.commit, rival: other}, row{Rev: other.Marked()}, rivalCommitted},
		"a signal made the thread":    {first, row{Rev: other.Marked()}, postedBefore},
		"for another graph":           {first, row{Rev: other.Marked(), Status: checkpoint.Status{Graph: "h"}}, otherWriter},
		"a run made the thread":       {first, row{Rev: other.Marked(), Seq: 3}, otherWriter},
	} {
		if got := c.causeOf(c.row); got != c.want {
			t.Errorf("%s: got cause %d, want %d", name, got, c.want)
		}
	}
}
