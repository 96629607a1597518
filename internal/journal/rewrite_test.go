package journal

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

// withNewKey returns a record's CBOR with a key that only a later program knows.
func withNewKey(record any) []byte {
	var keys map[int]any
	must(0, decoding.Unmarshal(must(encoding.Marshal(record)), &keys))
	keys[99] = true
	return must(encoding.Marshal(keys))
}

func TestRecordWithAnUnknownKeyIsReadButNotRewritten(t *testing.T) {
	l := Log{Saver: memory.New(), Thread: "t"}
	run := &Run{Seq: 1, ID: "run", Tracked: true}
	first := &Checkpoint{ID: newID(time.Now(), 0, 2), Run: 1}
	second := &Checkpoint{ID: newID(time.Now(), 0, 3), Parent: first.ID, Run: 1, Depth: 1}
	c := checkpoint.Commit{Next: NewRev(), Seq: 3, Status: &checkpoint.Status{Phase: "idle"}}
	c.Put = must(l.seal(c.Put, key(kindRun, Root, 1), withNewKey(run)))
	c.Put = must(l.seal(c.Put, key(kindCheckpoint, Root, 2), must(encoding.Marshal(first))))
	c.Put = must(l.seal(c.Put, key(kindCheckpoint, Root, 3), withNewKey(second)))
	must(0, l.Commit(t.Context(), c))

	if got := must(l.RunAt(t.Context(), 3)); got.ID != run.ID {
		t.Errorf("the run reads as %+v", got)
	}
	if got := must(l.Newest(t.Context(), Root, 3)); got.ID != second.ID {
		t.Errorf("the checkpoint reads as %+v", got)
	}
	_, pruning := l.Prune(t.Context(), Keep{Last: 1})
	_, copying := l.Entries(t.Context())
	for what, err := range map[string]error{"pruning": pruning, "copying": copying} {
		if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "upgrade Heddle") {
			t.Errorf("%s gives %v", what, err)
		}
	}
}
