// Package chat holds conversations and talks to language models.
//
// A graph keeps its conversation in a [Messages] field and calls a [Model] from
// any node:
//
//	type State struct {
//		Messages chat.Messages `json:"messages"`
//	}
//
//	func answer(ctx context.Context, s *State) error {
//		reply, err := model.Generate(ctx, chat.Request{Messages: s.Messages.Slice()})
//		if err != nil {
//			return err
//		}
//		s.Messages.Append(reply)
//		return nil
//	}
//
// The reply streams into the run as [Chunk] values and the call shows in the
// run's trace. Packages chat/openai and chat/anthropic provide models, package
// heddletest a scripted one, and [NewModel] makes one from any other service.
//
// [Structured] asks for a typed answer. [Trim] and [Summarizer] keep a long
// conversation within a model's context window.
package chat
