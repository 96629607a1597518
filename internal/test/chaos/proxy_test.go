//go:build unix

package chaos

import (
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// proxy stands between one replica and its database.
type proxy struct {
	target string
	// delay holds up each piece of data. With deaf set, a reply breaks its connection.
	delay atomic.Int64
	deaf  atomic.Bool
	// stalled is write-locked while nothing may pass.
	stalled sync.RWMutex

	mu    sync.Mutex
	conns map[net.Conn]bool
}

// startProxy also returns the database's URL by way of the proxy.
func startProxy(t *testing.T, db string) (*proxy, string) {
	t.Helper()
	u, err := url.Parse(db)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	p := &proxy{target: u.Host, conns: map[net.Conn]bool{}}
	t.Cleanup(func() {
		p.cut()
		must(t, listener.Close())
	})
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go p.serve(conn)
		}
	}()
	u.Host = listener.Addr().String()
	return p, u.String()
}

func (p *proxy) serve(near net.Conn) {
	far, err := net.Dial("tcp", p.target)
	if err != nil {
		_ = near.Close()
		return
	}
	p.mu.Lock()
	p.conns[near] = true
	p.mu.Unlock()
	go p.copy(far, near, false)
	p.copy(near, far, true)
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.conns, near)
}

func (p *proxy) copy(to, from net.Conn, replies bool) {
	defer func() { _, _ = to.Close(), from.Close() }()
	buffer := make([]byte, 16<<10)
	for {
		n, err := from.Read(buffer)
		time.Sleep(time.Duration(p.delay.Load()))
		p.stalled.RLock() // the news of a close is held up too
		lost := replies && p.deaf.Load()
		p.stalled.RUnlock()
		if err != nil || lost {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (p *proxy) cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for conn := range p.conns {
		_ = conn.Close()
	}
}

func (p *proxy) slow(d time.Duration) {
	p.delay.Store(int64(25 * time.Millisecond))
	time.Sleep(d)
	p.delay.Store(0)
}

// loseReplies lets requests through, and breaks their connections in place of the answer.
func (p *proxy) loseReplies(d time.Duration) {
	p.deaf.Store(true)
	time.Sleep(d)
	p.deaf.Store(false)
}

// stall is a partition: what was sent meanwhile arrives afterwards, even from a process that has died.
func (p *proxy) stall(d time.Duration) {
	p.stalled.Lock()
	defer p.stalled.Unlock()
	time.Sleep(d)
}
