package proof

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// The further verbs of a served script.
const (
	wake    verb = "wake"    // end the thread's sleep, or pass its deadline
	enqueue verb = "enqueue" // give input behind a served run that sleeps
	cancel  verb = "cancel"
	// These advance, and act while a node is running.
	cancelRunning   verb = "cancel running"
	rollbackRunning verb = "roll back running"
	deleteRunning   verb = "delete running"

	copyThread   verb = "copy" // and go on with the copy
	deleteThread verb = "delete"
	export       verb = "export"
	restore      verb = "restore" // import the last export over the thread
)

var servedVerbs = slices.Concat(allVerbs, []verb{wake, wake, wake, wake, wake, wake, enqueue, enqueue, enqueue, cancel, cancel, rollback, rollback,
	cancelRunning, cancelRunning, rollbackRunning, rollbackRunning, deleteRunning, copyThread, deleteThread, export, restore, restore})

// TestServerAgreesWithTheLibrary makes each move of a script over HTTP, through the
// library or with the command, all on one served database. After each move the thread must
// equal one that only the library has touched, and the server's runs and streams must fit it.
func TestServerAgreesWithTheLibrary(t *testing.T) {
	firstSeeds := map[backendtest.Backend]uint64{backendtest.SQLite: 2000, backendtest.Postgres: 3000}
	backendtest.Each(t, []backendtest.Backend{backendtest.SQLite, backendtest.Postgres}, func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		for i := range scaled[uint64](3, 40) {
			seed := firstSeeds[b] + i
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				t.Parallel()
				playServed(t, seed, b.URL(t))
			})
		}
	})
}

// comparison is one script, played on a served database and on a reference.
type comparison struct {
	*testing.T
	// rng chooses the way of each move.
	rng    *rand.Rand
	served *servedDatabase
	// reference is in memory and has no server. It makes each move first, and so says what to expect.
	reference *database
	// thread is the one that moves are made on.
	thread *expectation
}

func playServed(t *testing.T, seed uint64, url string) {
	c := &comparison{T: t, rng: rand.New(rand.NewPCG(seed, 3)), served: newServedDatabase(t, seed, url),
		reference: newDatabase(t, seed, memory.New()), thread: &expectation{id: uuid.NewString()}}
	var threads []*expectation
	for _, m := range c.reference.script(30, servedVerbs) {
		if !slices.Contains(threads, c.thread) {
			threads = append(threads, c.thread)
		}
		c.play(m)
		c.startQueued()
		c.check(c.thread)
	}
	for _, thread := range threads {
		t.Log("at the end, thread", thread.id)
		c.check(thread)
		c.checkReplays(thread)
	}
	wantSound(t, c.served.cfg)
}

// play makes a move on both databases. One that does not apply advances instead.
func (c *comparison) play(m move) {
	row := c.reference.row(c.thread.id)
	switch {
	case row.Seq == 0 && (m.verb != restore || c.thread.archives == nil):
		c.runOrUpdate(m)
	case m.verb == wake && row.DueIn != 0:
		c.wake(m)
	case m.verb == enqueue && c.thread.running() != nil:
		c.enqueue(m)
	case m.verb == cancel:
		c.cancel(m)
	case m.verb == rollback:
		c.rollback(m)
	case m.verb == prune:
		c.prune(m)
	case m.verb == copyThread:
		c.copy(m)
	case m.verb == deleteThread:
		c.delete(m)
	case m.verb == export:
		c.export(m)
	case m.verb == restore:
		c.restore(m)
	default:
		c.runOrUpdate(m)
	}
}

// way is how a move reaches the served database.
type way string

const (
	byHTTP    way = "HTTP"
	byLibrary way = "the library"
	byCommand way = "the command"
)

// chooseWay picks the library or one of the other ways that can make a move, and logs the move.
func (c *comparison) chooseWay(m move, httpCan, commandCan bool) way {
	ways := []way{byLibrary}
	if httpCan {
		ways = append(ways, byHTTP, byHTTP, byHTTP)
	}
	if commandCan {
		ways = append(ways, byCommand)
	}
	chosen := ways[c.rng.IntN(len(ways))]
	c.logMove(m, chosen)
	return chosen
}

func (c *comparison) logMove(m move, by way) {
	c.Logf("%s: %s by %s, on status %q with runs %v (rough %t, breakpoint %q)",
		m.key, m.verb, by, c.reference.status(c.thread.id), c.thread.statuses(), m.rough, m.breakpoint)
}
