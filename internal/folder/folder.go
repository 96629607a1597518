// Package folder reads and writes a user's files, for the built-in graphs.
package folder

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heddle/heddle/internal/textfile"
)

var (
	// ErrDatabase means that a file belongs to a SQLite database that is in use.
	ErrDatabase = errors.New("it is part of a database that is in use")
	// ErrPackages means that a folder holds what a package manager installed.
	ErrPackages = errors.New("it holds installed packages, so name it to look inside")
	// ErrNotFile means that a path names a folder, a pipe or a device.
	ErrNotFile = errors.New("it is not an ordinary file")
)

var companion = regexp.MustCompile(`-(wal|shm|journal|lock-[0-9a-f]{16})$`)

// InDatabase reports whether a file belongs to a SQLite database that is in use.
// Such a file must not even be opened: closing it would drop the locks that this
// process holds on it.
func InDatabase(root *os.Root, name string) bool {
	path := filepath.Join(root.Name(), name)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	_, err := os.Lstat(companion.ReplaceAllString(path, "") + "-shm")
	return err == nil
}

// Walk visits all that is under dir, in order, except folders themselves, .git
// and databases in use. A folder that is not entered is visited with the reason,
// which may be [ErrPackages]. Links are not followed.
func Walk(ctx context.Context, root *os.Root, dir string, visit fs.WalkDirFunc) error {
	return fs.WalkDir(root.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && name == dir:
			return err
		case err != nil:
			return visit(name, entry, err)
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() && name != dir && holdsPackages(root, name):
			return cmp.Or(visit(name, entry, ErrPackages), fs.SkipDir)
		case entry.Name() == ".git" || entry.IsDir() || InDatabase(root, name):
			return nil
		}
		return visit(name, entry, nil)
	})
}

// holdsPackages recognises npm's folder and a Python environment.
func holdsPackages(root *os.Root, dir string) bool {
	_, err := root.Lstat(filepath.Join(dir, "pyvenv.cfg"))
	return err == nil || filepath.Base(dir) == "node_modules"
}

// Read passes a file's text to use, as [textfile.Encoding.NewReader] gives it.
func Read(root *os.Root, name string, encoding textfile.Encoding, use func(text *textfile.Reader) error) error {
	if _, err := ordinary(root, name); err != nil {
		return err
	}
	file, err := root.Open(name)
	if err != nil {
		return err
	}
	text, err := encoding.NewReader(file)
	if err == nil {
		err = use(text)
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

var textExtensions = strings.Fields(`.md .markdown .mdx .txt .rst .adoc
	.csv .tsv .json .jsonl .log .xml .html .yaml .yml .toml .ini .sql`)

// NamedAsText reports whether a file's name is that of a document or of data in text. If such
// a file turns out to be binary, a search says so. It passes over other binaries in silence.
func NamedAsText(name string) bool {
	return slices.Contains(textExtensions, strings.ToLower(filepath.Ext(name))) || filepath.Base(name) == "README"
}

func ordinary(root *os.Root, name string) (fs.FileInfo, error) {
	info, err := root.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case InDatabase(root, name):
		return nil, ErrDatabase
	case !info.Mode().IsRegular():
		return nil, ErrNotFile
	}
	return info, nil
}

// Write replaces a file in one step, so that a crash leaves the old text or the
// new. It creates missing folders, and leaves a file that is right already alone.
// A second try with the same key clears up after the first.
func Write(root *os.Root, name string, data []byte, key string) error {
	old, err := ordinary(root, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if old != nil {
		name, err = target(root, name)
		if err != nil {
			return err
		}
		if old.Size() == int64(len(data)) {
			if same, err := root.ReadFile(name); err == nil && bytes.Equal(same, data) {
				return nil
			}
		}
	}
	dir := filepath.Dir(name)
	if err := root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	draft := filepath.Join(dir, ".heddle-"+key+".tmp")
	err = writeSynced(root, draft, data, old)
	if err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft) // it may not have been created
		return err
	}
	if parent, err := root.Open(dir); err == nil {
		_ = parent.Sync() // not every system can sync a folder
		_ = parent.Close()
	}
	return nil
}

// target follows a link, so that the file is replaced and not the link to it.
func target(root *os.Root, name string) (string, error) {
	base, baseErr := filepath.EvalSymlinks(root.Name())
	path, err := filepath.EvalSymlinks(filepath.Join(base, name))
	if err := errors.Join(baseErr, err); err != nil {
		return "", err
	}
	return filepath.Rel(base, path)
}

func writeSynced(root *os.Root, name string, data []byte, old fs.FileInfo) error {
	file, err := root.Create(name)
	if err != nil {
		return err
	}
	if old != nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(data)
	}
	return errors.Join(err, file.Sync(), file.Close())
}

// Reason returns the cause of an error without the path, for a caller who names that.
func Reason(err error) string {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return err.Error()
}
