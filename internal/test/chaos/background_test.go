//go:build unix

package chaos

import (
	"context"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// TestSilentConnectionsStallNoBackgroundWork has one replica only, so that no other can do its work.
func TestSilentConnectionsStallNoBackgroundWork(t *testing.T) {
	t.Parallel()
	tr := newTrial(t, backendtest.Postgres)
	ticks := make(chan struct{})
	replica := startServer(t, tr.connect("owner"), tr.effects.graph(), clock(ticks))
	served := &serverPair{t: t, owner: replica, standby: replica, runs: map[string]string{}}
	tr.startRuns(served, 2)
	finished := tr.threads[0]
	cancelled := tr.threads[1]
	served.submit(finished, "queued")
	everySecond := object{"assistant_id": "clock", "schedule": "* * * * * *", "input": object{}}
	must(t, served.call(t.Context(), "POST "+replica+"/runs/crons", everySecond, nil))
	elsewhere, err := tr.effects.graph().Compile(heddle.Config{Saver: backendtest.Connect(t, tr.db)})
	must(t, err)

	// The replica's loops come round at least once a second, so each loses a request.
	renewal, _ := tr.connections()
	tr.ownersProxy().silenceUsed(3*time.Second, renewal)

	began := time.Now()
	tr.effects.finish(finished, "queued")
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if err := elsewhere.Thread(cancelled).Cancel(ctx); err != nil {
		t.Errorf("cancel from another process: %v", err)
	}
	tr.await(tr.effects.of(cancelled, charge).cancelled, "the cancelled run to stop")
	tr.await(tr.effects.of("queued", confirm).entered, "the queued run")
	// The first may be of a run from before the silence.
	for range 3 {
		tr.await(ticks, "a run of the cron")
	}
	served.awaitReady()
	t.Logf("all was done %s after the silence", time.Since(began).Round(time.Second))
	tr.wantNoRepeat()
	tr.monitor.wantNoTakeover(t)
}

// clock is a graph that tells of each of its runs, if anyone is waiting for that.
func clock(ticks chan<- struct{}) heddle.Definition {
	b := heddle.New[payment]("clock")
	b.Node("tick", func(context.Context, *payment) error {
		select {
		case ticks <- struct{}{}:
		default:
		}
		return nil
	})
	b.Edge(heddle.Start, "tick")
	return b
}
