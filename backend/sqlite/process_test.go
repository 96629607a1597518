package sqlite

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

// TestChildWriter is the other process of the tests below. It claims a thread,
// then appends to it, printing each commit's number, until its input ends.
func TestChildWriter(t *testing.T) {
	path, id := os.Getenv("CHILD_DB"), os.Getenv("CHILD_THREAD")
	if path == "" {
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	db := mustOpen(t, path, Config{})
	c := checkpoint.Commit{Thread: id, Status: &checkpoint.Status{Owner: id, DueIn: time.Hour}}
	for c.Seq = 1; ; c.Seq++ {
		c.If, c.Next = c.Next, checkpoint.Rev{}
		copy(c.Next[:], strconv.FormatUint(c.Seq, 10))
		c.Put = []checkpoint.Record{{}}
		copy(c.Put[0].Key[:], c.Next[:])
		must(t, db.Commit(t.Context(), c))
		c.Status = nil
		fmt.Println(c.Seq)
	}
}

type child struct {
	cmd          *exec.Cmd
	lines        *bufio.Scanner
	acknowledged uint64
}

func startChild(t *testing.T, path, id string) *child {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestChildWriter$")
	cmd.Env = append(os.Environ(), "CHILD_DB="+path, "CHILD_THREAD="+id)
	_, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	return &child{cmd: cmd, lines: bufio.NewScanner(out)}
}

// read follows the child until it has acknowledged that many commits, or has ended.
func (c *child) read(t *testing.T, until uint64) {
	for c.acknowledged < until && c.lines.Scan() {
		c.acknowledged++
		if c.lines.Text() != strconv.FormatUint(c.acknowledged, 10) {
			first := c.lines.Text()
			c.lines.Scan()
			t.Fatalf("the child said: %s\n%s", first, c.lines.Text())
		}
	}
}

func (c *child) kill(t *testing.T) {
	must(t, c.cmd.Process.Kill())
	c.read(t, 1<<48)
	wantError(t, c.cmd.Wait(), "")
}

func wantOverdue(t *testing.T, db *DB, want ...string) {
	t.Helper()
	overdue, err := db.List(t.Context(), checkpoint.Query{Overdue: true})
	must(t, err)
	all, err := db.List(t.Context(), checkpoint.Query{})
	must(t, err)
	var listed, got []string
	for _, thread := range overdue {
		listed = append(listed, thread.ID)
	}
	for _, thread := range all {
		thread, err := db.Get(t.Context(), thread.ID)
		must(t, err)
		if thread.DueIn < 0 {
			got = append(got, thread.ID)
		}
	}
	if fmt.Sprint(listed) != fmt.Sprint(want) || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("overdue by List %v and by Get %v, want %v", listed, got, want)
	}
}

func TestProcessesShareAFileAndDie(t *testing.T) {
	path, ids := tempPath(t), []string{"a", "b", "c"}
	var children []*child
	for _, id := range ids {
		children = append(children, startChild(t, path, id))
	}
	for _, c := range children {
		c.read(t, 20)
	}
	link := filepath.Join(t.TempDir(), "link.db")
	must(t, os.Symlink(path, link))
	db := mustOpen(t, link, Config{ReadOnly: true})
	wantOverdue(t, db)

	for i, c := range children {
		c.kill(t)
		wantOverdue(t, db, ids[:i+1]...)
		thread, err := db.Get(t.Context(), ids[i])
		must(t, err)
		records, err := db.Read(t.Context(), ids[i], checkpoint.Span{To: checkpoint.Key{0xff}}, false, 0)
		must(t, err)
		if thread.Seq < c.acknowledged || uint64(len(records)) != thread.Seq {
			t.Errorf("%d commits were acknowledged; found Seq %d and %d records", c.acknowledged, thread.Seq, len(records))
		}
	}

	heir := mustOpen(t, path, Config{})
	if locks, err := filepath.Glob(path + "-lock-*"); err != nil || len(locks) != 1 {
		t.Errorf("lock files are %v, %v; want only the open handle's", locks, err)
	}
	wantOverdue(t, heir, ids...)
}

func TestOnlyLeasesEndWithTheirHandle(t *testing.T) {
	path := tempPath(t)
	gone, db := mustOpen(t, path, Config{}), mustOpen(t, path, Config{})
	for id, status := range map[string]checkpoint.Status{
		"lease":   {Owner: "me", DueIn: time.Hour},
		"renewed": {Owner: "me", DueIn: time.Hour},
		"timer":   {DueIn: time.Hour},
		"never":   {Owner: "me"},
	} {
		c := creation(id)
		c.Status = &status
		must(t, gone.Commit(t.Context(), c))
	}
	_, err := db.Renew(t.Context(), "me", []string{"renewed"}, time.Hour)
	must(t, err)
	wantOverdue(t, db)
	must(t, gone.Close())
	wantOverdue(t, db, "lease")
}
