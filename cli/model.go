package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/suggest"
)

// modelKey is the run metadata that names a run's model, so that it is resumed
// and recovered with that model.
const modelKey = "heddle_model"

// ModelOf returns the model for the node that ctx belongs to: that of --model or
// HEDDLE_MODEL, or else the one that its thread last ran with. It is nil if there
// is neither.
func ModelOf(ctx context.Context) (chat.Model, error) {
	m, _ := ctx.Value(modelsKey{}).(*models)
	if m == nil {
		return nil, nil
	}
	spec := m.chosen
	if spec == "" {
		spec = modelIn(heddle.Info(ctx).Metadata)
	}
	if spec == "" {
		return nil, nil
	}
	model, err := m.chain(spec)
	return model, heddle.Permanent(err)
}

// Model returns a model that stands for [ModelOf] in each call, for building a
// graph before the flags are read. Without a model its calls fail.
func Model() chat.Model { return chosenModel{} }

type chosenModel struct{}

func (chosenModel) Generate(ctx context.Context, req chat.Request) (chat.Message, error) {
	model, err := ModelOf(ctx)
	if err != nil {
		return chat.Message{}, err
	}
	if model == nil {
		return chat.Message{}, heddle.Permanent(errors.New("this graph needs a model; give --model PROVIDER:NAME or set HEDDLE_MODEL"))
	}
	return model.Generate(ctx, req)
}

type modelsKey struct{}

// models makes each model once, so that its connections are reused.
type models struct {
	providers map[string]func(name string) chat.Model
	chosen    string
	made      sync.Map
}

func (e *Env) newModels() (*models, error) {
	m := &models{providers: e.app.Models, chosen: e.modelSpec()}
	if m.chosen != "" {
		if _, err := m.chain(m.chosen); err != nil {
			return m, usageError{err}
		}
	}
	return m, nil
}

func (e *Env) modelSpec() string {
	if len(e.app.Models) == 0 || e.flags.Changed("model") {
		return e.model
	}
	return os.Getenv("HEDDLE_MODEL")
}

func (m *models) provide(ctx context.Context, next func(context.Context) error) error {
	return next(context.WithValue(ctx, modelsKey{}, m))
}

func (m *models) named(spec string) (chat.Model, error) {
	if model, ok := m.made.Load(spec); ok {
		return model.(chat.Model), nil
	}
	known := slices.Sorted(maps.Keys(m.providers))
	provider, name, _ := strings.Cut(spec, ":")
	if name == "" {
		return nil, fmt.Errorf("write the model %q as PROVIDER:NAME, with a provider from %q", spec, known)
	}
	if m.providers[provider] == nil {
		return nil, fmt.Errorf("there is no model provider %q; %s", provider, suggest.Hint(provider, known))
	}
	model, _ := m.made.LoadOrStore(spec, m.providers[provider](name))
	return model.(chat.Model), nil
}

func modelIn(metadata map[string]heddle.JSON) string {
	spec, _ := asText(metadata[modelKey])
	return spec
}

// asText returns the text of a JSON string, and whether value is one.
func asText(value heddle.JSON) (text string, ok bool) {
	ok = len(value) > 0 && value[0] == '"' && json.Unmarshal(value, &text) == nil
	return text, ok
}
