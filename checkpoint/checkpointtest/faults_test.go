package checkpointtest_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/checkpoint/checkpointtest"
)

// faulty has the one fault that the subtest of that name is there to find.
type faulty struct {
	checkpoint.Saver
	fault string
}

func (f faulty) Commit(ctx context.Context, c checkpoint.Commit) error {
	stored, _ := f.Get(ctx, c.Thread)
	switch f.fault {
	case "Conflicts", "OneWinner":
		c.If = stored.Rev
	case "Resend":
		if stored.Rev != c.If {
			return checkpoint.ErrConflict
		}
	case "Row":
		c.Seq = uint64(uint32(c.Seq))
	case "Times":
		c.Created = c.Created.Truncate(time.Millisecond)
	case "OddNames":
		c.Thread = strings.TrimRight(c.Thread, " ")
	case "Cancelled":
		ctx = context.WithoutCancel(ctx)
	case "Drop", "Random":
		c.Drop = c.Drop[:len(c.Drop)/2]
	case "Leases":
		if c.Status == nil {
			c.Status = &checkpoint.Status{}
		}
	}
	return f.Saver.Commit(ctx, c)
}

func (f faulty) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	if f.fault == "Paging" && q.After != nil {
		after := *q.After
		after.ID, q.After = "\x7f", &after
	}
	return f.Saver.List(ctx, q)
}

func TestSuiteFindsFaults(t *testing.T) {
	faults := []string{"Conflicts", "OneWinner", "Resend", "Row", "Times", "OddNames", "Cancelled", "Drop", "Random", "Leases", "Paging"}
	if os.Getenv("CHILD_FAULTY") != "" {
		checkpointtest.Run(t, func(t *testing.T) checkpoint.Saver {
			_, name, _ := strings.Cut(t.Name(), "/")
			return faulty{memory.New(), name}
		})
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestSuiteFindsFaults$/^("+strings.Join(faults, "|")+")$")
	child.Env = append(os.Environ(), "CHILD_FAULTY=1")
	out, err := child.Output()
	for _, fault := range faults {
		if !strings.Contains(string(out), "--- FAIL: TestSuiteFindsFaults/"+fault+" ") {
			t.Errorf("%s passed a faulty Saver (the suite ended with %v)", fault, err)
		}
	}
}
