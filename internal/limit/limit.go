// Package limit decides who may go ahead under a limit that processes share. It does no I/O.
//
// A rate is kept by the generic cell rate algorithm (GCRA): the state is the time at which
// the next call is due. Concurrency is kept by leases, which end when their holder dies.
package limit

import (
	"errors"
	"maps"
	"time"
)

// Short is the longest wait that a caller who can park is asked to spend in place.
const Short = 2 * time.Second

// Rule is a limit. The root package documents its fields.
type Rule struct {
	Name       string
	Concurrent int
	Rate       int
	Per        time.Duration
	Burst      int
}

// MaxConcurrent bounds a Rule's Concurrent, since all its holders are in one item.
const MaxConcurrent = 10_000

// Check refuses a rule that limits nothing, or cannot be kept.
func (r Rule) Check() error {
	switch {
	case r.Concurrent < 0 || r.Concurrent > MaxConcurrent:
		return errors.New("its Concurrent must be from 0 to 10,000")
	case r.Rate < 0 || r.Burst < 0 || r.Burst > r.Rate || r.Per < 0 || (r.Rate > 0) != (r.Per > 0):
		return errors.New("give it both Rate and Per or neither, and a Burst of at most Rate")
	case r.Concurrent == 0 && r.Rate == 0:
		return errors.New("it limits nothing; give it Concurrent, or Rate and Per")
	}
	return nil
}

// State is what is stored of a limit.
type State struct {
	// Next is when the next call is due, without any burst.
	Next time.Time `json:"next,omitzero"`
	// Parked is that time if all who have parked come back. It only tells them when to, and admits nobody.
	Parked time.Time `json:"parked,omitzero"`
	// Holders has the end of each one's lease.
	Holders map[string]time.Time `json:"holders,omitempty"`
}

// Caller is one who asks to go ahead.
type Caller struct {
	ID    string
	Lease time.Duration
	// MayPark says that it can come back later, and Back that it has.
	MayPark, Back bool
}

// Verdict is what a caller is to do.
type Verdict int

// The verdicts.
const (
	// Go means to go ahead at the time given. With Concurrent the caller holds a lease.
	Go Verdict = iota
	// Park means to ask again at the time given.
	Park
	// Full means that all leases are taken.
	Full
)

// Admit decides on a caller, and changes the state unless that is Full.
func (s *State) Admit(r Rule, c Caller, now time.Time) (Verdict, time.Time) {
	maps.DeleteFunc(s.Holders, func(_ string, until time.Time) bool { return !until.After(now) })
	if r.Concurrent > 0 && len(s.Holders) >= r.Concurrent {
		return Full, time.Time{}
	}
	verdict := Go
	at := now
	if r.Rate > 0 {
		verdict, at = s.reserve(r, c, now)
	}
	if verdict == Go && r.Concurrent > 0 {
		s.Hold(c.ID, now.Add(c.Lease))
	}
	return verdict, at
}

func (s *State) reserve(r Rule, c Caller, now time.Time) (Verdict, time.Time) {
	interval := r.Per / time.Duration(r.Rate)
	tolerance := time.Duration(max(r.Burst, 1)-1) * interval
	if now.Sub(s.Next) > 2*Short { // those who parked are not coming back, so nobody need wait behind them
		s.Parked = time.Time{}
	}
	free := later(now, s.Next.Add(-tolerance))
	inTurn := later(free, s.Parked.Add(-tolerance))
	if c.Back && free.Sub(now) <= Short {
		s.Next = later(s.Next, now).Add(interval)
		return Go, free
	}
	s.Parked = later(s.Parked, later(s.Next, now)).Add(interval)
	if c.MayPark && inTurn.Sub(now) > Short {
		return Park, inTurn
	}
	s.Next = later(s.Next, now).Add(interval)
	return Go, free
}

// Hold gives a holder a lease, or renews it.
func (s *State) Hold(id string, until time.Time) {
	if s.Holders == nil {
		s.Holders = map[string]time.Time{}
	}
	s.Holders[id] = until
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
