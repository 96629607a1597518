package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/clitest"
)

// A template can call any method by name, so a program that executes one keeps every method of every
// package. Cobra imports templates, but uses none unless it is given one.
func TestAReleaseLinksNoTemplates(t *testing.T) {
	t.Parallel()
	root := clitest.Shell{T: t, Dir: checkout(t)}
	for _, file := range []string{"scripts/release", "Dockerfile"} {
		tags := regexp.MustCompile(`go build .*-tags (\S+)`).FindStringSubmatch(root.Read(file))
		if tags == nil {
			t.Fatalf("%s builds with no tags", file)
		}
		const format = `{{range .Imports}}{{if eq . "text/template"}}{{$.ImportPath}}{{end}}{{end}}`
		list := exec.CommandContext(t.Context(), "go", "list", "-tags", tags[1], "-deps", "-f", format)
		importers := strings.Fields(root.Finish(0, list).Stdout)
		if !slices.Equal(importers, []string{"github.com/spf13/cobra"}) {
			t.Errorf("with the tags of %s, these import text/template: %q", file, importers)
		}
	}
}
