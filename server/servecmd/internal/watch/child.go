package watch

import (
	"context"
	"io"
	"os"
	"os/exec"
)

// childVariable is set for the program that Run starts.
const childVariable = "HEDDLE_WATCHED"

// IsChild reports whether this process was started by [Run].
func IsChild() bool { return os.Getenv(childVariable) != "" }

// OnStop calls stop in a child, once [Run] wants it to exit.
//
// Run asks by closing the child's standard input. Unlike a signal, that works on Windows, and
// it also happens if the parent is killed, so that no child is left behind.
func OnStop(stop func()) {
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // an error is as good as the end
		stop()
	}()
}

// child is one run of the program.
type child struct {
	askToExit context.CancelFunc
	exited    chan struct{}
}

// start runs the program until ctx ends or the child is stopped.
func (c Config) start(ctx context.Context, program string) (*child, error) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, c.Args...)
	cmd.Env = append(os.Environ(), childVariable+"=1")
	cmd.Stdout = c.Stdout
	cmd.Stderr = c.Stderr
	stdin, err := cmd.StdinPipe()
	if err == nil {
		cmd.Cancel = stdin.Close
		cmd.WaitDelay = c.KillAfter
		err = cmd.Start()
	}
	if err != nil {
		cancel()
		return nil, err
	}

	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait() // ProcessState says how it ended
		switch {
		case ctx.Err() == nil:
			c.say("The server has stopped (%v). Save a change to start it again.", cmd.ProcessState)
		case !cmd.ProcessState.Success():
			c.say("The server did not shut down cleanly (%v).", cmd.ProcessState)
		}
	}()
	return &child{askToExit: cancel, exited: exited}, nil
}

func (c *child) running() bool {
	select {
	case <-c.exited:
		return false
	default:
		return true
	}
}

// stop returns once the child has exited.
func (c *child) stop() {
	c.askToExit()
	<-c.exited
}
