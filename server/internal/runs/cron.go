package runs

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	_ "time/tzdata" // a container often has no zones of its own

	"github.com/robfig/cron/v3"

	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Schedule sets a cron's next time after now, which is nil if it will not fire again.
func Schedule(c *wire.Cron, now time.Time) error {
	zone, err := time.LoadLocation(c.Timezone)
	if err != nil || c.Timezone == "Local" {
		return wire.Invalid("timezone %.80q is unknown; give a name such as Europe/Paris", c.Timezone)
	}
	if strings.Contains(c.Schedule, "TZ=") {
		return wire.Invalid("give the schedule's zone as timezone")
	}
	parser := cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor)
	schedule, err := parser.Parse(c.Schedule)
	if err != nil {
		return wire.Invalid(`schedule %.80q is not a cron expression such as "0 9 * * 1-5": %.200v`, c.Schedule, err)
	}
	next := schedule.Next(now.In(zone))
	if next.IsZero() {
		return wire.Invalid("schedule %q names no time in the next five years", c.Schedule)
	}
	if c.Next = nil; c.Enabled && (c.End == nil || !next.After(*c.End)) {
		c.Next = new(next.UTC())
	}
	return nil
}

// fireCrons creates the run of each cron whose time has come. However many times
// it has missed, it fires once.
func (s *Scheduler) fireCrons(ctx context.Context) error {
	ids, err := s.DB.DueCrons(ctx)
	return errors.Join(err, inParallel(ids, func(id string) error {
		if err := s.fire(ctx, id); err != nil && !errors.Is(err, errOvertaken) {
			return fmt.Errorf("cron %s: %w", id, err)
		}
		return nil
	}))
}

func (s *Scheduler) fire(ctx context.Context, id string) error {
	c, err := s.DB.Cron(ctx, "", id)
	if err != nil || c == nil || c.Next == nil || time.Until(*c.Next) > 0 {
		return err
	}
	assistant, err := s.DB.Assistant(ctx, c.Owner, c.Assistant)
	if err != nil || assistant != nil && s.Graphs[assistant.Graph] == nil {
		return err // it is for a replica that has the graph
	}
	if err := Schedule(&c.Cron, time.Now()); err != nil {
		return err
	}
	// Moving the cron on in the run's own transaction is what makes it fire once.
	moveOn := func(ctx context.Context, tx *tables.Tx) error {
		if saved, err := tx.SaveCron(ctx, c); !saved {
			return wire.First(err, errOvertaken)
		}
		return nil
	}
	order, err := s.PrepareCron(ctx, &c.Cron)
	if err == nil {
		err = s.Accept(ctx, moveOn, order)
	}
	if refusal, ok := errors.AsType[*wire.Problem](err); ok && refusal.Status < http.StatusInternalServerError {
		if err = s.DB.Write(ctx, moveOn); err == nil {
			s.Logger.Warn("heddle: a cron's run was refused, so this time is skipped", "cron", id, "err", refusal)
		}
	}
	return err
}

// PrepareCron returns the run that a cron would create now.
func (s *Scheduler) PrepareCron(ctx context.Context, c *wire.Cron) (*Order, error) {
	req, thread := c.Payload, ""
	if c.Thread != nil {
		thread = *c.Thread
	}
	if wire.IsNull(req.Input) && req.Command == nil {
		req.Input = wire.JSON("{}")
	}
	req.OnCompletion, req.Metadata = c.OnRunCompleted, wire.Merge(c.Metadata, wire.Object{"cron_id": wire.Quote(c.ID)})
	return s.Prepare(ctx, c.Owner, thread, req)
}
