package tables

import (
	"fmt"
	"time"
)

// Now returns the time as exactly as it is stored.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

func micros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

// stamp scans microseconds into a time.
type stamp struct{ to *time.Time }

func (s stamp) Scan(value any) error {
	n, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a stored time is a %T", value)
	}
	*s.to = (time.Time{})
	if n != 0 {
		*s.to = time.UnixMicro(n).UTC()
	}
	return nil
}

func flag(on bool) int64 {
	if on {
		return 1
	}
	return 0
}
