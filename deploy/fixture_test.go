package deploy_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/internal/archive"
)

// saveRedacted saves the thread "t" in a file, and makes sure that this does not hold the secret.
func saveRedacted(w world) (path string) {
	const secret = "ann@example.com"
	var fixture bytes.Buffer
	redact := strings.NewReplacer(secret, "someone", "-4", "-x").Replace // the second is in every random UUID
	must(0, deploy.SaveFixture(w.Context(), must(heddle.NewStorage(w.config())), "t", &fixture, deploy.FixtureOptions{Redact: redact}))
	var content strings.Builder
	must(0, archive.Read(bytes.NewReader(fixture.Bytes()), nil, func(f *archive.Frame) error {
		fmt.Fprint(&content, f.Thread)
		for _, entry := range f.Entries {
			content.Write(entry.Body)
		}
		for _, piece := range f.Pieces {
			content.Write(piece.Data)
		}
		return nil
	}))
	if text := content.String(); strings.Contains(text, secret) || !strings.Contains(text, "someone") {
		w.Errorf("the fixture is not redacted: %q", text)
	}
	path = filepath.Join(w.TempDir(), "t.heddle")
	must(0, os.WriteFile(path, fixture.Bytes(), 0o600))
	return path
}

func replayFile(t *testing.T, graph heddle.Definition, path string) error {
	return heddletest.Replay(t.Context(), must(heddle.Compile(graph, heddle.Config{})), path, deploy.ReplayOptions{})
}

func TestFixtureOfAnAgent(t *testing.T) {
	w := newWorld(t)
	c := recordClerk(w)
	path := saveRedacted(w)
	if err := replayFile(t, c.graph(), path); err != nil {
		t.Error(err)
	}
	c.prompt = "Be rude."
	wantTexts(t, fmt.Sprint(replayFile(t, c.graph(), path)), `the prompt of "model"`, "Be rude.")
}

func TestFixtureOfAFailure(t *testing.T) {
	type letter struct {
		From string              `json:"from"`
		Body heddle.Blob[string] `json:"body"`
		Seen heddle.Map[bool]    `json:"seen"`
	}
	graph := func(deliver func(ctx context.Context, body string) error) heddle.Definition {
		return line(func(ctx context.Context, s *letter) (err error) {
			s.Seen.Put(s.From, true)
			s.Body, err = heddle.NewBlob(ctx, "Dear "+s.From)
			return err
		}, func(ctx context.Context, s *letter) error { return deliver(ctx, must(s.Body.Get(ctx))) })
	}
	broken := graph(func(_ context.Context, body string) error { return errors.New("cannot parse " + body) })
	w := newWorld(t)
	w.start(broken, "t", `{"from":"ann@example.com"}`, heddle.By("ann@example.com", heddle.RoleGuest), heddle.Metadata(map[string]any{"user": "ann@example.com"}))
	path := saveRedacted(w)

	wantTexts(t, fmt.Sprint(replayFile(t, broken, path)), "happens again", "cannot parse Dear someone")
	wantTexts(t, fmt.Sprint(replayFile(t, graph(func(context.Context, string) error { panic("worse") }), path)), "+it fails: panic: worse")
	mended := graph(func(ctx context.Context, _ string) error {
		_, err := heddle.Once(ctx, "send", func(context.Context, string) (bool, error) { return false, refuse(t, "the effect") })
		return err
	})
	if err := replayFile(t, mended, path); err != nil {
		t.Error(err)
	}
}
