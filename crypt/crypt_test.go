package crypt_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/heddle/heddle/crypt"
)

func key(b byte) []byte { return bytes.Repeat([]byte{b}, 32) }

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

// A key is rotated by putting a new one in front of it.
func ExampleAESGCM() {
	oldKey, newKey := key(1), key(2) // in production, 32 random bytes each
	sealed := must(must(crypt.AESGCM(oldKey)).Seal([]byte("hello"), []byte("thread 1")))

	rotating := must(crypt.AESGCM(newKey, oldKey))
	fmt.Printf("%s\n", must(rotating.Open(sealed, []byte("thread 1"))))

	_, err := must(crypt.AESGCM(newKey)).Open(sealed, []byte("thread 1"))
	fmt.Println(errors.Is(err, crypt.ErrKey))
	// Output:
	// hello
	// true
}

func TestTheFirstKeySeals(t *testing.T) {
	ring := must(crypt.AESGCM(key(2), key(1)))
	for _, plain := range []string{"", "some secret"} {
		sealed := must(ring.Seal([]byte(plain), nil))
		if got := must(must(crypt.AESGCM(key(2))).Open(sealed, nil)); string(got) != plain {
			t.Errorf("it opens as %q, want %q", got, plain)
		}
		if bytes.Equal(sealed, must(ring.Seal([]byte(plain), nil))) || bytes.Contains(sealed, []byte("secret")) {
			t.Errorf("%x repeats, or shows its content", sealed)
		}
	}
}

func TestChangedCutOrMovedDataDoesNotOpen(t *testing.T) {
	ring, here := must(crypt.AESGCM(key(1))), []byte("here")
	sealed := must(ring.Seal([]byte("some secret"), here))
	for i := range sealed {
		changed := bytes.Clone(sealed)
		changed[i] ^= 1
		for _, data := range [][]byte{changed, sealed[:i]} {
			if plain, err := ring.Open(data, here); err == nil {
				t.Errorf("%x opens as %q", data, plain)
			}
		}
	}
	if _, err := ring.Open(sealed, []byte("there")); err == nil || errors.Is(err, crypt.ErrKey) {
		t.Errorf("moved data gives %v", err)
	}
}

func TestBadKeysAreNamed(t *testing.T) {
	for want, keys := range map[string][][]byte{"at least one": nil, "key 2 has 16 bytes": {key(1), key(2)[:16]}} {
		if _, err := crypt.AESGCM(keys...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
