package formats

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/store"
)

func TestStoredDataOpensAndGoesOn(t *testing.T) {
	for _, format := range must(os.ReadDir("testdata")) {
		folder := filepath.Join("testdata", format.Name())
		t.Run(format.Name()+"/archives", func(t *testing.T) {
			db := memory.New()
			importArchives(t, folder, db)
			openAndGoOn(t, folder, db)
		})
		for _, f := range forms {
			t.Run(format.Name()+"/"+f.file, func(t *testing.T) {
				url := f.empty(t)
				f.restore(t, url, must(os.ReadFile(filepath.Join(folder, f.file))))
				db := backendtest.Connect(t, url).(database)
				openAndGoOn(t, folder, db)
				if f.served {
					goOnServing(t, db)
				}
			})
		}
	}
}

func openAndGoOn(t *testing.T, folder string, db database) {
	for _, secrecy := range secrecies {
		cfg := configOn(db, secrecy)
		var got, want any
		check(json.Unmarshal(contents(t, cfg, secrecy), &got))
		check(json.Unmarshal(must(os.ReadFile(filepath.Join(folder, secrecy+".json"))), &want))
		wantAllOf(t, secrecy, got, want)
		goOn(t, cfg, secrecy)
		search(t, cfg, secrecy)
	}
	if isAfterFormat1(folder) {
		goOnWithMail(t, db)
		goOnWithApprovals(t, db)
	}

	// Nobody asks for the sleeping and the stopped ones.
	s, logs := new(shop), map[string]string{}
	graph := must(s.graph().Compile(configOn(db, "mixed")))
	for result, err := range heddle.RecoverOnce(t.Context(), graph) {
		id := must(result, err).Thread
		logs[id] = logOf(must(graph.Thread(id).State(t.Context())).Values)
	}
	const whole = "take label pick1 pick2 charge1 ship"
	wantEqual(t, "recovered", fmt.Sprint(logs), fmt.Sprint(map[string]string{
		"clear sleeping": whole, "clear stopped": whole, "sealed sleeping": whole, "sealed stopped": whole}))
	wantEqual(t, "the work of recovering", s.takeWork(), "charge charge pick2 pick2")
}

// contents returns all that can be read of one secrecy's threads and items, as JSON.
func contents(t *testing.T, cfg heddle.Config, secrecy string) []byte {
	ctx, all := t.Context(), map[string][]any{}
	storage, threads := must(heddle.NewStorage(cfg)), heddle.ThreadQuery{Prefix: secrecy}
	for verdict, err := range storage.Verify(ctx, threads) {
		wantEqual(t, "damage", len(must(verdict, err).Damage), 0)
	}
	for info, err := range storage.Threads(ctx, threads) {
		thread := storage.Thread(must(info, err).ID)
		all[info.ID] = append(all[info.ID], info.Status, info.Metadata, info.Index, info.Created, info.Updated, must(thread.TTL(ctx)))
		calls := map[string]bool{}
		for s, err := range thread.History(ctx, heddle.HistoryQuery{}) {
			all[info.ID] = append(all[info.ID], must(s, err))
			for _, task := range s.Tasks {
				calls[task.Namespace] = task.Namespace != ""
			}
		}
		for namespace, ok := range calls {
			if !ok {
				continue
			}
			for s, err := range thread.In(namespace).History(ctx, heddle.HistoryQuery{WithoutValues: true}) {
				all[info.ID+" in "+namespace] = append(all[info.ID+" in "+namespace], must(s, err))
			}
		}
	}
	for entry, err := range cfg.Store.Export(ctx, []string{secrecy}) {
		e := must(entry, err)
		all["items"] = append(all["items"], e.Namespace, e.Key, e.Value, e.Created, e.Updated, e.TTL, e.Fields, e.Vectors)
	}
	return append(must(json.Marshal(all)), '\n')
}

// wantAllOf checks that got holds want. A later release may add to its objects.
func wantAllOf(t *testing.T, path string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key := range want {
			wantAllOf(t, path+"."+key, object[key], want[key])
		}
	case []any:
		list, _ := got.([]any)
		wantEqual(t, "the length of "+path, len(list), len(want))
		for i := range min(len(list), len(want)) {
			wantAllOf(t, fmt.Sprintf("%s[%d]", path, i), list[i], want[i])
		}
	default:
		wantEqual(t, path, fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
	}
}

func goOn(t *testing.T, cfg heddle.Config, secrecy string) {
	ctx, s := t.Context(), new(shop)
	graph := must(s.graph().Compile(cfg))

	paused := graph.Thread(secrecy + " paused")
	question := must(paused.State(ctx)).Interrupts[0]
	end := must(paused.Resume(ctx, heddle.Answers{question.ID: "fine"})).Values
	wantEqual(t, "resumed", logOf(end), "take label pick1 pick2 charge1 ship take label pick1 pick2 fine2 ship")
	wantEqual(t, "the work of resuming", s.takeWork(), "")
	wantEqual(t, "typed values", fmt.Sprintln(end.Cents.Get(), end.Largest.Get(), end.Stock.Len(), end.Tags.Get(), len(end.Note),
		end.Messages.Len(), len(end.Messages.At(0).Parts()[1].Data), end.Messages.At(1).ToolCalls[0].Name), "600 2 2 [gift ask] 17000 6 2 price\n")

	forked := graph.Thread(secrecy + " forked")
	first := must(forked.Run(ctx, nil, heddle.RequestKey("first")))
	wantEqual(t, "a repeated request", first.Run+" "+s.takeWork(), "first ")
	wantEqual(t, "the blob", string(must(first.Values.Scan.Get(forked.BlobContext(ctx)))), "\x00scan\xff")
	must(forked.Run(ctx, nil))
	wantEqual(t, "the work of a new run", s.takeWork(), "charge pick1 pick2")
	asked := oldest(t, forked, heddle.HistoryQuery{Writer: "pick"})
	wantEqual(t, "another answer", logOf(must(forked.At(asked).Resume(ctx, "never")).Values), "take label pick1 pick2 never1 ship")
}

// search uses the indexes, which a restored database must have whole.
func search(t *testing.T, cfg heddle.Config, secrecy string) {
	ctx, storage := t.Context(), must(heddle.NewStorage(cfg))
	wantEqual(t, "by metadata", must(storage.Count(ctx, heddle.ThreadQuery{Metadata: map[string]any{"plan": secrecy}})), 1)
	wantEqual(t, "by field", must(storage.Count(ctx, heddle.ThreadQuery{Prefix: secrecy, Index: map[string]any{"mode": "sleep"}})), 1)
	wantEqual(t, "by meaning", must(cfg.Store.Search(ctx, store.Query{Prefix: []string{secrecy}, Text: "tree"}))[0].Key, "tree")
}

func logOf(o order) string { return strings.Join(o.Log.Slice(), " ") }
