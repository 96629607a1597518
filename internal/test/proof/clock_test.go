package proof

import (
	"context"
	"crypto/rand"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

func noise(n int) (text string) {
	for len(text) < n {
		text += rand.Text()
	}
	return text[:n]
}

// inThePast gives do a real database, and a clock that stands still in the year 2000 until do sleeps.
func inThePast(t *testing.T, db checkpoint.Saver, do func(*testing.T, checkpoint.Saver)) {
	r := relay{db, make(chan func()), make(chan struct{})}
	var outside sync.WaitGroup
	outside.Go(func() {
		for call := range r.calls {
			call()
			r.done <- struct{}{}
		}
	})
	defer outside.Wait()
	defer close(r.calls)
	synctest.Test(t, func(t *testing.T) { do(t, r) })
}

// relay makes the calls of a run outside its bubble, where a driver's timers and channels are.
type relay struct {
	checkpoint.Saver
	calls chan func()
	done  chan struct{}
}

func (r relay) outside(call func()) {
	r.calls <- call
	<-r.done
}

func (r relay) Get(_ context.Context, id string) (row checkpoint.Thread, err error) {
	r.outside(func() { row, err = r.Saver.Get(context.Background(), id) })
	return row, err
}

func (r relay) Read(_ context.Context, id string, s checkpoint.Span, desc bool, limit int) (all []checkpoint.Record, err error) {
	r.outside(func() { all, err = r.Saver.Read(context.Background(), id, s, desc, limit) })
	return all, err
}

func (r relay) Commit(_ context.Context, c checkpoint.Commit) (err error) {
	r.outside(func() { err = r.Saver.Commit(context.Background(), c) })
	return err
}

func (r relay) Post(_ context.Context, p checkpoint.Post) (woke bool, err error) {
	r.outside(func() { woke, err = r.Saver.(checkpoint.Mailbox).Post(context.Background(), p) })
	return woke, err
}

func (r relay) List(_ context.Context, q checkpoint.Query) (rows []checkpoint.Thread, err error) {
	r.outside(func() { rows, err = r.Saver.List(context.Background(), q) })
	return rows, err
}

func (r relay) Label(_ context.Context, id string, labels map[string]string) (err error) {
	r.outside(func() { err = r.Saver.Label(context.Background(), id, labels) })
	return err
}

func (r relay) Renew(_ context.Context, owner string, ids []string, ttl time.Duration) (lost []string, err error) {
	r.outside(func() { lost, err = r.Saver.Renew(context.Background(), owner, ids, ttl) })
	return lost, err
}
