package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/heddle/heddle/internal/plaintext"
)

// output is stdout or stderr. It escapes whatever it prints, so no stored text
// can control a terminal, and keeps its first error for the end of the command.
type output struct {
	w   io.Writer
	err error
}

func (o *output) printf(format string, args ...any) {
	o.raw(plaintext.Escape(fmt.Sprintf(format, args...)))
}

// raw is for the program's own control sequences.
func (o *output) raw(text string) {
	if o.err == nil {
		_, o.err = io.WriteString(o.w, text)
	}
}

// object prints a value as one line of JSON.
func (o *output) object(value any) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil && o.err == nil {
		o.err = err
	}
	o.raw(plaintext.Escape(line.String())) // the escapes are valid JSON too
}

// table prints rows in columns, each as wide as its widest cell.
func (o *output) table(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i := range row {
			row[i] = oneLine(row[i])
			widths[i] = max(widths[i], runewidth.StringWidth(row[i]))
		}
	}
	for _, row := range rows {
		for i := range row {
			row[i] = runewidth.FillRight(row[i], widths[i])
		}
		o.printf("%s\n", strings.TrimRight(strings.Join(row, "  "), " "))
	}
}

// terminalWidth returns the columns of a terminal, and zero for any other stream.
func terminalWidth(stream any) int {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\t", `\t`)

// oneLine escapes line ends and tabs as well.
func oneLine(text string) string { return lineBreaks.Replace(plaintext.Escape(text)) }

// clip makes text one line of at most width columns.
func clip(text string, width int) string {
	const mostBytesInColumn = 16
	return runewidth.Truncate(oneLine(text[:min(len(text), width*mostBytesInColumn)]), width, "…")
}

func indent(text, prefix string) string {
	return prefix + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+prefix)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// tally lists names in order, each once, with the number of its repeats.
func tally(names []string) string {
	var distinct []string
	times := map[string]int{}
	for _, name := range names {
		times[name]++
		if times[name] == 1 {
			distinct = append(distinct, name)
		}
	}
	for i, name := range distinct {
		distinct[i] = repeated(name, times[name])
	}
	return strings.Join(distinct, ", ")
}

func repeated(name string, times int) string {
	if times > 1 {
		return fmt.Sprintf("%s ×%d", name, times)
	}
	return name
}

func localTime(t time.Time) string { return t.Local().Format(time.DateTime) }
