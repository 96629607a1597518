package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/research"
	"github.com/heddle/heddle/internal/test/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, main) }

type findings struct {
	Answer   string
	Passages []research.Passage
}

func TestResearchIsPublishedFromAnotherFolder(t *testing.T) {
	t.Parallel()
	sh := clitest.New(t)
	sh.Write("notes/otters.md", "Otters hold hands.")
	elsewhere := clitest.New(t).With("HEDDLE_DB=" + sh.Path("heddle.db"))
	sh.Run("run", "research", "What do otters hold?", "--thread", "t", "--input", `{"dir":"notes","out":"out/a.md"}`, "--break-before", "list")
	elsewhere.Run("resume", "t").Says("> Otters hold hands.", "`otters.md:1`", sh.Path("out/a.md"), " resume t true\n")
	done := clitest.JSON[findings](elsewhere, "resume", "t", "true")
	if done.Status != heddle.StatusIdle || done.Values.Answer == "" || sh.Read("out/a.md") != done.Values.Answer {
		t.Errorf("the run ended as %+v, and published %q", done, sh.Read("out/a.md"))
	}
}

// modelServer speaks both providers' streams. It asks to write a file if it is
// offered that tool and has yet to use it, and otherwise says its own name.
func modelServer(t *testing.T) []string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		if strings.HasSuffix(r.URL.Path, "/messages") {
			for _, event := range []string{
				`"message_start","message":{"id":"m","type":"message","role":"assistant","content":[],"usage":{}}`,
				`"content_block_start","index":0,"content_block":{"type":"text","text":""}`,
				`"content_block_delta","index":0,"delta":{"type":"text_delta","text":"From anthropic [1]."}`,
				`"content_block_stop","index":0`, `"message_delta","delta":{"stop_reason":"end_turn"},"usage":{}`, `"message_stop"`,
			} {
				_, _ = fmt.Fprintf(w, "event: %s\ndata: {\"type\":%s}\n\n", strings.Split(event, `"`)[1], event)
			}
			return
		}
		choice := `"delta":{"content":"From openai [1]."},"finish_reason":"stop"`
		if strings.Contains(string(request), "write_file") && !strings.Contains(string(request), "Wrote") {
			choice = `"delta":{"tool_calls":[{"index":0,"id":"c","type":"function","function":{"name":"write_file",` +
				`"arguments":"{\"path\":\"poem.txt\",\"content\":\"Roses\\nare red\"}"}}]},"finish_reason":"tool_calls"`
		}
		_, _ = fmt.Fprintf(w, "data: {\"choices\":[{\"index\":0,%s}]}\n\ndata: [DONE]\n\n", choice)
	}))
	t.Cleanup(server.Close)
	return []string{"OPENAI_BASE_URL=" + server.URL, "OPENAI_API_KEY=test", "ANTHROPIC_BASE_URL=" + server.URL, "ANTHROPIC_API_KEY=test"}
}

func TestModels(t *testing.T) {
	t.Parallel()
	env := modelServer(t)
	sh := clitest.New(t).With(env...)
	sh.Write("otters.md", "Otters hold hands.")
	for _, provider := range []string{"openai", "anthropic"} {
		sh.Run("run", "research", "otters", "--model", provider+":m").Says("From "+provider+" [1].", "[1] `otters.md:1`")
	}

	sh.Run("run", "agent", "Write a poem.", "--thread", "t", "--model", "openai:m").Says("path: poem.txt", "| are red")
	unapproved := sh.Read("poem.txt")
	clitest.New(t).With(env...).Run("resume", "t", "true", "--db", sh.Path("heddle.db")).Says("From openai")
	if approved := sh.Read("poem.txt"); unapproved != "" || approved != "Roses\nare red" {
		t.Errorf("the file held %q before the approval, and %q after", unapproved, approved)
	}
}

func TestAThreadMovesToEachServer(t *testing.T) {
	for _, name := range []string{"POSTGRES", "MYSQL", "REDIS"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := os.Getenv("HEDDLE_TEST_" + name)
			if url == "" && os.Getenv("HEDDLE_TEST_REQUIRE") == "1" {
				t.Fatalf("HEDDLE_TEST_%s is not set", name)
			} else if url == "" {
				t.Skipf("needs HEDDLE_TEST_%s", name)
			}
			// The tables or keys of this test are kept apart, and reused from run to run.
			separator := map[bool]string{false: "?", true: "&"}[strings.Contains(url, "?")]
			url += separator + map[bool]string{false: "prefix", true: "schema"}[name == "POSTGRES"] + "=command_test_"
			sh, id := clitest.New(t), rand.Text()
			sh.Write("otters.md", "Otters hold hands.")
			sh.Run("run", "research", "otters", "--thread", id)
			sh.Run("export", "archive")

			server := sh.With("HEDDLE_DB=" + url)
			server.Run("migrate")
			server.Run("import", "archive")
			server.Run("verify", id).Says("No damage")
			server.Run("resume", id, "true").Says("published to")
			server.Run("delete", id)
		})
	}
}
