// Package upkeep is how the serve command makes migrate, prune, rekey, sweep and erase
// cover the server's tables, without package cli linking the server.
package upkeep

import (
	"context"

	"github.com/heddle/heddle"
)

// Tasks are the functions of package server with these names. All are nil in a program without it.
type Tasks struct {
	Migrate, Rekey func(context.Context, heddle.Config) error
	Prune          func(context.Context, heddle.Config, heddle.ThreadQuery) error
	Sweep          func(context.Context, heddle.Config, heddle.SweepOptions) (heddle.SweepResult, error)
	Erase          func(context.Context, heddle.Config, heddle.EraseOptions) (heddle.EraseResult, error)
}

// Slot is embedded by cli.Env, and adds nothing to its API.
type Slot struct{ held Tasks }

func (s *Slot) tasks() *Tasks { return &s.held }

// Of returns the tasks of a cli.Env.
func Of(env interface{ tasks() *Tasks }) *Tasks { return env.tasks() }
