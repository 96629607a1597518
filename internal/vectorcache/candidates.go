package vectorcache

import (
	"cmp"
	"slices"
)

// Candidate is a row that may be close to a query.
type Candidate struct {
	Path string
	// Ceiling is no lower than the score of the row's closest vector.
	Ceiling float64
}

// shortlist keeps the candidates with the highest ceilings. It lets twice as many
// gather before it sorts and cuts them, so most candidates cost one comparison.
type shortlist struct {
	size       int
	candidates []Candidate
	// cut is set once a candidate has been dropped. No dropped ceiling is above floor.
	cut   bool
	floor float64
}

func (s *shortlist) add(c Candidate) {
	if s.cut && c.Ceiling <= s.floor {
		return
	}
	s.candidates = append(s.candidates, c)
	if len(s.candidates) >= 2*s.size {
		s.trim()
	}
}

// trim leaves at most size candidates, the highest first.
func (s *shortlist) trim() {
	slices.SortFunc(s.candidates, func(a, b Candidate) int { return cmp.Compare(b.Ceiling, a.Ceiling) })
	if len(s.candidates) > s.size {
		s.cut = true
		s.floor = s.candidates[s.size].Ceiling
		s.candidates = s.candidates[:s.size]
	}
}
