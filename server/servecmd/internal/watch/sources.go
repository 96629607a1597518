package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets a save finish. An editor may take several steps over it, or save several files.
const settleTime = 100 * time.Millisecond

// sources follows the files of a module that go into a build.
//
// An event only prompts a scan, and the scan decides whether anything changed. So it does not
// matter which events an editor or a system makes of a save, a new folder or a move.
type sources struct {
	root     string
	embedded []embedPattern
	events   *fsnotify.Watcher
	// seen is what the last scan found, by path.
	seen map[string]fileVersion
}

// embedPattern is one pattern of a go:embed line in the package in dir.
type embedPattern struct{ dir, glob string }

type fileVersion struct{ size, modified int64 }

func newSources(root string) (*sources, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", root, err)
	}
	return &sources{root: root, events: events}, nil
}

func (s *sources) close() error { return s.events.Close() }

// waitForChange returns once the sources differ from those of the last scan.
func (s *sources) waitForChange(ctx context.Context) error {
	var due <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case event := <-s.events.Events:
			// Any other name that comes or goes may be a folder with sources in it.
			mayBeFolder := event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename)
			if isSource(event.Name, s.embedded) || mayBeFolder && due == nil {
				due = time.After(settleTime)
			}
		case err := <-s.events.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return fmt.Errorf("cannot watch %s: %w", s.root, err)
			}
			due = time.After(settleTime)
		case <-due:
			due = nil
			changed, err := s.scan()
			if changed || err != nil {
				return err
			}
		}
	}
}

// scan watches each folder, and reports whether the sources differ from those of the last scan.
func (s *sources) scan() (changed bool, err error) {
	found := map[string]fileVersion{}
	// Unlike filepath.WalkDir, this goes into a root that is a link.
	err = fs.WalkDir(os.DirFS(s.root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(s.root, name)
		switch {
		case err != nil:
		case entry.IsDir() && name != "." && isIgnoredFolder(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			err = s.events.Add(path)
		case isSource(path, s.embedded):
			found[path], err = versionOf(path)
		}
		// What has just gone, or may not be read, is not in the build either.
		if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return nil
		}
		return fmt.Errorf("cannot watch %s: %w", path, err)
	})
	changed = !maps.Equal(found, s.seen)
	s.seen = found
	return changed, err
}

func versionOf(path string) (fileVersion, error) {
	info, err := os.Stat(path)
	if err != nil {
		return fileVersion{}, err
	}
	return fileVersion{size: info.Size(), modified: info.ModTime().UnixNano()}, nil
}

func isIgnoredFolder(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules"
}

// isSource reports whether a file goes into the build. A database, a log or an editor's spare file does not.
func isSource(path string, embedded []embedPattern) bool {
	name := filepath.Base(path)
	switch {
	case strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~"):
		return false
	case name == "go.mod" || name == "go.sum":
		return true
	case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
		return true
	}
	return slices.ContainsFunc(embedded, func(p embedPattern) bool { return p.covers(path) })
}

// covers reports whether the pattern matches a file, or a folder above it.
func (p embedPattern) covers(path string) bool {
	inside, err := filepath.Rel(p.dir, path)
	if err != nil || !filepath.IsLocal(inside) {
		return false
	}
	for ; inside != "."; inside = filepath.Dir(inside) {
		if matches, _ := filepath.Match(p.glob, inside); matches { // the build reports a bad pattern
			return true
		}
	}
	return false
}
