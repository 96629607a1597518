package checkpointtest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/checkpoint/checkpointtest"
)

// Audited reports each commit that succeeds, and leaves the rest to its Saver.
type Audited struct {
	checkpoint.Saver
	Report func(thread string, records int)
}

func (a Audited) Commit(ctx context.Context, c checkpoint.Commit) error {
	if err := a.Saver.Commit(ctx, c); err != nil {
		return fmt.Errorf("audited: %w", err)
	}
	a.Report(c.Thread, len(c.Put))
	return nil
}

func TestAudited(t *testing.T) {
	checkpointtest.Run(t, func(t *testing.T) checkpoint.Saver {
		return Audited{Saver: memory.New(), Report: func(string, int) {}}
	})
}

// A Saver of your own, which TestAudited runs through the suite.
func Example() {
	saver := Audited{Saver: memory.New(), Report: func(thread string, records int) {
		fmt.Println(thread, "stored", records)
	}}
	err := saver.Commit(context.Background(), checkpoint.Commit{
		Thread: "chat-7",
		Next:   checkpoint.Rev{1},
		Put:    []checkpoint.Record{{Data: []byte("hello")}},
	})
	fmt.Println(err)
	// Output:
	// chat-7 stored 1
	// <nil>
}
