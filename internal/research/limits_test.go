package research

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/proof/memcap"
)

func refusal(t *testing.T, dir, question string) string {
	_, err := newThread(t).Run(t.Context(), func(s *State) { s.WorkDir, s.Question = dir, question })
	return fmt.Sprint(err)
}

func TestLimitOnTheQuestionFromBothSides(t *testing.T) {
	if !memcap.Enter(t, 256<<20) {
		return
	}
	dir, question := files{"a.md": "otter"}.write(t), "otter "+strings.Repeat("x", 4096-6)
	if got := places(ask(t, newThread(t), dir, question)); got != "a.md:1" {
		t.Errorf("at the limit, it found %q", got)
	}
	if got := refusal(t, dir, question+"x"); !strings.Contains(got, "the limit is 4096") {
		t.Errorf("past the limit, the error is %.300s", got)
	}
}

// The folder also has a file of one line that is larger than the cap.
func TestLimitOnFilesFromBothSides(t *testing.T) {
	if os.Getenv("HEDDLE_TEST_FULL") != "1" {
		t.Skip("set HEDDLE_TEST_FULL=1 to make 100,000 files")
	}
	if !memcap.Enter(t, 256<<20) {
		return
	}
	dir := files{"z.md": "otter"}.write(t)
	large, err := os.Create(filepath.Join(dir, "large.txt"))
	check(t, err)
	for range 300 {
		_, err = large.WriteString(strings.Repeat("-------", 150_000))
		check(t, err)
	}
	check(t, large.Close())
	for i := range 100_000 - 2 {
		check(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), nil, 0o600))
	}
	if got := places(ask(t, newThread(t), dir, "otter")); got != "z.md:1" {
		t.Errorf("at the limit, it found %q", got)
	}
	check(t, os.WriteFile(filepath.Join(dir, "one more"), nil, 0o600))
	if got := refusal(t, dir, "otter"); !strings.Contains(got, "more than 100000 files") {
		t.Errorf("past the limit, the error is %.300s", got)
	}
}
