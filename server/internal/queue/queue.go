// Package queue dispatches jobs through River, and is the only package that imports it.
//
// A job holds no state. A start job only says that some run of a graph waits: the replica
// that gets it starts whichever run's turn it is by then, if any. So a job too many is harmless.
// So is one that is lost, since the run's row still asks for a job, and another is added.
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
	"github.com/tidwall/gjson"
)

const (
	// pollInterval bounds the wait of a job that another replica added.
	pollInterval = 500 * time.Millisecond
	// retention is short since nothing reads a finished job. River removes them every 30 s.
	retention = 5 * time.Second
	// mostHeld bounds the start jobs of a graph that a replica works on. Each ends as soon as its run has started.
	mostHeld = 32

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
	// StartNext starts the run of a graph whose turn it is, once it has a worker for that.
	StartNext func(graph string)
	// Deliver sends a run's webhook. An error is tried again, unless last is set.
	Deliver func(ctx context.Context, run string, last bool) error
	Logger  *slog.Logger
}

// Queue is one replica's River client.
type Queue struct{ client *river.Client[*sql.Tx] }

type startArgs struct {
	// Thread is that of the run for which the job was added. The worker does not read it.
	Thread string `json:"thread"`
}

func (startArgs) Kind() string { return "heddle_run" }

type startWorker struct {
	river.WorkerDefaults[startArgs]
	// graphs has each graph's name by that of its queue.
	graphs    map[string]string
	startNext func(graph string)
}

// Timeout is off, so that a start job keeps its place for as long as all workers are busy.
func (*startWorker) Timeout(*river.Job[startArgs]) time.Duration { return -1 }

func (w *startWorker) Work(_ context.Context, job *river.Job[startArgs]) error {
	w.startNext(w.graphs[job.Queue])
	return nil
}

type webhookArgs struct {
	Run string `json:"run"`
}

func (webhookArgs) Kind() string { return "heddle_webhook" }

// New returns a queue on a database that Migrate has prepared.
func New(db Database, cfg Config) (*Queue, error) {
	starter := &startWorker{graphs: map[string]string{}, startNext: cfg.StartNext}
	queues := map[string]river.QueueConfig{webhookQueue: {MaxWorkers: webhookWorkers}}
	for _, graph := range cfg.Graphs {
		starter.graphs[queueOf(graph)] = graph
		queues[queueOf(graph)] = river.QueueConfig{MaxWorkers: min(max(cfg.Workers, 1), mostHeld)}
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, starter)
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[webhookArgs]) error {
		return cfg.Deliver(ctx, job.Args.Run, job.Attempt >= job.MaxAttempts)
	}))
	client, err := river.NewClient(db.driver(), &river.Config{
		Queues:                      queues,
		Workers:                     workers,
		Schema:                      db.Schema,
		Logger:                      quiet(cfg.Logger),
		ReindexerSchedule:           reindexing(db),
		FetchCooldown:               time.Millisecond,
		FetchPollInterval:           pollInterval,
		JobTimeout:                  webhookTimeout,
		RescueStuckJobsAfter:        2 * webhookTimeout,
		CompletedJobRetentionPeriod: retention,
		CancelledJobRetentionPeriod: retention,
		DiscardedJobRetentionPeriod: retention,
	})
	if err != nil {
		return nil, fmt.Errorf("job queue: %w", err)
	}
	return &Queue{client}, nil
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

// Stop takes no more jobs, and waits for those at work. When ctx ends it cancels them.
func (q *Queue) Stop(ctx context.Context) error {
	if q.client.Stop(ctx) == nil {
		return nil
	}
	return q.client.StopAndCancel(context.WithoutCancel(ctx))
}

// AddStartJobs adds a start job for each of a graph's threads. This replica hears of them at once.
func (q *Queue) AddStartJobs(ctx context.Context, graph string, threads []string) error {
	if len(threads) == 0 {
		return nil
	}
	jobs := make([]river.InsertManyParams, len(threads))
	for i, thread := range threads {
		jobs[i] = river.InsertManyParams{Args: startArgs{thread}, InsertOpts: &river.InsertOpts{Queue: queueOf(graph)}}
	}
	if _, err := q.client.InsertManyFast(ctx, jobs); err != nil {
		return fmt.Errorf("add jobs: %w", err)
	}
	return nil
}

// HasStartJobs reports whether any of a graph's start jobs has yet to be taken by a replica.
func (q *Queue) HasStartJobs(ctx context.Context, graph string) (bool, error) {
	oldest, err := q.client.JobList(ctx, river.NewJobListParams().Queues(queueOf(graph)).States(rivertype.JobStateAvailable).
		Priorities(river.PriorityDefault).OrderBy(river.JobListOrderByScheduledAt, river.SortOrderAsc).First(1))
	return err == nil && len(oldest.Jobs) > 0, err
}

// DropHeld cancels the start jobs that replicas took before a time. They have no timeout, so River
// would keep those of a dead replica for ever. A live replica ignores the cancel, and starts its run.
func (q *Queue) DropHeld(ctx context.Context, before time.Time) error {
	held, err := q.client.JobList(ctx, river.NewJobListParams().Kinds(startArgs{}.Kind()).States(rivertype.JobStateRunning).First(10_000))
	if err != nil {
		return err
	}
	for _, job := range held.Jobs {
		if job.AttemptedAt.After(before) || gjson.GetBytes(job.Metadata, "cancel_attempted_at").Exists() {
			continue
		}
		if _, err := q.client.JobCancel(ctx, job.ID); err != nil && !errors.Is(err, river.ErrNotFound) {
			return err
		}
	}
	return nil
}

// AddWebhook adds the job that delivers a run's webhook. Some replica finds it within a poll.
func (q *Queue) AddWebhook(ctx context.Context, tx *sql.Tx, run string) error {
	_, err := q.client.InsertTx(ctx, tx, webhookArgs{run}, &river.InsertOpts{Queue: webhookQueue, MaxAttempts: WebhookAttempts})
	return err
}

// quiet passes on only River's warnings and errors.
func quiet(logger *slog.Logger) *slog.Logger { return slog.New(warnings{logger.Handler()}) }

type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
