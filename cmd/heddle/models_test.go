package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/test/clitest"
)

func TestAModelsOptionsReachTheProviderAndStayWithTheThread(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		echo, _ := json.Marshal(gjson.GetBytes(body, "[model,max_output_tokens,temperature,reasoning.effort]").Raw)
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, `data: {"type":"response.completed","response":{"output":[{"type":"message","content":[{"text":`+string(echo)+"}]}]}}\n\n")
	}))
	defer server.Close()
	sh := clitest.New(t).With("OPENAI_BASE_URL=" + server.URL)
	const want = `["qwen3:8b",99,0.5,"low"]`
	sh.Run("run", "agent", "Hi", "--thread", "t", "--model", "openai:qwen3:8b?api=responses&max_tokens=99&temperature=0.5&reasoning_effort=low").Says(want)
	sh.Run("run", "agent", "Again", "--thread", "t").Says(want)
}

func TestMistakesInAModelsOptions(t *testing.T) {
	for text, want := range map[string]string{
		"m?max_tokens=many":    "positive whole number",
		"m?temperature":        "needs one value",
		"m?seed=1&seed=2":      "needs one value",
		"m?thinking={type:on}": "starts like JSON",
		"m?stop=100%":          "escaped as in a URL",
	} {
		if _, err := parseModel(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestOptionsAreFoundInARunsMetadata(t *testing.T) {
	for metadata, want := range map[string]bool{`"openai:m?a=1"`: true, `"openai:m\ud800\u003fa=1"`: true, `"openai:m"`: false, ``: false} {
		if got := hasOptions([]byte(metadata)); got != want {
			t.Errorf("%s gave %t", metadata, got)
		}
	}
}
