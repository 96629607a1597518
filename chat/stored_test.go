package chat

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestFastPathAgreesWithEncodingJSON(t *testing.T) {
	pieces := []string{
		"word ", "eight by", "é", "😀", "!", "#", "[", "]", "\x7f", `\n`, `\"`, `\\`, `\/`, `\b`, `\f`, `\r`, `\t`,
		`\u0000`, `\u00e9`, `\\u0000`, `\ud83d\ude00`, `,\"content\":\"`,
	}
	faults := []string{"\n", "\x1f", `"`, `\`, `\x`, `\u12`, `\u+123`}
	fast := 0
	for seed := range uint64(5000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		for range random.IntN(12) {
			from := pieces
			if random.IntN(20) == 0 {
				from = faults
			}
			text.WriteString(from[random.IntN(len(from))])
		}
		end := `"}`
		if random.IntN(10) == 0 {
			end = `","name":"ann"}`
		}
		data := []byte(`{"type":"ai","id":"1","content":"` + text.String() + end)
		if random.IntN(10) == 0 {
			data = data[:random.IntN(len(data))]
		}
		var want struct{ Content, Name string }
		var got Message
		wantErr, err := json.Unmarshal(data, &want), got.UnmarshalJSON(data)
		if (err != nil) != (wantErr != nil) || got.Content != want.Content || got.Name != want.Name {
			t.Fatalf("seed %d: %s gave %q, %v; want %q, %v", seed, data, got.Content, err, want.Content, wantErr)
		}
		if _, ok := readTextMessage(data); ok {
			fast++
		}
	}
	if fast < 2500 {
		t.Errorf("only %d cases took the fast path", fast)
	}
}

func TestFastPathLeavesNestedContentAlone(t *testing.T) {
	var m Message
	err := m.UnmarshalJSON([]byte(`{"type":"ai","additional_kwargs":{"a":1,"content":"inner"}}`))
	if err != nil || m.Content != "" || string(m.Extra["content"]) != `"inner"` {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestBareMessagesReadAsAnyOther(t *testing.T) {
	for _, data := range []string{
		`{"type":"ai","id":"1","content":"a\nb"}`,
		`{"type":"human","id":"é","content":""}`,
		`{"type":"human","id":"a\"b","content":"x"}`,
		`{"type":"ai","id":"1","name":"ann","content":"x"}`,
		`{"type":"tool","id":"1","content":"x"}`,
		`{"type":"ai","id":","content":"x"}`,
		`{"type":"ai","id":"1","content":"x","content":"y"}`,
		`{"type":"ai","id":"1"}`,
		`{"type":"ai","id":"1","content":null}`,
		`{"type":"ai","id":"1","content":"\ud83d"}`,
		"{\"type\":\"ai\",\"id\":\"1\",\"content\":\"\xff\"}",
	} {
		var got, want Message
		err, wantErr := got.UnmarshalJSON([]byte(data)), want.UnmarshalJSON([]byte(" "+data)) // the space rules out the fast path
		if (err != nil) != (wantErr != nil) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, %v; want %+v, %v", data, got, err, want, wantErr)
		}
	}
}
