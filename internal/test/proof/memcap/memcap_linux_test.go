package memcap

import (
	"os"
	"regexp"
	"runtime"
	"testing"
)

// outOfMemory matches the runtime's last words when it is refused memory. Its collector
// does not check the allocation of a span queue, and so dies there of SIGSEGV.
var outOfMemory = regexp.MustCompile(`(?s)out of memory|allocate|SIGSEGV.*spanQueue`)

func TestTheCapStopsAProcess(t *testing.T) {
	const pieces, piece = 16, 32 << 20
	if os.Getenv(variable) != "" {
		var held [pieces][]byte
		for i := range held {
			held[i] = make([]byte, piece)
		}
		runtime.KeepAlive(&held)
		return
	}
	Run(t, 2*pieces*piece, t.Name())
	out, err := run(t, pieces*piece/4, t.Name())
	if err == nil || !outOfMemory.MatchString(out) {
		t.Fatalf("at four times the cap: %v\n%.500s", err, out)
	}
}
