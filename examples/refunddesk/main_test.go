package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/test/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, main) }

// The keys of keys.json.
const (
	customer      = "demo-customer"
	otherCustomer = "demo-other-customer"
	reviewer      = "demo-reviewer"
)

// desk is the program, serving in a process of its own.
type desk struct {
	clitest.Shell
	url    string
	stdout *bufio.Reader
}

func serve(t *testing.T) desk {
	t.Parallel()
	d := desk{Shell: clitest.New(t).With("OTEL_SDK_DISABLED=true")}
	cmd := d.Command("serve", "--addr", "127.0.0.1:0", "--keys", must(filepath.Abs("keys.json")))
	cmd.Stderr = t.Output()
	d.stdout = bufio.NewReader(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	d.url = strings.TrimPrefix(d.nextLine(), "Serving on ")
	d.nextLine() // Studio's address
	return d
}

func (d desk) nextLine() string { return strings.TrimSpace(must(d.stdout.ReadString('\n'))) }

// post sends a request that must get a status.
func (d desk) post(key, path, body string, status int) gjson.Result {
	d.T.Helper()
	req := must(http.NewRequestWithContext(d.T.Context(), http.MethodPost, d.url+path, strings.NewReader(body)))
	req.Header.Set("X-Api-Key", key)
	resp := must(http.DefaultClient.Do(req))
	defer func() { _ = resp.Body.Close() }()
	answer := must(io.ReadAll(resp.Body))
	if resp.StatusCode != status {
		d.T.Fatalf("POST %s %s: got %d %s, want %d", path, body, resp.StatusCode, answer, status)
	}
	return gjson.ParseBytes(answer)
}

func (d desk) expect(got gjson.Result, want string) {
	d.T.Helper()
	if !strings.Contains(got.String(), want) {
		d.T.Errorf("got %s, want %s", got, want)
	}
}

// ask sends the customer's request, and returns its thread's id and the id of its question.
func (d desk) ask() (thread, question string) {
	thread = d.post(customer, "/threads", `{}`, http.StatusOK).Get("thread_id").Str
	asked := d.post(customer, runs(thread), `{"assistant_id": "refund", "input": {"order": "1042", "cents": 4500}}`, http.StatusOK)
	d.expect(asked.Get("__interrupt__.0.value"), "Refund 4500 cents of order 1042 to customer-17?")
	return thread, asked.Get("__interrupt__.0.id").Str
}

func runs(thread string) string { return "/threads/" + thread + "/runs/wait" }

func answering(question string, approved bool) string {
	return fmt.Sprintf(`{"assistant_id": "refund", "command": {"resume": {%q: %t}}}`, question, approved)
}

func TestARefundFromRequestToErasure(t *testing.T) {
	d := serve(t)
	thread, question := d.ask()

	for _, try := range []struct{ body, refusal string }{
		{answering(question, true), "is not for the one who started the run"},
		{`{"assistant_id": "refund", "command": {"goto": "pay"}}`, "a guest may not"},
		{`{"assistant_id": "refund", "input": {"cents": 450000}, "multitask_strategy": "steer"}`, "a guest may steer only with messages"},
	} {
		d.expect(d.post(customer, runs(thread), try.body, http.StatusForbidden), try.refusal)
	}
	d.post(customer, "/threads/"+thread+"/state", `{"as_node": "review", "values": {}}`, http.StatusForbidden)
	d.post(otherCustomer, runs(thread), answering(question, true), http.StatusNotFound)

	inbox := d.post(reviewer, "/threads/search", `{"pause": "question"}`, http.StatusOK)
	d.expect(inbox.Get("0.interrupts.*.0.id"), question)
	done := d.post(reviewer, runs(thread), answering(question, true), http.StatusOK)
	d.expect(done.Get("[outcome,decided_by]"), `["paid","staff-3"]`)
	if paid := d.nextLine(); !strings.HasPrefix(paid, "paid 4500 cents for order 1042") {
		t.Errorf("the server printed %q", paid)
	}

	history := d.post(reviewer, "/threads/"+thread+"/history", `{}`, http.StatusOK)
	d.expect(history.Get("#.subject"), `["staff-3","staff-3","customer-17","customer-17","customer-17"]`)

	d.post(reviewer, "/erase", `{"subject": "customer-17"}`, http.StatusForbidden)
	d.Run("erase", "--owner", "shop", "--subject", "customer-17").Says("Erased 1 thread,")
	d.post(reviewer, "/threads/"+thread+"/history", `{}`, http.StatusNotFound)
}

func TestAnApprovalIsOnlyForTheRequestThatWasSeen(t *testing.T) {
	d := serve(t)
	thread, seen := d.ask()
	raised := d.post(customer, runs(thread), `{"assistant_id": "refund", "input": {"cents": 450000, "outcome": "paid"}}`, http.StatusOK)
	if raised.Get("outcome").Exists() {
		t.Errorf("the customer has set the outcome: %s", raised)
	}
	d.expect(d.post(reviewer, runs(thread), answering(seen, true), http.StatusOK).Get("__error__.error"), "ValueError")
	declined := d.post(reviewer, runs(thread), answering(raised.Get("__interrupt__.0.id").Str, false), http.StatusOK)
	d.expect(declined.Get("outcome"), "declined")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
