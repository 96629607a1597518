package archive

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
)

func TestAFrameCannotHoldEndlessLists(t *testing.T) {
	for n, want := range map[int]error{maxElements: nil, maxElements + 1: ErrDamaged} {
		if _, err := roundTrip(Frame{Items: make([]Item, n), End: true}); !errors.Is(err, want) {
			t.Errorf("%d items: got %v, want %v", n, err, want)
		}
	}
}

func TestAFrameThatShrinksTooWellNeedsItsPadding(t *testing.T) {
	f := Frame{Items: []Item{{Value: make([]byte, 2*frameLimits.FreeBytes)}}, End: true}
	if got, err := roundTrip(f); err != nil || len(got.Items[0].Value) != 2*frameLimits.FreeBytes {
		t.Fatalf("the frame did not come back: %v", err)
	}
	w, err := NewWriter(io.Discard, nil)
	plain, failed := cbor.Marshal(f)
	err = errors.Join(err, failed)
	if err != nil {
		t.Fatal(err)
	}
	forged := framed(w, w.zstd.EncodeAll(plain, nil))
	if err := Read(bytes.NewReader(forged), nil, func(*Frame) error { return nil }); !errors.Is(err, ErrDamaged) {
		t.Errorf("without padding, the error is %v", err)
	}
}

func TestMoreLabelsThanTheDecodersDefaultComeBack(t *testing.T) {
	labels := map[string]string{}
	for i := range 1<<17 + 1 {
		labels[strconv.Itoa(i)] = "1"
	}
	if got, err := roundTrip(Frame{Thread: &Thread{Labels: labels}, End: true}); err != nil || len(got.Thread.Labels) != len(labels) {
		t.Fatalf("the labels did not come back: %v", err)
	}
}

func roundTrip(f Frame) (got *Frame, err error) {
	var file bytes.Buffer
	w, err := NewWriter(&file, nil)
	if err == nil {
		err = w.Write(f)
	}
	if err == nil {
		err = Read(&file, nil, func(f *Frame) error { got = f; return nil })
	}
	return got, err
}

func TestWhatIsNotAnArchiveIsNamed(t *testing.T) {
	const converted = "as if it were text"
	rest := strings.Repeat("\x01", 40)
	for file, want := range map[string]string{
		"":                       "cut short",
		magic[:5]:                "cut short",
		"{}":                     "does not begin",
		"SQLite format 3" + rest: "does not begin",
		"\ufeff" + magic + rest:  converted,
		"HEDDLE ARCHIVE\r\n":     converted,
		"\xff\xfe" + strings.Join(strings.Split(magic+rest, ""), "\x00"): converted,
	} {
		if err := Read(strings.NewReader(file), nil, nil); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}
