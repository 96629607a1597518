package vault

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/heddle/heddle/internal/limit"
	"github.com/heddle/heddle/store"
)

// UpdateLimit changes the state of a shared limit, unless change fails. That may be called more than once.
// The state is only times and random ids, so it is not sealed, and graphs with different keys can share it.
func (v Vault) UpdateLimit(ctx context.Context, name string, change func(*limit.State) error) error {
	_, err := v.Store.Update(ctx, []string{store.Reserved, limitsLabel}, name, func(old json.RawMessage) (json.RawMessage, error) {
		var state limit.State
		if old != nil {
			if err := json.Unmarshal(old, &state); err != nil {
				return nil, fmt.Errorf("its stored state is damaged: %w", err)
			}
		}
		if err := change(&state); err != nil {
			return nil, err
		}
		return json.Marshal(state)
	})
	return err
}
