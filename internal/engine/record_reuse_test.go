package engine

import (
	"testing"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

func TestAReusedRecordLetsGoOfOldArguments(t *testing.T) {
	l := &level{run: new(run)}
	first := l.newRecord()
	first.Next = []journal.Task{{Arg: new(state.Item)}, {Arg: new(state.Item)}}
	l.pos.checkpoint = first
	l.pos.checkpoint = l.newRecord()
	if l.pos.checkpoint == first {
		t.Fatal("the current record was given out again")
	}

	reused := l.newRecord()
	for i, task := range reused.Next[:2] {
		if task.Arg != nil {
			t.Errorf("it still has the argument of task %d", i)
		}
	}
}
