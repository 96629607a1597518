package compat

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// Routes lists the operations of an OpenAPI document, with their query parameters.
func Routes(openAPI io.Reader) (lines []string, _ error) {
	var document struct {
		Paths map[string]map[string]struct {
			Parameters []struct {
				Name, In string
				Required bool
			}
		}
	}
	if err := json.NewDecoder(openAPI).Decode(&document); err != nil {
		return nil, fmt.Errorf("read the OpenAPI document: %w", err)
	}
	for path, operations := range document.Paths {
		for method, operation := range operations {
			route := path + " " + strings.ToUpper(method)
			required := ""
			for _, p := range operation.Parameters {
				if p.In != "query" {
					continue
				}
				lines = append(lines, route+" ?"+p.Name)
				if p.Required {
					required += " needs ?" + p.Name
				}
			}
			lines = append(lines, route+required)
		}
	}
	return lines, nil
}
