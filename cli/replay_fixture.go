package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/deploy"
	"github.com/heddle/heddle/store"
)

func (e *Env) saveFixture(ctx context.Context, thread, path string, expressions []string) error {
	patterns, err := compilePatterns("--redact", expressions)
	if err != nil {
		return err
	}
	var threads selection
	db, err := threads.open(ctx, e, Read, []string{thread})
	if err != nil {
		return err
	}
	var fixture bytes.Buffer
	if err := deploy.SaveFixture(ctx, db.Storage, thread, &fixture, deploy.FixtureOptions{Redact: redactor(patterns, e.app.Redact)}); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return fmt.Errorf("%s exists already; remove it, or name another file", path)
	}
	if err != nil {
		return err
	}
	size, err := fixture.WriteTo(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	saved := map[string]any{"thread": thread, "file": path, "bytes": size}
	e.summary(saved, "Saved %q in %s, of %d bytes. It is not encrypted.", thread, path, size)
	return nil
}

// redactor numbers the distinct texts that the patterns match, so that those stay distinct. first may be nil.
func redactor(patterns []*regexp.Regexp, first func(string) string) func(string) string {
	names := map[string]string{}
	nameOf := func(secret string) string {
		if names[secret] == "" {
			names[secret] = fmt.Sprintf("redacted-%d", len(names)+1)
		}
		return names[secret]
	}
	return func(text string) string {
		if first != nil {
			text = first(text)
		}
		for _, pattern := range patterns {
			text = pattern.ReplaceAllStringFunc(text, nameOf)
		}
		return text
	}
}

func (e *Env) replayFixture(ctx context.Context, f replayFlags) error {
	opts, err := f.options()
	if err != nil {
		return err
	}
	fixture, err := os.ReadFile(f.fixture)
	if err != nil {
		return err
	}
	graph, err := e.graphOfFixture(ctx, fixture)
	if err != nil {
		return fmt.Errorf("%s: %w", f.fixture, err)
	}
	result, err := deploy.ReplayFixture(ctx, graph, bytes.NewReader(fixture), opts)
	if err != nil {
		return fmt.Errorf("%s: %w", f.fixture, err)
	}
	e.showReplay(result)
	return f.outcome(map[deploy.Verdict]int{result.Verdict: 1})
}

// graphOfFixture compiles the graph that a fixture's thread belongs to, on an empty Store.
func (e *Env) graphOfFixture(ctx context.Context, fixture []byte) (*heddle.Untyped, error) {
	models, err := e.newModels()
	if err != nil {
		return nil, err
	}
	scratch := memory.New()
	cfg := e.app.Config
	cfg.Saver = scratch
	cfg.Cipher = nil
	cfg.Middleware = append([]heddle.Middleware{models.provide}, cfg.Middleware...)
	cfg.Store, err = store.New(scratch.Store(), e.app.Store)
	if err != nil {
		return nil, err
	}
	storage, err := heddle.NewStorage(cfg)
	if err != nil {
		return nil, err
	}
	if _, err := storage.Import(ctx, bytes.NewReader(fixture), heddle.ImportOptions{}); err != nil {
		return nil, err
	}
	for info, err := range storage.Threads(ctx, heddle.ThreadQuery{Limit: 1}) {
		if err != nil {
			return nil, err
		}
		return (&database{storage, e, cfg}).graphOf(ctx, info.ID)
	}
	return nil, errors.New("it has no thread; save one with replay --save")
}
