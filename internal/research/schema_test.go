package research

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
)

func TestAFormOffersOnlyTheInputs(t *testing.T) {
	graph, err := New(nil, nil).Compile(heddle.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if got := gjson.GetBytes(graph.Topology().Schemas.Input, "properties.@keys").Raw; got != `["question","dir","out","encoding"]` {
		t.Errorf("the inputs are %s", got)
	}
}
