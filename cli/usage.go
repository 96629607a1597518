package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heddle/heddle/internal/suggest"
)

// usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// takes checks that a command has the named arguments, and at most optional more.
func takes(optional int, required ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch most := len(required) + optional; {
		case len(args) < len(required):
			return fmt.Errorf("%s is missing; the usage is: %s", required[len(args)], cmd.UseLine())
		case len(args) > most && optional > 0:
			return fmt.Errorf("unexpected argument %q; put text that has spaces in quotes", args[most])
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q; the usage is: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}

func knownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			names = append(names, cmd.Name())
		}
	}
	return fmt.Errorf("there is no command %q; %s", args[0], suggest.Hint(args[0], names))
}

// flagError adds the nearest flag to the error for an unknown one.
func flagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	typed := unknown.GetSpecifiedName()
	short := unknown.GetSpecifiedShortnames()
	if short == "" {
		return fmt.Errorf("there is no flag --%s; %s", typed, suggest.Hint("--"+typed, names))
	}
	if name, _, _ := strings.Cut(short, "="); cmd.Flags().Lookup(name) != nil {
		return fmt.Errorf("there is no flag -%s; did you mean %q?", name, "--"+name)
	}
	return fmt.Errorf("there is no flag -%s; put -- before an argument that starts with a dash", short)
}
