package chat_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
)

// conversation builds a message from each word, which is also its ID and text:
// s is system, u user, a assistant, cXY calls X and Y, and rX is X's result.
func conversation(words string) (messages []chat.Message) {
	for word := range strings.FieldsSeq(words) {
		m := map[byte]chat.Message{'s': chat.System(word), 'u': chat.User(word), 'a': chat.Assistant(word), 'c': chat.Assistant(word)}[word[0]]
		for _, id := range word[1:] {
			if call := (chat.ToolCall{ID: string(id), Name: "f"}); word[0] == 'c' {
				m.ToolCalls = append(m.ToolCalls, call)
			} else if word[0] == 'r' {
				m = chat.ToolResult(call, word)
			}
		}
		m.ID = word
		messages = append(messages, m)
	}
	return messages
}

func words(messages []chat.Message) string {
	var ids []string
	for _, m := range messages {
		ids = append(ids, m.ID)
	}
	return strings.Join(ids, " ")
}

func oneEach(chat.Message) int { return 1 }

func TestTrim(t *testing.T) {
	for _, c := range []struct {
		in     string
		budget int
		want   string
		over   bool
	}{
		{"", 0, "", false},
		{"s a0 u1 a1", 4, "s a0 u1 a1", false},
		{"s u1 a1 u2 a2 u3", 5, "s u2 a2 u3", false},
		{"u1 a1 s u2", 2, "s u2", false},
		{"u1 cab ra rb a1 u2", 5, "u2", false},
		{"s u1 cab ra rb cd rd", 6, "s u1 cd rd", false},
		{"u1 ca ra cbd rb rd", 3, "u1 cbd rb rd", true},
		{"u1 ca u2 ra", 2, "u1 ca u2 ra", true},
		{"s u1", 1, "s u1", true},
	} {
		got, err := chat.Trim(conversation(c.in), c.budget, oneEach)
		if words(got) != c.want || errors.Is(err, chat.ErrTooLong) != c.over {
			t.Errorf("%q in %d gave %q, %v; want %q", c.in, c.budget, words(got), err, c.want)
		}
	}
}

func TestTrimNeverSplitsACallFromItsResult(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		var script, open []string
		for i := range 20 {
			switch n, id := random.IntN(6), string(rune('A'+i)); {
			case n < 2 && len(open) > 0:
				at := random.IntN(len(open))
				script, open = append(script, "r"+open[at]), slices.Delete(open, at, at+1)
			case n < 3:
				script, open = append(script, "c"+id+strings.ToLower(id)), append(open, id, strings.ToLower(id))
			default:
				script = append(script, "sua"[n-3:n-2]+strconv.Itoa(i))
			}
		}
		budget := random.IntN(22)
		got, err := chat.Trim(conversation(strings.Join(script, " ")), budget, oneEach)
		kept := strings.Fields(words(got))
		if (len(kept) > budget) != (err != nil) {
			t.Errorf("seed %d: kept %d in a budget of %d, %v", seed, len(kept), budget, err)
		}
		for _, word := range script {
			if word[0] != 'r' {
				continue
			}
			call := "c" + strings.ToUpper(word[1:]) + strings.ToLower(word[1:])
			if slices.Contains(kept, word) != slices.Contains(kept, call) {
				t.Errorf("seed %d: %v splits %s from %s", seed, kept, word, call)
			}
		}
	}
}

func TestEstimateTokens(t *testing.T) {
	for want, m := range map[int]chat.Message{
		104:  chat.User(strings.Repeat("abcd", 100)),
		8:    chat.User("你好世界"),
		1504: decode(t, `{"role":"user","content":[{"type":"image","data":"`+strings.Repeat("cG5n", 9000)+`"}]}`),
		11:   chat.Assistant("", chat.ToolCall{Name: "add", Args: []byte(`{"a":1}`)}),
	} {
		if got := chat.EstimateTokens(m); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
