// Package schema versions the parts of a database. Each component
// (checkpoint, store, server) has its own steps and its own version.
package schema

import (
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
