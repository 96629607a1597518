package chat_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
)

// FuzzMessageFastPath compares a message that is laid out as a stored one with
// the same message after a space, which is read the ordinary way.
func FuzzMessageFastPath(f *testing.F) {
	f.Add(`ai","id":"1`, `eight by\n\u00e9\"é","name":"ann"}`)
	f.Add(`human`, `\ud83d\ude00","content":"again"}`)
	f.Add(`tool","tool_call_id":"c`, `a","additional_kwargs":{"content":"b"},"artifact":[1]}`)
	f.Add(`ai`, `a","content":""}`)
	f.Add(`ai`, "\xff\"}")
	f.Fuzz(func(t *testing.T, before, after string) {
		members := `"type":"` + before + `","content":"` + after
		var fast, plain chat.Message
		err, want := json.Unmarshal([]byte("{"+members), &fast), json.Unmarshal([]byte("{ "+members), &plain)
		if (err == nil) != (want == nil) || err == nil && encode(t, fast) != encode(t, plain) {
			t.Errorf("{%s\ngave %+v, %v\nwant %+v, %v", members, fast, err, plain, want)
		}
	})
}

// FuzzConversation reads any JSON as a graph's messages. What is accepted must be stable once stored.
func FuzzConversation(f *testing.F) {
	f.Add([]byte(`"hello"`))
	f.Add([]byte(`[{"type":"human","id":"0","content":[{"type":"` + "\xff" + `"}]}]`))
	f.Add([]byte(`[["user","a"],{"role":"assistant","id":"1","tool_calls":[{"id":"c","function":{"name":"f","arguments":"{"}}]},{"type":"remove","id":"1"}]`))
	f.Add([]byte(`[{"type":"human","id":"1","content":[{"type":"image_url","image_url":{"url":"data:image/png;base64,AA=="}}]}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second chat.Messages
		if json.Unmarshal(data, &first) != nil {
			return
		}
		stored := encode(t, first)
		if err := json.Unmarshal([]byte(stored), &second); err != nil || !reflect.DeepEqual(tokens(encode(t, second)), tokens(stored)) {
			t.Errorf("%s\nbecame %s, %v", stored, encode(t, second), err)
		}
	})
}

// tokens leaves out how a JSON text spells its strings.
func tokens(text string) (all []json.Token) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		all = append(all, token)
	}
	return all
}
