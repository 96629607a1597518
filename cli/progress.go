package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/userjson"
)

const (
	redrawEvery = 100 * time.Millisecond
	eraseLine   = "\r\x1b[K"
)

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// progress follows one call. On a terminal it keeps a live line of what is
// running, and leaves a line for each node that has run.
type progress struct {
	stdout, stderr *output
	live, chatting bool

	// written names the state fields that the call wrote, and streamed the
	// messages that have been printed already.
	written, streamed map[string]bool

	mu      sync.Mutex
	active  []*activity
	note    string // the latest news from inside a node
	drawn   bool
	midLine bool // a reply is being printed
	ticking sync.WaitGroup
	stopped chan struct{}
}

// activity is the tasks of one node in one step.
type activity struct {
	node                   string
	step                   int
	started, ended, failed int
	paused                 bool
	since, until           time.Time
}

func (r *runner) newProgress() *progress {
	p := &progress{
		stdout:   r.stdout,
		stderr:   r.stderr,
		chatting: r.chatting && !r.json,
		live:     terminalWidth(r.stderr.w) > 0 && os.Getenv("TERM") != "dumb",
		written:  map[string]bool{},
		streamed: map[string]bool{},
		stopped:  make(chan struct{}),
	}
	if p.live {
		p.ticking.Go(p.tick)
	}
	return p
}

func (p *progress) kinds() heddle.EventKind {
	if p.live || p.chatting {
		return heddle.EventTaskEnd | heddle.EventTaskStart | heddle.EventCustom | heddle.EventToken | heddle.EventCallStart | heddle.EventCallEnd
	}
	return heddle.EventTaskEnd
}

func (p *progress) see(e event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e.Kind {
	case heddle.EventTaskStart:
		p.taskStarted(e)
	case heddle.EventTaskEnd:
		p.taskEnded(e)
	case heddle.EventCustom:
		p.note = describe(e.Data)
	case heddle.EventCallStart:
		p.note = e.Call.Name
		if p.chatting && e.Call.Kind == "tool" {
			p.endLine()
			p.stderr.printf("· %s\n", clip(e.Call.Name+" "+describe(e.Data), lineWidth))
		}
	case heddle.EventCallEnd:
		if p.chatting && e.Call.Kind == "tool" && e.Call.Error != "" {
			p.endLine()
			p.stderr.printf("✗ %s\n", clip(e.Call.Name+": "+e.Call.Error, lineWidth))
		}
	case heddle.EventToken:
		if chunk, ok := e.Data.(chat.Chunk); ok {
			p.token(chunk)
		}
	}
}

// remark prints a line between the run's own. Any goroutine may call it.
func (p *progress) remark(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endLine()
	p.stderr.printf("· %s\n", text)
}

func (p *progress) token(chunk chat.Chunk) {
	const tail = 60
	switch {
	case !p.chatting:
		text := []rune(p.note + strings.ReplaceAll(chunk.Text, "\n", " "))
		p.note = string(text[max(len(text)-tail, 0):])
	case chunk.Text != "":
		p.erase()
		p.stdout.printf("%s", chunk.Text)
		p.streamed[chunk.MessageID] = true
		p.midLine = !strings.HasSuffix(chunk.Text, "\n")
	case chunk.Last:
		p.endLine()
		if chunk.Failed && p.streamed[chunk.MessageID] {
			p.stderr.printf("· that reply broke off\n")
		}
	}
}

func (p *progress) taskStarted(e event) {
	a := p.find(e)
	if a == nil || a.step != e.Step && a.ended == a.started {
		p.retire(false)
		a = &activity{node: nodePath(e), step: e.Step, since: time.Now()}
		p.note = ""
		p.active = append(p.active, a)
	}
	a.started++
}

func (p *progress) taskEnded(e event) {
	if e.Namespace == "" && e.Task.Done {
		for _, op := range e.Task.Result.Ops {
			p.written[op.Field] = true
		}
	}
	if a := p.find(e); a != nil {
		a.ended++
		a.until = time.Now()
		if e.Task.Error != "" {
			a.failed++
		} else if !e.Task.Done {
			a.paused = true
		}
	}
}

func (p *progress) find(e event) *activity {
	path := nodePath(e)
	if i := slices.IndexFunc(p.active, func(a *activity) bool { return a.node == path }); i >= 0 {
		return p.active[i]
	}
	return nil
}

// nodePath names an event's node as "team/writer".
func nodePath(e event) (path string) {
	for call := range strings.SplitSeq(e.Namespace, "|") {
		if node, _, _ := strings.Cut(call, ":"); node != "" {
			path += node + "/"
		}
	}
	return path + e.Task.Node
}

// retire leaves a line for each node whose tasks have all ended, or for all of them.
func (p *progress) retire(all bool) {
	p.active = slices.DeleteFunc(p.active, func(a *activity) bool {
		if a.ended < a.started && !all {
			return false
		}
		mark := "✓"
		if a.failed > 0 {
			mark = "✗"
		} else if a.paused || a.ended < a.started {
			return true
		}
		if p.live && !p.chatting {
			p.erase()
			p.stderr.printf("%s %s  %s\n", mark, repeated(a.node, a.ended), a.until.Sub(a.since).Round(time.Millisecond))
		}
		return true
	})
}

func (p *progress) tick() {
	ticker := time.NewTicker(redrawEvery)
	defer ticker.Stop()
	for frame := 0; ; frame++ {
		select {
		case <-p.stopped:
			return
		case <-ticker.C:
			p.draw(spinner[frame%len(spinner)])
		}
	}
}

func (p *progress) draw(frame rune) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.active) == 0 || p.midLine {
		return
	}
	var running []string
	for _, a := range p.active {
		if a.started > 1 {
			running = append(running, fmt.Sprintf("%s (%d done)", a.node, a.ended))
		} else {
			running = append(running, a.node)
		}
	}
	took := time.Since(p.active[0].since).Truncate(time.Second)
	line := fmt.Sprintf("%c %s  %s  %s", frame, strings.Join(running, ", "), took, p.note)
	// The line must not wrap, or it could not be erased.
	p.stderr.raw(eraseLine + clip(line, max(terminalWidth(p.stderr.w)-1, 1)))
	p.drawn = true
}

func (p *progress) erase() {
	if p.drawn {
		p.stderr.raw(eraseLine)
	}
	p.drawn = false
}

// endLine makes room for a line of its own.
func (p *progress) endLine() {
	p.erase()
	if p.midLine {
		p.stdout.printf("\n")
	}
	p.midLine = false
}

func (p *progress) stop() {
	close(p.stopped)
	p.ticking.Wait()
	p.retire(true)
	p.endLine()
}

// describe shows an event's data as text, or else as JSON.
func describe(data any) string {
	encoded, err := json.Marshal(userjson.Wrap(data))
	if _, isText := asText(encoded); isText || err != nil {
		return fmt.Sprint(data)
	}
	return string(encoded)
}
