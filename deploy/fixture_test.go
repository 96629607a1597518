package deploy_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
	if text := contentOf(fixture.Bytes()); strings.Contains(text, secret) || !strings.Contains(text, "someone") {
		w.Errorf("the fixture is not redacted: %q", text)
	}
	path = filepath.Join(w.TempDir(), "t.heddle")
	must(0, os.WriteFile(path, fixture.Bytes(), 0o600))
	return path
}

// contentOf returns all that a fixture holds, uncompressed.
func contentOf(fixture []byte) string {
	var content strings.Builder
	must(0, archive.Read(bytes.NewReader(fixture), nil, func(f *archive.Frame) error {
		fmt.Fprint(&content, f.Thread)
		for _, entry := range f.Entries {
			content.Write(entry.Body)
		}
		for _, piece := range f.Pieces {
			content.Write(piece.Data)
		}
		return nil
	}))
	return content.String()
}

func replayFile(t *testing.T, graph heddle.Definition, path string) error {
	return heddletest.ReplayFixture(t.Context(), must(heddle.Compile(graph, heddle.Config{})), path, deploy.ReplayOptions{})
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

func TestRedactionFindsKeysAndInlineFiles(t *testing.T) {
	const token = "0123456789abcdef0123456789abcdef" // it looks like the id of a question
	type upload struct {
		Seen heddle.Map[bool]     `json:"seen"`
		File heddle.Value[[]byte] `json:"file"`
	}
	file := []byte("Dear " + token)
	graph := line(func(ctx context.Context, s *upload) error {
		s.Seen.Put(token, must(heddle.Once(ctx, "look", func(context.Context, string) (bool, error) { return true, nil })))
		return nil
	}, ask[bool, upload]("Well?"))
	w := newWorld(t)
	input := string(must(json.Marshal(map[string]any{"file": file})))
	must(w.start(graph, "t", input, heddle.By(token, heddle.RoleMember)).Resume(t.Context(), true))

	var fixture bytes.Buffer
	tokens := regexp.MustCompile(`[0-9a-f]{32}`)
	redact := func(text string) string { return tokens.ReplaceAllString(text, "someone") }
	must(0, deploy.SaveFixture(t.Context(), must(heddle.NewStorage(w.config())), "t", &fixture, deploy.FixtureOptions{Redact: redact}))
	for _, secret := range []string{token, base64.StdEncoding.EncodeToString(file)} {
		if strings.Contains(contentOf(fixture.Bytes()), secret) {
			t.Errorf("the fixture has %q", secret)
		}
	}
	// The node still writes the key that was redacted, so only its effect and the answer must be found.
	result := must(deploy.ReplayFixture(t.Context(), w.old(graph), &fixture, deploy.ReplayOptions{Ignore: []string{"seen"}}))
	if result.Verdict != deploy.Same {
		t.Error(result)
	}
}

func TestMendedNodeHidesNothingElse(t *testing.T) {
	type node = func(context.Context, *note) error
	nothing := func(context.Context, *note) error { return nil }
	together := func(first, second node) heddle.Definition {
		b := line(first)
		b.Node("b", second)
		b.Edge(heddle.Start, "b")
		return b
	}
	w := newWorld(t)
	written := make(chan struct{})
	failLast := func(ctx context.Context, s *note) error {
		<-written
		return crash(ctx, s)
	}
	writeFirst := func(_ context.Context, s *note) error {
		defer close(written)
		s.Text = "old"
		return nil
	}
	w.start(together(failLast, writeFirst), "t", `{"at":"ann@example.com"}`)
	path := saveRedacted(w)
	if err := replayFile(t, together(nothing, write("old")), path); err != nil {
		t.Error(err)
	}
	wantTexts(t, fmt.Sprint(replayFile(t, together(nothing, write("new")), path)), `the writes of "b"`)

	w = newWorld(t)
	unrecorded := func(ctx context.Context, _ *note) error {
		embed(ctx)
		return nil
	}
	w.start(line(unrecorded, crash), "t", `{"at":"ann@example.com"}`)
	wantTexts(t, fmt.Sprint(replayFile(t, line(unrecorded, nothing), saveRedacted(w))), "not replayable")
}

func TestFailureBeyondTheShieldIsNotMended(t *testing.T) {
	w := newWorld(t)
	helper := w.old(line(write("x"))).Thread("helper")
	graph := line(func(ctx context.Context, s *note) error {
		if _, err := helper.Run(ctx, heddle.FromJSON([]byte(`{}`))); err != nil {
			return err
		}
		return crash(ctx, s)
	})
	w.start(graph, "t", `{"at":"ann@example.com"}`)
	wantTexts(t, fmt.Sprint(replayFile(t, graph, saveRedacted(w))), "not replayable")
}
