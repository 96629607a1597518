package plaintext

import (
	"fmt"
	"strings"
	"unicode"
)

// Escape spells out control characters, other than line ends and tabs, so that a terminal only shows the text.
func Escape(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if isTerminalControl(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r) // invalid bytes have become U+FFFD
		}
	}
	return safe.String()
}

// isTerminalControl reports whether a terminal would act on r instead of showing it.
func isTerminalControl(r rune) bool {
	reorders := r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069
	return reorders || unicode.IsControl(r) && r != '\n' && r != '\t'
}
