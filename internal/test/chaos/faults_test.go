//go:build unix

package chaos

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/heddle/heddle/internal/test/backendtest"
)

var (
	seed     = flag.Uint64("seed", 1, "decides the faults and the load, though not how they interleave")
	services = flag.String("services", "", "the path of scripts/services: run the long form, and restart the Postgres in $HEDDLE_SERVICES_DIR")
)

// form is the size of a round. Its counts are for each of the three replicas, except restarts.
type form struct {
	kills, freezes, netFaults, restarts int
	// A process lives for up to life, and a session begins every interval.
	lease, life, interval time.Duration
	sessions              int
	// A node works for up to work, after an effect that takes an eighth of that.
	work time.Duration
	// patient adds what may wait for a new leader among River's clients: long sleeps and webhooks.
	patient bool
}

var (
	shortForm = form{kills: 3, freezes: 1, netFaults: 4, lease: time.Second, life: 2 * time.Second,
		interval: 200 * time.Millisecond, sessions: 30, work: 400 * time.Millisecond}
	longForm = form{kills: 70, freezes: 4, netFaults: 32, restarts: 6, lease: 10 * time.Second, life: 7 * time.Second,
		interval: 750 * time.Millisecond, sessions: 1000, work: 400 * time.Millisecond, patient: true}
)

// round is one run of the test.
type round struct {
	form
	*client
	t      *testing.T
	ledger ledger
	hooks  *webhooks
	// db is the database's own URL. Each replica reaches it through one of the proxies.
	db      string
	proxies []*proxy

	mu     sync.Mutex
	counts map[string]int
	// results has the receipt that a parent has of each child.
	results map[string]string
}

func (r *round) count(what string, n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.counts[what] += n
}

func TestFaults(t *testing.T) {
	size := shortForm
	if *services != "" {
		size = longForm
	}
	r := startRound(t, size)
	var lanes []lane
	for i, replica := range r.replicas {
		lanes = append(lanes,
			func(rng *rand.Rand) error { return r.harmProcess(replica, rng) },
			func(rng *rand.Rand) error { r.harmNetwork(r.proxies[i], rng); return nil })
	}
	r.play(append(lanes, r.harmDatabase)...)
}

// startRound starts three replicas on a new database.
func startRound(t *testing.T, size form) *round {
	r := &round{form: size, t: t, db: backendtest.Postgres.URL(t), ledger: ledger(filepath.Join(t.ArtifactDir(), "ledger")),
		hooks: startWebhooks(t), results: map[string]string{}, counts: map[string]int{capped: 0, late: 0, triedAgain: 0}}
	var all []settings
	for range 3 {
		p, db := startProxy(t, r.db)
		r.proxies = append(r.proxies, p)
		all = append(all, settings{DB: db, Ledger: string(r.ledger), Lease: r.lease, Sweep: r.lease})
	}
	r.client = &client{replicas: startReplicas(t, all...)}
	return r
}

// lane causes one fault after another.
type lane func(*rand.Rand) error

// play sends runs for as long as any of the lanes has faults left, and then checks what became of them.
func (r *round) play(lanes ...lane) {
	t := r.t
	t.Logf("seed %d", *seed)
	var streams uint64
	random := func() *rand.Rand { streams++; return rand.New(rand.NewPCG(*seed, streams)) }

	// A run that is not over four minutes after the last fault is stuck.
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	var faults, clients sync.WaitGroup
	for _, harm := range lanes {
		rng := random()
		faults.Go(func() {
			if err := harm(rng); err != nil {
				t.Error(err)
			}
		})
	}
	faulting, calm := context.WithCancel(ctx)
	go func() { faults.Wait(); calm() }()
	var sessions []*session
	for n := 0; n < r.sessions && faulting.Err() == nil; n++ {
		s, rng := &session{round: r, number: n, thread: threadPath("order", n)}, random()
		sessions = append(sessions, s)
		clients.Go(func() { s.act(ctx, rng) })
		if n%5 == 0 {
			clients.Go(func() {
				if err := r.playBatch(ctx, n, 4); err != nil {
					t.Errorf("batch %d, %s: %v", n, threadPath("batch", n), err)
				}
			})
		}
		pause(faulting, r.interval)
	}
	<-faulting.Done()
	calmed := time.Now()
	defer time.AfterFunc(4*time.Minute, giveUp).Stop()
	clients.Wait()
	t.Logf("the last run ended %s after the last fault", time.Since(calmed).Round(time.Second))
	if ctx.Err() != nil {
		t.FailNow() // its client has said which
	}
	checking, stop := context.WithTimeout(t.Context(), 4*time.Minute)
	defer stop()
	r.verify(checking, sessions)
	r.verifyJobs(checking, inspect(t, r.db))
	r.logCounts()
}

func (r *round) logCounts() {
	for _, what := range slices.Sorted(maps.Keys(r.counts)) {
		r.t.Logf("%6d %s", r.counts[what], what)
	}
}

func upTo(rng *rand.Rand, d time.Duration) time.Duration { return time.Duration(rng.Int64N(int64(d))) }

// span is about how long a replica's kills and freezes take.
func (f form) span() time.Duration {
	return time.Duration(f.kills+f.freezes)*f.life/2 + time.Duration(f.freezes)*f.lease
}

func (r *round) harmProcess(replica *replica, rng *rand.Rand) error {
	for _, fault := range rng.Perm(r.kills + r.freezes) {
		time.Sleep(upTo(rng, r.life))
		if fault < r.freezes {
			r.count("faults: SIGSTOP for longer than a lease", 1)
			err := replica.signal(syscall.SIGSTOP)
			time.Sleep(r.lease*5/4 + upTo(rng, r.lease/2))
			if err := errors.Join(err, replica.signal(syscall.SIGCONT)); err != nil {
				return err
			}
			time.Sleep(r.lease / 5) // for it to try what it was about to do
			continue
		}
		r.count("faults: SIGKILL", 1)
		if err := replica.kill(); err != nil {
			return fmt.Errorf("a replica ended by itself: %w", err)
		}
		for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
			if err := replica.start(); err == nil {
				break
			} else if time.Now().After(deadline) {
				return err
			}
		}
	}
	return nil
}

func (r *round) harmNetwork(p *proxy, rng *rand.Rand) {
	for _, fault := range rng.Perm(r.netFaults) {
		time.Sleep(upTo(rng, r.span()*3/2/time.Duration(r.netFaults)))
		switch {
		case fault%16 == 0:
			r.count("faults: partition for longer than a lease", 1)
			end := p.stall()
			time.Sleep(r.lease * 5 / 4)
			end()
		case fault%3 == 0:
			r.count("faults: connections slowed", 1)
			p.slow(upTo(rng, r.lease/2))
		case fault%3 == 1:
			r.count("faults: connections cut", 1)
			p.cut()
		default:
			r.count("faults: replies lost", 1)
			p.loseReplies(upTo(rng, 300*time.Millisecond))
		}
	}
}

// harmDatabase stops Postgres, in turn without and with a checkpoint, and starts it again.
func (r *round) harmDatabase(rng *rand.Rand) error {
	for n := range r.restarts {
		time.Sleep(r.span()/time.Duration(r.restarts)*3/4 + upTo(rng, r.lease*2))
		if err := restartDatabase([]syscall.Signal{syscall.SIGQUIT, syscall.SIGINT}[n%2]); err != nil {
			return err
		}
		r.count("faults: database restarts", 1)
	}
	return nil
}

// restartDatabase stops the private Postgres of scripts/chaos with a signal, and starts it again.
func restartDatabase(stop syscall.Signal) error {
	record, err := os.ReadFile(filepath.Join(os.Getenv("HEDDLE_SERVICES_DIR"), "postgres.pid"))
	if err != nil {
		return err
	}
	var pid int
	if _, err := fmt.Sscan(string(record), &pid); err != nil {
		return err
	}
	if err := syscall.Kill(pid, stop); err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); alive(pid); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("the database did not stop")
		}
	}
	if out, err := exec.Command(*services, "up").CombinedOutput(); err != nil {
		return fmt.Errorf("restart the database: %w: %s", err, out)
	}
	return nil
}

// alive asks ps, because a signal would also reach a process that has ended and is yet to be reaped.
func alive(pid int) bool {
	state, err := exec.Command("ps", "-o", "stat=", "-p", fmt.Sprint(pid)).Output()
	return err == nil && !strings.Contains(string(state), "Z")
}
