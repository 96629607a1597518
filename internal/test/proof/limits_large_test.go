package proof

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/test/proof/memcap"
)

const gib = 1 << 30

// large runs a test of a full run under a cap. These take turns, to spare the machine.
func large(t *testing.T, capGiB int64) bool {
	if scaled(true, false) {
		t.Skipf("set HEDDLE_TEST_FULL=1 to use up to %d GiB", capGiB)
	}
	return memcap.Enter(t, capGiB*gib)
}

func TestLimitOnTasks(t *testing.T) {
	if large(t, 4) {
		limit{"tasks", 1_000_000, "1000000", func(n int) error {
			return errOf(open(fanOut(n, func(context.Context, *sheet, int) error { return nil }), nil).Run(t.Context(), nil))
		}}.check(t)
	}
}

func TestLimitOnScans(t *testing.T) {
	if large(t, 1) {
		trier{ctx: t.Context()}.scanLimit().check(t)
	}
}

func TestLimitOnBlobs(t *testing.T) {
	if !large(t, 6) {
		return
	}
	limit{"blob", gib, "1073741824", func(n int) error {
		ctx := trier{ctx: t.Context()}.thread(single("a", idle)).BlobContext(t.Context())
		data := make([]byte, n)
		data[n-1] = 7
		blob, err := heddle.NewBlob(ctx, data)
		if err != nil {
			return err
		}
		data = must(blob.Get(ctx))
		if len(data) != n || data[n-1] != 7 {
			return errors.New("the blob changed")
		}
		return nil
	}}.check(t)
}

// The limit of 1 GiB counts a record's own keys and lengths, for which this leaves room.
const pieces, underGiB = 128, gib - 16<<10

func TestLimitOnAStep(t *testing.T) {
	if !large(t, 10) {
		return
	}
	for _, size := range []int{gib, underGiB} {
		db, piece := memory.New(), text(size/pieces)
		b := fanOut(pieces, func(_ context.Context, s *sheet, _ int) error { s.Log.Append(piece); return nil })
		err := errOf(open(b, db).Run(t.Context(), nil, heddle.Concurrency(2)))
		if size == underGiB {
			if log := must(open(b, db).State(t.Context())).Values.Log; err != nil || log.Len() != pieces || log.At(pieces-1) != piece {
				t.Fatalf("just under the limit, %d writes were stored: %v", log.Len(), err)
			}
			continue
		}
		t.Log(err)
		if err == nil || !strings.Contains(err.Error(), "the limit is 1073741824") {
			t.Fatalf("past the limit, the error is %.300v", err)
		}
		if status := must(open(b, db).Info(t.Context())).Status; status != heddle.StatusError {
			t.Fatalf("past the limit, the thread is %s", status)
		}
		b = fanOut(1, func(_ context.Context, s *sheet, _ int) error { s.Log.Append("small"); return nil })
		wantLines(t, "the log", must(open(b, db).Run(t.Context(), nil)).Values.Log.Slice(), []string{"small"})
	}
}

// TestLimitOnASnapshot grows a state in steps and prunes it, which takes a snapshot.
func TestLimitOnASnapshot(t *testing.T) {
	if !large(t, 10) {
		return
	}
	for _, size := range []int{underGiB, gib} {
		db, piece := memory.New(), text(size/pieces)
		b := loop(pieces, func(_ context.Context, s *sheet) error { s.Log.Append(piece); return nil })
		must(open(b, db).Run(t.Context(), nil))
		err := errOf(must(heddle.NewStorage(config(db))).Prune(t.Context(), heddle.PruneOptions{KeepLast: 1}))
		t.Log(err)
		if (size == underGiB) != (err == nil) || err != nil && !strings.Contains(fmt.Sprint(err), "the limit is 1073741824") {
			t.Fatalf("for %d bytes, the error is %.300v", size, err)
		}
		if log := must(open(b, db).State(t.Context())).Values.Log; log.Len() != pieces || log.At(pieces-1) != piece {
			t.Fatalf("of %d bytes, %d pieces are left", size, log.Len())
		}
	}
}
