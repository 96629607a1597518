package fit

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
	fake "github.com/heddle/heddle/chat/internal/providertest"
)

func toolSchema(to Target, schema string) string {
	return string(Request(chat.Request{Tools: []chat.Tool{{Name: "f", Schema: json.RawMessage(schema)}}}, to).Tools[0].Schema)
}

func TestToolSchemas(t *testing.T) {
	for schema, want := range map[string]string{
		``: `{"type":"object","properties":{}}`,
		`{"properties":{"a":true,"b":false,"c":{"type":"array"}},"required":null}`: `{"type":"object","properties":{"a":{},"b":{"not":{}},"c":{"type":"array","items":{}}}}`,
		`{"type":"object","properties":{"anyOf":{}},"anyOf":[{"required":["a"]}]}`: `{"type":"object","properties":{"anyOf":{}},"description":"(anyOf: [{\"required\":[\"a\"]}])"}`,
		`{"$ref":"#/$defs/a.b","$defs":{"a.b":{"properties":{"n":{}}}}}`:           `{"type":"object","properties":{"n":{}},"$defs":{"a.b":{"properties":{"n":{}}}}}`,
		`{"oneOf":[{"properties":{"k":{"const":1}}},{"properties":{"k":{"const":2}}}]}`: `{"type":"object","properties":{"k":{"anyOf":[{"const":1},{"const":2}]}},
			"description":"(oneOf: [{\"properties\":{\"k\":{\"const\":1}}},{\"properties\":{\"k\":{\"const\":2}}}])"}`,
	} {
		fake.SameJSON(t, toolSchema(target(Messages, ""), schema), want)
	}
}

func TestPlainSchemas(t *testing.T) {
	for property, want := range map[string]string{
		`{"type":["null","array"],"items":{"type":"string"}}`:             `{"type":"array","nullable":true,"items":{"type":"string"}}`,
		`{"type":["string","array"],"items":{"type":"string"}}`:           `{"anyOf":[{"type":"string"},{"type":"array","items":{"type":"string"}}]}`,
		`{"oneOf":[{"const":"a"},{"type":"null"}]}`:                       `{"nullable":true,"anyOf":[{"type":"string","enum":["a"]}]}`,
		`{"type":"integer","enum":[1,2],"description":"n"}`:               `{"type":"integer","description":"n (enum: [1,2])"}`,
		`{"type":"object","required":["x"],"additionalProperties":false}`: `{"type":"object","required":[]}`,
		`{"allOf":[{"$ref":"#/$defs/node"}],"description":"d"}`:           `{"description":"d","type":"object","properties":{"next":{"type":"object"}}}`,
		`true`: `{"anyOf":` + anyPlainValue + `}`,
	} {
		schema := `{"$schema":"s","properties":{"p":` + property + `},"$defs":{"node":{"type":"object","properties":{"next":{"$ref":"#/$defs/node"}}}}}`
		fake.SameJSON(t, toolSchema(target(Completions, "gemini"), schema), `{"type":"object","properties":{"p":`+want+`}}`)
	}
}

func TestReferencesThatMultiplyAreCutShort(t *testing.T) {
	var defs []string
	for i := range 40 {
		defs = append(defs, fmt.Sprintf(`"%d":{"properties":{"a":{"$ref":"#/$defs/%[2]d"},"b":{"$ref":"#/$defs/%[2]d"}}}`, i, i+1))
	}
	got := toolSchema(target(Completions, "gemini"), `{"$ref":"#/$defs/0","$defs":{`+strings.Join(defs, ",")+`}}`)
	if strings.Contains(got, "$ref") || len(got) > 200*maxInlined {
		t.Errorf("the schema has %d bytes", len(got))
	}
}

func TestAReplySchemaBeyondAnthropicsLimits(t *testing.T) {
	for _, c := range []struct {
		property string
		count    int
		want     string // in the schema that is sent, or empty for none
	}{
		{`{"type":["null","array"],"items":{"type":"string"}}`, 16, `["null","array"]`},
		{`{"type":["null","array"],"items":{"type":"string"}}`, 17, `"type":"array"`},
		{`{"type":["null","string"]}`, 17, ""},
		{`{"type":"string"}`, 25, ""},
	} {
		var properties []string
		for i := range c.count {
			properties = append(properties, fmt.Sprintf(`"p%d":%s`, i, c.property))
		}
		schema := `{"type":"object","properties":{` + strings.Join(properties, ",") + `}}`
		req := Request(chat.Request{Schema: json.RawMessage(schema)}, target(Messages, ""))
		inPrompt := req.Schema == nil && strings.HasSuffix(req.System, schema)
		if inPrompt != (c.want == "") || !strings.Contains(string(req.Schema), c.want) {
			t.Errorf("%d of %s gave %.200s", c.count, c.property, req.Schema)
		}
	}
}
