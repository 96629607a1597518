// Package schema versions the parts of a database. Each component
// (checkpoint, store, server) has its own steps and its own version.
package schema

import (
	"context"
	"fmt"
)

// Component is one separately versioned set of tables.
type Component struct {
	Name string
	// Steps[i] holds the statements that lead from version i to version i+1.
	// A released step never changes. In a statement, {p} stands for the schema
	// and prefix that every table's name starts with.
	Steps [][]string
}

// Migrator is a database that is locked against other migrations.
type Migrator interface {
	// Version returns a component's version, or 0 if it was never installed.
	Version(ctx context.Context, component string) (int, error)
	// Apply runs statements and records the version that they lead to.
	Apply(ctx context.Context, component string, version int, statements []string) error
}

// Pending compares a component's stored version with the one this program
// needs, and reports whether to migrate.
func Pending(component string, stored, needed int, checkOnly bool) (bool, error) {
	switch {
	case stored > needed:
		return false, fmt.Errorf("the %s schema is at version %d, but this program knows only version %d: upgrade Heddle",
			component, stored, needed)
	case stored < needed && checkOnly:
		return false, fmt.Errorf("the %s schema is at version %d, but this program needs version %d: run \"heddle migrate\" on this database",
			component, stored, needed)
	}
	return stored < needed, nil
}

// Upgrade applies the steps of c that m lacks.
func (c Component) Upgrade(ctx context.Context, m Migrator) error {
	stored, err := m.Version(ctx, c.Name)
	if err != nil {
		return err
	}
	if pending, err := Pending(c.Name, stored, len(c.Steps), false); !pending {
		return err
	}
	for v := stored; v < len(c.Steps); v++ {
		if err := m.Apply(ctx, c.Name, v+1, c.Steps[v]); err != nil {
			return fmt.Errorf("migrate the %s schema to version %d: %w", c.Name, v+1, err)
		}
	}
	return nil
}
