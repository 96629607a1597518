package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/wire"
)

type me struct {
	Subject string          `json:"subject"`
	Owner   string          `json:"owner"`
	Role    heddle.Role     `json:"role"`
	Actions []access.Action `json:"actions"`
}

func (c *call) whoAmI() (any, error) {
	out := me{Subject: c.pass.Subject, Owner: c.pass.Owner, Role: c.pass.Role, Actions: []access.Action{}}
	for _, action := range access.Actions() {
		if c.pass.May(action) {
			out.Actions = append(out.Actions, action)
		}
	}
	return out, nil
}

// by returns the option that names the caller in history, if there is a caller.
func (c *call) by() []heddle.RunOption {
	if c.pass.Subject == "" {
		return nil
	}
	return []heddle.RunOption{heddle.By(c.pass.Subject, c.pass.Role)}
}

// addRefusals tells the caller which of the questions of a snapshot are not theirs to answer.
func (c *call) addRefusals(shown []wire.Question, s *heddle.Snapshot[wire.JSON]) {
	if c.pass.Subject == "" {
		return
	}
	for i := range shown {
		for _, q := range s.Interrupts {
			if q.ID != shown[i].ID {
				continue
			}
			if err := q.MayAnswer(c.pass.Subject, c.pass.Role); err != nil {
				shown[i].MayAnswer = new(false)
				shown[i].Refusal = err.Error()
			}
		}
	}
}

// onlyIfSeen returns each behind a check that the caller sees a thread, which need not exist yet.
// The log keeps owners apart by itself, so only a narrower scope needs it.
func (c *call) onlyIfSeen(thread string, each func(*events.Event) error) func(*events.Event) error {
	seen := len(c.pass.Scope().Metadata) == 0
	return func(e *events.Event) error {
		if !seen {
			_, err := c.Thread(c.ctx, c.pass.Scope(), thread)
			if wire.Is(err, http.StatusNotFound) {
				return nil
			}
			if err != nil {
				return err
			}
			seen = true
		}
		return each(e)
	}
}

type eraseRequest struct {
	Owner   string `json:"owner,omitempty"`
	Subject string `json:"subject,omitempty"`
	DryRun  bool   `json:"dry_run,omitempty"`
}

func (c *call) erase(in *eraseRequest) (any, error) {
	if in.Owner == "" && in.Subject == "" {
		return nil, wire.Invalid("name an owner, a subject, or both")
	}
	if c.owner != "" && in.Owner != "" && in.Owner != c.owner {
		return nil, wire.Refuse(http.StatusForbidden, "only an admin may erase across owners (%s)", access.Erase)
	}
	if len(c.pass.Scope().Metadata) > 0 {
		return nil, wire.Refuse(http.StatusForbidden, "a caller who sees only some threads may not erase (%s)", access.Erase)
	}
	opts := heddle.EraseOptions{Owner: cmp.Or(c.owner, in.Owner), Subject: in.Subject, DryRun: in.DryRun}
	// Half an erasure must not be what a client leaves behind by hanging up.
	result, err := catalog.Erase(context.WithoutCancel(c.ctx), c.DB, c.Storage, opts)
	if !in.DryRun {
		c.Logger.Info("heddle: erased", "by", c.pass.Subject, "threads", result.Threads, "items", result.Items, "err", err)
	}
	return result, err
}
