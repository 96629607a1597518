package fit

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"regexp"

	"github.com/heddle/heddle/chat"
)

// CallExtraField is where Gemini puts the signature that it wants back with a call.
const CallExtraField = "extra_content"

// noSignature is what Gemini's documentation gives for a call that it did not make.
const noSignature = `{"google":{"thought_signature":"skip_thought_signature_validator"}}`

var (
	notInName = regexp.MustCompile(`[^\w-]`)

	callIDsOf = map[API]*regexp.Regexp{
		Completions: regexp.MustCompile(`.`),
		Responses:   regexp.MustCompile(`^[[:ascii:]]{1,64}$`),
		Messages:    regexp.MustCompile(`^[\w-]+$`),
	}
)

// fitCalls gives each call a name, arguments, a signature and an id that the target
// takes. It relies on the results following their calls in order.
func (t Target) fitCalls(messages []chat.Message) {
	used := map[string]bool{}
	for i, m := range messages {
		for j, c := range m.ToolCalls {
			c.ID = t.callID(c.ID, used)
			used[c.ID] = true
			messages[i+1+j].ToolCallID = c.ID

			// A model may have made the name up, and servers check earlier calls too.
			c.Name = cmp.Or(notInName.ReplaceAllString(c.Name, "_"), "unnamed")
			c.Name = c.Name[:min(len(c.Name), 64)]
			if c.Args == nil {
				c.Args = json.RawMessage(`{}`)
			}
			if t.NoReasoning {
				c.Extra = nil
			}
			// Gemini signs only the first of parallel calls.
			if t.SignCalls && j == 0 && c.Extra[CallExtraField] == nil {
				c.Extra = map[string]json.RawMessage{CallExtraField: json.RawMessage(noSignature)}
			}
			m.ToolCalls[j] = c
		}
	}
}

// callID depends only on the calls before it, so a conversation that grows keeps
// its ids, and with them the provider's cache.
func (t Target) callID(id string, used map[string]bool) string {
	fits := callIDsOf[t.API].MatchString(id) && (t.CallIDs == nil || t.CallIDs.MatchString(id))
	for !fits || used[id] {
		sum := sha256.Sum256([]byte(id))
		id = base32.StdEncoding.EncodeToString(sum[:])[:9]
		fits = true
	}
	return id
}
