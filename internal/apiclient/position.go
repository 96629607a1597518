package apiclient

import (
	"cmp"
	"strings"
)

// position is how far a run's stream has been read.
//
// LangGraph's dev server gives all events of one millisecond the same id, which ends in "-0".
// So a stream with such ids is rejoined one id earlier, and what has been read is counted off.
type position struct {
	// last is the newest id, and earlier the one before it.
	last, earlier string
	// seen counts the events that have had the last id.
	seen int
}

func mayBeShared(id string) bool { return strings.HasSuffix(id, "-0") }

// rejoinAfter returns the Last-Event-ID of the next connection.
func (p position) rejoinAfter() string {
	const beforeAll = "-1"
	if mayBeShared(p.last) {
		return cmp.Or(p.earlier, beforeAll)
	}
	return cmp.Or(p.last, beforeAll)
}

// newConnection returns a function to call with the id of each event
// on one connection. It moves the position, and reports whether the event is new.
func (p *position) newConnection() func(id string) bool {
	repeats := p.seen
	return func(id string) bool {
		switch {
		case id == "":
		case mayBeShared(id) && id < p.last: // that server may send live what it has just replayed
			return false
		case id != p.last:
			*p = position{last: id, earlier: p.last, seen: 1}
			repeats = 0
		case mayBeShared(id) && repeats > 0:
			repeats--
			return false
		case mayBeShared(id):
			p.seen++
		}
		return true
	}
}
