package storagetest

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/runowner"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func TestBlobsLiveAndDieWithTheirThread(t *testing.T) {
	type page struct{ Size int }
	type scans struct {
		File  heddle.Blob[[]byte]            `json:"file"`
		Again heddle.Blob[[]byte]            `json:"again"`
		Pages heddle.List[heddle.Blob[page]] `json:"pages"`
	}
	b := heddle.New[scans]("g")
	first(b, "scan", func(ctx context.Context, s *scans) error {
		data := must(s.File.Get(ctx))
		s.Again = must(heddle.NewBlob(ctx, data))
		s.Pages.Append(must(heddle.NewBlob(ctx, page{len(data)})))
		return nil
	})
	data := noise(10_000)
	backendtest.Each(t, backendtest.All(), func(t *testing.T, backend backendtest.Backend) {
		e, ctx := envOn(backend.Open(t)).keyed(1), t.Context()
		e.Strict = true
		thread, other := open(e, b, "t"), open(e, b, "t2")
		file := must(heddle.NewBlob(thread.BlobContext(ctx), data))
		// A node reaches its own thread's blobs, whatever context the run was given.
		end := must(thread.Run(other.BlobContext(ctx), func(s *scans) { s.File = file })).Values
		wantEqual(t, end.Again, file)
		wantEqual(t, len(e.rows(t)), 3) // the salt, the file and the page
		wantEqual(t, e.size(t, "t") < 2000, true)
		wantError(t, errOf(file.Get(other.BlobContext(ctx))), heddle.ErrNotFound, file.ID)

		noError(t, thread.Copy(ctx, "t2"))
		wantError(t, thread.Copy(ctx, "t2"), heddle.ErrExists)
		noError(t, thread.Delete(ctx))
		wantError(t, errOf(file.Get(thread.BlobContext(ctx))), heddle.ErrNotFound)
		wantEqual(t, bytes.Equal(must(file.Get(other.BlobContext(ctx))), data), true)
		wantEqual(t, must(end.Pages.At(0).Get(other.BlobContext(ctx))), page{len(data)})

		must(other.Run(ctx, nil))
		noError(t, other.Rollback(ctx, ""))
		wantEqual(t, len(e.rows(t)), 3)
		noError(t, other.Rollback(ctx, "")) // the run that made it
		wantEqual(t, len(e.rows(t)), 0)
	})
}

func TestBlobEdges(t *testing.T) {
	e := inMemory()
	thread := open(e, echo(), "t")
	ctx := thread.BlobContext(t.Context())
	for _, text := range []string{"", "\xff\x00", strings.Repeat("x", 1<<20)} {
		wantEqual(t, must(must(heddle.NewBlob(ctx, text)).Get(ctx)) == text, true)
	}
	wantEqual(t, must(heddle.Blob[int]{}.Get(ctx)), 0)
	text := must(heddle.NewBlob(ctx, "text"))
	wantError(t, errOf(heddle.Blob[int](text).Get(ctx)), heddle.ErrMismatch, "int")
	for _, forged := range []heddle.Blob[string]{{ID: text.ID, Size: 2}, {ID: text.ID, Size: -1}, {ID: text.ID, Size: 1 << 60}, {ID: "../x"}} {
		wantError(t, errOf(forged.Get(ctx)), heddle.ErrNotFound)
	}
	wantError(t, errOf(heddle.NewBlob(ctx, func() {})), nil, "JSON cannot hold")
	wantError(t, errOf(heddle.NewBlob(t.Context(), 1)), nil, "BlobContext")

	file := must(heddle.NewBlob(ctx, []byte("x")))
	must(thread.Run(ctx, func(s *notes) { s.File = file }))
	e.Store = nil
	wantError(t, errOf(heddle.NewBlob(open(e, echo(), "t").BlobContext(ctx), 1)), nil, "needs a Store")
	wantError(t, e.storage().Thread("t").Copy(ctx, "u"), heddle.ErrInvalid, "has blobs")
	wantError(t, errOf(e.storage().Export(ctx, new(bytes.Buffer), heddle.ExportOptions{})), heddle.ErrInvalid, "has blobs")
}

func TestCachedIsSharedByOneGraphAndOwner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, calls := inMemory(), 0
		run := func(ctx context.Context, graph, id, key string) error {
			b := heddle.New[notes](graph)
			first(b, "look", func(ctx context.Context, s *notes) (err error) {
				s.Text, err = heddle.Cached(ctx, key, time.Hour, func(context.Context) (string, error) {
					calls++
					if key == "fail" {
						return "", errors.New("no luck")
					}
					return strings.Repeat(key, len(key)), nil
				})
				return err
			})
			result, err := open(e, b, id).Run(ctx, nil)
			if err == nil {
				wantEqual(t, result.Values.Text, strings.Repeat(key, len(key)))
			}
			return err
		}
		ctx := t.Context()
		noError(t, errors.Join(run(ctx, "g", "1", "ab"), run(ctx, "g", "2", "ab")))
		wantEqual(t, calls, 1)
		noError(t, errors.Join(run(ctx, "g", "1", "cd"), run(ctx, "h", "3", "ab"), run(runowner.With(ctx, "ann"), "g", "4", "ab")))
		wantEqual(t, calls, 4)
		time.Sleep(2 * time.Hour)
		noError(t, run(ctx, "g", "2", "ab"))
		e = e.keyed(1) // what was cached in clear is not trusted
		noError(t, errors.Join(run(ctx, "g", "5", "ab"), run(ctx, "g", "5", "ab")))
		wantEqual(t, calls, 6)
		for range 2 {
			wantError(t, run(ctx, "g", "5", "fail"), nil, "no luck")
		}
		wantEqual(t, calls, 8)
		wantError(t, run(ctx, "g", "5", strings.Repeat("x", 1500)), nil, "the limit is")
		e.Store = nil
		wantError(t, run(ctx, "g", "5", "ab"), nil, "needs a Store")
	})
}
