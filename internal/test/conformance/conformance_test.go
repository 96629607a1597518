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

func full() bool { return os.Getenv("HEDDLE_TEST_FULL") == "1" }

// TestConformance plays each case on memory and on SQLite, with the cache and without, so that every op
// loads from the log. Without HEDDLE_TEST_FULL=1 the two take turns at having the cache.
func TestConformance(t *testing.T) {
	disk := backendtest.SQLite.Open(t)
	for i, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			for j, setup := range []struct {
				name string
				cfg  heddle.Config
			}{
				{"memory", heddle.Config{Saver: memory.New()}},
				{"memory, no cache", heddle.Config{Saver: memory.New(), CacheBytes: -1}},
				{"sqlite, no cache", heddle.Config{Saver: disk, CacheBytes: -1}},
				{"sqlite", heddle.Config{Saver: disk}},
			} {
				if full() || j%2 == i%2 {
					play(t, c, setup.cfg, fmt.Sprintf("%d on %s", i, setup.name))
				}
			}
		})
	}
}

// TestModes plays each case in one of three modes, or with HEDDLE_TEST_FULL=1 in all.
func TestModes(t *testing.T) {
	cases := readCases(t)
	for name, setup := range map[string]struct {
		turn   int
		strict bool
		opts   []heddle.RunOption
	}{
		"strict":       {strict: true},
		"async":        {turn: 1, opts: []heddle.RunOption{heddle.Durability(heddle.Async)}},
		"exit, serial": {turn: 2, opts: []heddle.RunOption{heddle.Durability(heddle.Exit), heddle.Concurrency(1)}},
	} {
		t.Run(name, func(t *testing.T) {
			for i, c := range cases {
				if !full() && i%3 != setup.turn {
					continue
				}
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
		if !full() {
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
