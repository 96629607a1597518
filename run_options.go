package heddle

import (
	"errors"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
)

// RunOption configures one run. Options are stored with the run, so that they
// still hold when it is recovered.
type RunOption func(*runOptions) error

type runOptions struct{ engine.RunOptions }

// RequestKey makes a call safe to repeat. A call with a key that the thread has
// seen applies nothing: it goes on with that run if it is unfinished, or returns
// its result, or [ErrPruned]. The key, of up to 255 bytes, is the run's id.
//
// Each call needs its own: an answer under an input's key is [ErrInvalid], but
// another input under it counts as a repeat. [Thread.Signal] takes one too.
func RequestKey(key string) RunOption {
	return func(o *runOptions) error {
		o.Key = key
		return engine.CheckID("request key", key, checkpoint.MaxIDBytes)
	}
}

// Steer lets a call's input join the thread's unfinished run, where it would otherwise get
// [ErrBusy] or take that run's place. The input is written before that run's next top-level
// step, and nothing is cancelled or repeated. If the run ends first, or there is none, the
// input starts a run as usual. The call's other options apply only then.
//
// The call returns the result of the run that has the input. If that sleeps or is
// paused it returns at once, and the input is kept until the run goes on. Ending ctx ends
// only the wait. [Thread.Stream] has the run's events if this Graph runs it, and
// [Thread.Start] returns the call's request key, which repeats of the call can use.
func Steer() RunOption {
	return func(o *runOptions) error {
		o.Steer = true
		return nil
	}
}

// Metadata is stored with the run, up to 1 MiB of JSON. History shows it on the
// run's checkpoints and answers, and can be filtered by it.
func Metadata(metadata map[string]any) RunOption {
	return func(o *runOptions) error { return engine.AddMetadata(&o.Options, metadata) }
}

// Settings are a run's parameters, such as a tenant or a model's name, up to
// 1 MiB of JSON. Nodes read them with [SettingsOf]. A call that goes on without
// new input keeps the last run's, unless it has its own. They are stored, so
// keep secrets in closures or the context instead.
func Settings(settings any) RunOption {
	return func(o *runOptions) error { return engine.SetSettings(&o.Options, settings) }
}

// StepLimit ends a call with [ErrStepLimit] if it has more to do after n steps.
// A subgraph counts its own. The default is 10,000.
func StepLimit(n int) RunOption {
	return func(o *runOptions) error {
		o.StepLimit = n
		return atLeastOne("StepLimit", n)
	}
}

// Concurrency runs at most n tasks of a step at a time. Each subgraph call has
// its own n. By default there is no limit.
func Concurrency(n int) RunOption {
	return func(o *runOptions) error {
		o.Concurrency = n
		return atLeastOne("Concurrency", n)
	}
}

func atLeastOne(option string, n int) error {
	if n < 1 {
		return fmt.Errorf("%s is %d; it must be at least 1", option, n)
	}
	return nil
}

// BreakBefore stops the run ahead of any step that holds one of these nodes.
// A node in a subgraph is named by its path, "team/writer", and "*" or "team/*"
// names all of one graph. [Thread.Continue] goes on.
func BreakBefore(nodes ...string) RunOption {
	return func(o *runOptions) error {
		o.Before = append(o.Before, nodes...)
		return nil
	}
}

// BreakAfter is [BreakBefore] for the moment when such a step has been saved.
func BreakAfter(nodes ...string) RunOption {
	return func(o *runOptions) error {
		o.After = append(o.After, nodes...)
		return nil
	}
}

// DurabilityMode says when a run's steps reach the Saver. In every mode the
// input, each result of [Once] and the end of the call are saved at once.
type DurabilityMode uint8

// The durability modes.
const (
	// Sync saves each step before the next starts. It is the default.
	Sync = DurabilityMode(journal.Sync)
	// Async saves each step while the next runs. A crash can repeat one more step.
	Async = DurabilityMode(journal.Async)
	// Exit saves the steps when the call ends. A crash can repeat them all.
	Exit = DurabilityMode(journal.Exit)
)

// Durability sets the run's [DurabilityMode].
func Durability(mode DurabilityMode) RunOption {
	return func(o *runOptions) error {
		o.Durability = journal.Durability(mode)
		if mode < Sync || mode > Exit {
			return errors.New("the durability must be Sync, Async or Exit")
		}
		return nil
	}
}

// Managed tells [Recover] to leave the run alone, because a job queue will
// repeat the call under its [RequestKey] if it dies or sleeps.
func Managed() RunOption {
	return func(o *runOptions) error {
		o.Managed = true
		return nil
	}
}
