package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lineReader reads stdin a line at a time, and gives up when a context ends.
type lineReader struct {
	source io.Reader
	// encoding is a pointer because the flags are read after the reader is made.
	encoding *encodingFlag
	scanner  *bufio.Scanner
	// scanned is set while a line is being read or waits to be taken, and closed once more says whether there is one.
	scanned chan struct{}
	more    bool
}

func newLineReader(source io.Reader, encoding *encodingFlag) *lineReader {
	r := &lineReader{source: source, encoding: encoding}
	r.scanner = bufio.NewScanner(&typedText{source: bufio.NewReader(source), encoding: encoding})
	r.scanner.Buffer(nil, maxInputBytes)
	return r
}

// typedText decodes stdin. The library waits for three bytes before it rules out a byte order
// mark, and a person may type only two. So it is asked only if the first could begin one.
type typedText struct {
	source   *bufio.Reader
	encoding *encodingFlag
	text     io.Reader
}

func (t *typedText) Read(p []byte) (int, error) {
	if t.text == nil {
		first, err := t.source.Peek(1)
		if err != nil {
			return 0, err
		}
		decoder := t.encoding.Decoder()
		if first[0] >= 0xef {
			decoder = unicode.BOMOverride(decoder)
		}
		t.text = transform.NewReader(t.source, decoder)
	}
	return t.text.Read(p)
}

// next returns a line, or io.EOF.
func (r *lineReader) next(ctx context.Context) (string, error) {
	line, err := r.peek(ctx)
	if err == nil {
		r.discard()
	}
	return line, err
}

// peek is next, but leaves the line to be read again.
func (r *lineReader) peek(ctx context.Context) (string, error) {
	if r.scanned == nil {
		scanned := make(chan struct{})
		r.scanned = scanned
		// A read of stdin cannot be cancelled, so this may last until the program exits.
		go func() {
			defer close(scanned)
			r.more = r.scanner.Scan()
		}()
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-r.scanned:
	}
	if !r.more {
		return "", cmp.Or(r.scanner.Err(), io.EOF)
	}
	if !r.encoding.Fits(r.scanner.Bytes()) {
		return "", fmt.Errorf("a line of standard input: %w", r.encoding.misfit())
	}
	return strings.TrimSpace(r.scanner.Text()), nil
}

// discard drops the line that peek has returned.
func (r *lineReader) discard() { r.scanned = nil }

// prompt asks for a line until it gets one that is not empty.
func (e *Env) prompt(ctx context.Context, label string) (line string, err error) {
	atTerminal := terminalWidth(e.stdin.source) > 0
	for line == "" && err == nil {
		if atTerminal {
			e.stderr.printf("%s", label)
		}
		line, err = e.stdin.next(ctx)
	}
	if err != nil && atTerminal {
		e.stderr.printf("\n")
	}
	return line, err
}

// interactive reports whether a person is there to see a question and answer it.
func (e *Env) interactive() bool {
	return !e.json && terminalWidth(e.stdin.source) > 0 && terminalWidth(e.stdout.w) > 0
}
