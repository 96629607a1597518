package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/url"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// proxy stands between a server and Postgres. It counts their round trips, and can make each longer.
type proxy struct {
	// url names the database through the proxy, and directURL without it.
	url, directURL string
	trips          atomic.Int64

	upstream string
	delay    time.Duration
	listener net.Listener
	running  errgroup.Group
}

func startProxy(databaseURL string, delay time.Duration) (*proxy, error) {
	u, err := url.Parse(databaseURL)
	if err != nil || u.Port() == "" {
		return nil, errors.New("the URL of Postgres must name its host and port") // the parser's error would show the password
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &proxy{directURL: databaseURL, upstream: u.Host, delay: delay, listener: listener}
	query := u.Query()
	query.Set("sslmode", "disable") // the proxy must see where each message ends
	u.RawQuery = query.Encode()
	u.Host = listener.Addr().String()
	p.url = u.String()
	p.running.Go(p.accept)
	return p, nil
}

// stop waits for the proxy's connections, so its clients must have gone.
func (p *proxy) stop() error {
	return errors.Join(p.listener.Close(), p.running.Wait())
}

func (p *proxy) accept() error {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return unlessHungUp(err)
		}
		p.running.Go(func() error { return p.connect(client) })
	}
}

// delayed is what a client has sent, and when it may go on.
type delayed struct {
	data []byte
	due  time.Time
}

// connect serves one client until either side hangs up.
func (p *proxy) connect(client net.Conn) error {
	postgres, err := net.Dial("tcp", p.upstream)
	if err != nil {
		return errors.Join(err, client.Close())
	}
	// The queue lets requests that were sent together wait together, as on a long wire.
	queue := make(chan delayed, 1024)
	var asked atomic.Bool
	var parts errgroup.Group
	parts.Go(func() error {
		defer close(queue)
		return unlessHungUp(p.readRequests(client, queue, &asked))
	})
	parts.Go(func() error {
		err := writeRequests(postgres, queue)
		return errors.Join(unlessHungUp(err), postgres.Close())
	})
	parts.Go(func() error {
		err := p.copyAnswers(client, postgres, &asked)
		return errors.Join(unlessHungUp(err), client.Close())
	})
	return parts.Wait()
}

func (p *proxy) readRequests(client net.Conn, queue chan<- delayed, asked *atomic.Bool) error {
	buffer := make([]byte, 64<<10)
	for {
		n, err := client.Read(buffer)
		if err != nil {
			return err
		}
		asked.Store(true)
		queue <- delayed{bytes.Clone(buffer[:n]), time.Now().Add(p.delay)}
	}
}

// writeRequests empties the queue even after an error, so that its sender is never stuck.
func writeRequests(postgres net.Conn, queue <-chan delayed) (err error) {
	for request := range queue {
		if err == nil {
			time.Sleep(time.Until(request.due))
			_, err = postgres.Write(request.data)
		}
	}
	return err
}

// copyAnswers counts a round trip when Postgres says that it is ready for a
// query, unless the client has sent nothing since it last said so.
func (p *proxy) copyAnswers(client, postgres net.Conn, asked *atomic.Bool) error {
	const readyForQuery = 'Z'
	in := bufio.NewReaderSize(postgres, 64<<10)
	out := bufio.NewWriterSize(client, 64<<10)
	var message []byte
	for {
		// A message is a byte for its type, then a length that counts itself.
		header, err := in.Peek(5)
		if err != nil {
			return err
		}
		if header[0] == readyForQuery && asked.Swap(false) {
			p.trips.Add(1)
		}
		size := 1 + int(binary.BigEndian.Uint32(header[1:]))
		message = slices.Grow(message[:0], size)[:size]
		if _, err := io.ReadFull(in, message); err != nil {
			return err
		}
		if _, err := out.Write(message); err != nil {
			return err
		}
		if in.Buffered() == 0 {
			if err := out.Flush(); err != nil {
				return err
			}
		}
	}
}

// unlessHungUp returns nil for the errors that only say that a connection has ended.
func unlessHungUp(err error) error {
	for _, end := range []error{io.EOF, io.ErrUnexpectedEOF, net.ErrClosed, syscall.ECONNRESET, syscall.EPIPE} {
		if errors.Is(err, end) {
			return nil
		}
	}
	return err
}
