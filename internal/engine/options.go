package engine

import (
	"fmt"
	"reflect"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// maxOptionBytes bounds a run's metadata, and its settings.
const maxOptionBytes = 1 << 20

// AddMetadata adds to a run's metadata.
func AddMetadata(o *journal.Options, metadata map[string]any) error {
	if o.Metadata == nil && len(metadata) > 0 {
		o.Metadata = map[string][]byte{}
	}
	for key, value := range metadata {
		text, err := Canonical(value)
		if err == nil {
			err = CheckID("key", key, checkpoint.MaxIDBytes)
		}
		if err != nil {
			return fmt.Errorf("metadata %q: %w", key, err)
		}
		o.Metadata[key] = []byte(text)
	}
	size := 0
	for key, value := range o.Metadata {
		size += len(key) + len(value)
	}
	return checkOptionSize("metadata", size)
}

// SetSettings sets a run's settings.
func SetSettings(o *journal.Options, settings any) (err error) {
	o.Settings, err = state.Marshal(settings)
	if err != nil {
		return fmt.Errorf("settings: %w", err)
	}
	return checkOptionSize("settings", len(o.Settings))
}

func checkOptionSize(what string, size int) error {
	if size > maxOptionBytes {
		return fmt.Errorf("%d bytes of %s are over the limit of %d; put large values in the state", size, what, maxOptionBytes)
	}
	return nil
}

// RunOptions are what the root package's run options set.
type RunOptions struct {
	journal.Options
	Key   string
	Steer bool
}

// ApplyRunOptions returns what some of the root package's run options ask for. It is
// generic so that their insides need not be in the API.
func ApplyRunOptions[O ~func(*T) error, T ~struct{ RunOptions }](opts []O) (RunOptions, error) {
	var chosen T
	for _, opt := range opts {
		if opt == nil {
			return RunOptions{}, invalid("a run option is nil; leave it out")
		}
		if err := opt(&chosen); err != nil {
			return RunOptions{}, invalid("%w", err)
		}
	}
	return struct{ RunOptions }(chosen).RunOptions, nil
}

// SignalKey returns the key of a signal that is sent with these options. A signal
// starts no run, so it refuses every other option.
func (o RunOptions) SignalKey() (string, error) {
	if !reflect.DeepEqual(o, RunOptions{Key: o.Key}) {
		return "", invalid("a signal takes no option but RequestKey; leave out the others")
	}
	return o.Key, nil
}
