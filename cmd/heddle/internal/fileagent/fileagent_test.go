package fileagent

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/internal/test/clitest"
)

// use has the agent call a tool, approves that if asked, and returns the result.
func use(t *testing.T, guest bool, dir, tool, args string) string {
	t.Helper()
	model := heddletest.NewModel(heddletest.Call(tool, json.RawMessage(args)), heddletest.Say("Done."))
	graph, err := heddle.Compile(New(model, func(context.Context) bool { return guest }), heddle.Config{Saver: memory.New()})
	if err != nil {
		t.Fatal(err)
	}
	thread := graph.Thread("t")
	result, err := thread.Run(t.Context(), heddle.FromJSON(fmt.Appendf(nil, `{"messages":"Go.","work_dir":%q}`, dir)))
	if asks := len(result.Interrupts) > 0; asks != (tool == "write_file") {
		t.Errorf("%s asks for approval: %t", tool, asks)
	} else if asks {
		_, err = thread.Resume(t.Context(), true)
	}
	if err != nil {
		t.Fatal(err)
	}
	told := model.Requests()[1].Messages
	return told[len(told)-1].Text()
}

func TestTools(t *testing.T) {
	sh := clitest.New(t)
	sh.Write("secret.txt", "classified")
	sh.Write("work/notes/a.txt", "\ufeffone\r\nTwo (2)\r\n")
	sh.Write("work/big.txt", strings.Repeat(strings.Repeat("x", 1023)+"\n", 200))
	sh.Write("work/notes/b.txt", "caf\xe9 two (3)")
	sh.Write("work/live.db", "two")
	sh.Write("work/live.db-shm", "")
	for name, target := range map[string]string{"up": "..", "alias.txt": "notes/a.txt"} {
		if err := os.Symlink(target, sh.Path("work/"+name)); err != nil {
			t.Skip(err)
		}
	}
	for _, c := range [][3]string{
		{"list_files", `{}`, "alias.txt\nbig.txt\nnotes/a.txt\nnotes/b.txt\nup"},
		{"read_file", `{"path":"notes/a.txt"}`, "one\nTwo (2)\n"},
		{"read_file", `{"path":"big.txt","line":11}`, "Read on from line 75."},
		{"read_file", `{"path":"notes"}`, "not an ordinary file"},
		{"search_files", `{"query":"two (","path":"notes"}`, "notes/a.txt:2: Two (2)"},
		{"search_files", `{"query":"(3)"}`, "notes/b.txt:1: caf\ufffd two (3)\n[Some bytes of notes/b.txt are not UTF-8"},
		{"read_file", `{"path":"notes/b.txt"}`, "two (3)\n[Some bytes of notes/b.txt are not UTF-8"},
		{"search_files", `{"query":"x"}`, "There is more"},
		{"search_files", `{"query":"CLASSIFIED"}`, "up was not searched"},
		{"write_file", `{"path":"new/b.txt","content":"fresh"}`, "Wrote 5 bytes"},
		{"write_file", `{"path":"alias.txt","content":"changed"}`, "Wrote 7 bytes"},

		{"read_file", `{"path":"../secret.txt"}`, "outside the folder"},
		{"read_file", fmt.Sprintf(`{"path":%q}`, sh.Path("secret.txt")), "outside the folder"},
		{"read_file", `{"path":"up/secret.txt"}`, "escapes"},
		{"list_files", `{"path":"up"}`, "escapes"},
		{"write_file", `{"path":"up/secret.txt","content":""}`, "escapes"},
		{"write_file", `{"path":"live.db","content":""}`, "database"},
	} {
		if got := use(t, false, sh.Path("work"), c[0], c[1]); !strings.Contains(got, c[2]) || strings.Contains(got, "classified") {
			t.Errorf("%s %s gives %.200q, want %q", c[0], c[1], got, c[2])
		}
	}
	for name, want := range map[string]string{"secret.txt": "classified", "work/live.db": "two", "work/new/b.txt": "fresh", "work/notes/a.txt": "changed"} {
		if got := sh.Read(name); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestASearchMissesNothingInSilence(t *testing.T) {
	const query = `{"query":"the café's \"half-day\""}`
	for _, c := range []struct{ name, text, want string }{
		{"a.md", `The café's "half-day"`, `a.md:1: The café's "half-day"`},
		{"a.md", "The cafe\u0301's \"half-day\"", `a.md:1: The café's "half-day"`},
		{"a.md", "The\u00a0café’s “half–day”", "a.md:1: The\u00a0café’s “half–day”"},
		{"a.md", `The café's "half day"`, "Nothing matches."},
		{"a.csv", "T\x00h\x00e\x00", "[a.csv was not searched: it is not a text file in UTF-8; if it is text, the person can name its encoding with --encoding]"},
		{"a.png", "T\x00h\x00e\x00", "Nothing matches."},
	} {
		sh := clitest.New(t)
		sh.Write(c.name, c.text)
		if got := use(t, false, sh.Dir, "search_files", query); got != c.want {
			t.Errorf("in %q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAGuestWritesOnlyMarkdown(t *testing.T) {
	sh := clitest.New(t)
	for name, want := range map[string]string{".env": "old", "notes.md": "new"} {
		sh.Write(name, "old")
		use(t, true, sh.Path("."), "write_file", fmt.Sprintf(`{"path":%q,"content":"new"}`, name))
		if got := sh.Read(name); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}
