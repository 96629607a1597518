package server_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

type secretNote struct {
	Text string `json:"text"`
}

// hoarder puts its input everywhere that a node can.
func hoarder() []heddle.Definition {
	child := heddle.New[secretNote]("cub")
	child.Node("wait", func(ctx context.Context, _ *secretNote) error { return heddle.Sleep(ctx, "wait", time.Hour) })
	child.Edge(heddle.Start, "wait")

	b := heddle.New[secretNote]("hoarder")
	b.Node("hoard", func(ctx context.Context, s *secretNote) error {
		heddle.Emit(ctx, s.Text)
		items, err := heddle.StoreOf(ctx)
		if err != nil {
			return err
		}
		if err := items.Put(ctx, []string{"users", heddle.Info(ctx).Starter}, "note", fmt.Appendf(nil, `{"text":%q}`, s.Text)); err != nil {
			return err
		}
		if _, err := heddle.NewBlob(ctx, []byte(s.Text)); err != nil {
			return err
		}
		if _, err := heddle.Cached(ctx, s.Text, 0, func(context.Context) ([]byte, error) { return []byte(s.Text), nil }); err != nil {
			return err
		}
		_, err = heddle.StartChild(ctx, "cub", heddle.Child{Graph: "cub", Input: s, Detached: true})
		return err
	})
	b.Edge(heddle.Start, "hoard")
	return []heddle.Definition{b, child}
}

func TestErasureFindsAChildWhoseParentIsGone(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{Graphs: hoarder(), Identify: byName})
	root := r.as("/admin/root")
	for _, key := range []string{"acme/member/ann", "acme/member/bob", "acme/member/acme", "globex/member/ann"} {
		c := r.as(key)
		orphaned := c.thread()
		for _, thread := range []string{orphaned, c.thread()} {
			c.do("POST "+thread+"/runs/wait", runOf("hoarder", object{"text": "x"}))
		}
		c.do("DELETE "+orphaned, nil)
	}
	left := root.do("POST /threads/count", object{}).Int()
	equal(t, "a parent and two children each", left, 12)
	for _, subject := range []string{"acme", "ann"} {
		for _, dryRun := range []bool{true, false} {
			equal(t, "the threads of "+subject, root.do("POST /erase", object{"owner": "acme", "subject": subject, "dry_run": dryRun}).Get("threads").Int(), 3)
		}
		left -= 3
		equal(t, "what is left", root.do("POST /threads/count", object{}).Int(), left)
	}
}

// tablesWith names the tables in which any column of any row has a text, also in base64 or compressed.
func tablesWith(t *testing.T, url, text string) (found []string) {
	db := sqlshare.Of(backendtest.Connect(t, url))
	listing := "SELECT name FROM sqlite_master WHERE type = 'table'"
	if db.Schema != "" || strings.HasPrefix(url, "postgres") {
		listing = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname = coalesce(nullif('" + db.Schema + "', ''), current_schema)"
	}
	cells := func(query string) (all [][]byte) {
		rows, err := db.Reader.QueryContext(t.Context(), query)
		must(t, err)
		defer func() { must(t, rows.Close()) }()
		columns, err := rows.Columns()
		must(t, err)
		for rows.Next() {
			row := make([]any, len(columns))
			for i := range row {
				row[i] = new(any)
			}
			must(t, rows.Scan(row...))
			for _, cell := range row {
				all = append(all, fmt.Appendf(nil, "%s", *cell.(*any)))
			}
		}
		must(t, rows.Err())
		return all
	}
	for _, table := range cells(listing) {
		if slices.ContainsFunc(cells("SELECT * FROM "+string(table)), func(cell []byte) bool { return holds(cell, text, 2) }) {
			found = append(found, string(table[strings.LastIndexByte(string(table), '.')+1:]))
		}
	}
	slices.Sort(found)
	return found
}

func holds(cell []byte, text string, depth int) bool {
	if strings.Contains(string(cell), text) {
		return true
	}
	if depth == 0 {
		return false
	}
	for quoted := range strings.SplitSeq(string(cell), `"`) {
		if decoded, err := base64.StdEncoding.DecodeString(quoted); err == nil && holds(decoded, text, depth-1) {
			return true
		}
	}
	for start := range min(len(cell), 4) {
		if size, err := s2.DecodedLen(cell[start:]); err == nil && size < 1<<20 {
			if unpacked, err := s2.Decode(nil, cell[start:]); err == nil && holds(unpacked, text, 0) {
				return true
			}
		}
	}
	return false
}

func TestErasureLeavesNothingInTheDatabase(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Identify: byName, Graphs: hoarder()})
		fill := func(key, text string) (thread string) {
			c := r.as(key)
			thread = c.thread()
			note := object{"text": text}
			c.do("POST "+thread+"/runs/wait", runOf("hoarder", note, "metadata", note))
			c.do("POST "+thread+"/signals", object{"name": "unread", "value": text})
			c.run(thread, runOf("hoarder", note, "after_seconds", 3600))
			c.do("POST /runs/wait", runOf("hoarder", note))
			c.do("POST /assistants", object{"graph_id": "hoarder", "context": note})
			c.do("POST /runs/crons", runOf("hoarder", note, "schedule", "@yearly"))
			return thread
		}
		fill("umbrella-corp/member/quentin", "first-secret")
		fill("umbrella-corp/member/zebedee", "second-secret")
		kept := fill("initech/member/quentin", "third-secret")
		everywhere := tablesWith(t, db, "third-secret")
		if len(everywhere) < 6 {
			t.Fatalf("the search finds a secret only in %q", everywhere)
		}

		member := r.as("umbrella-corp/member/zebedee")
		member.refuses("POST /erase", object{"owner": "initech"}, http.StatusForbidden, "only an admin")
		member.refuses("POST /erase", object{}, http.StatusUnprocessableEntity, "name an owner")
		const counted = `{"threads":4,"items":1,"cached":2,"crons":1,"assistants":1}`
		equal(t, "a dry run", member.do("POST /erase", object{"subject": "quentin", "dry_run": true}).Raw, counted)
		equal(t, "the subject's erasure", member.do("POST /erase", object{"subject": "quentin"}).Raw, counted)
		equal(t, "where the subject's secret is", fmt.Sprint(tablesWith(t, db, "first-secret")), "[]")
		equal(t, "where a colleague's is", fmt.Sprint(tablesWith(t, db, "second-secret")), fmt.Sprint(everywhere))

		code, out := command(t, "erase", "--db", db, "--owner", "umbrella-corp")
		equal(t, "the command", fmt.Sprint(code, out), "0Erased 4 threads, 1 Store item, 0 cached results, 1 cron and 1 assistant.\n")
		for _, text := range []string{"second-secret", "umbrella-corp", "zebedee"} {
			equal(t, "where "+text+" is", fmt.Sprint(tablesWith(t, db, text)), "[]")
		}
		equal(t, "where another owner's secret is", fmt.Sprint(tablesWith(t, db, "third-secret")), fmt.Sprint(everywhere))
		r.as("initech/member/quentin").do("GET "+kept, nil)
		equal(t, "what an admin erases", r.as("/admin/root").do("POST /erase", object{"owner": "initech"}).Raw, `{"threads":4,"items":1,"cached":1,"crons":1,"assistants":1}`)
		equal(t, "where that secret is", fmt.Sprint(tablesWith(t, db, "third-secret")), "[]")
	})
}

func TestKeysFromAFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "keys.json")
	must(t, os.WriteFile(path, []byte(`[{"key":"k","subject":"ann","owner":"acme","role":"guest"}]`), 0o600))
	p := spawn(t, backendtest.SQLite.URL(t), 0, "--keys", path, "--guest-graph", "steps")
	equal(t, "the caller", p.as("k").do("GET /me", nil).Get("[subject,owner,role]").Raw, `["ann","acme","guest"]`)
	p.as("k").refuses("POST /runs", runOf("echo", object{}), http.StatusForbidden, "may not run")
	p.as("k").refuses("GET /metrics", nil, http.StatusForbidden, "handlers.use")
	must(t, os.WriteFile(path, []byte(`[]`), 0o600))
	until(t, "the key to be withdrawn", func() bool {
		status, _ := p.as("k").try("GET /me", nil)
		return status == http.StatusUnauthorized
	})
}
