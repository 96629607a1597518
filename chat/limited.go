package chat

import (
	"context"
	"errors"

	"github.com/heddle/heddle"
)

// Limited returns a model whose calls keep to a limit that all processes share, such as
// a provider's requests a minute. It works only inside a node, and may return
// [heddle.ErrPaused]. Give that node several [heddle.Attempts], as an agent's has, so that
// the SDK sends no retries of its own past the limit.
func Limited(model Model, limit heddle.Limit) Model { return limited{model, limit} }

type limited struct {
	model Model
	limit heddle.Limit
}

func (l limited) Generate(ctx context.Context, req Request) (reply Message, err error) {
	if l.model == nil {
		return Message{}, &Error{Kind: ErrBadRequest, Err: errors.New("the model given to Limited is nil")}
	}
	err = l.limit.Do(ctx, func(ctx context.Context) (err error) {
		reply, err = l.model.Generate(ctx, req)
		return err
	})
	return reply, err
}
