package research

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode"
	"unicode/utf8"

	"github.com/heddle/heddle/internal/folder"
	"github.com/heddle/heddle/internal/textfile"
)

// A passage is a paragraph. One that is too short, such as a heading, is joined
// to the next, and one that is too long is cut.
const (
	minPassageBytes = 120
	maxPassageBytes = 900
)

// readPassages visits each passage of each text file. It reads a piece at a time,
// so neither a file's size nor a line's matters. text is valid during the visit.
func readPassages(ctx context.Context, dir, encodingName string, files []string, visit func(file string, line int, text []byte)) (skipped []Skip, err error) {
	encoding, err := textfile.Named(encodingName)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	const advice = "name its encoding with --encoding, or in the field encoding"
	for _, file := range files {
		misfit := false
		err := folder.Read(root, file, encoding, func(text *textfile.Reader) error {
			err := splitFile(ctx, text, func(line int, text []byte) { visit(file, line, text) })
			misfit = text.Misfit()
			return err
		})
		if ctx.Err() != nil {
			break
		}
		switch {
		case errors.Is(err, textfile.ErrBinary):
			if folder.NamedAsText(file) {
				skipped = append(skipped, Skip{File: file, Reason: fmt.Sprintf("%v in %s; if it is text, %s", err, encoding, advice)})
			}
		case err != nil:
			skipped = append(skipped, Skip{File: file, Reason: folder.Reason(err)})
		case misfit:
			skipped = append(skipped, Skip{
				File:     file,
				Reason:   fmt.Sprintf("some of its bytes are not %s; %s", encoding, advice),
				Searched: true,
			})
		}
	}
	return skipped, errors.Join(ctx.Err(), root.Close())
}

// splitFile passes over an earlier answer.
func splitFile(ctx context.Context, text io.Reader, visit func(line int, text []byte)) error {
	buffered := bufio.NewReaderSize(text, 2*maxQuestionBytes)
	head, err := buffered.Peek(buffered.Size())
	if err != nil && err != io.EOF {
		return err
	}
	if earlierAnswer.Match(head) {
		return nil
	}
	return split(ctx, buffered, visit)
}

func split(ctx context.Context, text io.Reader, visit func(line int, text []byte)) error {
	var passage []byte
	line := 1
	first := 1
	flush := func() {
		if len(passage) > 0 {
			visit(first, bytes.TrimRightFunc(passage, unicode.IsSpace))
		}
		passage = passage[:0]
	}
	pieces := bufio.NewScanner(text)
	pieces.Split(linePiece)
	for ctx.Err() == nil && pieces.Scan() {
		piece := pieces.Bytes()
		blank := len(bytes.TrimSpace(piece)) == 0
		newSection := piece[0] == '#' && bytes.HasSuffix(passage, []byte("\n\n"))
		if blank && len(passage) >= minPassageBytes || newSection || len(passage)+len(piece) > maxPassageBytes {
			flush()
		}
		if len(passage) == 0 {
			first = line
		}
		if len(passage) > 0 || !blank {
			passage = append(passage, piece...)
		}
		if piece[len(piece)-1] == '\n' {
			line++
		}
	}
	flush()
	return pieces.Err()
}

// linePiece yields a line with its end, or as much of a long one as fits a
// passage, cut between words if it can be.
func linePiece(data []byte, atEOF bool) (int, []byte, error) {
	window := data[:min(len(data), maxPassageBytes)]
	end := bytes.IndexByte(window, '\n') + 1
	switch {
	case end > 0:
	case len(data) > len(window):
		for end = len(window); !utf8.RuneStart(data[end]); {
			end--
		}
		if gap := bytes.LastIndexFunc(data[:end], func(r rune) bool { return !inWord(r) }); gap >= 0 {
			_, size := utf8.DecodeRune(data[gap:])
			end = gap + size
		}
	case atEOF && len(data) > 0:
		end = len(data)
	default:
		return 0, nil, nil
	}
	return end, data[:end], nil
}
