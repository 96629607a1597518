package heddletest

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/deploy"
)

// ReplayFixture runs the thread in a fixture file, from [deploy.SaveFixture], through a graph.
// It returns an error, with the diff, unless every node does what it had done.
//
// If the thread stands at a failure, that must no longer happen. So the fixture of
// a run that failed is a test that fails until the node is mended.
func ReplayFixture(ctx context.Context, graph heddle.AnyGraph, path string, opts deploy.ReplayOptions) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	result, err := deploy.ReplayFixture(ctx, graph, file, opts)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case result.Failure != "":
		return fmt.Errorf("%s: the recorded failure happens again: %s", path, result.Failure)
	case result.Verdict == deploy.Same, result.Difference != nil && result.Difference.Mended:
		return nil
	}
	return fmt.Errorf("%s: thread %s", path, result)
}
