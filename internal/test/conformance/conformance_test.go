package conformance

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// TestConformance plays each case on memory and on SQLite, with the cache and
// without, so that every op loads from the log.
func TestConformance(t *testing.T) {
	disk := backendtest.SQLite.Open(t)
	for i, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			for _, setup := range []struct {
				name string
				cfg  heddle.Config
			}{
				{"memory", heddle.Config{Saver: memory.New()}},
				{"memory, no cache", heddle.Config{Saver: memory.New(), CacheBytes: -1}},
				{"sqlite", heddle.Config{Saver: disk}},
				{"sqlite, no cache", heddle.Config{Saver: disk, CacheBytes: -1}},
			} {
				play(t, c, setup.cfg, fmt.Sprintf("%d on %s", i, setup.name))
			}
		})
	}
}

func TestModes(t *testing.T) {
	for name, setup := range map[string]struct {
		strict bool
		opts   []heddle.RunOption
	}{
		"strict":       {strict: true},
		"async":        {opts: []heddle.RunOption{heddle.Durability(heddle.Async)}},
		"exit, serial": {opts: []heddle.RunOption{heddle.Durability(heddle.Exit), heddle.Concurrency(1)}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, c := range readCases(t) {
				t.Run(c.Name, func(t *testing.T) {
					t.Parallel()
					play(t, c, heddle.Config{Saver: memory.New(), CacheBytes: -1, Strict: setup.strict}, "t", setup.opts...)
				})
			}
		})
	}
}

// TestBackends plays a sample, or with HEDDLE_TEST_FULL=1 every case, on each
// back end, in clear and encrypted.
func TestBackends(t *testing.T) {
	const seed, sample = 1, 25
	cipher, err := crypt.AESGCM(bytes.Repeat([]byte{7}, 32))
	if err != nil {
		t.Fatal(err)
	}
	cases, rng := readCases(t), rand.New(rand.NewPCG(seed, 0))
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		db, chosen := b.Open(t), rng.Perm(len(cases))
		if os.Getenv("HEDDLE_TEST_FULL") != "1" {
			chosen = chosen[:min(sample, len(chosen))]
		}
		for _, i := range chosen {
			t.Run(cases[i].Name, func(t *testing.T) {
				t.Parallel()
				play(t, cases[i], heddle.Config{Saver: db}, fmt.Sprint(i, "clear"))
				play(t, cases[i], heddle.Config{Saver: db, Cipher: cipher, CacheBytes: -1}, fmt.Sprint(i, "encrypted"))
			})
		}
	})
}
