//go:build unix

package chaos

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"
)

// outageForm has slow nodes, so that each fault finds many runs at work.
var outageForm = form{lease: defaultLease, work: 4 * time.Second, interval: 750 * time.Millisecond, sessions: 1000, patient: true}

// outage is a fault of the database that no process dies of. Some concern only the replica behind one proxy.
type outage struct {
	name string
	play func(r *round, one *proxy) error
}

// TestOutages is TestFaults with no kill and no freeze. So no effect may be tried twice, even before its record.
func TestOutages(t *testing.T) {
	if *services == "" {
		t.Skip("run scripts/chaos outages")
	}
	r := startRound(t, outageForm)
	r.play(r.playOutages)
	for _, what := range []string{triedAgain, late, takeovers, capped} {
		if n := r.counts[what]; n > 0 {
			t.Errorf("there were %d %s, though no process died", n, what)
		}
	}
}

// playOutages plays each twice, and one at a time. Two together could cut one replica
// off for longer than a lease, and nobody can tell that from its death.
func (r *round) playOutages(rng *rand.Rand) error {
	all := slices.Repeat(outages(), 2)
	for _, i := range rng.Perm(len(all)) {
		time.Sleep(r.lease/2 + upTo(rng, r.lease/2))
		r.t.Logf("%s %s", time.Now().Format(time.TimeOnly), all[i].name)
		r.count("faults: "+all[i].name, 1)
		one := r.proxies[rng.IntN(len(r.proxies))]
		if err := all[i].play(r, one); err != nil {
			return fmt.Errorf("%s: %w", all[i].name, err)
		}
	}
	return nil
}

func outages() []outage {
	const long = defaultLease * 3 / 2
	return []outage{
		{"database restarts", func(r *round, _ *proxy) error { return restartDatabase(syscall.SIGQUIT) }},
		{"database away for 5 s", forAll((*proxy).refuseAll, 5*time.Second)},
		{"database away for 15 s", forAll((*proxy).refuseAll, long)},
		{"database silent for 15 s", forAll((*proxy).stall, long)},
		{"database read-only for 15 s", forAll((*proxy).onlyRead, long)},
		{"a running thread's row locked for 20 s", (*round).lockRunningThread},
		{"no new connections for 20 s", (*round).refuseNewConnections},
		{"the renewal's connection silent", (*round).silenceRenewal},
		{"all of a replica's connections silent", (*round).silenceReplica},
	}
}

func forAll(begin func(*proxy) (end func()), lasts time.Duration) func(*round, *proxy) error {
	return func(r *round, _ *proxy) error {
		end := onAll(r.proxies, begin)
		time.Sleep(lasts)
		end()
		return nil
	}
}

func (r *round) lockRunningThread(*proxy) error {
	unlock, err := lockRow(r.db, "owner <> ''")
	if err != nil {
		return err
	}
	time.Sleep(20 * time.Second)
	return unlock()
}

// isRenewal recognizes the statement that renews leases on Postgres.
func isRenewal(request []byte) bool { return bytes.Contains(request, []byte("threads SET due = ")) }

func (r *round) refuseNewConnections(one *proxy) error {
	renewal, err := one.nextRequest(isRenewal, func(*link) {})
	if err != nil {
		return err
	}
	end := one.refuseNew()
	defer end()
	renewal.close()
	time.Sleep(20 * time.Second)
	return nil
}

func (r *round) silenceRenewal(one *proxy) error {
	_, err := one.nextRequest(isRenewal, (*link).silence)
	time.Sleep(2 * r.lease)
	one.cutSilent()
	return err
}

func (r *round) silenceReplica(one *proxy) error {
	for _, l := range one.open() {
		l.silence()
	}
	time.Sleep(2 * r.lease)
	one.cutSilent()
	return nil
}
