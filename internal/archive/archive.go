// Package archive is the file format in which threads leave a back end.
//
// An archive is a header and then frames, the last of which says that it is the
// last. Each frame's checksum and cipher cover the header and the frame's number,
// so none can be dropped, moved or taken from another archive unnoticed.
package archive

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"

	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/compression"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/vault"
)

// The header is the magic, version (1), encrypted (1) and 16 random bytes. A
// frame is its body's length (4), CRC-32C (4) and body: CBOR, compressed, and encrypted if there is a cipher.
const (
	magic       = "HEDDLE ARCHIVE\n"
	version     = 1
	headerBytes = len(magic) + 2 + 16
	// framePrefixBytes are those of a frame's length and checksum.
	framePrefixBytes = 8

	// BatchBytes is the size at which a frame should end.
	BatchBytes    = 1 << 20
	maxFrameBytes = journal.MaxRecordBytes + 64<<20
	// maxElements bounds a list or map, since one byte can decode to a large struct.
	// A frame ends before its lists get so long.
	maxElements = BatchBytes
)

var frameLimits = compression.Limits{FreeBytes: 16 << 20, MaxBytes: maxFrameBytes}

// ErrDamaged means that the input is not a whole archive.
var ErrDamaged = errors.New("damaged archive")

// Frame is a stretch of an archive. Its fields apply in order. Their CBOR keys never change.
type Frame struct {
	// Thread begins a thread, and abandons one that was not Done.
	Thread  *Thread         `cbor:"1,keyasint,omitempty"`
	Pieces  []vault.Piece   `cbor:"2,keyasint,omitempty"`
	Entries []journal.Entry `cbor:"3,keyasint,omitempty"`
	Done    bool            `cbor:"4,keyasint,omitempty"`
	// Items each hold the JSON of a store.Entry.
	Items []Item `cbor:"5,keyasint,omitempty"`
	// Secret says that the frame's thread or items came from encrypted storage.
	Secret bool `cbor:"6,keyasint,omitempty"`
	End    bool `cbor:"7,keyasint,omitempty"`
}

// Item is a Store item. Its value is apart from the rest, to stay byte for byte.
type Item struct {
	_            struct{} `cbor:",toarray"`
	Entry, Value []byte
}

// Thread is a thread's row. Its times are in Unix microseconds.
type Thread struct {
	ID      string            `cbor:"1,keyasint"`
	Seq     uint64            `cbor:"2,keyasint,omitempty"`
	Graph   string            `cbor:"3,keyasint,omitempty"`
	Phase   string            `cbor:"4,keyasint,omitempty"`
	Labels  map[string]string `cbor:"5,keyasint,omitempty"`
	Created int64             `cbor:"6,keyasint"`
	Updated int64             `cbor:"7,keyasint"`
	Due     int64             `cbor:"8,keyasint,omitempty"`
}

// stream is what a Writer and a Reader both keep track of.
type stream struct {
	cipher crypt.Cipher
	header []byte
	frames uint64
}

// nextPlace returns what binds the next frame to where it is.
func (s *stream) nextPlace() []byte {
	s.frames++
	return binary.BigEndian.AppendUint64(slices.Clip(s.header), s.frames)
}

// Writer writes an archive. It buffers nothing.
type Writer struct {
	stream
	out  io.Writer
	zstd *zstd.Encoder
}

// NewWriter starts an archive, which is encrypted unless cipher is nil.
func NewWriter(out io.Writer, cipher crypt.Cipher) (*Writer, error) {
	header := append([]byte(magic), make([]byte, headerBytes-len(magic))...)
	header[len(magic)] = version
	if cipher != nil {
		header[len(magic)+1] = 1
	}
	_, _ = rand.Read(header[len(magic)+2:]) // documented never to fail
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err == nil {
		_, err = out.Write(header)
	}
	if err != nil {
		return nil, fmt.Errorf("write the archive: %w", err)
	}
	return &Writer{stream: stream{cipher: cipher, header: header}, out: out, zstd: encoder}, nil
}

// Write appends a frame.
func (w *Writer) Write(f Frame) error {
	if f.Thread != nil && len(f.Thread.Labels) > maxElements {
		return fmt.Errorf("thread %q has %d labels, and an archive's limit is %d; remove some of its metadata", f.Thread.ID, len(f.Thread.Labels), maxElements)
	}
	sealed, err := w.seal(f)
	if err == nil {
		_, err = w.out.Write(sealed)
	}
	if err != nil {
		return fmt.Errorf("write the archive: %w", err)
	}
	return nil
}

// seal returns the next frame as it is stored.
func (w *Writer) seal(f Frame) ([]byte, error) {
	place := w.nextPlace()
	body, err := cbor.Marshal(f)
	if err != nil {
		return nil, err
	}
	body = frameLimits.Compress(w.zstd, body)
	if w.cipher != nil {
		body, err = w.cipher.Seal(body, place)
		if err != nil {
			return nil, err
		}
	}
	sealed := make([]byte, 0, framePrefixBytes+len(body))
	sealed = binary.BigEndian.AppendUint32(sealed, uint32(len(body)))
	sealed = binary.BigEndian.AppendUint32(sealed, journal.Checksum(place, body))
	return append(sealed, body...), nil
}

// Sync makes what was written as durable as the output knows how to.
func (w *Writer) Sync() (err error) {
	if file, ok := w.out.(*os.File); ok {
		if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
			return nil // a pipe or terminal has nothing to sync
		}
	}
	if buffered, ok := w.out.(interface{ Flush() error }); ok {
		err = buffered.Flush()
	}
	if file, ok := w.out.(interface{ Sync() error }); ok && err == nil {
		err = file.Sync()
	}
	if err != nil {
		return fmt.Errorf("save the archive: %w", err)
	}
	return nil
}

// End writes the last frame, which says that the archive is whole.
func (w *Writer) End() error {
	if err := w.Write(Frame{End: true}); err != nil {
		return err
	}
	return w.Sync()
}

// Read hands each frame of an archive to take, and fails unless the archive is whole.
func Read(in io.Reader, cipher crypt.Cipher, take func(*Frame) error) error {
	r := &reader{in: bufio.NewReader(in)}
	if err := r.readHeader(cipher); err != nil {
		return err
	}
	var err error
	r.cbor, err = (cbor.DecOptions{MaxArrayElements: maxElements, MaxMapPairs: maxElements}).DecMode()
	if err != nil {
		return err
	}
	for end := false; !end; {
		f, err := r.next()
		if err != nil {
			return err
		}
		if err := take(f); err != nil {
			return err
		}
		end = f.End
	}
	if _, err := r.in.Peek(1); err == nil {
		return fmt.Errorf("%w: data follows its end; keep each archive in a file of its own", ErrDamaged)
	}
	return nil
}

type reader struct {
	stream
	in   *bufio.Reader
	cbor cbor.DecMode
}

// read takes memory only for what is really there, whatever a damaged length says.
func (r *reader) read(n int) ([]byte, error) {
	var data bytes.Buffer
	_, err := io.CopyN(&data, r.in, int64(n))
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("%w: it is cut short after %d frames", ErrDamaged, r.frames)
	case err != nil:
		return nil, fmt.Errorf("read the archive: %w", err)
	}
	return data.Bytes(), nil
}

func (r *reader) readHeader(cipher crypt.Cipher) error {
	start, err := r.in.Peek(headerBytes)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("read the archive: %w", err)
	}
	if !bytes.HasPrefix(start, []byte(magic)) && !bytes.HasPrefix([]byte(magic), start) {
		return notAnArchive(start)
	}
	r.header, err = r.read(headerBytes)
	if err != nil {
		return err
	}
	switch rest := r.header[len(magic):]; {
	case rest[0] != version || rest[1] > 1:
		return fmt.Errorf("%w: it has version %d and this program reads %d; upgrade Heddle if a newer one wrote it", ErrDamaged, rest[0], version)
	case rest[1] == 1 && cipher == nil:
		return fmt.Errorf("%w: the archive is encrypted; give its key", crypt.ErrKey)
	case rest[1] == 1:
		r.cipher = cipher
	}
	return nil
}

func notAnArchive(start []byte) error {
	// The name is still there behind a byte order mark, in UTF-16, or before a CRLF.
	if bytes.Contains(bytes.ReplaceAll(start, []byte{0}, nil), []byte(magic[:len(magic)-1])) {
		return fmt.Errorf("%w: it was converted as if it were text, as by PowerShell's > or Git's autocrlf; export straight to a file, and copy that as binary", ErrDamaged)
	}
	return fmt.Errorf("%w: it does not begin as a Heddle archive does", ErrDamaged)
}

func (r *reader) next() (*Frame, error) {
	prefix, err := r.read(framePrefixBytes)
	if err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(prefix)
	if size > maxFrameBytes {
		return nil, fmt.Errorf("%w: frame %d has an impossible length", ErrDamaged, r.frames+1)
	}
	body, err := r.read(int(size))
	if err != nil {
		return nil, err
	}
	place := r.nextPlace()
	f := new(Frame)
	if journal.Checksum(place, body) != binary.BigEndian.Uint32(prefix[4:]) {
		return nil, fmt.Errorf("%w: frame %d fails its checksum", ErrDamaged, r.frames)
	}
	if r.cipher != nil {
		body, err = r.cipher.Open(body, place)
		if err != nil {
			return nil, fmt.Errorf("decrypt the archive: %w", err)
		}
	}
	body, err = frameLimits.Decompress(body)
	if err == nil {
		err = r.cbor.Unmarshal(body, f)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: frame %d: %w", ErrDamaged, r.frames, err)
	}
	return f, nil
}
