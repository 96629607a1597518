package storagetest

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func TestDamagedValueFailsByNameAndWritesNothing(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		e, ctx := envOn(b.Open(t)), t.Context()
		talk(t, open(e, echo(), "t"), "a")
		talk(t, open(e, echo(), "u"), "a")
		type retyped struct {
			Log heddle.List[int] `json:"log"`
		}
		other := heddle.New[retyped]("g")
		first(other, "reply", idle[retyped])
		row := must(e.Saver.Get(ctx, "t"))
		wantError(t, errOf(open(e, other, "t").Run(ctx, nil)), heddle.ErrMismatch, `"t"`, `"log"`)
		wantEqual(t, must(e.Saver.Get(ctx, "t")).Rev, row.Rev)

		records := e.records(t, "t")
		cut := records[len(records)-1]
		cut.Data = cut.Data[:len(cut.Data)-3]
		e.overwrite(t, "t", cut)
		row = must(e.Saver.Get(ctx, "t"))
		wantError(t, errOf(open(e, echo(), "t").Run(ctx, says("b"))), heddle.ErrDamaged, `"t"`, "checkpoint record 4")
		wantEqual(t, must(e.Saver.Get(ctx, "t")).Rev, row.Rev)

		var file bytes.Buffer
		result, err := e.storage().Export(ctx, &file, heddle.ExportOptions{})
		wantError(t, err, heddle.ErrDamaged, `"t"`)
		wantEqual(t, result.Threads, 1)
		wantEqual(t, must(load(t, inMemory(), file.Bytes(), heddle.ImportOptions{})).Threads, 1)
	})
}

// Each record of a thread with subgraphs and pauses is in turn changed or forged, and removed.
func TestEveryDamageIsNamedAndCanBeLeftBehind(t *testing.T) {
	source, ctx := inMemory().keyed(1), t.Context()
	thread := open(source, tangle(new(tally)), "t")
	must(thread.Run(ctx, says("a")))
	must(thread.Run(ctx, func(s *notes) { s.Text = "k2" }))
	must(thread.Resume(ctx, "yes"))
	must(thread.Run(ctx, func(s *notes) { s.Text = "d2" }))
	archive, values := export(t, source, heddle.ExportOptions{}), map[string]string{}
	for _, s := range history(t, thread) {
		values[s.ID] = logOf(s.Values)
	}
	last := must(source.Saver.Get(ctx, "t")).Seq
	for i, record := range source.records(t, "t") {
		for _, how := range []string{[]string{"changed", "forged"}[i%2], "removed"} {
			t.Run(fmt.Sprint(i, " ", how), func(t *testing.T) {
				e := inMemory().keyed(1)
				must(load(t, e, archive, heddle.ImportOptions{}))
				e.overwrite(t, "t", spoil(e.records(t, "t")[i], how))
				v, seq := e.verdict(t, "t"), binary.BigEndian.Uint64(record.Key[16:])>>16
				switch named := strings.Join(v.Damage, "\n"); {
				case how == "removed" && seq == last:
					wantEqual(t, strings.Contains(named, fmt.Sprintf("but %d were written", last)), true)
				case how == "removed" && named == "":
					// Nothing refers to a note, or to the end of a finished subgraph call.
					wantEqual(t, record.Key[0] == 5 || record.Key[0] == 6 && [15]byte(record.Key[1:]) != [15]byte{}, true)
				case !strings.Contains(named, hex.EncodeToString(record.Key[:])) && !strings.Contains(named, fmt.Sprintf("record %d is missing", seq)):
					t.Fatalf("record %x is not named in %q", record.Key, named)
				}
				if v.LastGood == "" {
					wantEqual(t, seq <= 3, true) // the first run, its input or the step that applied it
					return
				}
				wantEqual(t, logOf(must(open(e, tangle(new(tally)), "t").At(v.LastGood).State(ctx)).Values), values[v.LastGood])
				leaveDamageBehind(t, e, v.LastGood, values[v.LastGood])
			})
		}
	}
}

func spoil(r checkpoint.Record, how string) checkpoint.Record {
	r.Data = bytes.Clone(r.Data)
	r.Data[len(r.Data)-1] ^= 1
	switch how {
	case "removed":
		r.Data = nil
	case "forged":
		covered := slices.Concat(r.Data[:2], r.Key[:], []byte("t"), r.Data[8:])
		binary.BigEndian.PutUint32(r.Data[4:], crc32.Checksum(covered, crc32.MakeTable(crc32.Castagnoli)))
	}
	return r
}

func leaveDamageBehind(t *testing.T, e env, lastGood, log string) {
	ctx, thread := t.Context(), open(e, tangle(new(tally)), "t")
	noError(t, errOf(thread.At(lastGood).Run(ctx, func(s *notes) { s.Text = "d1" })))
	noError(t, errOf(open(e, tangle(new(tally)), "t").Resume(ctx, "yes")))
	prune(t, e, heddle.PruneOptions{KeepLast: 1})
	e.wantSound(t, "t")
	end := must(thread.Run(ctx, func(s *notes) { s.Text = "" }))
	wantEqual(t, strings.HasPrefix(logOf(end.Values), log), true)
	wantEqual(t, end.Values.Log.Len(), len(strings.Fields(log))+16)
}

func TestVerifyChecksSnapshotsKeysAndBlobs(t *testing.T) {
	e, ctx := inMemory(), t.Context()
	thread := open(e, echo(), "t")
	file := must(heddle.NewBlob(thread.BlobContext(ctx), []byte("x")))
	must(thread.Run(ctx, func(s *notes) { s.File = file }, heddle.RequestKey("a")))
	prune(t, e, heddle.PruneOptions{KeepLast: 1})
	e.wantSound(t, "t")
	for _, r := range e.records(t, "t") {
		e.overwrite(t, "t", checkpoint.Record{Key: r.Key})
		if v := e.verdict(t, "t"); len(v.Damage) == 0 {
			t.Errorf("the loss of %x went unnoticed", r.Key)
		}
		e.overwrite(t, "t", r)
	}
	noError(t, e.Store.DeleteAll(ctx, []string{"__heddle__", "blobs"}))
	wantEqual(t, jsonOf(e.verdict(t, "t").Damage), jsonOf([]string{`damaged thread "t": blob ` + file.ID + " is missing, whole or in part"}))
}
