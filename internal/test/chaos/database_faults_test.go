//go:build unix

package chaos

import (
	"slices"
	"time"
)

// The faults of TestDatabaseFaults. In most, half of the charges finish as the fault begins, so
// their results must be kept until they can be saved. The others outlast it, so their leases must be.

const (
	// pastALease is long enough for every lease to run out.
	pastALease = defaultLease * 6 / 5
	// takeoverTime is long enough for the standby to notice a lease that has run out, wait for its owner, and take over.
	takeoverTime = defaultLease * 7 / 10
	// renewalInterval is the time between two renewals on a healthy database.
	renewalInterval = defaultLease / 5
	// headStart is how much sooner than the owner the standby gets its database back.
	headStart = time.Second
)

// finishHalf lets every second charge return.
func (tr *trial) finishHalf() {
	for i := 0; i < len(tr.threads); i += 2 {
		tr.effects.finish(tr.threads[i])
	}
}

// outage waits while nobody can write, and then ends the fault. A server must be unready meanwhile, and only then.
func (tr *trial) outage(lasts time.Duration, end func()) {
	over := time.After(lasts)
	tr.finishHalf()
	replicas, served := tr.pair.(*serverPair)
	if served {
		time.Sleep(lasts / 2)
		replicas.wantUnready()
	}
	<-over
	if n := tr.effects.count(tr.threads, confirm, 1); n > 0 {
		tr.t.Errorf("%d runs began their next step while nothing could be saved", n)
	}
	end()
	if served {
		replicas.awaitReady()
	}
}

// longOutage lets every lease run out, and afterwards gives the standby time to take over.
func (tr *trial) longOutage(end func()) {
	tr.outage(pastALease, end)
	time.Sleep(takeoverTime)
}

// onBoth begins a fault on both proxies. It ends for the standby first, which so finds the leases run out.
func (tr *trial) onBoth(begin func(*proxy) (end func())) (end func()) {
	endForStandby := begin(tr.proxies[1])
	endForOwner := begin(tr.ownersProxy())
	return func() {
		endForStandby()
		time.Sleep(headStart)
		endForOwner()
	}
}

// lastingFault gives the standby time to take over. The fault stays, and the runs must end in spite of it.
func (tr *trial) lastingFault() {
	tr.finishHalf()
	time.Sleep(defaultLease + takeoverTime)
}

// failOver is shorter than a lease, and all charges finish during it.
func failOver(tr *trial) {
	end := onAll(tr.proxies, (*proxy).refuseAll)
	tr.effects.finish(tr.threads...)
	tr.outage(5*time.Second, end)
}

func refuseEveryone(tr *trial) { tr.longOutage(tr.onBoth((*proxy).refuseAll)) }

func stallEveryone(tr *trial) { tr.longOutage(tr.onBoth((*proxy).stall)) }

func onlyRead(tr *trial) {
	if tr.redis != nil {
		tr.longOutage(tr.redis.onlyRead())
		return
	}
	tr.longOutage(tr.onBoth((*proxy).onlyRead))
}

func runOutOfMemory(tr *trial) { tr.longOutage(tr.redis.runOutOfMemory()) }

func lockFile(tr *trial) { tr.longOutage(lockSQLite(tr.t, tr.db)) }

// lockRowOfFinishedCharge has the locked thread save its result at the same moment as the others.
func lockRowOfFinishedCharge(tr *trial) {
	locked, others, unlock := tr.lockOneRow()
	defer unlock()
	tr.effects.finish(locked)
	tr.effects.finish(others...)
	tr.wantSuccess(others)
}

// lockRowOfUnfinishedCharge leaves the locked thread only its renewal to keep it from the standby.
func lockRowOfUnfinishedCharge(tr *trial) {
	_, others, unlock := tr.lockOneRow()
	tr.effects.finish(others...)
	tr.wantSuccess(others)
	unlock()
	time.Sleep(takeoverTime)
}

// lockOneRow returns when a thread's row has been locked for 20 seconds.
func (tr *trial) lockOneRow() (locked string, others []string, unlock func()) {
	// A statement that locks rows in order has some behind it and some ahead when it meets this one.
	middle := len(tr.threads) / 2
	locked = tr.threads[middle]
	others = slices.Concat(tr.threads[:middle], tr.threads[middle+1:])
	release, err := lockRow(tr.db, "id = '"+locked+"'")
	must(tr.t, err)
	time.Sleep(20 * time.Second)
	return locked, others, func() { must(tr.t, release()) }
}

// refuseNewConnections never ends, so the runs must make do with the connections that are open.
func refuseNewConnections(tr *trial) { tr.withoutNewConnections((*proxy).refuseNew) }

// ignoreNewConnections ends, since a commit that has begun to connect waits for that, and not for a free connection.
func ignoreNewConnections(tr *trial) {
	end := tr.withoutNewConnections((*proxy).ignoreNew)
	end()
}

// withoutNewConnections also closes the renewal's connection, as if that were yet to be opened or had grown too old.
func (tr *trial) withoutNewConnections(begin func(*proxy) (end func())) (end func()) {
	renewal, _ := tr.connections()
	end = begin(tr.ownersProxy())
	renewal.close()
	tr.lastingFault()
	return end
}

// slowDown makes each of the owner's round trips take 1.2 seconds. A deadline that is meant for silence must not end its leases.
func slowDown(tr *trial) {
	delay := &tr.ownersProxy().delay
	delay.Store(int64(600 * time.Millisecond))
	tr.lastingFault()
	delay.Store(0)
}

// silenceDuringRenewal lets a renewal reach the database, where it may keep its locks, and loses the reply.
func silenceDuringRenewal(tr *trial) {
	tr.nextRenewal((*link).silence)
	tr.lastingFault()
}

// silenceRenewal may need several tries on Redis, whose next renewal takes any connection of its pool.
func silenceRenewal(tr *trial) {
	for range 5 {
		renewal, _ := tr.connections()
		tr.silence(renewal)
		time.Sleep(renewalInterval)
		if tr.ownersProxy().ignored.Load() {
			break
		}
	}
	tr.lastingFault()
}

func silenceOthers(tr *trial) {
	_, others := tr.connections()
	tr.silence(others...)
	tr.lastingFault()
}

// silenceAll is a firewall that has forgotten the owner's connections. New ones work.
func silenceAll(tr *trial) {
	renewal, others := tr.connections()
	tr.silence(append(others, renewal)...)
	tr.lastingFault()
}

// silence makes connections of the owner's silent for good. The trial fails if it never uses one of them.
func (tr *trial) silence(links ...*link) {
	for _, l := range links {
		l.silence()
	}
	tr.t.Cleanup(func() {
		if !tr.ownersProxy().ignored.Load() {
			tr.t.Error("no silent connection was used, so the trial proves nothing")
		}
	})
}
