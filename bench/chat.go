package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/heddle/heddle/bench/internal/job"
)

const (
	questionBytes = 200
	answerBytes   = 800
)

//go:embed words.txt
var wordsByFrequency string

// newScript makes up a chat, the same one each time.
func newScript(turns int) []job.Turn {
	source := rand.NewChaCha8([32]byte{})
	random := rand.New(source)
	words := strings.Fields(wordsByFrequency)
	zipf := rand.NewZipf(random, 1.01, 8, uint64(len(words)-1))
	message := func(size int) job.Message {
		var text strings.Builder
		for text.Len() < size {
			word := words[zipf.Uint64()]
			if random.IntN(50) == 0 {
				word = strconv.Itoa(random.IntN(100_000))
			}
			after := []string{". ", ". ", ", ", "? ", ".\n", " "}
			text.WriteString(word + after[min(random.IntN(48), len(after)-1)])
		}
		return job.Message{ID: uuid.Must(uuid.NewRandomFromReader(source)).String(), Text: text.String()[:size]}
	}
	script := make([]job.Turn, turns)
	for i := range script {
		script[i] = job.Turn{Question: message(questionBytes), Answer: message(answerBytes)}
	}
	return script
}

// script writes a chat for every contender to play, and returns its path.
func (b *bench) script(turns int) (string, error) {
	data, err := json.Marshal(newScript(turns))
	if err != nil {
		return "", err
	}
	path := filepath.Join(b.dir, "script.json")
	return path, os.WriteFile(path, data, 0o600)
}

// longChat is W3. Heddle plays the chat before, between and after LangGraph's two modes.
func (b *bench) longChat(ctx context.Context, store string) error {
	turns := b.size(1000, 20)
	script, err := b.script(turns)
	if err != nil {
		return err
	}
	played := map[string][]job.Figures{}
	stored := map[string]float64{}
	for _, task := range []string{"chat", "chat", "chat-delta", "chat", "chat-plain", "chat", "chat"} {
		name := "langgraph"
		if task == "chat" {
			name = "heddle"
		}
		figures, s, err := b.once(ctx, name, store, job.Job{Task: task, Size: turns, Script: script})
		if err != nil {
			return err
		}
		played[task] = append(played[task], figures)
		stored[task], err = s.bytes(ctx)
		if err != nil {
			return err
		}
	}
	median := func(task string, names ...string) float64 {
		var values []float64
		for _, figures := range played[task] {
			for _, name := range names {
				values = append(values, figures[name])
			}
		}
		return job.Median(values)
	}
	var names []string
	for n := range turns {
		names = append(names, fmt.Sprint("turn ", n+1))
		for series, task := range map[string]string{"heddle": "chat", "delta": "chat-delta"} {
			b.current.Series[series] = append(b.current.Series[series], median(task, names[n]))
		}
	}
	early := names[5:15]
	late := names[turns-10:]
	text := float64(turns * (questionBytes + answerBytes))
	turn := func(against string, other, ahead, within float64) row {
		return row{
			Measure: "turn 1,000",
			Unit:    "ms",
			Heddle:  1e3 * median("chat", late...),
			Against: against,
			Other:   1e3 * other,
			Ahead:   ahead,
			Within:  within,
		}
	}
	coldLoad := func(against string) row {
		return row{
			Measure: "cold load",
			Unit:    "ms",
			Heddle:  1e3 * median("chat", "load"),
			Against: against,
			Other:   1e3 * median("chat-"+against, "load"),
			Ahead:   2,
		}
	}
	return b.record(
		row{
			Measure: "bytes stored a byte of text",
			Heddle:  stored["chat"] / text,
			Against: "delta",
			Other:   stored["chat-delta"] / text,
			AtMost:  new(2.5),
		},
		turn("turn-10", median("chat", early...), 0, 1.2),
		turn("delta", median("chat-delta", late...), 40, 0),
		turn("plain", median("chat-plain", late...), 0, 0),
		coldLoad("delta"),
		coldLoad("plain"),
	)
}
