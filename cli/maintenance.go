package cli

import (
	"context"

	"github.com/heddle/heddle"
)

// Maintenance makes the commands of these names cover tables that are kept beside the
// threads. Package server has a function of each name, for its own tables. Each gets
// the result of [Env.Open], and may be nil. A Command that finds one set should call it from its own.
type Maintenance struct {
	// Migrate is called after the back end has brought its own tables up to date, or checked them.
	Migrate func(context.Context, heddle.Config) error
	// Rekey is called after [heddle.Storage.Rekey].
	Rekey func(context.Context, heddle.Config) error
	// Prune is called after [heddle.Storage.Prune] has succeeded, except in a dry run.
	Prune func(context.Context, heddle.Config, heddle.ThreadQuery) error
	// Sweep is called in place of [heddle.Storage.Sweep].
	Sweep func(context.Context, heddle.Config, heddle.SweepOptions) (heddle.SweepResult, error)
	// Erase is called in place of [heddle.Storage.Erase].
	Erase func(context.Context, heddle.Config, heddle.EraseOptions) (heddle.EraseResult, error)
}
