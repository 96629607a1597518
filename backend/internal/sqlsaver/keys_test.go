package sqlsaver

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"github.com/heddle/heddle/checkpoint"
)

func TestPackedKeysKeepTheirOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vary := func(key checkpoint.Key) checkpoint.Key {
		for range random.IntN(4) {
			key[random.IntN(len(key))] = []byte{0, 0, 0, 0, 1, 0xf0, 0xfe, 0xff}[random.IntN(8)]
		}
		return key
	}
	var a checkpoint.Key
	for i := range 100_000 {
		if i%50 == 0 {
			a = checkpoint.Key{}
		}
		b := vary(a)
		if got, ok := unpackKey(PackKey(b)); !ok || got != b {
			t.Fatalf("%x came back as %x, %v", b, got, ok)
		}
		if bytes.Compare(PackKey(a), PackKey(b)) != bytes.Compare(a[:], b[:]) {
			t.Fatalf("%x and %x changed their order", a, b)
		}
		a = b
	}
}

// Postgres stores these bytes.
func TestPackedKeysAreFrozen(t *testing.T) {
	for want, key := range map[string]checkpoint.Key{
		"":             {},
		"0600ec0102":   {0: 6, 20: 1, 21: 2},
		"00fe0700ea09": {1: 7, 23: 9},
	} {
		if got := hex.EncodeToString(PackKey(key)); got != want {
			t.Errorf("%x packs to %s, want %s", key, got, want)
		}
	}
}

func TestDamagedPackedKeys(t *testing.T) {
	for _, packed := range [][]byte{{0}, {1, 0, 0xfe}, {0, 0xfe, 0}, {0, 0, 1}, bytes.Repeat([]byte{1}, 25)} {
		if key, ok := unpackKey(packed); ok {
			t.Errorf("%x unpacked to %x", packed, key)
		}
	}
}
