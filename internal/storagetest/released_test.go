package storagetest

import (
	"flag"
	"os"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/store"
)

var create = flag.Bool("create", false, "write the fixtures that do not exist yet")

// fixture returns a file that an earlier version wrote. It is never written again.
func fixture(t *testing.T, name string, write func() []byte) []byte {
	if _, err := os.Stat(name); err != nil && *create {
		noError(t, os.WriteFile(name, write(), 0o600))
	}
	return must(os.ReadFile(name))
}

func TestStoredArchiveStillResumes(t *testing.T) {
	ctx := t.Context()
	archive := fixture(t, "testdata/v1.archive", func() []byte {
		e := inMemory().keyed(1)
		thread := open(e, tangle(new(tally)), "t")
		talk(t, thread, "a")
		file := must(heddle.NewBlob(thread.BlobContext(ctx), []byte("scan")))
		must(thread.Run(ctx, func(s *notes) { s.Text, s.File = "d2", file }))
		prune(t, e, heddle.PruneOptions{KeepLast: 3})
		noError(t, thread.SetTTL(ctx, heddle.TTL{After: day, Strategy: heddle.TTLKeepLatest}))
		noError(t, store.Put(ctx, e.Store, []string{"n"}, "k", 7))
		return export(t, e, heddle.ExportOptions{Items: true})
	})
	e, ran := inMemory().keyed(1), new(tally)
	must(load(t, e, archive, heddle.ImportOptions{}))
	e.wantSound(t, "t")
	thread := open(e, tangle(ran), "t")
	end := must(thread.Resume(ctx, "yes")).Values
	wantEqual(t, ran.String(), "p2 yes")
	wantEqual(t, logOf(end), "a c1 c2 d1 d2 call1 k2 p1 p2 c1 c2 d1 yes call2 k2 p1 p2")
	wantEqual(t, string(must(end.File.Get(thread.BlobContext(ctx)))), "scan")
	wantEqual(t, must(thread.TTL(ctx)), heddle.TTL{After: day, Strategy: heddle.TTLKeepLatest})
	wantEqual(t, must(store.Get[int](ctx, e.Store, []string{"n"}, "k")), 7)
}

func TestStoredBlobStillOpens(t *testing.T) {
	e, ctx := inMemory().keyed(1), t.Context()
	blobs := open(e, echo(), "t").BlobContext(ctx)
	ref, namespace := heddle.Blob[string]{ID: "0123456789abcdef0123456789abcdef", Size: 4}, []string{store.Reserved, "blobs", "t"}
	chunk := fixture(t, "testdata/v1.chunk.json", func() []byte {
		sealed := must(e.Cipher.Seal([]byte("scan"), []byte("__heddle__\x00blobs\x00t\x00\x00"+ref.ID+".4.0")))
		return []byte(jsonOf(map[string]any{"sealed": true, "data": sealed}))
	})
	noError(t, e.Store.Put(ctx, namespace, ref.ID+".4.0", chunk))
	wantEqual(t, must(ref.Get(blobs)), "scan")
}
