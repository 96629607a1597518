package fileagent

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/folder"
	"github.com/heddle/heddle/internal/textfile"
)

// These keep a result within a model's context. Each says so when it cuts.
const (
	mostListed    = 500
	mostMatches   = 100
	mostReadBytes = 64 << 10
	excerptBytes  = 100
	maxLineBytes  = 16 << 20
)

type listArgs struct {
	Path string `json:"path,omitempty" jsonschema:"The folder to list; by default the whole current folder"`
}

type readArgs struct {
	Path string `json:"path" jsonschema:"The file to read"`
	Line int    `json:"line,omitempty" jsonschema:"The line to start at; by default the first"`
}

type searchArgs struct {
	Query string `json:"query" jsonschema:"The text to find, taken literally"`
	Path  string `json:"path,omitempty" jsonschema:"The file or folder to search; by default the whole current folder"`
}

type writeArgs struct {
	Path    string `json:"path" jsonschema:"The file to write"`
	Content string `json:"content" jsonschema:"Its whole new content"`
}

func (a listArgs) path() string   { return a.Path }
func (a readArgs) path() string   { return a.Path }
func (a searchArgs) path() string { return a.Path }
func (a writeArgs) path() string  { return a.Path }

func listFiles(ctx context.Context, root workDir, dir string, _ listArgs) (string, error) {
	var lines []string
	err := folder.Walk(ctx, root.Root, dir, func(name string, _ fs.DirEntry, err error) error {
		if len(lines) == mostListed {
			lines = append(lines, "[There are more files. List a folder further down, or search.]")
			return fs.SkipAll
		}
		if err != nil {
			name += " [" + folder.Reason(err) + "]"
		}
		lines = append(lines, name)
		return nil
	})
	return joinOr(lines, "There are no files."), err
}

func readFile(ctx context.Context, root workDir, name string, args readArgs) (string, error) {
	var text strings.Builder
	err := eachLine(ctx, root, name, func(number int, line string) bool {
		switch {
		case number < args.Line:
		case text.Len()+len(line) <= mostReadBytes:
			text.WriteString(line)
		case text.Len() == 0:
			fmt.Fprintf(&text, "%s\n[Line %d is too long and was cut. Read on from line %d.]", strings.ToValidUTF8(line[:mostReadBytes], ""), number, number+1)
			return false
		default:
			fmt.Fprintf(&text, "[The file goes on. Read on from line %d.]", number)
			return false
		}
		return true
	})
	if errors.Is(err, errMisfit) {
		return text.String() + "\n" + root.misfitNote(name), nil
	}
	if errors.Is(err, textfile.ErrBinary) {
		return "", root.notText()
	}
	if text.Len() == 0 {
		return "[There is no text here.]", err
	}
	return text.String(), err
}

func searchFiles(ctx context.Context, root workDir, dir string, args searchArgs) (string, error) {
	if args.Query == "" {
		return "", errors.New("the query is empty")
	}
	query, err := searchPattern(args.Query)
	if err != nil {
		return "", err
	}
	var lines []string
	err = folder.Walk(ctx, root.Root, dir, func(name string, _ fs.DirEntry, err error) error {
		if err == nil {
			err = eachLine(ctx, root, name, func(number int, line string) bool {
				line = norm.NFC.String(line)
				if at := query.FindStringIndex(line); at != nil {
					excerpt := line[max(at[0]-excerptBytes, 0):min(at[1]+excerptBytes, len(line))]
					lines = append(lines, fmt.Sprintf("%s:%d: %s", name, number, strings.TrimSpace(strings.ToValidUTF8(excerpt, ""))))
				}
				return len(lines) <= mostMatches
			})
		}
		switch {
		case errors.Is(err, errMisfit):
			lines = append(lines, root.misfitNote(name))
		case errors.Is(err, textfile.ErrBinary):
			if folder.NamedAsText(name) {
				lines = append(lines, fmt.Sprintf("[%s was not searched: %v]", name, root.notText()))
			}
		case err != nil && !errors.Is(err, folder.ErrNotFile):
			lines = append(lines, fmt.Sprintf("[%s was not searched: %s]", name, folder.Reason(err)))
		}
		if len(lines) > mostMatches {
			lines = append(lines[:mostMatches], "[There is more. Narrow the query or the path.]")
			return fs.SkipAll
		}
		return ctx.Err()
	})
	return joinOr(lines, "Nothing matches."), err
}

// lookalikes are the characters that a word processor or a web page puts in each other's place.
var lookalikes = []string{" \u00a0\u202f", "'‘’", `"“”`, "‐‑–—-"} // in a pattern's class, a plain hyphen must come last

// searchPattern matches a text in any case and with any lookalikes. The lines must be in NFC, in
// which an accented letter has only one spelling.
func searchPattern(text string) (*regexp.Regexp, error) {
	var pattern strings.Builder
	for _, r := range norm.NFC.String(text) {
		piece := regexp.QuoteMeta(string(r))
		for _, group := range lookalikes {
			if strings.ContainsRune(group, r) {
				piece = "[" + group + "]"
			}
		}
		pattern.WriteString(piece)
	}
	return regexp.Compile("(?i)" + pattern.String())
}

func writeFile(ctx context.Context, root workDir, name string, args writeArgs) (string, error) {
	return heddle.Once(ctx, "write", func(_ context.Context, key string) (string, error) {
		return fmt.Sprintf("Wrote %d bytes to %s.", len(args.Content), name), folder.Write(root.Root, name, []byte(args.Content), key)
	})
}

// errMisfit comes after all of a file's lines have been visited.
var errMisfit = errors.New("some bytes do not fit the encoding")

func (d workDir) notText() error {
	return fmt.Errorf("%w in %s; if it is text, the person can name its encoding with --encoding", textfile.ErrBinary, d.encoding)
}

func (d workDir) misfitNote(name string) string {
	return fmt.Sprintf("[Some bytes of %s are not %s, and were not read. The person can name its encoding with --encoding, or in the field encoding.]", name, d.encoding)
}

// eachLine visits a file's lines, with their ends, until visit returns false.
func eachLine(ctx context.Context, root workDir, name string, visit func(number int, line string) bool) error {
	return folder.Read(root.Root, name, root.encoding, func(text *textfile.Reader) error {
		lines := bufio.NewScanner(text)
		lines.Buffer(nil, maxLineBytes)
		lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
			size, line, err := bufio.ScanLines(data, atEOF)
			if line != nil {
				line = data[:size]
			}
			return size, line, err
		})
		for number := 1; ctx.Err() == nil && lines.Scan(); number++ {
			if !visit(number, lines.Text()) {
				break
			}
		}
		if errors.Is(lines.Err(), bufio.ErrTooLong) {
			return fmt.Errorf("it has a line of more than %d MiB", maxLineBytes>>20)
		}
		if err := errors.Join(ctx.Err(), lines.Err()); err != nil || !text.Misfit() {
			return err
		}
		return errMisfit
	})
}

func joinOr(lines []string, none string) string {
	if len(lines) == 0 {
		return none
	}
	return strings.Join(lines, "\n")
}
