package memcap

import (
	"os"
	"runtime"
	"strings"
	"testing"
)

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
	// The runtime's last words vary. Where its collector is the first to be refused memory, it dies of SIGSEGV.
	stoppedMidway := strings.Contains(out, "=== RUN") && !strings.Contains(out, "--- PASS")
	if err == nil || !stoppedMidway {
		t.Fatalf("at four times the cap: %v\n%.500s", err, out)
	}
}
