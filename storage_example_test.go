package heddle_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/store"
)

// usedThread returns thread "t" of a graph with one node, after three runs.
func usedThread(cfg heddle.Config) *heddle.Thread[Notes] {
	b := heddle.New[Notes]("notes")
	b.Node("work", note)
	b.Edge(heddle.Start, "work")
	thread := must(b.Compile(cfg)).Thread("t")
	for range 3 {
		must(thread.Run(context.Background(), nil))
	}
	return thread
}

// An encrypted database, and the upkeep that a service does beside its graphs.
func ExampleStorage() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	db, key := memory.New(), make([]byte, 32)
	must(rand.Read(key))
	items := must(store.New(db.Store(), store.Config{}))
	b := heddle.New[Notes]("notes")
	b.Node("work", note)
	b.Edge(heddle.Start, "work")

	cipher, err := crypt.AESGCM(key) // 32 random bytes
	check(err)
	graph, err := b.Compile(heddle.Config{Saver: db, Store: items, Cipher: cipher})
	check(err)
	thread := graph.Thread("t")
	must(thread.Run(ctx, nil))

	storage, err := heddle.NewStorage(heddle.Config{Saver: db, Store: items, Cipher: cipher})
	check(err)
	result, err := storage.Prune(ctx, heddle.PruneOptions{KeepLast: 100, KeepFor: 30 * 24 * time.Hour})
	check(err)
	fmt.Println(result.Checkpoints, "dropped")

	err = thread.SetTTL(ctx, heddle.TTL{After: time.Hour, Strategy: heddle.TTLKeepLatest})
	check(err)
	fmt.Println(must(thread.TTL(ctx)))
	// Output:
	// 0 dropped
	// {1h0m0s keep_latest}
}

func ExampleStorage_SweepEvery() {
	cfg := heddle.Config{Saver: memory.New()}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	check(usedThread(cfg).SetTTL(ctx, heddle.TTL{After: time.Millisecond}))
	time.Sleep(20 * time.Millisecond)

	storage := must(heddle.NewStorage(cfg))
	opts := heddle.SweepOptions{TTL: heddle.TTL{After: 90 * 24 * time.Hour}}
	opts.Deleted = func(_ context.Context, thread heddle.ThreadInfo) error {
		fmt.Println("deleted", thread.ID)
		stop()
		return nil
	}
	err := storage.SweepEvery(ctx, 5*time.Minute, opts) // until ctx ends, so give it a goroutine
	check(err)
	// Output: deleted t
}

func ExampleStorage_Prune() {
	ctx, cfg := context.Background(), heddle.Config{Saver: memory.New()}
	thread := usedThread(cfg)

	var archive bytes.Buffer // in production, a file
	pruned := must(must(heddle.NewStorage(cfg)).Prune(ctx, heddle.PruneOptions{KeepLast: 2, Archive: &archive}))
	fmt.Println(pruned.Checkpoints, "dropped:", must(thread.State(ctx)).Values.Lines.Slice())
	// Output: 7 dropped: [noted noted noted]
}

func ExampleStorage_Sweep() {
	ctx, cfg := context.Background(), heddle.Config{Saver: memory.New()}
	if err := usedThread(cfg).SetTTL(ctx, heddle.TTL{After: time.Millisecond}); err != nil {
		panic(err)
	}
	time.Sleep(20 * time.Millisecond)

	// A service would call SweepEvery, in any number of its processes.
	must(must(heddle.NewStorage(cfg)).Sweep(ctx, heddle.SweepOptions{
		TTL: heddle.TTL{After: 30 * 24 * time.Hour, Strategy: heddle.TTLKeepLatest},
		Deleted: func(_ context.Context, thread heddle.ThreadInfo) error {
			fmt.Println("deleted", thread.ID)
			return nil
		},
	}))
	// Output: deleted t
}

func ExampleStorage_Export() {
	open := func() heddle.Config { // on any back end
		db := memory.New()
		return heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{}))}
	}
	ctx, used := context.Background(), open()
	usedThread(used)
	from, to := must(heddle.NewStorage(used)), must(heddle.NewStorage(open()))

	archive := new(bytes.Buffer) // in production, a file
	exported, err := from.Export(ctx, archive, heddle.ExportOptions{Items: true})
	check(err)
	imported, err := to.Import(ctx, archive, heddle.ImportOptions{})
	check(err)
	fmt.Printf("%d %d %s\n", exported.Threads, imported.Threads, must(to.Thread("t").State(ctx)).Values)
	// Output: 1 1 {"lines":["noted","noted","noted"]}
}

func ExampleStorage_Verify() {
	ctx, cfg := context.Background(), heddle.Config{Saver: memory.New()}
	thread := usedThread(cfg)
	for verdict, err := range must(heddle.NewStorage(cfg)).Verify(ctx, heddle.ThreadQuery{}) {
		fmt.Println(must(verdict, err).Thread, "has", len(verdict.Damage), "damaged records")
		if len(verdict.Damage) > 0 && verdict.LastGood != "" {
			must(thread.At(verdict.LastGood).Continue(ctx))
		}
	}
	// Output: t has 0 damaged records
}

func ExampleStorage_Rekey() {
	ctx, db, key := context.Background(), memory.New(), make([]byte, 32)
	must(rand.Read(key))
	usedThread(heddle.Config{Saver: db}) // written in clear

	turningOn := heddle.Config{Saver: db, Cipher: must(crypt.AESGCM(key)), AllowPlain: true}
	fmt.Println(must(must(heddle.NewStorage(turningOn)).Rekey(ctx)).Threads)

	_, err := must(heddle.NewStorage(heddle.Config{Saver: db})).Thread("t").State(ctx)
	fmt.Println(errors.Is(err, crypt.ErrKey))
	// Output:
	// 1
	// true
}

func ExampleStoreOf() {
	b := heddle.New[Notes]("notes")
	b.Node("remember", func(ctx context.Context, _ *Notes) error {
		s, err := heddle.StoreOf(ctx)
		if err != nil {
			return err
		}
		return store.Put(ctx, s, []string{"users", "ann"}, "drink", "tea")
	})
	b.Edge(heddle.Start, "remember")

	ctx, db := context.Background(), memory.New()
	s := must(store.New(db.Store(), store.Config{}))
	graph, err := b.Compile(heddle.Config{Saver: db, Store: s})
	check(err)
	must(graph.Thread("t").Run(ctx, nil))
	fmt.Println(store.Get[string](ctx, s, []string{"users", "ann"}, "drink"))
	// Output: tea <nil>
}

func ExampleBlob() {
	type State struct {
		Scan heddle.Blob[[]byte] `json:"scan"`
		Text heddle.Blob[string] `json:"text"`
	}
	b := heddle.New[State]("reader")
	b.Node("read", func(ctx context.Context, s *State) error {
		scan, err := s.Scan.Get(ctx)
		if err != nil {
			return err
		}
		s.Text, err = heddle.NewBlob(ctx, fmt.Sprintf("a scan of %d bytes", len(scan)))
		return err
	})
	b.Edge(heddle.Start, "read")
	db := memory.New()
	thread := must(b.Compile(heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{}))})).Thread("t")

	ctx := thread.BlobContext(context.Background()) // outside a node, for input and results
	scan, err := heddle.NewBlob(ctx, make([]byte, 100_000))
	check(err)
	result, err := thread.Run(ctx, func(s *State) { s.Scan = scan })
	check(err)
	fmt.Println(must(result.Values.Text.Get(ctx)))
	// Output: a scan of 100000 bytes
}

func ExampleCached() {
	city, forecast := "Oslo", func(context.Context, string) (string, error) {
		fmt.Println("asking the service")
		return "clear", nil
	}
	b := heddle.New[Notes]("weather")
	b.Node("look", func(ctx context.Context, s *Notes) error {
		sky, err := heddle.Cached(ctx, "sky:"+city, time.Hour, func(ctx context.Context) (string, error) {
			return forecast(ctx, city)
		})
		s.Lines.Append(sky)
		return err
	})
	b.Edge(heddle.Start, "look")
	db := memory.New()
	graph := must(b.Compile(heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{}))}))
	for _, id := range []string{"ann", "bob"} {
		fmt.Println(id, must(graph.Thread(id).Run(context.Background(), nil)).Values.Lines.Slice())
	}
	// Output:
	// asking the service
	// ann [clear]
	// bob [clear]
}

func ExampleBuilder_Migrate() {
	cfg := heddle.Config{Saver: memory.New()}
	usedThread(cfg) // its node is "work", and its list "lines"

	type State struct {
		Entries heddle.List[string] `json:"entries"`
	}
	b := heddle.New[State]("notes")
	b.Node("record", func(context.Context, *State) error { return nil })
	b.Edge(heddle.Start, "record")
	b.Migrate(heddle.Migration{
		To:     1,
		Fields: map[string]string{"lines": "entries"},
		Nodes:  map[string]string{"work": "record"},
	})
	fmt.Println(must(must(b.Compile(cfg)).Thread("t").State(context.Background())).Values.Entries.Slice())
	// Output: [noted noted noted]
}

func ExampleMigration() {
	cfg := heddle.Config{Saver: memory.New()}
	usedThread(cfg) // its state has a list named "lines"

	type State struct {
		Summary string `json:"summary"`
	}
	b := heddle.New[State]("notes")
	b.Node("sum up", func(context.Context, *State) error { return nil })
	b.Edge(heddle.Start, "sum up")
	b.Migrate(heddle.Migration{
		To:     1,
		Nodes:  map[string]string{"work": "sum up"},
		Fields: map[string]string{"lines": "summary"},
		State: func(fields map[string]json.RawMessage) (err error) {
			var lines []string
			if fields["summary"] == nil {
				return nil // it was never written
			}
			if err := json.Unmarshal(fields["summary"], &lines); err != nil {
				return err
			}
			fields["summary"], err = json.Marshal(strings.Join(lines, ", "))
			return err
		},
	})
	fmt.Println(must(must(b.Compile(cfg)).Thread("t").State(context.Background())).Values.Summary)
	// Output: noted, noted, noted
}
