package cli

import (
	"fmt"
	"strings"

	"github.com/heddle/heddle/chat"
)

// maxFallbacks bounds a list of models, which a run's metadata can give.
const maxFallbacks = 8

// chain returns the model of a spec that may list several, each a fallback for the one before.
func (m *models) chain(spec string) (chat.Model, error) {
	specs := m.split(spec)
	if len(specs) > maxFallbacks {
		return nil, fmt.Errorf("the list has %d models, and the limit is %d", len(specs), maxFallbacks)
	}
	var chain []chat.Model
	for _, one := range specs {
		model, err := m.named(one)
		if err != nil {
			return nil, err
		}
		chain = append(chain, model)
	}
	if len(chain) == 1 {
		return chain[0], nil
	}
	return chat.Fallback(chain[0], chain[1:]...), nil
}

// split parts a list of models at each comma before a provider. Any other comma
// belongs to a name.
func (m *models) split(spec string) (specs []string) {
	for piece := range strings.SplitSeq(spec, ",") {
		provider, _, named := strings.Cut(strings.TrimSpace(piece), ":")
		switch {
		case len(specs) == 0:
			specs = append(specs, piece)
		case named && m.providers[provider] != nil:
			specs = append(specs, strings.TrimSpace(piece))
		default:
			specs[len(specs)-1] += "," + piece
		}
	}
	return specs
}
