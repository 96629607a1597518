// Package compat holds Heddle to what it has promised. The text files beside it
// list the exported API, the commands and the routes, one promise a line. Each
// is written so that a compatible change only adds lines.
package compat

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

const (
	updateCommand = "go test ./internal/test/compat ./cmd/heddle -run Kept -update"
	header        = "# Each line is a promise. None may change or go; add to them with:\n#   " + updateCommand + "\n"
)

// Check compares today's lines with the listing in a file. With update it
// records the new ones, unless that would drop any.
func Check(file string, lines []string, update bool) error {
	text, err := os.ReadFile(file)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return err
	}
	var promised []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			promised = append(promised, line)
		}
	}
	slices.Sort(promised)
	lines = slices.Compact(slices.Sorted(slices.Values(lines)))
	gone := without(promised, lines)
	added := without(lines, promised)

	switch {
	case len(gone) > 0:
		return fmt.Errorf("an incompatible change breaks these promises of %s:\n%s%s"+
			"Undo it: -update never drops a line. Add a new name beside the old one instead",
			file, marked("-", gone), marked("+", added))
	case update:
		return os.WriteFile(file, []byte(header+strings.Join(lines, "\n")+"\n"), 0o666)
	case missing:
		return fmt.Errorf("%s is missing; restore it from git", file)
	case len(added) > 0:
		return fmt.Errorf("%s lacks these additions:\n%sIf they are to be kept for ever, record them with:\n  %s", file, marked("+", added), updateCommand)
	}
	return nil
}

// without returns the lines that are not among the sorted others.
func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}

func marked(mark string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&text, "  %s %s\n", mark, line)
	}
	return text.String()
}
