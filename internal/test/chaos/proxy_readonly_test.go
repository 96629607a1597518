//go:build unix

package chaos

import (
	"bytes"
	"encoding/binary"
	"net"
	"slices"
)

// makeReadOnly is given a connection's requests until it has made the session read-only,
// and returns what to send on. Other tests share the server, so its own settings must stay.
func (l *link) makeReadOnly(scheme string, request []byte) ([]byte, error) {
	if scheme == "mysql" || scheme == "mariadb" {
		return request, l.makeMySQLReadOnly(request)
	}
	return l.makePostgresReadOnly(request), nil
}

// makePostgresReadOnly adds a setting to the startup message. That message has its length
// in four bytes, the protocol's version in four, names and values, and a zero byte.
func (l *link) makePostgresReadOnly(request []byte) []byte {
	majorVersion := []byte{0, 3}
	if len(request) < 8 || !bytes.Equal(request[4:6], majorVersion) {
		return request
	}
	l.needsReadOnly = false
	startup := slices.Concat(request[:len(request)-1], []byte("default_transaction_read_only\x00on\x00\x00"))
	binary.BigEndian.PutUint32(startup, uint32(len(startup)))
	return startup
}

// makeMySQLReadOnly sends a statement of its own before the first command. A packet has
// its length in three bytes, and then a sequence number that is 0 only after the login.
func (l *link) makeMySQLReadOnly(request []byte) error {
	if len(request) < 4 || request[3] != 0 {
		return nil
	}
	l.needsReadOnly = false
	const query = "\x03SET SESSION TRANSACTION READ ONLY"
	packet := append([]byte{byte(len(query)), 0, 0, 0}, query...)
	arrived := make(chan struct{})
	l.ownReply.Store(&arrived)
	if _, err := l.database.Write(packet); err != nil {
		return err
	}
	select {
	case <-arrived:
		return nil
	case <-l.closed:
		return net.ErrClosed
	}
}
