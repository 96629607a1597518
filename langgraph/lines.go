package langgraph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/textfile"
)

// exportVersion is that of the format which the exporter writes.
const exportVersion = 1

// Lines returns the source of what [Exporter] has written. If that is cut short, the threads
// before that point are imported, and the error wraps [heddle.ErrArchive].
func Lines(r io.Reader) Source { return lines{r} }

type lines struct{ reader io.Reader }

func (l lines) records(context.Context, []string) iter.Seq2[*record, error] {
	return func(yield func(*record, error) bool) {
		if err := l.read(yield); err != nil {
			yield(nil, fmt.Errorf("%w: %w", heddle.ErrArchive, err))
		}
	}
}

func (l lines) read(yield func(*record, error) bool) error {
	// A shell's redirection may have saved it with a byte order mark, or as UTF-16.
	text, err := textfile.Encoding{}.NewReader(l.reader)
	if err != nil {
		return fmt.Errorf("it is not the exporter's output (%w); run the exporter on a database, and import what it writes", err)
	}
	decoder := json.NewDecoder(text)
	complete := false
	for number := 1; ; number++ {
		r := new(record)
		err := decoder.Decode(r)
		switch {
		case text.Misfit():
			return errors.New("some of its bytes are not UTF-8; import it as the exporter wrote it")
		case errors.Is(err, io.EOF) && complete:
			return nil
		case number == 1 && r.Version == 0:
			return errors.New("it does not start as the exporter's output does; run the exporter, and import what it writes")
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return fmt.Errorf("the export is cut short at record %d; see why the exporter stopped, and run it again", number)
		case err != nil:
			return fmt.Errorf("record %d: %w", number, err)
		case r.Version > exportVersion:
			return fmt.Errorf("the export has version %d, and this program reads %d; use this program's own exporter", r.Version, exportVersion)
		}
		complete = r.Complete
		if !yield(r, nil) {
			return nil
		}
	}
}
