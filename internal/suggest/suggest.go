// Package suggest words the hint that follows an unknown name.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const mostListed = 12

// Hint names the known name nearest to a mistyped one, or else lists them.
func Hint(name string, known []string) string {
	if len(known) == 0 {
		return "there are none"
	}
	if near, ok := Nearest(name, known); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	known = slices.Sorted(slices.Values(known))
	if len(known) > mostListed {
		return fmt.Sprintf("use one of %q or %d more", known[:mostListed], len(known)-mostListed)
	}
	return fmt.Sprintf("use one of %q", known)
}

// Nearest returns the known name that name is likely a typo of.
func Nearest(name string, known []string) (string, bool) {
	best := ""
	least := min(len(name)/2, 2) + 1
	for _, k := range known {
		if max(len(k)-len(name), len(name)-len(k)) >= least {
			continue
		}
		if d := distance(strings.ToLower(name), strings.ToLower(k)); d < least {
			best = k
			least = d
		}
	}
	return best, best != ""
}

// distance counts edits. Two letters in the wrong order, which are the commonest
// typo, count as one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}
