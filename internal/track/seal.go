package track

import (
	"errors"
	"fmt"

	"github.com/heddle/heddle/crypt"
)

// The first byte of sealed data.
const (
	inClear   = 0
	encrypted = 1
)

// Sealer seals what is kept in the server's tables.
type Sealer struct {
	Cipher crypt.Cipher
	// AllowPlain opens data that is not encrypted although there is a Cipher.
	AllowPlain bool
}

// Place binds data to its table and key, so that it cannot be moved.
func Place(table string, key ...any) []byte {
	place := []byte("server\x00" + table)
	for _, part := range key {
		place = fmt.Appendf(place, "\x00%v", part)
	}
	return place
}

// The first parts of the places of what the engine seals.
const (
	// EventsPlace goes with a thread and a run, since events get their ids only as they are stored.
	EventsPlace = "run events"
	// FailuresPlace goes with a run.
	FailuresPlace = "failures"
)

// Seal returns plain as it is stored.
func (s Sealer) Seal(plain, place []byte) ([]byte, error) {
	if s.Cipher == nil {
		return append([]byte{inClear}, plain...), nil
	}
	sealed, err := s.Cipher.Seal(plain, place)
	return append([]byte{encrypted}, sealed...), err
}

// Open reverses Seal.
func (s Sealer) Open(data, place []byte) ([]byte, error) {
	switch {
	case len(data) == 0 || data[0] > encrypted:
		return nil, errors.New("the server's stored data is damaged, or was written by a newer Heddle")
	case data[0] == encrypted && s.Cipher == nil:
		return nil, fmt.Errorf("%w: the server's data is encrypted", crypt.ErrKey)
	case data[0] == encrypted:
		return s.Cipher.Open(data[1:], place)
	case s.Cipher != nil && !s.AllowPlain:
		return nil, errors.New(`the server's data is not encrypted although a key is set; run "heddle rekey --allow-plain"`)
	}
	return data[1:], nil
}
