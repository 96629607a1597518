package runs

import (
	"context"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/heddle/heddle/server/internal/wire"
)

// countLasts is how long a count from the database is used again, for an owner who is far from the limit.
const countLasts = 100 * time.Millisecond

// runLimit keeps each owner to a number of unfinished runs.
type runLimit struct {
	most  int
	count func(ctx context.Context, owner string) (int, error)

	mu sync.Mutex
	// arriving counts each owner's runs that are being accepted.
	arriving map[string]int
	// counted has some owners' recent counts, plus the runs that have arrived since. It is cleared at expires.
	counted map[string]int
	expires time.Time
}

// admit returns for how many of most new runs an owner has room, and refuses them if that is fewer
// than least. The database does not count them until they are stored, so they are counted here
// until the caller calls leave, which it must do even after an error.
func (l *runLimit) admit(ctx context.Context, owner string, least, most int) (room int, leave func(), _ error) {
	leave = func() { l.leave(owner, most) }
	for {
		others, plenty, expires := l.arrive(owner, most)
		if plenty {
			return most, leave, nil
		}
		n, err := l.count(ctx, owner)
		if err != nil {
			return 0, leave, err
		}
		l.remember(owner, n, expires)
		room = min(most, max(l.most-n, 0))
		if room < least {
			return 0, leave, l.refusal(n)
		}
		if room == 0 || n+others+room <= l.most {
			return room, leave, nil
		}
		// There is room only if the other arrivals do not count. They may be in n
		// already, or be refused themselves, so step back and count again.
		leave()
		time.Sleep(rand.N(time.Duration(others+1) * time.Millisecond))
	}
}

// arrive notes some runs. It returns how many others are arriving, and whether a recent count leaves plenty of room.
func (l *runLimit) arrive(owner string, runs int) (others int, plenty bool, expires time.Time) {
	// Other replicas are unlikely to use up this much while a count lasts.
	const margin = 5000
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now(); now.After(l.expires) {
		l.counted = map[string]int{}
		l.expires = now.Add(countLasts)
	}
	others = l.arriving[owner]
	l.arriving[owner] += runs
	if _, known := l.counted[owner]; known {
		l.counted[owner] += runs
		plenty = l.counted[owner]+margin <= l.most
	}
	return others, plenty, l.expires
}

// remember keeps a count, unless counted was cleared while it was being made, which makes it too old.
func (l *runLimit) remember(owner string, n int, expires time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if expires.Equal(l.expires) {
		l.counted[owner] = max(l.counted[owner], n+l.arriving[owner])
	}
}

func (l *runLimit) leave(owner string, runs int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.arriving[owner] -= runs
	if l.arriving[owner] == 0 {
		delete(l.arriving, owner)
	}
}

func (l *runLimit) refusal(unfinished int) error {
	return wire.Refuse(http.StatusTooManyRequests, "you have %d unfinished runs, and the limit on queued runs is %d; wait for some, or cancel them", unfinished, l.most)
}
