//go:build unix

package chaos

import (
	"errors"
	"maps"
	"net"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// proxy stands between one replica and its database.
type proxy struct {
	target string
	scheme string
	// delay holds up each piece of data. With deaf set, a reply breaks its connection.
	delay atomic.Int64
	deaf  atomic.Bool
	// refusing closes new connections at once, and readOnly lets them only read.
	refusing atomic.Bool
	readOnly atomic.Bool
	// stalled is write-locked while nothing may pass, and unanswered while new connections must wait.
	stalled    sync.RWMutex
	unanswered sync.RWMutex
	// onRequest, if set, sees each request just before it is passed on.
	onRequest atomic.Pointer[func(l *link, request []byte)]
	// ignored says that a silent connection has been sent a request.
	ignored atomic.Bool

	mu    sync.Mutex
	links map[*link]bool
}

// link is one connection through a proxy.
type link struct {
	client   net.Conn
	database net.Conn
	closed   chan struct{}
	closing  sync.Once
	// silent lets nothing more pass, not even the news that one end has closed.
	silent atomic.Bool

	// needsReadOnly says that the session is yet to be made read-only.
	needsReadOnly bool
	// ownReply holds a channel while the next reply answers the proxy, which closes the channel when it comes.
	ownReply atomic.Pointer[chan struct{}]
}

func (l *link) silence() { l.silent.Store(true) }

func (l *link) close() {
	l.closing.Do(func() {
		_ = l.client.Close()
		_ = l.database.Close()
		close(l.closed)
	})
}

// startProxy also returns the database's URL by way of the proxy.
func startProxy(t *testing.T, db string) (*proxy, string) {
	t.Helper()
	u, err := url.Parse(db)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	p := &proxy{target: u.Host, scheme: u.Scheme, links: map[*link]bool{}}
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

func (p *proxy) serve(client net.Conn) {
	waitFor(&p.unanswered)
	waitFor(&p.stalled)
	l := p.admit(client)
	if l == nil {
		_ = client.Close()
		return
	}
	go p.forwardRequests(l)
	p.forwardReplies(l)
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.links, l)
}

// admit returns nil if the connection is refused. It holds the lock throughout,
// so that a cut misses no connection that was admitted before a fault began.
func (p *proxy) admit(client net.Conn) *link {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.refusing.Load() {
		return nil
	}
	database, err := net.Dial("tcp", p.target)
	if err != nil {
		return nil
	}
	l := &link{client: client, database: database, closed: make(chan struct{}), needsReadOnly: p.readOnly.Load()}
	p.links[l] = true
	return l
}

// waitFor returns once nobody has the write lock.
func waitFor(gate *sync.RWMutex) {
	gate.RLock()
	defer gate.RUnlock()
}

// receive reads from one end. The news of a close is held up as data is.
func (p *proxy) receive(from net.Conn, buffer []byte) ([]byte, error) {
	n, err := from.Read(buffer)
	time.Sleep(time.Duration(p.delay.Load()))
	waitFor(&p.stalled)
	return buffer[:n], err
}

func (p *proxy) forwardRequests(l *link) {
	defer l.close()
	buffer := make([]byte, 16<<10)
	for {
		request, err := p.receive(l.client, buffer)
		if l.silent.Load() {
			if len(request) > 0 {
				p.ignored.Store(true)
			}
			<-l.closed
			return
		}
		if err != nil {
			return
		}
		see := p.onRequest.Load()
		if see != nil {
			(*see)(l, request)
		}
		if l.needsReadOnly {
			request, err = l.makeReadOnly(p.scheme, request)
			if err != nil {
				return
			}
		}
		if _, err := l.database.Write(request); err != nil {
			return
		}
	}
}

func (p *proxy) forwardReplies(l *link) {
	defer l.close()
	buffer := make([]byte, 16<<10)
	for {
		reply, err := p.receive(l.database, buffer)
		if l.silent.Load() {
			<-l.closed
			return
		}
		if err != nil || p.deaf.Load() {
			return
		}
		arrived := l.ownReply.Swap(nil)
		if arrived != nil {
			close(*arrived)
			continue
		}
		if _, err := l.client.Write(reply); err != nil {
			return
		}
	}
}

// open returns the open connections.
func (p *proxy) open() []*link {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Keys(p.links))
}

// nextRequest returns the connection of the next request that matches, and calls before just before that is passed on.
func (p *proxy) nextRequest(matches func(request []byte) bool, before func(*link)) (*link, error) {
	found := make(chan *link, 1)
	var once sync.Once
	see := func(l *link, request []byte) {
		if !matches(request) {
			return
		}
		once.Do(func() {
			before(l)
			found <- l
		})
	}
	p.onRequest.Store(&see)
	defer p.onRequest.Store(nil)
	select {
	case l := <-found:
		return l, nil
	case <-time.After(patience):
		return nil, errors.New("the proxy saw no such request; it can read none under TLS")
	}
}

func (p *proxy) cut() {
	for _, l := range p.open() {
		l.close()
	}
}

// cutSilent closes the connections that are silent.
func (p *proxy) cutSilent() {
	for _, l := range p.open() {
		if l.silent.Load() {
			l.close()
		}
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

// silenceUsed silences for good each connection but one that is sent a request within d.
func (p *proxy) silenceUsed(d time.Duration, spared *link) {
	see := func(l *link, _ []byte) {
		if l != spared {
			l.silence()
		}
	}
	p.onRequest.Store(&see)
	time.Sleep(d)
	p.onRequest.Store(nil)
}

// The faults below last until the function that they return is called.

// stall is a partition: what was sent meanwhile arrives afterwards, even from a process that has died.
func (p *proxy) stall() (end func()) {
	p.stalled.Lock()
	return p.stalled.Unlock
}

// refuseNew closes each new connection, as a database does that has too many.
func (p *proxy) refuseNew() (end func()) {
	p.refusing.Store(true)
	return func() { p.refusing.Store(false) }
}

// ignoreNew leaves each new connection without an answer.
func (p *proxy) ignoreNew() (end func()) {
	p.unanswered.Lock()
	return p.unanswered.Unlock
}

// refuseAll is a database that has stopped.
func (p *proxy) refuseAll() (end func()) {
	end = p.refuseNew()
	p.cut()
	return end
}

// onlyRead is a failover to a standby that is promoted late. It works for Postgres and MySQL.
func (p *proxy) onlyRead() (end func()) {
	p.readOnly.Store(true)
	p.cut()
	return func() {
		p.readOnly.Store(false)
		p.cut()
	}
}

// onAll begins a fault on each of the proxies.
func onAll(proxies []*proxy, begin func(*proxy) (end func())) (end func()) {
	var ends []func()
	for _, p := range proxies {
		ends = append(ends, begin(p))
	}
	return func() {
		for _, end := range ends {
			end()
		}
	}
}
