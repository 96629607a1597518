package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/clitest"
)

// threadRow reads the thread "t" as another process would. It is zero until there is one.
func threadRow(ctx context.Context, path string) (checkpoint.Thread, error) {
	db, err := sqlite.Open(ctx, path, sqlite.Config{ReadOnly: true})
	if err != nil {
		return checkpoint.Thread{}, err
	}
	row, err := db.Get(ctx, "t")
	return row, errors.Join(err, db.Close())
}

// killAt starts a command, and kills it once the thread's log has reached seq.
// Going by the log, not the clock, spreads the kills over the run on any machine.
// It reports whether that cut a run short.
func killAt(sh clitest.Shell, db string, seq uint64, args ...string) bool {
	t, cmd := sh.T, sh.Command(append(args, "--db", db)...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan *os.ProcessState, 1)
	go func() {
		_ = cmd.Wait() // the state says the same
		exited <- cmd.ProcessState
	}()
	for len(exited) == 0 {
		if row, err := threadRow(t.Context(), db); err == nil && row.Seq >= seq {
			break
		}
		time.Sleep(time.Millisecond)
	}
	if err := cmd.Process.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
		t.Fatal(err)
	}
	if state := <-exited; state.Exited() && !state.Success() && runtime.GOOS != "windows" {
		t.Fatalf("%q failed before the kill: %v", args, state)
	}
	return mustRow(t, db).Phase == string(heddle.StatusBusy)
}

func mustRow(t *testing.T, db string) checkpoint.Thread {
	row, err := threadRow(t.Context(), db)
	if err != nil {
		t.Fatal(err)
	}
	return row
}

func TestAKilledRunRecoversToTheSameAnswer(t *testing.T) {
	const seed, rounds = 20, 5
	t.Parallel()
	random := rand.New(rand.NewPCG(seed, seed))
	sh, elsewhere := clitest.New(t), clitest.New(t)
	words := strings.Fields("otter river heron lease killed run recovers thread step log disk claim stone reed bank")
	for i := range 600 {
		var text strings.Builder
		for range 10 + random.IntN(30) {
			text.WriteString(words[random.IntN(len(words))] + " ")
		}
		sh.Write(fmt.Sprintf("notes/%03d.md", i), text.String())
	}
	run := func(out string) []string {
		return []string{"run", "research", "How does a killed run recover?", "--thread", "t", "--input", fmt.Sprintf(`{"dir":"notes","out":%q}`, out)}
	}
	want := clitest.JSON[findings](sh, run("calm.md")...).Values
	paused := mustRow(t, sh.Path("heddle.db")).Seq
	sh.Run("resume", "t", "true")
	publishing := mustRow(t, sh.Path("heddle.db")).Seq - paused

	cut := 0
	for round := range rounds {
		db, out := sh.Path(fmt.Sprintf("%d.db", round)), fmt.Sprintf("%d/answer.md", round)
		if killAt(sh, db, 1+random.Uint64N(paused-2), run(out)...) {
			cut++
			killAt(elsewhere, db, mustRow(t, db).Seq+1+random.Uint64N(3), "recover")
		}
		elsewhere.Run("recover", "--db", db)
		got := clitest.JSON[findings](sh, "state", "t", "--db", db)
		if got.Status != heddle.StatusInterrupted || !reflect.DeepEqual(got.Values, want) || sh.Read(out) != "" {
			t.Fatalf("seed %d, round %d: recovered to %+v\nwant %+v", seed, round, got, want)
		}

		killAt(sh, db, mustRow(t, db).Seq+1+random.Uint64N(publishing-1), "resume", "t", "true")
		early, _ := os.Stat(sh.Path(out)) // nil if the kill came first
		elsewhere.Run("recover", "--db", db)
		late, _ := os.Stat(sh.Path(out))
		if early != nil && !os.SameFile(early, late) {
			t.Errorf("seed %d, round %d: the answer was published twice", seed, round)
		}
		files, err := os.ReadDir(sh.Path(fmt.Sprint(round)))
		if err != nil || len(files) != 1 || sh.Read(out) != want.Answer || mustRow(t, db).Phase != string(heddle.StatusIdle) {
			t.Errorf("seed %d, round %d: published %v (%v) with:\n%s", seed, round, files, err, sh.Read(out))
		}
	}
	t.Logf("%d of %d runs were cut short", cut, rounds)
	if cut == 0 {
		t.Error("no kill landed inside a run")
	}
}
