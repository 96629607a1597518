package studio_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/studio"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func inMemory() heddle.Config {
	db := memory.New()
	return heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{}))}
}

func says(text string) func(*ticket) {
	return func(s *ticket) { s.Messages.Append(chat.User(text)) }
}

const doubleCharge = "I was charged twice for order A-1042. Can you fix that?"

// seed fills a database with two days of the demo graphs' work, which ends now.
func seed(t *testing.T, into heddle.Config) {
	var archive bytes.Buffer
	now := time.Now()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(now.Add(-48 * time.Hour)))
		db := memory.New()
		cfg := heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{Embedder: topics{}}))}
		support, reports := must(demo{1}.support().Compile(cfg)), must(demo{1}.report().Compile(cfg))
		seedTickets(t, support, now.Add(-40*time.Minute))
		time.Sleep(time.Until(now.Add(-25 * time.Minute)))
		seedStories(t, support, reports)
		for customer, note := range map[string]string{"1042": "Prefers email to calls", "2210": "Allergic to lanolin", "3187": "Buys for a hotel in Bergen"} {
			check(store.Put(t.Context(), cfg.Store, []string{"customers", customer}, "profile", map[string]any{"note": note, "orders": len(note) % 7, "likes": []string{"merino", "indigo"}}))
		}
		check(store.Put(t.Context(), cfg.Store, []string{"policies"}, "refunds", map[string]any{"days": 30, "text": "Unused goods can go back within 30 days."}))
		must(must(heddle.NewStorage(cfg)).Export(t.Context(), &archive, heddle.ExportOptions{Items: true}))
		check(support.Shutdown(t.Context()))
		check(reports.Shutdown(t.Context()))
	})
	must(must(heddle.NewStorage(into)).Import(t.Context(), &archive, heddle.ImportOptions{}))
}

func seedTickets(t *testing.T, support *heddle.Graph[ticket], until time.Time) {
	rng := rand.New(rand.NewPCG(1, 2))
	texts := []string{doubleCharge, doubleCharge, "How do I wash the merino throw?", "Can the throw go in the machine?", "Will it shrink?", "I want to speak to a manager."}
	for n := 1000; time.Until(until) > 0; n++ {
		thread := support.Thread(fmt.Sprint("ticket-", n))
		check(thread.Create(t.Context(), map[string]any{"plan": []string{"free", "pro"}[rng.IntN(2)], "channel": []string{"web", "email", "app"}[rng.IntN(3)]}))
		// Some fail, as they are meant to.
		if res, _ := thread.Run(t.Context(), says(texts[rng.IntN(len(texts))])); res.Status == heddle.StatusInterrupted {
			time.Sleep(time.Duration(1+rng.IntN(4)) * time.Minute)
			must(thread.Resume(t.Context(), rng.IntN(8) > 0))
		}
		fromNoon := time.Duration(max(time.Now().UTC().Hour()-12, 12-time.Now().UTC().Hour()))
		time.Sleep(min(time.Until(until), (4+fromNoon*fromNoon/3+time.Duration(rng.IntN(12)))*time.Minute))
	}
}

// seedStories makes the threads that tests and screenshots open by name.
func seedStories(t *testing.T, support *heddle.Graph[ticket], reports *heddle.Graph[report]) {
	ctx := t.Context()
	forked := reports.Thread("wool-prices")
	must(forked.Run(ctx, func(s *report) { s.Topic = "Wool prices" }))
	time.Sleep(3 * time.Minute)
	must(forked.Resume(ctx, verdict{Note: "Mills in Biella report full order books."}))
	must(forked.Resume(ctx, verdict{Publish: true}))
	for s, err := range forked.History(ctx, heddle.HistoryQuery{Writer: "plan"}) {
		check(err)
		must(forked.At(s.ID).Update(ctx, func(s *report) { s.Topic = "Merino prices" }))
	}
	must(forked.Continue(ctx))

	must(reports.Thread("linen-outlook").Run(ctx, func(s *report) { s.Topic = "Linen outlook" }))

	refunded := support.Thread("ticket-refunded")
	check(refunded.Create(ctx, map[string]any{"plan": "pro", "channel": "web"}))
	must(refunded.Run(ctx, says(doubleCharge)))
	time.Sleep(4 * time.Minute)
	must(refunded.Resume(ctx, agent.Edit{Args: refund{"A-1042", 89.5, false}}))

	time.Sleep(9 * time.Minute)
	waiting := support.Thread("ticket-waiting")
	check(waiting.Create(ctx, map[string]any{"plan": "pro", "channel": "app"}))
	must(waiting.Run(ctx, says("How do I wash the merino throw?")))
	must(waiting.Run(ctx, says("Thanks! Also, "+doubleCharge)))
}

func handlerFor(cfg heddle.Config, graphs []*heddle.Untyped, scope studio.Scope) http.Handler {
	return must(studio.New(studio.Config{Storage: must(heddle.NewStorage(cfg)), Graphs: graphs, Scope: func(*http.Request) studio.Scope { return scope }}))
}
