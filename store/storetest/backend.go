package storetest

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle/store"
)

func backendCases() []testCase {
	return []testCase{
		{"Conditions", conditions},
		{"OneCreatorWins", oneCreatorWins},
		{"KeepTimes", keepTimes},
		{"PathsAreBytes", pathsAreBytes},
		{"LargestRow", largestRow},
		{"Cancelled", cancelled},
	}
}

func write(path string, rev byte, ifRev *store.Rev) store.Write {
	return store.Write{Row: store.Row{Path: path, Rev: store.Rev{rev}, Data: []byte{rev}}, If: ifRev}
}

func (f *fixture) row(path string) store.Row {
	f.Helper()
	row, err := f.backend.Get(f.ctx, path, store.WithVectors)
	f.ok(err)
	row.Created = row.Created.UTC()
	row.Updated = row.Updated.UTC()
	row.Expires = row.Expires.UTC()
	return row
}

func conditions(f *fixture) {
	none := &store.Rev{}
	first := &store.Rev{1}
	second := &store.Rev{2}
	for i, step := range []struct {
		next byte
		when *store.Rev
		want error
	}{
		{2, first, store.ErrConflict},
		{0, first, store.ErrConflict},
		{0, none, nil},
		{1, none, nil},
		{2, none, store.ErrConflict},
		{0, none, store.ErrConflict},
		{3, second, store.ErrConflict},
		{2, first, nil},
		{0, first, store.ErrConflict},
		{0, second, nil},
		{1, none, nil},
	} {
		if err := f.backend.Write(f.ctx, write("p", step.next, step.when)); !errors.Is(err, step.want) {
			f.Fatalf("step %d: got error %v, want %v", i, err, step.want)
		}
	}
	f.same("revision", f.row("p").Rev, *first)

	expired := write("p", 2, nil)
	expired.TTL = time.Hour
	expired.Expires = time.Now().Add(-time.Hour)
	f.ok(f.backend.Write(f.ctx, expired))
	f.fails(f.backend.Write(f.ctx, write("p", 3, second)), store.ErrConflict)
	f.fails(f.backend.Write(f.ctx, write("p", 0, second)), store.ErrConflict)
	f.ok(f.backend.Touch(f.ctx, []string{"p", "never written"}))
	f.same("rows after touching an expired one", len(f.rows(everything(), store.PathOnly, 10)), 0)
	f.ok(f.backend.Write(f.ctx, write("p", 3, none)))
	f.same("TTL of the new row", f.row("p").TTL, time.Duration(0))
}

func oneCreatorWins(f *fixture) {
	for round := range 6 {
		path := number(round)
		if round%2 == 1 {
			expired := write(path, 100, nil)
			expired.TTL = time.Hour
			expired.Expires = time.Now().Add(-time.Hour)
			f.ok(f.backend.Write(f.ctx, expired))
		}
		var wins atomic.Int32
		f.parallel(6, func(i int) error {
			err := f.backend.Write(f.ctx, write(path, byte(i+1), &store.Rev{}))
			if errors.Is(err, store.ErrConflict) {
				return nil
			}
			wins.Add(1)
			return err
		})
		f.same("winners", wins.Load(), int32(1))
	}
}

func keepTimes(f *fixture) {
	w := write("p", 1, nil)
	w.Created = time.UnixMicro(1_000_001).UTC()
	w.Updated = time.UnixMicro(1_700_000_000_123_456).UTC()
	w.TTL = day
	w.Expires = time.Date(2200, 1, 2, 3, 4, 5, 6e6, time.UTC)
	w.Vectors = []byte("old")
	f.ok(f.backend.Write(f.ctx, w))
	f.same("row", f.row("p"), w.Row)

	reseal := write("p", 2, &store.Rev{1})
	reseal.KeepTimes = true
	reseal.Vectors = []byte("new")
	f.ok(f.backend.Write(f.ctx, reseal))
	w.Rev = reseal.Rev
	w.Data = reseal.Data
	w.Vectors = reseal.Vectors
	f.same("resealed row", f.row("p"), w.Row)

	f.ok(f.backend.Touch(f.ctx, []string{"p"}))
	touched := f.row("p")
	f.expiresIn(touched.Expires, day)
	w.Expires = touched.Expires
	f.same("touched row", touched, w.Row)
}

func pathsAreBytes(f *fixture) {
	paths := []string{"\x00", "\x01", "(", "+", "-", "A", "[", "a", "a\x00", "a\x00\x00", "a ", "a\x7f", "a\x80", "a\xff", "{a}", "é", "\xfe"}
	for i := range 100 {
		paths = append(paths, "n"+number(i))
	}
	f.parallel(4, func(worker int) (err error) {
		for i := worker; i < len(paths) && err == nil; i += 4 {
			err = f.backend.Write(f.ctx, write(paths[i], 1, &store.Rev{}))
		}
		return err
	})
	slices.Sort(paths)
	scan := func(span store.Span, limit int) (got []string) {
		for _, row := range f.rows(span, store.PathOnly, limit) {
			got = append(got, row.Path)
		}
		return got
	}
	for _, limit := range []int{7, len(paths), 512} {
		f.same("paths", scan(everything(), limit), paths)
	}
	span := store.Span{From: "a\x00", To: "a\x80"}
	f.same("span", scan(span, 1), []string{"a\x00", "a\x00\x00", "a ", "a\x7f"})
	f.ok(f.backend.Clear(f.ctx, span))
	left := slices.DeleteFunc(paths, func(p string) bool { return p >= span.From && p < span.To })
	f.same("paths after Clear", scan(everything(), 512), left)
}

func largestRow(f *fixture) {
	// Random, so that compression cannot hide a limit.
	noise := make([]byte, 64<<10)
	_, err := rand.NewChaCha8([32]byte{}).Read(noise)
	f.ok(err)
	body := bytes.Repeat(noise, store.MaxRowBytes/len(noise))
	w := write("p"+string(noise[:store.MaxPathBytes-1]), 1, nil)
	w.Data = body[:len(body)/2]
	w.Vectors = body[len(body)/2:]
	f.ok(f.backend.Write(f.ctx, w))
	f.ok(f.backend.Write(f.ctx, write("q", 1, nil)))
	rows := f.rows(everything(), store.WithVectors, 10)
	if len(rows) != 2 || rows[0].Path != w.Path || !bytes.Equal(rows[0].Data, w.Data) || !bytes.Equal(rows[0].Vectors, w.Vectors) {
		f.Fatal("the largest row, and the one behind it, did not come back whole")
	}
}

func cancelled(f *fixture) {
	f.ok(f.backend.Write(f.ctx, write("p", 1, nil)))
	ctx, cancel := context.WithCancel(f.ctx)
	cancel()
	_, getErr := f.backend.Get(ctx, "p", store.WithData)
	_, _, scanErr := f.backend.Scan(ctx, everything(), store.WithData, 1)
	_, sweepErr := f.backend.Sweep(ctx)
	for _, err := range []error{
		getErr, scanErr, sweepErr, f.backend.Write(ctx, write("p", 2, nil)),
		f.backend.Touch(ctx, []string{"p"}), f.backend.Clear(ctx, everything()),
	} {
		f.fails(err, context.Canceled)
	}
	f.same("revision", f.row("p").Rev, store.Rev{1})
}
