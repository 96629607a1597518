package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
)

const threadSteps = 20

func countWorkflow(ctx dbos.Context, steps int) (count int, err error) {
	for count < steps && err == nil {
		count, err = dbos.RunAsStep(ctx, func(context.Context) (int, error) { return count + 1, nil }, dbos.WithStepName("step"))
	}
	return count, err
}

func countTo(ctx dbos.Context, steps int) error {
	handle, err := dbos.RunWorkflow(ctx, countWorkflow, steps)
	if err != nil {
		return err
	}
	count, err := handle.GetResult()
	return check(count, steps, err)
}

func dbosLoop(ctx context.Context, j job) (float64, error) { return onDBOS(ctx, j, countTo) }

func dbosThreads(ctx context.Context, j job) (float64, error) {
	return onDBOS(ctx, j, func(ctx dbos.Context, threads int) error {
		errs := make([]error, threads)
		var runs sync.WaitGroup
		for i := range errs {
			runs.Go(func() { errs[i] = countTo(ctx, threadSteps) })
		}
		runs.Wait()
		return errors.Join(errs...)
	})
}

func onDBOS(ctx context.Context, j job, run func(ctx dbos.Context, size int) error) (float64, error) {
	return withDBOS(ctx, j, func(app dbos.Context) (float64, error) {
		return measure(j, func(size int) error { return run(app, size) })
	})
}

func withDBOS(ctx context.Context, j job, work func(dbos.Context) (float64, error)) (_ float64, err error) {
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	app, err := dbos.NewContext(ctx, dbos.Config{AppName: "bench", DatabaseURL: j.Target, Logger: logger})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, dbos.Shutdown(app, 10*time.Second)) }()
	dbos.RegisterWorkflow(app, countWorkflow)
	dbos.RegisterWorkflow(app, waitWorkflow)
	if err := dbos.Launch(app); err != nil {
		return 0, err
	}
	return work(app)
}
