package compat

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

const incompatible, unlisted, same = "incompatible", "an addition", "no change"

var change = regexp.MustCompile(`«(.*?)\|(.*?)»`)

func versions(text string) (before, after string) {
	return change.ReplaceAllString(text, "$1"), change.ReplaceAllString(text, "$2")
}

// judge says what Check makes of a change. On the way it checks that -update
// records an addition, and refuses a break.
func judge(t *testing.T, before, after []string) string {
	file := filepath.Join(t.TempDir(), "listing.txt")
	if err := Check(file, before, true); err != nil {
		t.Fatal(err)
	}
	failure := Check(file, after, false)
	if failure == nil {
		return same
	}
	refusal := Check(file, after, true)
	if strings.Contains(failure.Error(), "incompatible") && refusal != nil && Check(file, before, false) == nil {
		return incompatible
	}
	if strings.Contains(failure.Error(), updateCommand) && refusal == nil && Check(file, after, false) == nil {
		return unlisted
	}
	return failure.Error()
}

func TestAMissingListingFails(t *testing.T) {
	if err := Check(filepath.Join(t.TempDir(), "none.txt"), []string{"a"}, false); err == nil {
		t.Error("it passed")
	}
}

func TestAListingMayHaveWindowsLineEnds(t *testing.T) {
	file := filepath.Join(t.TempDir(), "listing.txt")
	if err := os.WriteFile(file, []byte("# comment\r\nb\r\na\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := Check(file, []string{"a", "b"}, false); err != nil {
		t.Error(err)
	}
}

func TestEachChangeOfACommandIsJudged(t *testing.T) {
	program := func(edit func(run *cobra.Command)) []string {
		root, run := &cobra.Command{Use: "app"}, &cobra.Command{Use: "run", Aliases: []string{"r"}, Args: cobra.RangeArgs(1, 2)}
		root.PersistentFlags().String("db", "", "")
		run.Flags().IntP("limit", "n", 10, "")
		root.AddCommand(run)
		edit(run)
		return Commands(root)
	}
	for name, c := range map[string]struct {
		want string
		edit func(*cobra.Command)
	}{
		"another name":        {incompatible, func(c *cobra.Command) { c.Use = "start" }},
		"no alias":            {incompatible, func(c *cobra.Command) { c.Aliases = nil }},
		"fewer arguments":     {incompatible, func(c *cobra.Command) { c.Args = cobra.ExactArgs(1) }},
		"no flag":             {incompatible, func(c *cobra.Command) { c.ResetFlags() }},
		"another type":        {incompatible, func(c *cobra.Command) { c.ResetFlags(); c.Flags().StringP("limit", "n", "10", "") }},
		"another default":     {incompatible, func(c *cobra.Command) { c.Flag("limit").DefValue = "20" }},
		"no shorthand":        {incompatible, func(c *cobra.Command) { c.Flag("limit").Shorthand = "" }},
		"no longer inherited": {incompatible, func(c *cobra.Command) { c.Root().ResetFlags(); c.Root().Flags().String("db", "", "") }},
		"a new required flag": {incompatible, func(c *cobra.Command) { c.Flags().Bool("yes", false, ""); _ = c.MarkFlagRequired("yes") }},
		"a new flag":          {unlisted, func(c *cobra.Command) { c.Flags().Bool("yes", false, "") }},
		"a new command":       {unlisted, func(c *cobra.Command) { c.Root().AddCommand(&cobra.Command{Use: "stop"}) }},
		"more arguments":      {unlisted, func(c *cobra.Command) { c.Args = cobra.ArbitraryArgs }},
		"new help":            {same, func(c *cobra.Command) { c.Use, c.Flag("limit").Usage = "run GRAPH", "at most" }},
	} {
		if got := judge(t, program(func(*cobra.Command) {}), program(c.edit)); got != c.want {
			t.Errorf("%s is %s, want %s", name, got, c.want)
		}
	}
}

func TestEachChangeOfARouteIsJudged(t *testing.T) {
	routes := func(paths string) []string {
		lines, err := Routes(strings.NewReader(`{"paths":{` + paths + `}}`))
		if err != nil {
			t.Fatal(err)
		}
		return lines
	}
	for paths, want := range map[string]string{
		`"/«a|b»":{"get":{}}`:    incompatible,
		`"/a":{"«get|post»":{}}`: incompatible,
		`"/a":{"get":{"parameters":[«{"name":"n","in":"query"}|»]}}`:                 incompatible,
		`"/a":{"get":{"parameters":[«|{"name":"n","in":"query","required":true}»]}}`: incompatible,
		`"/a":{"get":{"parameters":[«|{"name":"n","in":"query"}»]}}`:                 unlisted,
		`"/a":{"get":{}«|,"put":{}»}`:                                                unlisted,
		`"/a":{"get":{"summary":"«Get|Read»"}}`:                                      same,
	} {
		before, after := versions(paths)
		if got := judge(t, routes(before), routes(after)); got != want {
			t.Errorf("%s is %s, want %s", paths, got, want)
		}
	}
}
