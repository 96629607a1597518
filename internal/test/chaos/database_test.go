//go:build unix

package chaos

import (
	"os"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle/internal/test/backendtest"
)

// setup is a way to run graphs, on a back end.
type setup struct {
	name    string
	backend backendtest.Backend
	start   pairStarter
}

// databaseFault is a fault, and the setups that it is tried on.
type databaseFault struct {
	name string
	// play is called with all runs inside their charges. When it returns, they must be able to end.
	play func(*trial)
	// Without HEDDLE_TEST_FULL=1, only the usual ones among all are tried.
	usual, all []setup
}

// databaseFaults has the slowest first, so that the others start while those wait.
func databaseFaults() []databaseFault {
	var (
		sqlite         = setup{"library/sqlite", backendtest.SQLite, startLibraryPair}
		postgres       = setup{"library/postgres", backendtest.Postgres, startLibraryPair}
		pgBouncer      = setup{"library/pgbouncer", backendtest.PgBouncer, startLibraryPair}
		mysql          = setup{"library/mysql", backendtest.MySQL, startLibraryPair}
		redis          = setup{"library/redis", backendtest.Redis, startLibraryPair}
		servedSQLite   = setup{"server/sqlite", backendtest.SQLite, startServerPair}
		servedPostgres = setup{"server/postgres", backendtest.Postgres, startServerPair}

		onPostgres = []setup{servedPostgres, postgres}
		onSQL      = []setup{servedPostgres, postgres, mysql}
		direct     = []setup{servedPostgres, postgres, mysql, redis}
		withLocks  = []setup{servedPostgres, postgres, mysql, pgBouncer}
		networked  = []setup{servedPostgres, postgres, mysql, redis, pgBouncer}
	)
	return []databaseFault{
		{name: "row_locked_during_an_effect", play: lockRowOfUnfinishedCharge, all: withLocks},
		{name: "silent_on_every_connection", play: silenceAll, all: networked},
		{name: "silent_but_for_the_renewal", play: silenceOthers, all: networked},
		{name: "silent_during_a_renewal", play: silenceDuringRenewal, all: networked},
		{name: "silent_between_renewals", play: silenceRenewal, usual: onSQL, all: networked},
		{name: "slow", play: slowDown, usual: []setup{postgres}, all: networked},
		{name: "new_connections_ignored", play: ignoreNewConnections, all: withLocks},
		{name: "new_connections_refused", play: refuseNewConnections, usual: onSQL, all: withLocks},
		{name: "row_locked_at_a_save", play: lockRowOfFinishedCharge, usual: onSQL, all: withLocks},
		{name: "away_for_longer_than_a_lease", play: refuseEveryone, usual: direct, all: networked},
		{name: "away_and_silent", play: stallEveryone, all: networked},
		// PgBouncer refuses the setting that the proxy adds.
		{name: "read_only", play: onlyRead, usual: onPostgres, all: direct},
		{name: "out_of_memory", play: runOutOfMemory, usual: []setup{redis}, all: []setup{redis}},
		{name: "file_locked", play: lockFile, all: []setup{servedSQLite, sqlite}},
		{name: "away_for_5_seconds", play: failOver, usual: onPostgres, all: networked},
	}
}

// TestDatabaseFaults harms the database of 30 runs that are inside a slow Once. No process
// dies, so no effect may be repeated and nothing taken over, and each run must end.
func TestDatabaseFaults(t *testing.T) {
	t.Parallel()
	// The trials mostly wait, so more run at once than t.Parallel would allow. The limit spares the servers' connections.
	var trials errgroup.Group
	trials.SetLimit(20)
	// Starting takes the most work. Done all at once, it would starve the renewals of other trials.
	starting := make(chan struct{}, 2)
	for _, fault := range databaseFaults() {
		setups := fault.usual
		if os.Getenv("HEDDLE_TEST_FULL") == "1" {
			setups = fault.all
		}
		for _, s := range setups {
			starting <- struct{}{}
			started := sync.OnceFunc(func() { <-starting })
			trials.Go(func() error {
				defer started() // also if the trial is left out, or fails to start
				t.Run(fault.name+"/"+s.name, func(t *testing.T) {
					tr := s.startTrial(t)
					started()
					fault.check(tr)
				})
				return nil
			})
		}
	}
	must(t, trials.Wait())
}

func (s setup) startTrial(t *testing.T) *trial {
	tr := newTrial(t, s.backend)
	owner := tr.connect("owner")
	standby := tr.connect("standby")
	tr.startRuns(s.start(t, tr.effects.graph(), owner, standby), 30)
	return tr
}

func (f databaseFault) check(tr *trial) {
	f.play(tr)
	tr.effects.finish(tr.threads...)
	tr.wantSuccess(tr.threads)
	tr.wantNoRepeat()
	tr.monitor.wantNoTakeover(tr.t)
}
