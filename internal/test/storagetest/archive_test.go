package storagetest

import (
	"bytes"
	"context"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
)

// noise returns bytes that do not compress.
func noise(n int) []byte {
	data := make([]byte, n)
	must(rand.NewChaCha8([32]byte{}).Read(data))
	return data
}

func export(t *testing.T, e env, opts heddle.ExportOptions) []byte {
	t.Helper()
	var file bytes.Buffer
	noError(t, errOf(e.storage().Export(t.Context(), &file, opts)))
	return file.Bytes()
}

func load(t *testing.T, e env, file []byte, opts heddle.ImportOptions) (heddle.ArchiveResult, error) {
	return e.storage().Import(t.Context(), bytes.NewReader(file), opts)
}

func TestArchivesMoveThreadsThroughEveryBackEnd(t *testing.T) {
	source, ctx, data := inMemory().keyed(1), t.Context(), noise(1000)
	thread := open(source, tangle(new(tally)), "t")
	talk(t, thread, "a")
	file := must(heddle.NewBlob(thread.BlobContext(ctx), data))
	must(thread.Run(ctx, func(s *notes) { s.Text, s.File, s.Tag = "d2", file, "x" }))
	noError(t, thread.SetMetadata(ctx, map[string]any{"user": "ann"}))
	noError(t, thread.SetTTL(ctx, heddle.TTL{After: day}))
	noError(t, source.storage().Thread("empty").Create(ctx, nil))
	noError(t, source.Store.Put(ctx, []string{"users"}, "ann", []byte(`{"a": "<b>"}`), store.TTL(day)))
	show := func(t *testing.T, e env) string {
		thread := open(e, tangle(new(tally)), "t")
		info, item := must(thread.Info(ctx)), must(e.Store.Get(ctx, []string{"users"}, "ann"))
		return jsonOf([]any{history(t, thread), info.Metadata, info.Index, info.Status, info.Created.UnixMicro(), info.Updated.UnixMicro(),
			must(thread.TTL(ctx)), item.Value, len(item.Value), item.Created, item.Expires.UnixMilli()})
	}
	archive := export(t, source, heddle.ExportOptions{Items: true})

	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		there, back := envOn(b.Open(t)).keyed(2), inMemory().keyed(2)
		wantEqual(t, must(load(t, there, archive, heddle.ImportOptions{Cipher: cipherOf(1)})), heddle.ArchiveResult{Threads: 2, Items: 1})
		must(load(t, back, export(t, there, heddle.ExportOptions{Items: true}), heddle.ImportOptions{}))
		for _, e := range []env{there, back} {
			e.wantThreads(t, "empty t")
			e.wantSound(t, "t")
			wantEqual(t, show(t, e), show(t, source))
			ran := new(tally)
			thread := open(e, tangle(ran), "t")
			end := must(thread.Resume(ctx, "yes"))
			wantEqual(t, ran.String(), "p2 yes")
			wantEqual(t, bytes.Equal(must(end.Values.File.Get(thread.BlobContext(ctx))), data), true)
		}
	})
}

func TestThreadsLargerThanAFrameAndBlobsOfSeveralChunks(t *testing.T) {
	source, target, data := inMemory(), inMemory(), noise(1<<20+5)
	thread := open(source, echo(), "t")
	file := must(heddle.NewBlob(thread.BlobContext(t.Context()), data))
	must(thread.Run(t.Context(), func(s *notes) { s.File = file }))
	wantEqual(t, len(source.rows(t)), 3) // the salt and two chunks
	must(load(t, target, export(t, source, heddle.ExportOptions{}), heddle.ImportOptions{}))
	thread = open(target, echo(), "t")
	wantEqual(t, bytes.Equal(must(must(thread.State(t.Context())).Values.File.Get(thread.BlobContext(t.Context()))), data), true)
}

func TestImportNoticesEveryCutAndChange(t *testing.T) {
	source := inMemory()
	talk(t, open(source, echo(), "a"), "1")
	talk(t, open(source, echo(), "b"), "1")
	archive, partial := export(t, source, heddle.ExportOptions{}), 0
	for i := range archive {
		changed := bytes.Clone(archive)
		changed[i] ^= 0x10
		for _, file := range [][]byte{archive[:i], changed} {
			e := inMemory()
			result, err := load(t, e, file, heddle.ImportOptions{})
			wantError(t, err, heddle.ErrArchive)
			if result.Threads == 1 {
				partial++
				e.wantThreads(t, "a")
				e.wantSound(t, "a")
			}
		}
	}
	wantEqual(t, partial > 0, true)
	wantError(t, errOf(load(t, inMemory(), append(archive, archive...), heddle.ImportOptions{})), heddle.ErrArchive, "follows its end")
}

func TestImportOverWhatExists(t *testing.T) {
	e, ctx := inMemory(), t.Context()
	a := open(e, echo(), "a")
	talk(t, a, "1")
	talk(t, open(e, echo(), "b"), "1")
	noError(t, store.Put(ctx, e.Store, []string{"n"}, "k", 1))
	archive := export(t, e, heddle.ExportOptions{Items: true})
	talk(t, a, "2")
	noError(t, a.SetMetadata(ctx, map[string]any{"later": 1}))
	noError(t, e.storage().Thread("b").Delete(ctx))

	result, err := load(t, e, archive, heddle.ImportOptions{})
	wantError(t, err, heddle.ErrExists, `"a"`, `item "k"`)
	wantEqual(t, result, heddle.ArchiveResult{Threads: 1})
	wantEqual(t, must(load(t, e, archive, heddle.ImportOptions{SkipExisting: true})), heddle.ArchiveResult{Skipped: 3})
	wantEqual(t, logOf(must(a.State(ctx)).Values), "1 ok 2 ok")

	result, err = load(t, e, archive, heddle.ImportOptions{Replace: true, IDs: []string{"a", "typo"}})
	wantError(t, err, heddle.ErrNotFound, "typo")
	wantEqual(t, result, heddle.ArchiveResult{Threads: 1})
	wantEqual(t, logOf(must(a.State(ctx)).Values), "1 ok")
	wantEqual(t, len(must(a.Info(ctx)).Metadata), 0)
	e.wantSound(t, "a")
}

func TestEncryptedDataNeedsLeaveToGoInClear(t *testing.T) {
	source, ctx := inMemory().keyed(1).storeKeyed(1), t.Context()
	talk(t, open(source, echo(), "t"), "secret")
	noError(t, store.Put(ctx, source.Store, []string{"n"}, "k", "secret"))
	archive, withKey := export(t, source, heddle.ExportOptions{Items: true}), heddle.ImportOptions{Cipher: cipherOf(1)}

	plain := inMemory()
	wantError(t, errOf(load(t, plain, archive, heddle.ImportOptions{})), crypt.ErrKey)
	wantError(t, errOf(load(t, inMemory().keyed(2), archive, heddle.ImportOptions{})), crypt.ErrKey)
	wantError(t, errOf(load(t, plain, archive, withKey)), heddle.ErrInvalid, `"t"`, "in clear")
	plain.wantThreads(t, "")
	wantError(t, errOf(load(t, inMemory().keyed(1), archive, withKey)), heddle.ErrInvalid, "Store", "in clear")
	must(load(t, inMemory().keyed(1).storeKeyed(2), archive, withKey))
	withKey.Decrypt = true
	wantEqual(t, must(load(t, plain, archive, withKey)), heddle.ArchiveResult{Threads: 1, Items: 1})
	must(load(t, inMemory(), export(t, source, heddle.ExportOptions{Items: true, Decrypt: true}), heddle.ImportOptions{}))

	var file bytes.Buffer
	wantError(t, errOf(inMemory().storeKeyed(1).storage().Export(ctx, &file, heddle.ExportOptions{Items: true})), heddle.ErrInvalid, "in clear")
	wantEqual(t, file.Len(), 0)
}

func TestImportedRunsAndSleepsGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source, target, b := inMemory(), inMemory(), heddle.New[notes]("g")
		first(b, "reply", func(ctx context.Context, s *notes) error {
			if s.Log.At(0) == "nap" {
				return heddle.Sleep(ctx, "nap", time.Hour)
			}
			return nil
		})
		talk(t, open(source, b, "sleeping"), "nap")
		defer hang(t, source, "running")()
		must(load(t, target, export(t, source, heddle.ExportOptions{}), heddle.ImportOptions{}))
		for _, want := range []string{"running", "sleeping"} {
			time.Sleep(40 * time.Minute)
			var ended []string
			for result, err := range heddle.RecoverOnce(t.Context(), must(b.Compile(target.Config))) {
				ended = append(ended, must(result, err).Thread, string(result.Status))
			}
			wantEqual(t, jsonOf(ended), jsonOf([]string{want, "idle"}))
		}
	})
}
