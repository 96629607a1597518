// Package watch keeps a Go program running, and builds and starts it again when its source changes.
//
// watch.go has the loop, sources.go finds out when the source has changed, build.go calls the
// go command, folder.go keeps the binaries, and child.go starts and stops the program.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"
)

// Config says what to build and how to run it.
type Config struct {
	// Name is what the program calls itself.
	Name string
	// Built names the main package, and the flags to build it with. The current folder must be in its module.
	Built *debug.BuildInfo
	// Args are the program's arguments.
	Args []string
	// KillAfter is how long the program may take to exit once it is asked to.
	KillAfter time.Duration
	// Stdout and Stderr get the program's output. Stderr also gets the compiler's.
	Stdout, Stderr io.Writer
}

// loop is the state of one call of Run.
type loop struct {
	Config
	binaries folder
	sources  *sources
	// child is nil until a build has succeeded.
	child *child
}

// Run builds and starts the program, and does so again after each change, until ctx ends.
// A build that fails leaves the running program alone. Run returns when the program has exited.
func Run(ctx context.Context, cfg Config) (err error) {
	module, err := findModule(ctx, cfg.Built.Path)
	if err != nil {
		return err
	}
	l := &loop{Config: cfg}
	l.sources, err = newSources(module)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, l.sources.close()) }()
	if err := removeAbandonedFolders(); err != nil {
		l.say("The binaries of an earlier watch could not be removed (%v).", err)
	}
	l.binaries, err = newFolder()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, l.binaries.remove()) }()
	defer l.stopChild()

	l.say("Watching %s. Ctrl-C stops the server.", module)
	for err == nil {
		err = l.rebuild(ctx)
		if err == nil {
			err = l.sources.waitForChange(ctx)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// rebuild builds the program and, if that succeeds, puts it in the place of the running one.
func (l *loop) rebuild(ctx context.Context) error {
	l.say("Building.")
	// If go cannot list the packages, the build fails too, and says why.
	if patterns, err := embedPatterns(ctx, l.Built.Path); err == nil {
		l.sources.embedded = patterns
	}
	// This comes before the build, so that a save during the build counts as a change.
	if _, err := l.sources.scan(); err != nil {
		return err
	}

	next := filepath.Join(l.binaries.path, ".next")
	err := build(ctx, l.Built, next, l.Stderr)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		l.reportFailedBuild(err)
		return nil
	}

	// The old program must let go of its address and its runs before the new one starts.
	l.stopChild()
	program := filepath.Join(l.binaries.path, filepath.Base(l.Name))
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	if err := os.Rename(next, program); err != nil {
		return err
	}
	l.child, err = l.start(ctx, program)
	return err
}

func (l *loop) reportFailedBuild(err error) {
	if l.child != nil && l.child.running() {
		l.say("The build failed (%v). The server keeps running the last good one.", err)
		return
	}
	l.say("The build failed (%v). Save a change to try again.", err)
}

func (l *loop) stopChild() {
	if l.child != nil {
		l.child.stop()
	}
}

func (c Config) say(format string, args ...any) {
	_, _ = fmt.Fprintf(c.Stderr, "watch: "+format+"\n", args...) // there is nowhere else to report it
}
