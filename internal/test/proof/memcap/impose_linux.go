package memcap

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
)

// impose lets the process's writable memory grow by so many bytes. RLIMIT_AS
// would also count the address space that Go and the race detector only reserve.
func impose(bytes int64) error {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	var usedKiB int64
	_, line, _ := strings.Cut(string(status), "VmData:")
	if _, err := fmt.Sscan(line, &usedKiB); err != nil {
		return fmt.Errorf("read VmData: %w", err)
	}
	if build, ok := debug.ReadBuildInfo(); ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		bytes *= 5 // for the detector's shadow of each byte, and its threads' stacks
	}
	most := uint64(usedKiB<<10 + bytes)
	return syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: most, Max: most})
}
