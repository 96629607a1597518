// Package version tells which version of Heddle a program was built with.
package version

import (
	"cmp"
	"runtime/debug"
)

const (
	// Module is Heddle's module path.
	Module = "github.com/heddle/heddle"
	// None is Go's word for the version of a module that was built from a folder.
	None = "(devel)"
)

// Build returns what Go has recorded of this program, which may be nothing.
func Build() *debug.BuildInfo {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return new(debug.BuildInfo)
	}
	return info
}

// Of returns the version of Heddle in a build, or that of the module that replaces it, or None.
func Of(build *debug.BuildInfo) string {
	for _, m := range append([]*debug.Module{&build.Main}, build.Deps...) {
		if m.Path != Module {
			continue
		}
		if m.Replace != nil {
			m = m.Replace
		}
		return cmp.Or(m.Version, None)
	}
	return None
}
