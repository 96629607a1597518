package sqlite

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/vectorcache"
	"github.com/heddle/heddle/store"
)

// scatter embeds each text as a random vector of this many dimensions, always the same.
type scatter int

func (dims scatter) Embed(_ context.Context, texts []string) ([][]float32, error) {
	var vectors [][]float32
	for _, text := range texts {
		hash := fnv.New64a()
		hash.Write([]byte(text))
		random := rand.New(rand.NewPCG(hash.Sum64(), 0))
		vector := make([]float32, dims)
		for i := range vector {
			vector[i] = float32(random.NormFloat64())
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

// seeded replaces the random revisions of the rows that it writes, since they
// decide where ranges start. Ranges are made short, so that few rows give many.
type seeded struct {
	store.Backend
	mu     sync.Mutex
	random *rand.Rand
}

func (s *seeded) Write(ctx context.Context, w store.Write) error {
	s.mu.Lock()
	if w.Rev != (store.Rev{}) {
		w.Rev[0] = byte(s.random.IntN(32))
	}
	s.mu.Unlock()
	return s.Backend.Write(ctx, w)
}

func newStore(t *testing.T, backend store.Backend, config store.Config) *store.Store {
	t.Helper()
	if config.Embedder == nil {
		config.Embedder = scatter(40)
	}
	config.Fields = []string{"texts[*]"}
	s, err := store.New(backend, config)
	must(t, err)
	return s
}

// newWriter returns a Store that writes without waiting for the disk.
func newWriter(t *testing.T, db *DB, config store.Config) *store.Store {
	_, err := db.writer.ExecContext(t.Context(), "PRAGMA synchronous = OFF")
	must(t, err)
	return newStore(t, &seeded{Backend: db.Store(), random: rand.New(rand.NewPCG(1, 1))}, config)
}

type note struct {
	N     int      `json:"n"`
	Texts []string `json:"texts"`
}

var notes = []string{"notes"}

func putNote(t *testing.T, s *store.Store, n int, texts ...string) {
	t.Helper()
	must(t, store.Put(t.Context(), s, notes, fmt.Sprintf("%04d", n), note{n, texts}))
}

func fill(t *testing.T, s *store.Store, count int) {
	for n := range count {
		putNote(t, s, n, strconv.Itoa(n))
	}
}

// wantAsScanned compares a search with that of a Store that has no cache.
func wantAsScanned(t *testing.T, s *store.Store, db *DB, config store.Config, q store.Query) []store.Item {
	t.Helper()
	config.VectorCacheBytes = -1
	want, err := newStore(t, db.Store(), config).Search(t.Context(), q)
	must(t, err)
	got, err := s.Search(t.Context(), q)
	must(t, err)
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%+v found\n%v, but a scan finds\n%v", q, summary(got), summary(want))
	}
	return got
}

func summary(items []store.Item) (lines []string) {
	for _, item := range items {
		lines = append(lines, fmt.Sprintf("%v/%s=%.4f", item.Namespace, item.Key, item.Score))
	}
	return lines
}

func testCipher(t *testing.T, letter byte) crypt.Cipher {
	cipher, err := crypt.AESGCM(bytes.Repeat([]byte{letter}, 32))
	must(t, err)
	return cipher
}

// changeAtRandom makes one write of any kind, and returns a text that it may have embedded.
func changeAtRandom(t *testing.T, s *store.Store, random *rand.Rand, namespace []string) string {
	ctx := t.Context()
	n := random.IntN(60)
	key := strconv.Itoa(n)
	// Texts repeat, so that scores tie.
	value := note{n, []string{strconv.Itoa(random.IntN(300)), strconv.Itoa(random.IntN(300))}[:1+n%2]}
	var err error
	switch kind := random.IntN(200); {
	case kind == 0:
		err = s.DeleteAll(ctx, namespace)
	case kind < 5:
		_, err = s.Sweep(ctx)
	case kind < 25:
		err = s.Delete(ctx, namespace, key)
	case kind < 35:
		err = store.Put(ctx, s, namespace, key, value, store.Embed())
	case kind < 50:
		_, err = store.Update(ctx, s, namespace, key, func(old *note) error { *old = value; return nil })
	case kind < 65:
		vectors, _ := scatter(40).Embed(ctx, value.Texts) // never fails
		expired := store.Item{Namespace: namespace, Key: key, Value: json.RawMessage("{}"), TTL: time.Hour, Expires: time.Unix(1, 0)}
		err = s.Import(ctx, store.Entry{Item: expired, Vectors: vectors})
	default:
		err = store.Put(ctx, s, namespace, key, value)
	}
	must(t, err)
	return value.Texts[0]
}

func TestCachedSearchEqualsAScan(t *testing.T) {
	namespaces := [][]string{{"a"}, {"a", "x"}, {"ab"}, {"b"}}
	prefixes := append([][]string{nil, nil, {"none"}}, namespaces...)
	filters := []store.Filter{nil, nil, {"n": store.Filter{"$lt": 20}}, {"n": 7}, {"n": -1}}
	for name, config := range map[string]store.Config{
		"all fits":     {},
		"a part fits":  {VectorCacheBytes: 15_000},
		"nothing fits": {VectorCacheBytes: 1},
		"encrypted":    {Cipher: testCipher(t, 'a')},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(2, uint64(len(name))))
			path := tempPath(t)
			writer := newWriter(t, mustOpen(t, path, Config{}), config)
			db := mustOpen(t, path, Config{ReadOnly: true})
			s := newStore(t, db.Store(), config)
			for i := range 320 {
				text := changeAtRandom(t, writer, random, namespaces[random.IntN(len(namespaces))])
				if i < 200 || random.IntN(4) > 0 {
					continue
				}
				wantAsScanned(t, s, db, config, store.Query{
					Prefix: prefixes[random.IntN(len(prefixes))],
					Filter: filters[random.IntN(len(filters))],
					Text:   text,
					Offset: random.IntN(3),
					Limit:  random.IntN(30),
				})
			}
			wantAsScanned(t, s, db, config, store.Query{Text: "all", Limit: 1000})
		})
	}
}

// Each write must reach the cache by itself, whether its row starts a range
// before it, after it, both or neither.
func TestEveryWriteChangesItsRange(t *testing.T) {
	ctx := t.Context()
	db := mustOpen(t, tempPath(t), Config{})
	newWriter(t, db, store.Config{})
	items := db.Store().(rangedItems)
	states := map[string]store.Row{
		"absent":          {},
		"without vectors": {Rev: store.Rev{0, 1}, Data: []byte("d")},
		"inside":          {Rev: store.Rev{9, 1}, Data: []byte("d"), Vectors: []byte("v")},
		"start":           {Rev: store.Rev{3, 1}, Data: []byte("d"), Vectors: []byte("v")},
	}
	set := func(path, state string) []vectorcache.Range {
		row := states[state]
		row.Path = path
		must(t, items.Write(ctx, store.Write{Row: row}))
		ranges, err := items.Ranges(ctx, vectorcache.Span{From: "a", To: "z"})
		must(t, err)
		return ranges
	}
	for _, path := range []string{"a", "b", "d", "e"} {
		set(path, "start")
	}
	for from := range states {
		for to := range states {
			before := set("c", from)
			after := set("c", to)
			var spans string
			var changed []string
			for _, r := range after {
				spans += r.From + r.To + " "
				if !slices.Contains(before, r) {
					changed = append(changed, r.From)
				}
			}
			wantSpans := "ab bd de "
			var wantChanged []string
			switch {
			case to == "start":
				wantSpans = "ab bc cd de "
				wantChanged = []string{"b", "c"}
			case states[from].Vectors != nil || states[to].Vectors != nil:
				wantChanged = []string{"b"}
			}
			if spans != wantSpans || !slices.Equal(changed, wantChanged) {
				t.Errorf("from %s to %s: ranges %q of which %v changed, want %q and %v", from, to, spans, changed, wantSpans, wantChanged)
			}
		}
	}
}

func TestOnlyUncachedItemsCountAgainstTheScanLimit(t *testing.T) {
	db := mustOpen(t, tempPath(t), Config{})
	config := store.Config{Cipher: testCipher(t, 'a')}
	fill(t, newWriter(t, db, config), 300)
	q := store.Query{Text: "7"}
	limited := config
	limited.ScanLimit = 100
	wantAsScanned(t, newStore(t, db.Store(), limited), db, config, q)
	for _, size := range []int{-1, 10_000} {
		limited.VectorCacheBytes = size
		_, err := newStore(t, db.Store(), limited).Search(t.Context(), q)
		if !errors.Is(err, store.ErrScanLimit) {
			t.Errorf("with a cache of %d bytes got %v, want ErrScanLimit", size, err)
		}
	}
}

func TestFilterThatRejectsEveryCandidate(t *testing.T) {
	db := mustOpen(t, tempPath(t), Config{})
	writer := newWriter(t, db, store.Config{})
	for n := range 200 {
		putNote(t, writer, n, "near")
	}
	putNote(t, writer, 100, "far")
	q := store.Query{Text: "near", Filter: store.Filter{"n": 100}}
	items, err := newStore(t, db.Store(), store.Config{}).Search(t.Context(), q)
	if err != nil || len(items) != 1 {
		t.Errorf("found %v, %v; want item 100", summary(items), err)
	}
}

func TestKnownVectorsAreLeftOut(t *testing.T) {
	items := mustOpen(t, tempPath(t), Config{}).Store().(rangedItems)
	for i, path := range []string{"a", "b", "c"} {
		row := store.Row{Path: path, Rev: store.Rev{byte(i), 0xff}, Data: []byte("d"), Vectors: []byte("+")}
		must(t, items.Write(t.Context(), store.Write{Row: row}))
	}
	var got string
	known := []vectorcache.Rev{{1, 0xff}}
	must(t, items.VectorRows(t.Context(), vectorcache.Span{From: "a", To: "z"}, known, func(row vectorcache.Row) error {
		got += row.Path + string(row.Vectors)
		return nil
	}))
	if got != "a+bc+" {
		t.Errorf("read %q, want a+bc+", got)
	}
}

func TestLifetimeChangesWithoutAWrite(t *testing.T) {
	db := mustOpen(t, tempPath(t), Config{})
	fill(t, newWriter(t, db, store.Config{}), 100)
	s := newStore(t, db.Store(), store.Config{})
	// The first search fills the cache while the item is expired.
	for _, expires := range []any{1, nil, 1} {
		_, err := db.writer.Exec("UPDATE heddle_items SET expires = ? WHERE instr(path, '0050')", expires)
		must(t, err)
		items := wantAsScanned(t, s, db, store.Config{}, store.Query{Text: "50"})
		if found := items[0].Key == "0050"; found != (expires == nil) {
			t.Errorf("with expires %v the first is %s", expires, items[0].Key)
		}
	}
}

func TestCachedSearchReportsWhatAScanDoes(t *testing.T) {
	ctx := t.Context()
	db := mustOpen(t, tempPath(t), Config{})
	config := store.Config{Cipher: testCipher(t, 'a')}
	writer := newWriter(t, db, config)
	fill(t, writer, 100)
	s := newStore(t, db.Store(), config)
	q := store.Query{Text: "7", Limit: 1}
	for want, other := range map[string]store.Config{
		"run Reindex":        {Cipher: config.Cipher, Embedder: scatter(41)},
		crypt.ErrKey.Error(): {Cipher: testCipher(t, 'b')},
		"not encrypted":      {},
	} {
		wantAsScanned(t, s, db, config, q)
		putNote(t, newWriter(t, db, other), 50, "50")
		_, err := s.Search(ctx, q)
		wantError(t, err, want)
		wantError(t, err, "0050")
		putNote(t, writer, 50, "50")
	}
	_, err := writer.Rekey(ctx)
	must(t, err)
	wantAsScanned(t, s, db, config, q)
	_, err = newStore(t, db.Store(), store.Config{}).Search(ctx, q)
	if !errors.Is(err, crypt.ErrKey) {
		t.Errorf("a Store without the key got %v, want ErrKey", err)
	}
}

// TestChildStore is the other process of the test below. It rewrites items, and
// prints the number of each write once that is done.
func TestChildStore(t *testing.T) {
	path := os.Getenv("CHILD_STORE")
	if path == "" {
		return
	}
	writer := newWriter(t, mustOpen(t, path, Config{}), store.Config{})
	for n := range 100 {
		putNote(t, writer, n, fmt.Sprint("new ", n))
		fmt.Println(n)
	}
}

func TestSearchesSeeAnotherProcessWrite(t *testing.T) {
	path := tempPath(t)
	db := mustOpen(t, path, Config{})
	fill(t, newWriter(t, db, store.Config{}), 100)
	s := newStore(t, db.Store(), store.Config{})
	wantAsScanned(t, s, db, store.Config{}, store.Query{Text: "7"})

	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestChildStore$")
	cmd.Env = append(os.Environ(), "CHILD_STORE="+path)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	lines := bufio.NewScanner(out)
	var wg sync.WaitGroup
	for n := range 100 {
		if !lines.Scan() || lines.Text() != strconv.Itoa(n) {
			t.Errorf("the child said %q, want %d", lines.Text(), n)
			break
		}
		wg.Go(func() {
			items, err := s.Search(t.Context(), store.Query{Text: fmt.Sprint("new ", n), Limit: 1})
			if err != nil || len(items) != 1 || items[0].Key != fmt.Sprintf("%04d", n) {
				t.Errorf("after write %d a search found %v, %v", n, summary(items), err)
			}
		})
	}
	wg.Wait()
	_, err = io.Copy(io.Discard, out)
	must(t, errors.Join(err, cmd.Wait()))
	wantAsScanned(t, s, db, store.Config{}, store.Query{Text: "7", Limit: 100})
}

func TestFileWithoutRanges(t *testing.T) {
	path := tempPath(t)
	// This leaves the schema, and a writer, of a release that had no ranges.
	old := mustOpen(t, path, Config{})
	for _, statement := range []string{
		"DROP TRIGGER heddle_items_inserted", "DROP TRIGGER heddle_items_updated", "DROP TRIGGER heddle_items_deleted",
		"DROP INDEX heddle_items_embedded", "DROP TABLE heddle_item_ranges",
		"DELETE FROM heddle_versions WHERE component = 'store_ranges'",
	} {
		_, err := old.writer.Exec(statement)
		must(t, err)
	}
	old.hasRanges = false
	writer := newWriter(t, old, store.Config{})
	fill(t, writer, 300)
	for _, cfg := range []Config{{ReadOnly: true}, {CheckOnly: true}} {
		s := newStore(t, mustOpen(t, path, cfg).Store(), store.Config{})
		wantAsScanned(t, s, old, store.Config{}, store.Query{Text: "7"})
	}
	// Within this limit, only a search through the cache succeeds.
	s := newStore(t, mustOpen(t, path, Config{}).Store(), store.Config{ScanLimit: 100})
	wantAsScanned(t, s, old, store.Config{}, store.Query{Text: "7"})
	putNote(t, writer, 150, "new")
	wantAsScanned(t, s, old, store.Config{}, store.Query{Text: "new"})
}
