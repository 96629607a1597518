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
	"github.com/riverqueue/river/rivertype"
)

const (
	// pollInterval bounds the wait of a job whose own replica cannot take it.
	pollInterval = 500 * time.Millisecond
	// shortDelay is the tick of River's scheduler, for which a job that is due sooner cannot wait.
	shortDelay = 5 * time.Second
	// retention is short since nothing reads a finished job. River removes them every 30 s.
	retention = 5 * time.Second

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
	release, ok := w.queue.driver.crews[job.Queue].take()
	if !ok { // a new run took the last worker while this job was being fetched
		return river.JobSnooze(0)
	}
	defer release()
	early, err := w.run(ctx, job.ID, job.Args.Thread, job.Args.Run)
	if err != nil || early <= 0 {
		return err
	}
	return river.JobSnooze(early) // the database's clock is ahead of ours
}

// skipScheduler makes a job that is soon due available, as River does with a
// short snooze. It is still not fetched before its time.
func skipScheduler(_ context.Context, job *rivertype.JobInsertParams) error {
	if job.State == rivertype.JobStateScheduled && time.Until(*job.ScheduledAt) <= shortDelay {
		job.State = rivertype.JobStateAvailable
	}
	return nil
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
		name := queueOf(graph)
		queues[name] = river.QueueConfig{MaxWorkers: cfg.Workers}
		q.driver.crews[name] = &crew{free: cfg.Workers, wake: func() { q.driver.wake(name) }}
	}
	var err error
	q.client, err = river.NewClient(q.driver, &river.Config{
		Queues: queues, Workers: workers, Schema: db.Schema, Logger: quiet(cfg.Logger),
		Hooks: []rivertype.Hook{river.HookInsertBeginFunc(skipScheduler)}, ReindexerSchedule: reindexing(db),
		FetchCooldown: time.Millisecond, FetchPollInterval: pollInterval,
		JobTimeout: webhookTimeout, RescueStuckJobsAfter: 2 * webhookTimeout,
		CompletedJobRetentionPeriod: retention, CancelledJobRetentionPeriod: retention, DiscardedJobRetentionPeriod: retention,
	})
	if err != nil {
		return nil, fmt.Errorf("job queue: %w", err)
	}
	return q, nil
}

// reindexing turns River's nightly REINDEX off for a role that may run no DDL.
func reindexing(db Database) river.PeriodicSchedule {
	if db.CheckOnly {
		return river.NeverSchedule()
	}
	return nil
}

// queueOf gives each graph a queue, so that only replicas that have it take its runs.
func queueOf(graph string) string {
	sum := sha256.Sum256([]byte(graph))
	return fmt.Sprintf("heddle_%x", sum[:8])
}

// Start begins to work on jobs.
func (q *Queue) Start(ctx context.Context) error { return q.client.Start(context.WithoutCancel(ctx)) }

// Reserve takes one of a graph's workers for a run that starts at once, without
// a job. It fails if none is free, or if jobs are waiting for one.
func (q *Queue) Reserve(graph string) (release func(), ok bool) {
	return q.driver.crews[queueOf(graph)].reserve()
}

// Stop takes no more work, and waits until every worker is free. When ctx ends it cancels the jobs.
func (q *Queue) Stop(ctx context.Context) error {
	for _, c := range q.driver.crews {
		c.stop()
		defer c.idle.Wait()
	}
	if q.client.Stop(ctx) == nil {
		return nil
	}
	return q.client.StopAndCancel(context.WithoutCancel(ctx))
}

// AddRun adds the job of a run that is due at a time. Call wake once tx has committed.
func (q *Queue) AddRun(ctx context.Context, tx *sql.Tx, graph, thread, run string, at time.Time) (job int64, wake func(), err error) {
	opts := &river.InsertOpts{Queue: queueOf(graph)}
	if time.Until(at) > 0 {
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
	return added.Job.ID, func() {
		const rounding = 2 * time.Millisecond // SQLite keeps whole milliseconds
		if opts.ScheduledAt.IsZero() {
			q.driver.wake(opts.Queue)
		} else if wait := time.Until(opts.ScheduledAt); wait <= shortDelay {
			time.AfterFunc(wait+rounding, func() { q.driver.wake(opts.Queue) })
		}
	}, nil
}

// Drop cancels a job that is no longer wanted. Zero stands for none.
func (q *Queue) Drop(ctx context.Context, tx *sql.Tx, job int64) error {
	if job == 0 {
		return nil
	}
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
