package agent_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/store"
)

func withStore(a *agent.Agent[state]) *heddle.Graph[state] {
	db := memory.New()
	return must(a.Compile(heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{})), Strict: true}))
}

func attaching(blocks ...chat.Block) func(*state) {
	return func(s *state) { s.Messages.Append(chat.User("see", blocks...)) }
}

func TestSpecialistsAndToolsUseStoredAttachments(t *testing.T) {
	draw := agent.Func("draw", "", func(ctx context.Context, _ struct{}) (chat.Message, error) {
		image, err := chat.Image("", []byte("GIF89a")).Stored(ctx)
		return chat.Message{Blocks: []chat.Block{image}}, err
	})
	model := ht.NewModel(ht.Call("draw", "{}"), ht.Say("done"))
	ann := agent.New(config{Name: "ann", Model: model, Tools: tools{draw}})
	thread := withStore(agent.Supervisor(config{Model: ht.NewModel(ht.Say("ok"), calls(task("ann", "x")), ht.Say("ok"))}, ann)).Thread("t")
	file := must(chat.File("a.txt", "text/plain", []byte("stored")).Stored(thread.BlobContext(t.Context())))
	must(thread.Run(t.Context(), attaching(file, chat.File("b.txt", "text/plain", []byte("inline")))))
	must(thread.Run(t.Context(), say("ask ann")))

	equal(t, string(must(json.Marshal(lastRequest(model).Messages[0].Blocks))),
		`[{"type":"text","text":"x"},{"type":"file","mime_type":"text/plain","filename":"a.txt","base64":"c3RvcmVk"},`+
			`{"type":"file","mime_type":"text/plain","filename":"b.txt","base64":"aW5saW5l"}]`)
	equal(t, string(must(json.Marshal(lastSeen(model).Blocks))), `[{"type":"image","mime_type":"image/gif","base64":"R0lGODlh"}]`)
}

func TestASpecialistSeesAttachmentsWithoutAStore(t *testing.T) {
	model := ht.NewModel(ht.Say("done"))
	ann := agent.New(config{Name: "ann", Model: model})
	thread := newThread(t, agent.Supervisor(config{Model: ht.NewModel(calls(task("ann", "x")), ht.Say("ok"))}, ann))
	must(thread.Run(t.Context(), attaching(chat.File("b.txt", "text/plain", []byte("inline")))))
	equal(t, string(lastSeen(model).Blocks[1].Data), "inline")
}

func TestAStoredAttachmentThatCannotBeReadBecomesANote(t *testing.T) {
	model := ht.NewModelFunc(ht.Say("ok"))
	a := agent.New(config{Model: model})
	graph := withStore(a)
	foreign := must(chat.File("a.txt", "text/plain", []byte("secret")).Stored(graph.Thread("other").BlobContext(t.Context())))
	for _, thread := range []*heddle.Thread[state]{graph.Thread("t"), newThread(t, a)} {
		must(thread.Run(t.Context(), attaching(foreign)))
		equal(t, lastSeen(model).Text(), "see[The file a.txt is not shown: this thread does not have its data.]")
	}
	huge := chat.Block{Type: chat.BlockImage, Extra: map[string]json.RawMessage{"blob": []byte(`{"heddle_blob":"x","size":99999999}`)}}
	must(graph.Thread("u").Run(t.Context(), attaching(huge)))
	contains(t, lastSeen(model).Text(), "too large")
}

// forgetful answers without keeping its requests, and counts their attached bytes.
func forgetful(attached *int) chat.Model {
	return chat.NewModel("test", "m", func(_ context.Context, req chat.Request, _ func(chat.Chunk)) (chat.Message, error) {
		*attached = 0
		for _, m := range req.Messages {
			for _, b := range m.Blocks {
				*attached += len(b.Data)
			}
		}
		return chat.Assistant("ok"), nil
	})
}

func TestALongChatWithAttachmentsStoresAboutWhatItWasGiven(t *testing.T) {
	const turns, files, fileBytes = 200, 5, 512 << 10
	path := filepath.Join(t.TempDir(), "agent.db")
	db := must(sqlite.Open(t.Context(), path, sqlite.Config{}))
	var attached int
	cfg := heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{}))}
	thread := must(agent.New(config{Model: forgetful(&attached)}).Compile(cfg)).Thread("t")
	random := rand.NewChaCha8([32]byte{})
	for turn := range turns {
		input := say(fmt.Sprint("turn ", turn))
		if turn >= turns-2*files && turn%2 == 0 { // late, since each is read for every later turn
			data := make([]byte, fileBytes)
			must(random.Read(data))
			input = attaching(must(chat.File("a.pdf", "application/pdf", data).Stored(thread.BlobContext(t.Context()))))
		}
		must(thread.Run(t.Context(), input))
	}
	equal(t, db.Close(), nil)
	equal(t, attached, files*fileBytes)
	// A blob takes a third more than its data, and a turn about 2 KiB.
	size := must(os.Stat(path)).Size()
	t.Logf("%d bytes for %d attached", size, attached)
	equal(t, size < files*fileBytes*4/3+turns*4<<10, true)
}
