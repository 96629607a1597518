package listing_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/listing"
)

var (
	errRead = errors.New("cannot read")
	large   = strings.Repeat("x", 1<<20)
)

// arrayOf lists the entries, and then ends with err.
func arrayOf(err error, entries ...any) listing.Array {
	return func(add listing.Add) error {
		for _, entry := range entries {
			if err := add(entry); err != nil {
				return err
			}
		}
		return err
	}
}

func itemsOf(next any, entries listing.Array) listing.Items {
	return func(add listing.Add) (any, error) { return next, entries(add) }
}

func encode(answer any) (sent, rest string, err error) {
	left, err := listing.Encode(answer, json.Marshal, func(part []byte) error {
		sent += string(part)
		return nil
	})
	return sent, string(left), err
}

func TestEncode(t *testing.T) {
	quoted := `"` + large + `"`
	for name, c := range map[string]struct {
		answer     any
		sent, rest string
		err        error
	}{
		"no listing":        {answer: large, rest: quoted},
		"an empty array":    {answer: arrayOf(nil), rest: `[]`},
		"a short array":     {answer: arrayOf(nil, 1, "b"), rest: `[1,"b"]`},
		"a long array":      {answer: arrayOf(nil, 1, large, 3), sent: `[1,` + quoted, rest: `,3]`},
		"no items":          {answer: itemsOf(nil, arrayOf(nil)), rest: `{"items":[]}`},
		"items with a next": {answer: itemsOf("n", arrayOf(nil, large)), sent: `{"items":[` + quoted, rest: `],"next":"n"}`},
		"an early error":    {answer: arrayOf(errRead, 1), err: errRead},
		"a late error":      {answer: arrayOf(errRead, large, 2), sent: `[` + quoted, err: errRead},
		"late, in items":    {answer: itemsOf("n", arrayOf(errRead, large)), sent: `{"items":[` + quoted, err: errRead},
	} {
		sent, rest, err := encode(c.answer)
		if sent != c.sent || rest != c.rest || !errors.Is(err, c.err) {
			t.Errorf("%s: sent %.40q, left %.40q, error %v", name, sent, rest, err)
		}
		if want := c.err != nil && c.sent != ""; errors.Is(err, listing.ErrCutShort) != want {
			t.Errorf("%s: error %v, but cut short should be %t", name, err, want)
		}
	}
}

func TestEncodeStopsWhenTheClientHasGone(t *testing.T) {
	errGone, sends := errors.New("gone"), 0
	_, err := listing.Encode(arrayOf(nil, large, large), json.Marshal, func([]byte) error {
		sends++
		return errGone
	})
	if !errors.Is(err, errGone) || sends != 1 {
		t.Errorf("%d sends, error %v", sends, err)
	}
}

func TestPageReadsAgainWhatItCannotHold(t *testing.T) {
	type entry struct {
		N    int
		Text string
	}
	var page listing.Page[entry]
	var reread []int
	for n := range 7 {
		err := page.Add(&entry{n, large}, func() (*entry, error) {
			reread = append(reread, n)
			if n == 5 {
				return nil, nil
			}
			return &entry{N: 10 * n}, nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	_, body, err := encode(page.Array(json.Marshal, "N", "unknown"))
	if want := `[{"N":0},{"N":1},{"N":2},{"N":3},{"N":40},{"N":60}]`; body != want || err != nil {
		t.Errorf("got %.100s and error %v, want %s", body, err, want)
	}
	if page.Len() != 7 || !slices.Equal(reread, []int{4, 5, 6}) {
		t.Errorf("of %d entries it read %v again", page.Len(), reread)
	}

	page.AddUnread(func() (*entry, error) { return nil, errRead })
	if _, _, err := encode(page.Array(json.Marshal)); !errors.Is(err, errRead) {
		t.Errorf("an entry that cannot be read gave error %v", err)
	}
}
