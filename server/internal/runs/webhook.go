package runs

import (
	"context"
	"errors"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/internal/webhook"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// settleOwed does what ended runs have requested a job for: it erases their credentials, and adds the jobs of their webhooks.
func (s *Scheduler) settleOwed(ctx context.Context) error {
	var failures error
	after := ""
	for {
		ids, listErr := s.DB.Owing(ctx, after)
		settleErr := inParallel(ids, func(id string) error { return s.settle(ctx, id) })
		failures = errors.Join(failures, listErr, settleErr)
		if len(ids) < tables.MostPerQuery {
			return failures
		}
		after = ids[len(ids)-1]
	}
}

func (s *Scheduler) settle(ctx context.Context, id string) error {
	run, err := s.DB.Run(ctx, id)
	if err != nil || run == nil {
		return err
	}
	run.Secrets = nil
	if run.Kwargs.Webhook != "" {
		// Keep the values with the run: the webhook may still be tried after the events and the checkpoint have expired.
		run.Result, err = s.lastValues(ctx, run)
		if err != nil {
			return err
		}
	}
	return s.DB.Write(ctx, func(ctx context.Context, tx *tables.Tx) error {
		hadRequest, err := tx.DropJobRequest(ctx, id)
		if err != nil {
			return err
		}
		if !hadRequest {
			return nil // another replica has settled it
		}
		if err := tx.SaveOwed(ctx, run); err != nil {
			return err
		}
		if run.Result == nil {
			return nil
		}
		return s.queue.AddWebhook(ctx, tx.SQL, id)
	})
}

// lastValues returns the values that an ended run left, or the thread's if its end names none.
func (s *Scheduler) lastValues(ctx context.Context, run *tables.Run) (wire.JSON, error) {
	reader := s.Log.Open(events.Query{Thread: run.Thread, Run: run, Audience: events.Waiters, After: run.BeforeLastEvent()})
	defer reader.Close()
	var values wire.JSON
	_, err := reader.Read(ctx, func(e *events.Event) (err error) {
		if e.Name == "values" {
			values, err = e.Data()
		}
		return err
	})
	if err != nil && engine.CauseOf(err) == journal.OtherCause {
		return nil, err
	}
	if values != nil {
		return values, nil
	}
	if g := s.Graphs[run.Graph]; g != nil {
		now, err := g.Thread(run.Thread).State(ctx)
		if err == nil {
			return g.State(run.Thread, &now).Values, nil
		}
		if engine.CauseOf(err) == journal.OtherCause {
			return nil, err
		}
	}
	return wire.JSON("{}"), nil
}

// deliver sends a run's webhook, unless the run has been deleted.
func (s *Scheduler) deliver(ctx context.Context, id string, last bool) error {
	run, err := s.DB.Run(ctx, id)
	if err != nil || run == nil || run.Result == nil {
		return err
	}
	body, err := rawjson.Marshal(struct {
		wire.Run
		Values  wire.JSON `json:"values"`
		Started time.Time `json:"run_started_at,omitzero"`
		Ended   time.Time `json:"run_ended_at"`
		Sent    time.Time `json:"webhook_sent_at"`
	}{run.Run, run.Result, run.Started, run.Finished, tables.Now()})
	if err != nil {
		return err
	}
	if err := s.cfg.Webhooks.Post(ctx, run.Kwargs.Webhook, id, body); err != nil {
		if errors.Is(ctx.Err(), context.Canceled) { // by a shutdown, which River does not count as a try
			return err
		}
		last = last || errors.Is(err, webhook.ErrPrivate)
		s.Logger.Warn("heddle: a webhook failed", "run", id, "err", err, "gave_up", last)
		if !last {
			return err
		}
	}
	run.Result = nil
	return s.DB.Write(ctx, func(ctx context.Context, tx *tables.Tx) error { return tx.SaveOwed(ctx, run) })
}
