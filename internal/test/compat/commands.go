package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// mostArguments is how many arguments are tried. No command needs that many, so one that takes them takes any number.
const mostArguments = 4

// Commands lists a command and those under it, with their arguments and flags.
func Commands(cmd *cobra.Command) (lines []string) {
	name := cmd.CommandPath()
	add := func(format string, args ...any) { lines = append(lines, name+fmt.Sprintf(format, args...)) }
	var required []string // they are part of each way to call it, so a new one changes those lines
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		add(" --%s: %s, default %q", flag.Name, flag.Value.Type(), flag.DefValue)
		if flag.Shorthand != "" {
			add(" --%s: also -%s", flag.Name, flag.Shorthand)
		}
		if cmd.PersistentFlags().Lookup(flag.Name) != nil {
			add(" --%s: on every command below", flag.Name)
		}
		if flag.Annotations[cobra.BashCompOneRequiredFlag] != nil {
			required = append(required, " --"+flag.Name)
		}
	})
	for n := range mostArguments + 1 {
		if cmd.ValidateArgs(slices.Repeat([]string{"word"}, n)) == nil {
			add("%s%s", strings.Repeat(" ARG", n), strings.Join(required, ""))
		}
	}
	for _, alias := range cmd.Aliases {
		add(": also %s", alias)
	}
	for _, sub := range cmd.Commands() {
		lines = append(lines, Commands(sub)...)
	}
	return lines
}
