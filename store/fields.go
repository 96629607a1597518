package store

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/heddle/heddle/internal/userjson"
)

const (
	wholeValue    = "$"
	maxFields     = 64
	maxFieldBytes = 256
)

var (
	fieldSyntax = regexp.MustCompile(`^[^.\[\]]+(\.[^.\[\]]+|\[(\*|-?\d{1,9})\])*$`)
	fieldStep   = regexp.MustCompile(`[^.\[\]]+|\[[^\]]+\]`)
)

// parseFields splits each field into steps: names, and indexes in brackets.
func parseFields(fields []string) ([][]string, error) {
	if len(fields) > maxFields {
		return nil, invalid("%d fields are to be embedded; the limit is %d", len(fields), maxFields)
	}
	paths := make([][]string, len(fields))
	for i, field := range fields {
		if len(field) > maxFieldBytes || !utf8.ValidString(field) || !fieldSyntax.MatchString(field) {
			return nil, invalid(`the field %.100q is not "$" or a path like "notes[*].text", of up to %d bytes`, field, maxFieldBytes)
		}
		paths[i] = fieldStep.FindAllString(field, -1)
		if paths[i][0] == wholeValue {
			paths[i] = paths[i][1:]
		}
	}
	return paths, nil
}

// texts returns the distinct texts in an entry's fields.
func (s *Store) texts(e Entry) ([]string, error) {
	fields := e.Fields
	if fields == nil {
		fields = s.config.Fields
	}
	paths, err := parseFields(fields)
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	value, err := decodeExact(e.Value)
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, path := range paths {
		for _, found := range follow(value, path) {
			text, err := textOf(found)
			if err != nil {
				return nil, err
			}
			if strings.TrimSpace(text) == "" || slices.Contains(texts, text) {
				continue
			}
			texts = append(texts, text)
			if len(texts) > maxVectors {
				return nil, invalid("the fields hold more than %d texts to embed; split the item", maxVectors)
			}
		}
	}
	return texts, nil
}

// follow returns the values at the end of a path.
func follow(value any, path []string) []any {
	if len(path) == 0 {
		return []any{value}
	}
	step := path[0]
	rest := path[1:]
	if step[0] != '[' {
		object, _ := value.(map[string]any)
		return follow(object[step], rest)
	}
	list, _ := value.([]any)
	if i, err := strconv.Atoi(step[1 : len(step)-1]); err == nil {
		if i < 0 {
			i += len(list)
		}
		if i < 0 || i >= len(list) {
			return nil
		}
		list = list[i : i+1]
	}
	var found []any
	for _, element := range list {
		found = append(found, follow(element, rest)...)
	}
	return found
}

func textOf(value any) (string, error) {
	switch value := value.(type) {
	case nil:
		return "", nil
	case string:
		return value, nil
	}
	text, err := userjson.Marshal(value)
	return string(text), err
}

// decodeExact decodes JSON with its numbers as json.Number, so no digit is lost.
func decodeExact(data []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}
