package cli

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
)

const (
	// completionWait keeps a database that does not answer from freezing the prompt.
	completionWait = 3 * time.Second
	mostChoices    = 1000
)

// Anyone who starts a thread chooses its id, so only words that mean nothing to a shell are offered.
var inertWord = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_@+:./-]*$`)

// choices lists what could be typed, after the arguments so far. A tab may
// separate a choice from its description.
type choices func(ctx context.Context, args []string, typed string) ([]string, error)

// addCompletionCommand adds cobra's command, which by itself takes a misspelt shell for a call for help.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" && !cmd.Runnable() {
			cmd.Args = knownCommand
			cmd.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
		}
	}
}

// complete has a built-in command complete its flags by their names, and its
// arguments by theirs in its usage line.
func (e *Env) complete(cmd *cobra.Command) {
	names := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(cmd.Use))[1:]
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		var name string
		if len(args) < len(names) {
			name = names[len(args)]
		} else if slices.Contains(names, "THREAD...") {
			name = "THREAD..."
		}
		switch {
		case name == "FILE":
			return nil, cobra.ShellCompDirectiveDefault
		case name == "GRAPH":
			return among(e.graphNames()).offer(cmd, args, typed)
		case strings.HasPrefix(name, "THREAD") && cmd.Name() != "import": // whose threads are in the archive
			return choices(e.threadChoices).offer(cmd, args, typed)
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}

	nodes := e.nodeChoices(slices.Contains(names, "GRAPH"))
	byFlag := map[string]cobra.CompletionFunc{
		"status":       among(statuses).offer,
		"strategy":     among(strategies).offer,
		"graph":        among(e.graphNames()).offer,
		"thread":       choices(e.threadChoices).offer,
		"at":           choices(e.checkpointChoices).offer,
		"interrupt":    choices(e.questionChoices).offer,
		"as":           nodes.offer,
		"goto":         nodes.offer,
		"break-before": nodes.offer,
		"break-after":  nodes.offer,
		"fixture":      cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		"archive":      cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		complete := byFlag[flag.Name]
		if complete == nil {
			complete = cobra.NoFileCompletions
		}
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // the flag exists, and is visited once
	})
}

func (e *Env) completeModel(*cobra.Command, []string, string) (providers []string, _ cobra.ShellCompDirective) {
	for _, name := range slices.Sorted(maps.Keys(e.app.Models)) {
		providers = append(providers, name+":")
	}
	return providers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

// offer is a cobra.CompletionFunc. A prompt has no room for errors, so they go to cobra's debug log.
func (list choices) offer(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(cmd.Context(), completionWait)
	defer cancel()
	found, err := list(ctx, args, typed)
	if err != nil {
		cobra.CompDebugln(err.Error(), false)
	}
	return slices.DeleteFunc(found, func(choice string) bool {
		word, _, _ := strings.Cut(choice, "\t")
		return !strings.HasPrefix(word, typed) || !inertWord.MatchString(word)
	}), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

func among(words []string) choices {
	return func(context.Context, []string, string) ([]string, error) { return slices.Clone(words), nil }
}

func (e *Env) threadChoices(ctx context.Context, args []string, typed string) (found []string, _ error) {
	db, err := e.database(ctx, Read)
	if err != nil {
		return nil, err
	}
	for info, err := range db.Threads(ctx, heddle.ThreadQuery{
		Prefix: typed,
		Order:  checkpoint.ByUpdated,
		Desc:   true,
		Limit:  mostChoices,
	}) {
		if err != nil {
			return nil, err
		}
		if inertWord.MatchString(info.ID) && !slices.Contains(args, info.ID) {
			found = append(found, fmt.Sprintf("%s\t%s", info.ID, info.Status))
		}
	}
	return found, nil
}

// ofThread lists something of the thread that the first argument names.
func (e *Env) ofThread(ctx context.Context, args []string, list func(*thread) ([]string, error)) ([]string, error) {
	if len(args) == 0 {
		return nil, nil
	}
	db, err := e.database(ctx, Read)
	if err != nil {
		return nil, err
	}
	return list(db.Thread(args[0]))
}

func (e *Env) checkpointChoices(ctx context.Context, args []string, _ string) ([]string, error) {
	return e.ofThread(ctx, args, func(t *thread) (found []string, _ error) {
		for s, err := range t.History(ctx, heddle.HistoryQuery{Limit: mostChoices, WithoutValues: true}) {
			if err != nil {
				return nil, err
			}
			found = append(found, fmt.Sprintf("%s\tstep %d", s.ID, s.Step))
		}
		return found, nil
	})
}

func (e *Env) questionChoices(ctx context.Context, args []string, _ string) ([]string, error) {
	return e.ofThread(ctx, args, func(t *thread) (found []string, _ error) {
		state, err := t.State(ctx)
		for _, q := range state.Interrupts {
			found = append(found, q.ID)
		}
		return found, err
	})
}

// nodeChoices lists the nodes of the first argument, which is a graph or else a thread.
func (e *Env) nodeChoices(isGraph bool) choices {
	nodesOf := func(graph string) (found []string, _ error) {
		topology, err := e.topology(graph)
		for _, node := range topology.Nodes {
			found = append(found, node.Name)
		}
		return found, err
	}
	return func(ctx context.Context, args []string, _ string) ([]string, error) {
		if isGraph && len(args) > 0 {
			return nodesOf(args[0])
		}
		return e.ofThread(ctx, args, func(t *thread) ([]string, error) {
			info, err := t.Info(ctx)
			if err != nil {
				return nil, err
			}
			return nodesOf(info.Graph)
		})
	}
}
