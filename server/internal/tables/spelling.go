package tables

import (
	"regexp"
	"strings"
)

var wholeNumber = regexp.MustCompile(`^-?\d+(\.0)?$`)

// otherSpelling returns the other way in which clients write a value: Python's 1.0 is JavaScript's 1.
// The indexes hold metadata as text, so a search looks for both. Most values have only the one.
func otherSpelling(text string) string {
	if !wholeNumber.MatchString(text) {
		return text
	}
	if whole, cut := strings.CutSuffix(text, ".0"); cut {
		return whole
	}
	return text + ".0"
}
