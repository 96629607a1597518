// Package servertest runs servers as child processes, for tests that stop and kill them.
package servertest

import (
	"bufio"
	"bytes"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// Process is a running "serve" command.
type Process struct {
	URL string
	// Exited is closed when it has ended.
	Exited chan struct{}

	cmd *exec.Cmd
	mu  sync.Mutex
	log bytes.Buffer
}

// Start runs cmd, which must listen on a port of its own choice, until the test ends.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := Launch(t, cmd)
	if p.URL == "" {
		t.Fatal("the server did not start")
	}
	return p
}

// Launch is Start for a process that may end before it has a URL.
func Launch(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Exited: make(chan struct{}), cmd: cmd}
	cmd.Stderr = p
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n') // it is empty if the process has ended
	go func() {
		_ = cmd.Wait() // tests kill it
		close(p.Exited)
	}()
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() || strings.Contains(p.Log(), "DATA RACE") {
			t.Errorf("the log of %s:\n%s", p.URL, p.Log())
		}
	})
	p.URL = strings.TrimSpace(strings.TrimPrefix(line, "Serving on "))
	return p
}

// Write takes the process's log.
func (p *Process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.Write(data)
}

// Log returns what the process has logged.
func (p *Process) Log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Kill ends the process at once, and waits for that.
func (p *Process) Kill() {
	p.Signal(os.Kill)
	<-p.Exited
}

// RoundRobin returns the URL of a proxy that sends each request to the next of the servers.
func RoundRobin(t testing.TB, servers ...string) string {
	t.Helper()
	var targets []*url.URL
	for _, server := range servers {
		target, err := url.Parse(server)
		if err != nil {
			t.Fatal(err)
		}
		targets = append(targets, target)
	}
	var turn atomic.Uint64
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(targets[turn.Add(1)%uint64(len(targets))]) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	return proxy.URL
}
