package heddle_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
)

func configWithStore() heddle.Config {
	db := memory.New()
	cfg := config(db)
	cfg.Store = must(store.New(db.Store(), store.Config{}))
	return cfg
}

// caches returns a node that logs the cached result. On a miss that is its label and the number of its misses.
func caches(label string) node {
	misses := 0
	return func(ctx context.Context, s *trail) error {
		result, err := heddle.Cached(ctx, "key", 0, func(context.Context) (string, error) {
			misses++
			return fmt.Sprint(label, misses), nil
		})
		s.Log.Append(result)
		return err
	}
}

// callsInTurn returns a graph that runs the subgraphs one after another.
func callsInTurn(children ...*heddle.Builder[trail]) *heddle.Builder[trail] {
	b := heddle.New[trail]("test")
	previous := heddle.Start
	for i, child := range children {
		name := fmt.Sprint("sub", i)
		heddle.Subgraph(b, name, child)
		b.Edge(previous, name)
		previous = name
	}
	return b
}

func TestWhichGraphsShareCachedResults(t *testing.T) {
	parent := chain(caches("parent"))
	heddle.Subgraph(parent, "sub", chain(caches("child")))
	parent.Edge("a", "sub")
	reused := chain(caches("x"))

	// All these graphs have the same name.
	for name, c := range map[string]struct {
		graph *heddle.Builder[trail]
		want  string
	}{
		"two nodes":              {chain(caches("x"), caches("y")), "x1 x1"},
		"a parent and its child": {parent, "parent1 child1"},
		"two subgraphs":          {callsInTurn(chain(caches("x")), chain(caches("y"))), "x1 y1"},
		"two nested subgraphs":   {callsInTurn(around(chain(caches("x"))), around(chain(caches("y")))), "x1 y1"},
		"one subgraph, reused":   {callsInTurn(reused, around(reused), reused), "x1 x1 x1"},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := configWithStore()
			for _, thread := range []string{"first", "second"} {
				result := must(must(c.graph.Compile(cfg)).Thread(thread).Run(t.Context(), nil))
				wantLog(t, result.Values, c.want)
			}
		})
	}
}

func TestCachedResultsKeepTheirStoredKeys(t *testing.T) {
	for hashed, graph := range map[string]*heddle.Builder[trail]{
		`"" "string" key`: chain(caches("missed")),
		`subgraph "sub0/sub" "test" "" "string" key`: callsInTurn(around(chain(caches("missed")))),
	} {
		cfg := configWithStore()
		key := fmt.Sprintf("%x", sha256.Sum256([]byte(hashed)))
		value := must(json.Marshal(map[string][]byte{"data": []byte(`"stored"`)}))
		noError(t, cfg.Store.Put(t.Context(), []string{store.Reserved, "cached", "test"}, key, value))

		result := must(must(graph.Compile(cfg)).Thread("t").Run(t.Context(), nil))
		wantLog(t, result.Values, "stored")
	}
}
