package research

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/heddle/heddle/internal/folder"
)

const (
	maxFiles = 100_000
	// A batch is one task, and so the most work that a crash can cost.
	batchFiles = 250
	batchBytes = 4 << 20
)

// Skip is a file or folder that was not searched, or only in part, though it may hold text.
type Skip struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
	// Searched says that all was searched but the bytes that do not fit the encoding.
	Searched bool `json:"searched,omitempty"`
}

func (s *State) dir() string { return s.absolute(s.Dir) }

func (s *State) out() string { return s.absolute(cmp.Or(s.Out, "answer.md")) }

func (s *State) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.WorkDir, path)
}

// checkPaths finds out before the search whether it can be made and published.
func (s *State) checkPaths() (err error) {
	s.WorkDir, err = filepath.Abs(s.WorkDir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(s.dir()); err != nil {
		return fmt.Errorf("cannot search %s: %s; set dir to a folder that exists", s.dir(), folder.Reason(err))
	} else if !info.IsDir() {
		return fmt.Errorf("cannot search %s: it is a file; set dir to a folder", s.dir())
	}
	info, err := os.Stat(s.out())
	if err == nil && !info.Mode().IsRegular() {
		err = folder.ErrNotFile
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot publish to %s: %s; set out to the path of a file", s.out(), folder.Reason(err))
	}
	return nil
}

// listFiles splits the files under dir, other than out, into batches.
func listFiles(ctx context.Context, dir, out string) (batches [][]string, skipped []Skip, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	answer, _ := os.Stat(out) // nil if there is none yet
	seen := 0
	room := int64(0)
	err = folder.Walk(ctx, root, ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		if seen > maxFiles {
			return fmt.Errorf("%s holds more than %d files; set dir to a smaller folder", dir, maxFiles)
		}
		var info fs.FileInfo
		if !utf8.ValidString(name) {
			err = errors.New("its name is not UTF-8")
		} else if err == nil {
			info, err = root.Stat(name)
		}
		switch isLink := entry.Type()&fs.ModeSymlink != 0; {
		case isLink && err != nil:
			if !leadsInto(dir, name) {
				skipped = append(skipped, Skip{File: name, Reason: "a link that is broken or leaves the folder"})
			}
		case err != nil:
			skipped = append(skipped, Skip{File: name, Reason: folder.Reason(err)})
		case isLink: // what it leads to is searched under its own name
		case info.Mode().IsRegular() && !os.SameFile(info, answer):
			if room <= 0 || len(batches[len(batches)-1]) == batchFiles {
				batches = append(batches, nil)
				room = batchBytes
			}
			batches[len(batches)-1] = append(batches[len(batches)-1], name)
			room -= info.Size()
		}
		return nil
	})
	return batches, skipped, err
}

// leadsInto reports whether a link in dir ends there too, by whatever way.
func leadsInto(dir, link string) bool {
	dir, dirErr := filepath.EvalSymlinks(dir)
	target, err := filepath.EvalSymlinks(filepath.Join(dir, link))
	inside, relErr := filepath.Rel(dir, target)
	return errors.Join(dirErr, err, relErr) == nil && filepath.IsLocal(inside)
}

func writeAnswer(path, answer, key string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir, name := filepath.Split(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	err = folder.Write(root, name, []byte(answer), key)
	if err != nil {
		err = fmt.Errorf("cannot publish to %s: %s", path, folder.Reason(err))
	}
	return errors.Join(err, root.Close())
}
