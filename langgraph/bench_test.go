package langgraph_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/metrics"
	"strconv"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/langgraph"
)

// BenchmarkImport imports 10,000 chats into SQLite: 500 that LangGraph has made, each under 20 ids.
func BenchmarkImport(b *testing.B) {
	const made, copies = 500, 20
	theirs := filepath.Join(b.TempDir(), "langgraph.sqlite")
	python(b, "make_threads.py", theirs, strconv.Itoa(made))
	lines := export(b, theirs, "peer_graphs", ported())
	for b.Loop() {
		ours := filepath.Join(b.TempDir(), "heddle.db")
		db := must(sqlite.Open(b.Context(), ours, sqlite.Config{}))
		source := &copier{lines: lines, left: copies}
		start := time.Now()
		o := compile(b, heddle.Config{Saver: db}, chatGraph()).importFrom(b, langgraph.Lines(source), langgraph.ImportOptions{})
		o.mustBeWhole(b)
		equal(b, "threads", o.Threads, made*copies)
		b.ReportMetric(float64(o.Threads)/time.Since(start).Seconds(), "chats/s")
		equal(b, "closing", db.Close(), nil)
		b.ReportMetric(float64(o.Checkpoints/o.Threads), "checkpoints/chat")
		b.ReportMetric(float64(source.mostLive)/1e6, "live-MB")
		b.ReportMetric(float64(must(os.Stat(ours)).Size())/made/copies, "B/chat")
		b.ReportMetric(float64(must(os.Stat(theirs)).Size())/made, "LangGraph-B/chat")
	}
}

// copier reads an export several times over, with other thread ids each time.
type copier struct {
	lines, rest []byte
	left        int
	line        bytes.Buffer
	// mostLive is the largest live heap so far, without the export itself.
	mostLive int
}

func (c *copier) Read(p []byte) (int, error) {
	if c.line.Len() > 0 {
		return c.line.Read(p)
	}
	if len(c.rest) == 0 && c.left == 0 {
		return 0, io.EOF
	}
	if len(c.rest) == 0 {
		c.rest = c.lines
		c.left--
	}
	var line []byte
	line, c.rest, _ = bytes.Cut(c.rest, []byte("\n"))
	c.line.Write(bytes.Replace(line, []byte(`"thread_id":"00000000`), fmt.Appendf(nil, `"thread_id":"%08d`, c.left), 1))
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	c.mostLive = max(c.mostLive, int(live[0].Value.Uint64())-cap(c.lines))
	return c.line.Read(p)
}
