package suggest

import "testing"

func TestHint(t *testing.T) {
	for name, want := range map[string]string{
		"dri":     `did you mean "dir"?`,
		"Questin": `did you mean "question"?`,
		"x":       `use one of ["dir" "question"]`,
	} {
		if got := Hint(name, []string{"question", "dir"}); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
