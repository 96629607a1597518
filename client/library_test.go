package client_test

import (
	"context"
	"iter"
	"testing"

	"github.com/heddle/heddle"
)

// anyThread is what a thread has both in the library and in the client.
type anyThread[S any] interface {
	Run(context.Context, func(*S), ...heddle.RunOption) (heddle.Result[S], error)
	Resume(context.Context, any, ...heddle.RunOption) (heddle.Result[S], error)
	Continue(context.Context, ...heddle.RunOption) (heddle.Result[S], error)
	Do(context.Context, heddle.Command[S], ...heddle.RunOption) (heddle.Result[S], error)
	Stream(context.Context, heddle.Command[S], heddle.EventKind, ...heddle.RunOption) iter.Seq2[heddle.Event[S], error]
	Start(context.Context, heddle.Command[S], ...heddle.RunOption) (string, error)
	Wait(context.Context) (heddle.Snapshot[S], error)
	Update(context.Context, func(*S), ...heddle.RunOption) (heddle.Result[S], error)
	UpdateAs(context.Context, []heddle.Edit[S], ...heddle.RunOption) (heddle.Result[S], error)
	State(context.Context) (heddle.Snapshot[S], error)
	History(context.Context, heddle.HistoryQuery) iter.Seq2[heddle.Snapshot[S], error]
	Signal(context.Context, string, any, ...heddle.RunOption) error
	Cancel(context.Context) error
}

func TestARemoteThreadActsAsALocalOne(t *testing.T) {
	ctx := begin(t)
	for where, thread := range map[string]anyThread[Mail]{
		"local":  local(t, mailer().(*heddle.Builder[Mail])),
		"remote": newThread[Mail](t, serverURL, "mailer"),
	} {
		run, err := thread.Start(ctx, heddle.Command[Mail]{Input: func(s *Mail) { s.To = "ann" }})
		must(t, err)
		s, err := thread.Wait(ctx)
		must(t, err)
		equal(t, where+": the status", s.Status, heddle.StatusInterrupted)
		equal(t, where+": the questions", len(s.Interrupts), 1)
		_, err = thread.Resume(ctx, true)
		must(t, err)

		res, err := thread.Update(ctx, func(s *Mail) { s.To = "bob" })
		must(t, err)
		equal(t, where+": the update", res.Values.To, "bob")
		res, err = thread.Continue(ctx)
		must(t, err)
		equal(t, where+": the status", res.Status, heddle.StatusIdle)

		for _, c := range []struct {
			query heddle.HistoryQuery
			want  string
		}{
			{heddle.HistoryQuery{Source: heddle.SourceUpdate}, `["bob"]`},
			{heddle.HistoryQuery{Step: new(0)}, `["ann"]`},
			{heddle.HistoryQuery{Run: run}, `["ann",""]`},
			{heddle.HistoryQuery{Metadata: map[string]any{"no": "such"}}, `null`},
			{heddle.HistoryQuery{Limit: 1, WithoutValues: true}, `[""]`},
		} {
			var to []string
			for _, s := range collect(t, thread.History(ctx, c.query)) {
				to = append(to, s.Values.To)
			}
			wantJSON(t, where+": "+asJSON(t, c.query), to, c.want)
		}
		wantError(t, lastError(thread.History(ctx, heddle.HistoryQuery{Limit: -1})), heddle.ErrInvalid, "Limit")
	}
}

func TestWhatAServerCannotDoIsRefused(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Mail](t, serverURL, "mailer")
	wantError(t, lastError(thread.History(ctx, heddle.HistoryQuery{Writer: "send"})), heddle.ErrInvalid, "Writer")
	wantError(t, lastError(thread.At("a").History(ctx, heddle.HistoryQuery{})), heddle.ErrInvalid, "Before")
	_, err := thread.UpdateAs(ctx, make([]heddle.Edit[Mail], 2))
	wantError(t, err, heddle.ErrInvalid, "one edit")
	_, err = thread.Update(ctx, nil, heddle.RequestKey("a"))
	wantError(t, err, heddle.ErrInvalid, "no options")
}
