//go:build unix

package main

import (
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/google/uuid"

	"github.com/heddle/heddle/internal/test/clitest"
)

// servedURL waits for the next server to start, and returns its address.
func servedURL(server clitest.Process) string {
	_, url, _ := strings.Cut(server.Until("Serving on ").Stdout, "Serving on ")
	return strings.TrimSpace(url)
}

// expectReply sends a request, and returns a reply that has the wanted text.
func expectReply(t *testing.T, method, url, body, want string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reply.Body.Close() }() // it was only read
	text, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != http.StatusOK || !strings.Contains(string(text), want) {
		t.Fatalf("%s %s: %s (%v), want %q in:\n%s", method, url, reply.Status, err, want, text)
	}
	return string(text)
}

func TestWatchRestartsANewModuleAndKeepsItsThreads(t *testing.T) {
	t.Parallel()
	m, _ := generate(t)
	// The first version never finishes a payment, so a run is sure to be under way at the restart.
	source := m.Read("main.go")
	const receipt = `return "receipt-" + order, err`
	stuck := strings.NewReplacer("(_ context.Context", "(ctx context.Context", receipt, "<-ctx.Done()\nreturn order, ctx.Err()")
	m.Write("main.go", stuck.Replace(source))

	cmd := m.goCommand("run", ".", "serve", "--watch", "--addr", "127.0.0.1:0", "--grace", "2s")
	// Ctrl-C goes to a process group, so the command gets one of its own.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	server := m.Start(cmd)
	url := servedURL(server)
	expectReply(t, "GET", url+"/studio/", "", "<title>")

	const (
		ask     = `{"assistant_id": "refund", "input": {"order": "7"}, "if_not_exists": "create"}`
		approve = `{"assistant_id": "refund", "command": {"resume": true}}`
	)
	waiting, paying := "/threads/"+uuid.NewString(), "/threads/"+uuid.NewString()
	expectReply(t, "POST", url+waiting+"/runs/wait", ask, "Refund order 7?")
	expectReply(t, "POST", url+paying+"/runs/wait", ask, "Refund order 7?")
	_, rest, _ := strings.Cut(expectReply(t, "POST", url+paying+"/runs", approve, `"run_id":"`), `"run_id":"`)
	runID, _, _ := strings.Cut(rest, `"`)
	server.Until("Paying back").Omits("Building") // the database has been written to meanwhile

	m.Write("main.go", source+"\nvar _ = mistake\n")
	server.Until("keeps running").Says("undefined: mistake")
	expectReply(t, "GET", url+paying, "", `"status":"busy"`)

	m.Write("main.go", strings.Replace(source, `"receipt-"`, `"new-"`, 1))
	url = servedURL(server)
	expectReply(t, "GET", url+paying+"/runs/"+runID+"/join", "", "Order 7 was refunded: new-7.")
	expectReply(t, "POST", url+waiting+"/runs/wait", approve, "Order 7 was refunded: new-7.")

	if err := syscall.Kill(-cmd.Process.Pid, syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	server.Rest().Says("shutting down").Omits("Building", "watch: The server")
}
