package sqlsaver

import (
	"context"
	"time"
)

// RenewalConnections is the most that a pool for renewals opens. It needs more than one only while some are silent.
const RenewalConnections = 6

// OnEither runs a renewal on its own pool if that gives a connection soon, and otherwise, or if
// it fails there, on the shared one. Connect takes a connection from a pool and gives it back.
// It must let a dial go on after its context ends, or a slow link never gets a connection for renewals.
func OnEither[Pool any](ctx context.Context, own, shared Pool, connect, renew func(context.Context, Pool) error) error {
	soon, cancel := context.WithTimeout(ctx, time.Second)
	err := connect(soon, own)
	cancel()
	if err == nil {
		err = renew(ctx, own)
	}
	// A pool that can open no connection fails at once, and does not wait for one that is in use.
	const (
		tries = 5
		pause = 20 * time.Millisecond
	)
	for try := 0; err != nil && ctx.Err() == nil && try < tries; try++ {
		time.Sleep(pause)
		err = renew(ctx, shared)
	}
	return err
}
