package storagetest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
)

const workerURL = "HEDDLE_TEST_WORKER_URL"

func TestMain(m *testing.M) {
	if url := os.Getenv(workerURL); url != "" {
		serveTurns(url)
		return
	}
	m.Run()
}

type whereKey struct{}

// serveTurns is a worker process. For each line "THREAD KEY WHERE" it runs a turn
// and prints "done". At the node named WHERE it prints "inside", and hangs at "think".
func serveTurns(url string) {
	ctx, b := context.Background(), heddle.New[notes]("g")
	for _, name := range []string{"think", "reply"} {
		b.Node(name, func(ctx context.Context, s *notes) error {
			if ctx.Value(whereKey{}) == name {
				fmt.Println("inside")
				if name == "think" {
					time.Sleep(time.Hour)
				}
			}
			s.Log.Append(s.Text + "." + name)
			return nil
		})
	}
	b.Edge(heddle.Start, "think")
	b.Edge("think", "reply")
	graph := must(b.Compile(heddle.Config{Saver: must(backendtest.OpenURL(ctx, url)), Lease: 500 * time.Millisecond}))
	go func() { panic(heddle.Recover(ctx, graph)) }()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); fmt.Println("done") {
		words := strings.Fields(lines.Text())
		for {
			_, err := graph.Thread(words[0]).Run(context.WithValue(ctx, whereKey{}, words[2]),
				func(s *notes) { s.Text = words[1]; s.Log.Append(words[1]) }, heddle.RequestKey(words[1]))
			if err == nil {
				break
			}
			if !errors.Is(err, heddle.ErrBusy) && !errors.Is(err, heddle.ErrLost) {
				panic(err)
			}
			time.Sleep(rand.N(20 * time.Millisecond))
		}
	}
}

type worker struct {
	cmd *exec.Cmd
	in  io.Writer
	out *bufio.Scanner
}

func startWorker(t *testing.T, url string) *worker {
	cmd := exec.CommandContext(t.Context(), must(os.Executable()))
	cmd.Env, cmd.Stderr = append(os.Environ(), workerURL+"="+url), os.Stderr
	w := &worker{cmd, must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))}
	noError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed when the test ends, if not before
	return w
}

// turn sends the nth turn, and returns the worker's first line about it.
func (w *worker) turn(t *testing.T, n int, where string) string {
	if _, err := fmt.Fprintf(w.in, "thread%d %d %s\n", n%2, n, where); err != nil || !w.out.Scan() {
		t.Errorf("the worker died at turn %d: %v", n, errors.Join(err, w.out.Err()))
	}
	return w.out.Text()
}

func TestNoTurnIsLostOrRepeatedWhenAProcessIsKilled(t *testing.T) {
	const turns = 24
	backendtest.Each(t, backendtest.Shared(), func(t *testing.T, b backendtest.Backend) {
		url := b.URL(t)
		e := envOn(backendtest.Connect(t, url))
		killed, unsure := make(chan struct{}), make(chan int, turns)
		var acknowledged sync.Map
		var group sync.WaitGroup
		for i := range 2 {
			survivor := startWorker(t, url)
			group.Go(func() {
				// It goes on taking turns for as long as the third process lives.
				for n, over := 100+i*1_000_000, 0; over < turns/4 && !t.Failed(); n++ {
					if survivor.turn(t, n, "-") == "done" {
						acknowledged.Store(n, true)
					}
					select {
					case <-killed:
						over++
					case <-time.After(20 * time.Millisecond):
					}
				}
				for n := range unsure {
					survivor.turn(t, n, "-")
					acknowledged.Store(n, true)
				}
			})
		}
		// The third is killed inside a node, and its successor as it commits its last step.
		for round, where := range []string{"think", "reply"} {
			victim, n := startWorker(t, url), round*50
			for ; n%50 < 3; n++ {
				victim.turn(t, n, "-")
				acknowledged.Store(n, true)
			}
			unsure <- n - 1 // as if its acknowledgement had been lost
			for ; victim.turn(t, n, where) == "done"; n++ {
				acknowledged.Store(n, true) // another process took it over
			}
			noError(t, victim.cmd.Process.Kill())
			unsure <- n
		}
		close(killed)
		close(unsure)
		group.Wait()

		var want, got []string
		acknowledged.Range(func(n, _ any) bool {
			want = append(want, fmt.Sprintf("thread%d %d %[2]d.think %[2]d.reply", n.(int)%2, n))
			return true
		})
		for _, id := range []string{"thread0", "thread1"} {
			for turn := range slices.Chunk(must(open(e, echo(), id).State(t.Context())).Values.Log.Slice(), 3) {
				got = append(got, id+" "+strings.Join(turn, " "))
			}
			e.wantSound(t, id)
		}
		wantEqual(t, jsonOf(slices.Sorted(slices.Values(got))), jsonOf(slices.Sorted(slices.Values(want))))
	})
}
