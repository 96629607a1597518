package storagetest

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
)

const marker = "MARKERMARKER"

// exposed counts the rows in which the marker can be read.
func exposed(t *testing.T, e env) (n int) {
	raw := [][]byte{[]byte(jsonOf(must(e.Saver.Get(t.Context(), "t"))))}
	for _, r := range e.records(t, "t") {
		raw = append(raw, r.Data)
	}
	for _, row := range e.rows(t) {
		raw = append(raw, row.Data, []byte(row.Path))
	}
	for _, data := range raw {
		if bytes.Contains(data, []byte(marker)) || bytes.Contains(data, []byte(base64.StdEncoding.EncodeToString([]byte(marker[:6])))) {
			n++
		}
	}
	return n
}

// confide puts the marker everywhere that a thread keeps data.
func confide(t *testing.T, e env) *heddle.Builder[notes] {
	b := heddle.New[notes]("g")
	first(b, "ask", func(ctx context.Context, s *notes) (err error) {
		s.File, err = heddle.NewBlob(ctx, []byte(marker))
		effect := func(context.Context, string) (string, error) { return marker, nil }
		return errors.Join(err, errOf(heddle.Once(ctx, "e", effect)), errOf(heddle.OncePerThread(ctx, marker, effect)),
			errOf(heddle.Cached(ctx, marker, 0, func(context.Context) ([]byte, error) { return []byte(marker), nil })), ask(ctx, s))
	})
	thread := open(e, b, "t")
	must(thread.Run(t.Context(), func(s *notes) { s.Text = marker; s.Log.Append(marker) },
		heddle.RequestKey(marker), heddle.Metadata(map[string]any{"by": marker}), heddle.Settings(map[string]string{"s": marker})))
	must(thread.Resume(t.Context(), marker))
	return b
}

func TestEncryptionHidesAndBindsEveryRecord(t *testing.T) {
	plain := inMemory()
	confide(t, plain)
	wantEqual(t, exposed(t, plain) >= 8, true)

	backendtest.Each(t, backendtest.All(), func(t *testing.T, backend backendtest.Backend) {
		bare, ctx := envOn(backend.Open(t)), t.Context()
		e := bare.keyed(1)
		b := confide(t, e)
		wantEqual(t, exposed(t, e), 0)
		wantError(t, errOf(open(bare, b, "t").State(ctx)), crypt.ErrKey, `"t"`)
		wantError(t, errOf(open(bare.keyed(2), b, "t").State(ctx)), crypt.ErrKey, `"t"`)
		for _, err := range bare.storage().Verify(ctx, heddle.ThreadQuery{}) {
			wantError(t, err, crypt.ErrKey)
		}

		// The same record, in clear, from a decrypted copy.
		copied := inMemory()
		must(load(t, copied, export(t, e, heddle.ExportOptions{Decrypt: true}), heddle.ImportOptions{}))
		records := copied.records(t, "t")
		head := records[len(records)-1]
		e.overwrite(t, "t", head)
		wantError(t, errOf(open(e, b, "t").State(ctx)), heddle.ErrDamaged, "not encrypted")
		wantError(t, errOf(e.storage().Rekey(ctx)), heddle.ErrDamaged, "not encrypted")
		e.AllowPlain = true
		wantEqual(t, must(open(e, b, "t").State(ctx)).Values.Text, marker)

		head.Data = e.records(t, "t")[len(records)-2].Data
		e.overwrite(t, "t", head)
		wantError(t, errOf(open(e, b, "t").State(ctx)), heddle.ErrDamaged, "moved")
	})
}

func TestRekeyTurnsEncryptionOnAndRetiresKeys(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, backend backendtest.Backend) {
		bare, ctx := envOn(backend.Open(t)), t.Context()
		b := confide(t, bare)
		noError(t, store.Put(ctx, bare.Store, []string{"n"}, "k", marker))
		before := jsonOf([]any{history(t, open(bare, b, "t")), must(bare.storage().Thread("t").Info(ctx))})
		wantError(t, errOf(bare.storage().Rekey(ctx)), heddle.ErrInvalid, "Cipher")

		lenient := bare
		lenient.AllowPlain = true
		wantEqual(t, must(lenient.keyed(1).storeKeyed(1).storage().Rekey(ctx)), heddle.RekeyResult{Threads: 1, Items: 3})
		wantEqual(t, exposed(t, bare), 0)
		must(bare.keyed(2, 1).storeKeyed(3, 1).storage().Rekey(ctx))

		e := bare.keyed(2).storeKeyed(3)
		thread := open(e, b, "t")
		wantEqual(t, jsonOf([]any{history(t, thread), must(thread.Info(ctx))}), before)
		wantEqual(t, must(store.Get[string](ctx, e.Store, []string{"n"}, "k")), marker)
		wantEqual(t, string(must(must(thread.State(ctx)).Values.File.Get(thread.BlobContext(ctx)))), marker)
		e.wantSound(t, "t")
	})
}

func TestRekeyOfLargeAndBusyThreads(t *testing.T) {
	e, ctx := inMemory().keyed(1), t.Context()
	text := hex.EncodeToString(noise(1<<20 + 1000)) // records of several parts, and more than one batch
	talk(t, open(e, echo(), "t"), "a")
	for range 2 {
		must(open(e, echo(), "t").Run(ctx, says(text)))
	}
	finish := hang(t, e.keyed(2, 1), "busy")
	result, err := e.keyed(2, 1).storage().Rekey(ctx)
	wantError(t, err, heddle.ErrBusy, `"busy"`)
	wantEqual(t, result.Threads, 1)
	finish()
	wantEqual(t, must(open(e.keyed(2), echo(), "t").State(ctx)).Values.Log.At(4) == text, true)
	wantEqual(t, len(e.keyed(2).verdict(t, "t").Damage), 0)
}
