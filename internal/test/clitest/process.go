package clitest

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Process is a program that keeps running while a test reads what it prints.
type Process struct {
	*exec.Cmd
	t      *testing.T
	output *bufio.Scanner
}

// Start starts a prepared command. The end of the test kills it.
func (s Shell) Start(cmd *exec.Cmd) Process {
	s.T.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		s.T.Fatal(err)
	}
	cmd.Stdout = writer
	cmd.Stderr = writer
	err = cmd.Start()
	_ = writer.Close() // the process has its own copy
	if err != nil {
		s.T.Fatal(err)
	}
	s.T.Cleanup(func() {
		_ = cmd.Wait() // the test has waited already, or its context has killed the process
		_ = reader.Close()
	})
	return Process{Cmd: cmd, t: s.T, output: bufio.NewScanner(reader)}
}

// Until reads up to a line that has the text. It returns the lines that it read, with that one last.
func (p Process) Until(text string) Result {
	p.t.Helper()
	var read strings.Builder
	for p.output.Scan() {
		p.t.Log(p.output.Text())
		read.WriteString(p.output.Text() + "\n")
		if strings.Contains(p.output.Text(), text) {
			return Result{t: p.t, Stdout: read.String()}
		}
	}
	p.t.Fatalf("the output ended without %q", text)
	return Result{}
}

// Rest reads to the end of the output. That comes when the process, and each child that shares its output, has exited.
func (p Process) Rest() Result {
	var read strings.Builder
	for p.output.Scan() {
		read.WriteString(p.output.Text() + "\n")
	}
	return Result{t: p.t, Stdout: read.String()}
}
