package storetest

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle/store"
)

const (
	day = 24 * time.Hour
	// clockSlack allows for a slow test, and for a back end on another machine.
	clockSlack = 10 * time.Minute
)

func lifetimeCases() []testCase {
	return []testCase{
		{"TTL", ttl},
		{"TTLEnds", ttlEnds},
		{"ExpiredIsAbsent", expiredIsAbsent},
		{"RefreshOnRead", refreshOnRead},
		{"Sweep", sweep},
	}
}

func (f *fixture) expiresIn(got time.Time, want time.Duration) {
	f.Helper()
	if (time.Until(got) - want).Abs() > clockSlack {
		f.Fatalf("got the time %v, want about %v from now", got, want)
	}
}

func (f *fixture) sweeps(want int) {
	f.Helper()
	n, err := f.Store.Sweep(f.ctx)
	f.ok(err)
	f.same("swept items", n, want)
}

func (f *fixture) increment(namespace, key string, opts ...store.Option) int {
	f.Helper()
	n, err := store.Update(f.ctx, f.Store, ns(namespace), key, func(n *int) error { *n++; return nil }, opts...)
	f.ok(err)
	return n
}

func ttl(f *fixture) {
	const century = 100 * 365 * day
	f.Store = f.open(store.Config{TTL: 7 * day})
	f.put("a", "k", "1")
	f.expiresIn(f.get("a", "k").Expires, 7*day)
	f.put("a", "k", "1", store.TTL(century))
	f.same("TTL", f.get("a", "k").TTL, century)
	f.expiresIn(f.get("a", "k").Expires, century)
	f.put("a", "k", "1", store.TTL(0))
	f.same("expiry", f.get("a", "k").Expires, time.Time{})

	f.putExpiring("a", "k", time.Hour)
	f.increment("a", "k")
	f.expiresIn(f.get("a", "k").Expires, day)
	f.increment("a", "k", store.TTL(0))
	f.same("expiry", f.get("a", "k").Expires, time.Time{})
}

func ttlEnds(f *fixture) {
	f.put("a", "k", "1", store.TTL(time.Nanosecond))
	for start := time.Now(); time.Since(start) < time.Minute; {
		_, err := f.Store.Get(f.ctx, ns("a"), "k")
		if errors.Is(err, store.ErrNotFound) {
			return
		}
		f.ok(err)
	}
	f.Fatal("the item outlived its TTL by a minute")
}

func expiredIsAbsent(f *fixture) {
	f.Store = f.open(store.Config{RefreshOnRead: true})
	f.put("b", "live", "1")
	for i := range 5 {
		f.putExpiring("a", number(i), -time.Hour)
	}
	for range 2 {
		f.absent("a", "000")
		f.finds(store.Query{Limit: 1}, "live")
		f.lists(store.NamespaceQuery{}, "b")
		f.same("exported items", len(f.export()), 1)
	}
	f.same("count that starts over", f.increment("a", "000"), 1)
	f.put("a", "001", "1")
	for _, key := range []string{"000", "001"} {
		f.expiresIn(f.get("a", key).Created, 0)
		f.same("expiry", f.get("a", key).Expires, time.Time{})
	}
	f.sweeps(3)
	f.finds(store.Query{}, "000 001 live")
}

func refreshOnRead(f *fixture) {
	for _, key := range []string{"1", "2", "3", "4"} {
		f.putExpiring("a", key, time.Hour)
	}
	f.put("a", "5", "1")
	before := f.get("a", "1")
	f.expiresIn(f.get("a", "1").Expires, time.Hour)

	f.Store = f.open(store.Config{RefreshOnRead: true})
	f.get("a", "1")
	f.get("a", "5")
	f.finds(store.Query{Offset: 2, Limit: 1}, "3")
	f.export()
	f.Store = f.Store.Refreshing(false)
	f.get("a", "2")
	for key, left := range map[string]time.Duration{"1": day, "2": time.Hour, "3": day, "4": time.Hour} {
		f.expiresIn(f.get("a", key).Expires, left)
	}
	f.same("expiry", f.get("a", "5").Expires, time.Time{})
	f.same("update time", f.get("a", "1").Updated, before.Updated)
}

// sweep runs sweepers against each other, and against writers that bring items back.
func sweep(f *fixture) {
	const expired = 20
	for i := range expired {
		f.putExpiring("old", number(i), -time.Hour)
	}
	f.putExpiring("live", "expiring", time.Hour)
	f.put("live", "lasting", "1")
	var swept atomic.Int64
	f.parallel(4, func(int) error {
		n, err := f.Store.Sweep(f.ctx)
		swept.Add(int64(n))
		return err
	})
	f.same("swept items", swept.Load(), int64(expired))

	for i := range 4 {
		f.putExpiring("new", number(i), -time.Hour)
	}
	f.parallel(8, func(i int) error {
		if i%2 == 0 {
			return store.Put(f.ctx, f.Store, ns("new"), number(i/2), 1)
		}
		_, err := f.Store.Sweep(f.ctx)
		return err
	})
	f.sweeps(0)
	f.finds(store.Query{}, "expiring lasting 000 001 002 003")
}
