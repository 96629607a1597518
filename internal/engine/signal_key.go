package engine

import "reflect"

// SignalKey returns the key of a signal that is sent with these options. A signal
// starts no run, so it refuses every other option.
func (o RunOptions) SignalKey() (string, error) {
	if !reflect.DeepEqual(o, RunOptions{Key: o.Key}) {
		return "", invalid("a signal takes no option but RequestKey; leave out the others")
	}
	return o.Key, nil
}
