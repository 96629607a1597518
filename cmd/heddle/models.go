package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/anthropic"
	"github.com/heddle/heddle/chat/openai"
)

// modelSpec is what follows the provider in --model: NAME?KEY=VALUE&KEY=VALUE. As a
// part of the name, the options stay with a thread that is resumed or recovered.
type modelSpec struct {
	name      string
	maxTokens int
	api       string
	dialect   *chat.Dialect
	extra     map[string]any
}

func openAIModel(text string) chat.Model {
	spec, err := parseModel(text)
	if err != nil {
		return mistakenModel{err}
	}
	cfg := openai.Config{MaxTokens: spec.maxTokens, API: openai.API(spec.api), Dialect: spec.dialect, Extra: spec.extra}
	return guardedModel{openai.New(spec.name, cfg), spec.name != text}
}

func anthropicModel(text string) chat.Model {
	spec, err := parseModel(text)
	if err == nil && spec.api != "" {
		err = fmt.Errorf("the option api=%.40s is only for the provider openai; leave it out", spec.api)
	}
	if err != nil {
		return mistakenModel{err}
	}
	cfg := anthropic.Config{MaxTokens: spec.maxTokens, Dialect: spec.dialect, Extra: spec.extra}
	return guardedModel{anthropic.New(spec.name, cfg), spec.name != text}
}

func parseModel(text string) (modelSpec, error) {
	name, query, _ := strings.Cut(text, "?")
	spec := modelSpec{name: name, extra: map[string]any{}}
	options, err := url.ParseQuery(query)
	if err != nil {
		return spec, fmt.Errorf("write the model's options as NAME?KEY=VALUE&KEY=VALUE, escaped as in a URL: %w", err)
	}
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if len(options[key]) > 1 || options.Get(key) == "" {
			return spec, fmt.Errorf("the model's option %.40q needs one value, as in KEY=VALUE", key)
		}
		if err := spec.set(key, options.Get(key)); err != nil {
			return spec, fmt.Errorf("the model's option %.40q %w", key, err)
		}
	}
	return spec, nil
}

func (s *modelSpec) set(key, value string) error {
	switch {
	case key == "max_tokens":
		n, err := strconv.Atoi(value)
		if err != nil || n <= 0 {
			return fmt.Errorf("must be a positive whole number, not %.40q", value)
		}
		s.maxTokens = n
	case key == "api":
		s.api = value
	case key == "dialect":
		s.dialect = new(chat.DialectOf("", value))
	case json.Valid([]byte(value)):
		s.extra[key] = json.RawMessage(value)
	case strings.ContainsAny(value[:1], `{["`):
		return fmt.Errorf("starts like JSON, but is not: %.80s", value)
	default:
		s.extra[key] = value
	}
	return nil
}

// guardedModel keeps options to the operator. Without --model a run's metadata names
// the model, and a client of the server writes that.
type guardedModel struct {
	chat.Model
	withOptions bool
}

func (m guardedModel) Generate(ctx context.Context, req chat.Request) (chat.Message, error) {
	if m.withOptions && isGuest(ctx) && hasOptions(heddle.Info(ctx).Metadata["heddle_model"]) {
		return mistakenModel{errors.New("a client cannot set a model's options; give them to the server in --model")}.Generate(ctx, req)
	}
	return m.Model.Generate(ctx, req)
}

func hasOptions(named heddle.JSON) bool {
	var text string
	return json.Unmarshal(named, &text) == nil && strings.Contains(text, "?")
}

// mistakenModel reports a mistake in the first call, as the adapters do.
type mistakenModel struct{ err error }

func (m mistakenModel) Generate(context.Context, chat.Request) (chat.Message, error) {
	return chat.Message{}, &chat.Error{Kind: chat.ErrBadRequest, Err: m.err}
}
