// Package queue dispatches jobs through River, and is the only package that
// imports it. A job carries nothing but a run's id: all state is in the run's row.
package queue

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
)

const (
	// pollInterval bounds the wait of a job whose own replica cannot take it.
	pollInterval = 500 * time.Millisecond
	// shortDelay is River's scheduler tick. Shorter delays are snoozes.
	shortDelay = 5 * time.Second
	retention  = 10 * time.Minute

	webhookQueue   = "heddle_webhooks"
	webhookWorkers = 32
	webhookTimeout = 30 * time.Second
	// WebhookAttempts take about 80 minutes, the nth retry coming after n^4 seconds.
	WebhookAttempts = 8
)

// Config says what a queue's workers do.
type Config struct {
	Graphs []string
	// Workers is the number of runs of each graph that may be at work here.
	Workers int
	// Run works on a run. It returns how long to wait if its time has not come.
	Run func(ctx context.Context, job int64, thread, run string) (early time.Duration, err error)
	// Deliver sends a run's webhook. An error is tried again, unless last is set.
	Deliver func(ctx context.Context, run string, last bool) error
	Logger  *slog.Logger
}

// Queue is one replica's River client.
type Queue struct {
	client *river.Client[*sql.Tx]
	driver *wakingDriver
	schema string
}

type runArgs struct {
	Thread string `json:"thread"`
	Run    string `json:"run"`
}

func (runArgs) Kind() string { return "heddle_run" }

type runWorker struct {
	river.WorkerDefaults[runArgs]
	queue *Queue
	run   func(ctx context.Context, job int64, thread, run string) (time.Duration, error)
}

// Timeout is off, which also keeps River's rescuer away: the thread's lease says when a run is dead.
func (*runWorker) Timeout(*river.Job[runArgs]) time.Duration { return -1 }

// NextRetry does not back off: a job fails only when its run could not be claimed.
func (*runWorker) NextRetry(*river.Job[runArgs]) time.Time { return time.Now().Add(time.Second) }

func (w *runWorker) Work(ctx context.Context, job *river.Job[runArgs]) error {
	early, err := w.run(ctx, job.ID, job.Args.Thread, job.Args.Run)
	if err != nil || early <= 0 {
		return err
	}
	time.AfterFunc(early, func() { w.queue.driver.wake(job.Queue) })
	return river.JobSnooze(early)
}

type webhookArgs struct {
	Run string `json:"run"`
}

func (webhookArgs) Kind() string { return "heddle_webhook" }

// New returns a queue on a database that Migrate has prepared.
func New(db Database, cfg Config) (*Queue, error) {
	q := &Queue{driver: newWakingDriver(db), schema: db.Schema}
	workers := river.NewWorkers()
	river.AddWorker(workers, &runWorker{queue: q, run: cfg.Run})
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[webhookArgs]) error {
		return cfg.Deliver(ctx, job.Args.Run, job.Attempt >= job.MaxAttempts)
	}))
	queues := map[string]river.QueueConfig{webhookQueue: {MaxWorkers: webhookWorkers}}
	for _, graph := range cfg.Graphs {
		queues[queueOf(graph)] = river.QueueConfig{MaxWorkers: cfg.Workers}
	}
	var err error
	q.client, err = river.NewClient(q.driver, &river.Config{
		Queues: queues, Workers: workers, Schema: db.Schema, Logger: quiet(cfg.Logger),
		FetchCooldown: time.Millisecond, FetchPollInterval: pollInterval,
		JobTimeout: webhookTimeout, RescueStuckJobsAfter: 2 * webhookTimeout,
		CompletedJobRetentionPeriod: retention, CancelledJobRetentionPeriod: retention, DiscardedJobRetentionPeriod: retention,
	})
	if err != nil {
		return nil, fmt.Errorf("job queue: %w", err)
	}
	return q, nil
}

// queueOf gives each graph a queue, so that only replicas that have it take its runs.
func queueOf(graph string) string {
	sum := sha256.Sum256([]byte(graph))
	return fmt.Sprintf("heddle_%x", sum[:8])
}

// Start begins to work on jobs.
func (q *Queue) Start(ctx context.Context) error { return q.client.Start(context.WithoutCancel(ctx)) }

// Stop takes no more jobs and waits for those at work. When ctx ends it cancels them.
func (q *Queue) Stop(ctx context.Context) error {
	if q.client.Stop(ctx) == nil {
		return nil
	}
	return q.client.StopAndCancel(context.WithoutCancel(ctx))
}

// AddRun adds the job of a run that is due at a time. Call wake once tx has committed.
func (q *Queue) AddRun(ctx context.Context, tx *sql.Tx, graph, thread, run string, at time.Time) (job int64, wake func(), err error) {
	opts := &river.InsertOpts{Queue: queueOf(graph)}
	if time.Until(at) > shortDelay {
		opts.ScheduledAt = at
	}
	return q.add(ctx, tx, runArgs{thread, run}, opts)
}

// AddWebhook adds the job that delivers a run's webhook.
func (q *Queue) AddWebhook(ctx context.Context, tx *sql.Tx, run string) (wake func(), err error) {
	_, wake, err = q.add(ctx, tx, webhookArgs{run}, &river.InsertOpts{Queue: webhookQueue, MaxAttempts: WebhookAttempts})
	return wake, err
}

func (q *Queue) add(ctx context.Context, tx *sql.Tx, args river.JobArgs, opts *river.InsertOpts) (int64, func(), error) {
	added, err := q.client.InsertTx(ctx, tx, args, opts)
	if err != nil {
		return 0, nil, fmt.Errorf("add a job: %w", err)
	}
	return added.Job.ID, func() { q.driver.wake(opts.Queue) }, nil
}

// Drop cancels a job that is no longer wanted.
func (q *Queue) Drop(ctx context.Context, tx *sql.Tx, job int64) error {
	if _, err := q.client.JobCancelTx(ctx, tx, job); err != nil && !errors.Is(err, river.ErrNotFound) {
		return fmt.Errorf("cancel a job: %w", err)
	}
	return nil
}

// Taken returns an SQL condition: the job whose id is in column no longer waits for a worker.
func (q *Queue) Taken(column string) string {
	return "NOT EXISTS (SELECT 1 FROM " + q.table() + " j WHERE j.id = " + column + " AND j.state IN ('available', 'scheduled', 'retryable'))"
}

// Lingering returns an SQL query for the id of each run's job that no worker will
// take soon, and that has been neither finished nor dropped.
func (q *Queue) Lingering() string {
	return "SELECT id FROM " + q.table() + " WHERE state IN ('running', 'scheduled') AND kind = '" + runArgs{}.Kind() +
		"' AND metadata ->> 'cancel_attempted_at' IS NULL"
}

func (q *Queue) table() string {
	if q.schema == "" {
		return "river_job"
	}
	return `"` + q.schema + `".river_job` // River has checked the name
}

// quiet passes on only River's warnings and errors.
func quiet(logger *slog.Logger) *slog.Logger { return slog.New(warnings{logger.Handler()}) }

type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
