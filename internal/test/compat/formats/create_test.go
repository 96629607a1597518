package formats

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
)

var create = flag.String("create", "", "write a new `folder` of fixtures")

func TestCreate(t *testing.T) {
	if *create == "" {
		t.Skip("only with -create")
	}
	if err := os.Mkdir(*create, 0o750); err != nil {
		t.Fatalf("%v: released fixtures are never written again", err)
	}
	write := func(name string, data []byte) { check(os.WriteFile(filepath.Join(*create, name), data, 0o600)) }
	for _, secrecy := range secrecies {
		cfg := configOn(memory.New(), secrecy)
		fill(t, cfg, secrecy)
		var archive bytes.Buffer
		must(must(heddle.NewStorage(cfg)).Export(t.Context(), &archive, heddle.ExportOptions{Items: true}))
		write(secrecy+".archive", archive.Bytes())
		write(secrecy+".json", contents(t, cfg, secrecy))
	}
	write(mailArchive, createMail(t))
	write(approvalArchive, createApproval(t))
	for _, f := range forms {
		url := f.empty(t)
		db := must(backendtest.OpenURL(t.Context(), url))
		if f.served {
			fillServer(t, db.(database))
		}
		// These come last, since a server would recover the overdue ones.
		importArchives(t, *create, db.(database))
		check(db.Close())
		write(f.file, f.dump(t, url))
	}
}

// fill leaves a thread in each state that a later release must go on from.
func fill(t *testing.T, cfg heddle.Config, secrecy string) {
	ctx, s := t.Context(), new(shop)
	graph := must(s.graph().Compile(cfg))
	mode := func(mode string) func(*order) { return func(o *order) { o.Mode = mode } }

	forked := graph.Thread(secrecy + " forked")
	scan := must(heddle.NewBlob(forked.BlobContext(ctx), []byte("\x00scan\xff")))
	must(forked.Run(ctx, func(o *order) { o.Mode, o.Scan = "ask", scan }, heddle.RequestKey("first"),
		heddle.Metadata(map[string]any{"channel": "web"}), heddle.Settings(map[string]int{"tenant": 7})))
	must(forked.Resume(ctx, "yes", heddle.Metadata(map[string]any{"by": "ann"})))
	taken := oldest(t, forked, heddle.HistoryQuery{Writer: "take"})
	must(forked.At(taken).Do(ctx, heddle.Command[order]{Update: mode("")}))
	must(forked.Update(ctx, func(o *order) { o.Stock.Delete("pick1"); o.Cents.Replace(1); o.Log.KeepLast(5) }))
	check(forked.SetMetadata(ctx, map[string]any{"plan": secrecy}))
	check(forked.SetTTL(ctx, heddle.TTL{After: century, Strategy: heddle.TTLKeepLatest}))

	// Pruning gives it a snapshot, and the note makes that a compressed one.
	paused := graph.Thread(secrecy + " paused")
	must(paused.Run(ctx, func(o *order) { o.Note = strings.Repeat("weft ", 3400) }))
	must(paused.Run(ctx, mode("ask")))
	must(must(heddle.NewStorage(cfg)).Prune(ctx, heddle.PruneOptions{Threads: heddle.ThreadQuery{IDs: []string{paused.ID()}}, KeepLast: 1}))

	must(graph.Thread(secrecy+" sleeping").Run(ctx, mode("sleep")))

	dying, die := context.WithCancelCause(ctx)
	defer die(nil)
	s.stop = func(context.Context) error { die(heddle.ErrShutdown); return context.Canceled }
	if _, err := graph.Thread(secrecy+" stopped").Run(dying, nil, heddle.Concurrency(1)); !errors.Is(err, heddle.ErrShutdown) {
		t.Fatal(err)
	}

	check(store.Put(ctx, cfg.Store, []string{secrecy, "ann"}, "fruit", map[string]string{"text": "banana"}))
	check(store.Put(ctx, cfg.Store, []string{secrecy, "ann"}, "tree", map[string]string{"title": "beech"}, store.Embed("title"), store.TTL(century-time.Hour)))
}

func oldest[S any](t *testing.T, thread *heddle.Thread[S], q heddle.HistoryQuery) (id string) {
	for s, err := range thread.History(t.Context(), q) {
		id = must(s, err).ID
	}
	return id
}

func isAfterFormat1(folder string) bool { return filepath.Base(folder) != "1" }

func importArchives(t *testing.T, folder string, db database) {
	load := func(name, secrecy string) {
		archive := bytes.NewReader(must(os.ReadFile(filepath.Join(folder, name))))
		must(must(heddle.NewStorage(configOn(db, secrecy))).Import(t.Context(), archive, heddle.ImportOptions{}))
	}
	for _, secrecy := range secrecies {
		load(secrecy+".archive", secrecy)
	}
	if isAfterFormat1(folder) {
		load(mailArchive, "sealed")
		load(approvalArchive, "sealed")
	}
}
