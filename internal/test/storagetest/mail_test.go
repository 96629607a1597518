package storagetest

import (
	"context"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// family starts a child, and takes two signals and the child's result. The child is a thread of the same graph.
func family() *heddle.Builder[notes] {
	b := heddle.New[notes]("g")
	b.Edge(heddle.Start, "start")
	b.Node("start", func(ctx context.Context, s *notes) (err error) {
		if s.Tag == "child" {
			return nil
		}
		s.Text, err = heddle.StartChild(ctx, "kid", heddle.Child{Graph: "g", Input: map[string]any{"tag": "child", "log": []string{marker + " of the child"}}})
		if err != nil {
			return err
		}
		got, err := heddle.Receive[string](ctx, marker)
		if err != nil {
			return err
		}
		s.Log.Append(got)
		return heddle.Goto(ctx, "finish")
	}, heddle.MayGoto("finish"))
	b.Node("finish", func(ctx context.Context, s *notes) error {
		got, err := heddle.Receive[string](ctx, "second")
		if err != nil {
			return err
		}
		results, err := heddle.WaitAll[notes](ctx, s.Text)
		if err != nil {
			return err
		}
		s.Log.Append(got, logOf(results[0].Values))
		return nil
	})
	return b
}

func recoverAll(t *testing.T, e env) {
	t.Helper()
	for again := true; again; {
		again = false
		for _, err := range heddle.RecoverOnce(t.Context(), must(family().Compile(e.Config))) {
			noError(t, err)
			again = true
		}
	}
}

// fillMailbox leaves thread "t" waiting for a signal, with another signal and some input in its mailbox.
func fillMailbox(t *testing.T, e env, childHasEnded bool) {
	thread := open(e, family(), "t")
	must(thread.Run(t.Context(), nil))
	noError(t, thread.Signal(t.Context(), "second", marker+" second", heddle.RequestKey(marker)))
	must(thread.Run(t.Context(), says(marker+" late"), heddle.Steer()))
	if childHasEnded {
		recoverAll(t, e)
	}
}

func wantMailToArrive(t *testing.T, e env) {
	t.Helper()
	thread := open(e, family(), "t")
	noError(t, thread.Signal(t.Context(), "second", "a repeat", heddle.RequestKey(marker)))
	noError(t, thread.Signal(t.Context(), marker, "first"))
	recoverAll(t, e)
	wantEqual(t, logOf(must(thread.State(t.Context())).Values), "first "+marker+" late "+marker+" second "+marker+" of the child")
	e.wantSound(t, "t")

	noError(t, thread.Signal(t.Context(), marker, "again"))
	wantEqual(t, must(thread.Run(t.Context(), nil)).Waits[0].Signal, "second")
}

func TestMailSurvivesExportAndImport(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, backend backendtest.Backend) {
		for _, childHasEnded := range []bool{false, true} {
			from, to := inMemory().keyed(1), envOn(backend.Open(t)).keyed(2)
			fillMailbox(t, from, childHasEnded)
			must(load(t, to, export(t, from, heddle.ExportOptions{Decrypt: true}), heddle.ImportOptions{}))
			wantMailToArrive(t, to)
		}
	})
}

func TestEncryptionCoversMail(t *testing.T) {
	bare := inMemory()
	fillMailbox(t, bare, true)
	wantEqual(t, exposed(t, bare) >= 4, true)

	lenient := bare
	lenient.AllowPlain = true
	must(lenient.keyed(1).storage().Rekey(t.Context()))
	wantEqual(t, exposed(t, bare), 0)
	wantMailToArrive(t, bare.keyed(1))
	wantEqual(t, exposed(t, bare), 0)
}

func TestPruningKeepsMail(t *testing.T) {
	e := inMemory()
	fillMailbox(t, e, true)
	must(e.storage().Prune(t.Context(), heddle.PruneOptions{KeepLast: 1}))
	wantMailToArrive(t, e)
}
