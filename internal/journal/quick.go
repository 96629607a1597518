package journal

import (
	"math"

	"github.com/heddle/heddle/internal/state"
)

// quickStep is the fast path of a replay. It reads the fields that most
// checkpoints have without reflection, and leaves their JSON in body. For
// anything else, well-formed or not, it returns nil and the library decides.
func quickStep(body []byte) *Step {
	c, s := &cursor{data: body}, new(Step)
	for key := range c.keys {
		switch key {
		case 1:
			s.ID = c.id()
		case 2:
			s.Parent = c.id()
		case 3:
			s.Number = int(c.number(math.MaxInt))
		case 4:
			s.Source = Source(c.number(math.MaxUint8))
		case 5:
			s.Run = c.number(math.MaxUint64)
		case 6:
			s.Version = int(c.number(math.MaxInt))
		case 7:
			s.Depth = int(c.number(math.MaxInt))
		case 9:
			s.Writes = list(c, (*cursor).write)
		case 10:
			s.Results = list(c, (*cursor).op)
		case 11:
			s.Next = list(c, (*cursor).task)
		case 17:
			c.library(&s.InputInNext)
		case 23:
			c.library(&s.Edges)
		default:
			c.fail()
		}
	}
	if c.failed || len(c.data) > 0 {
		return nil
	}
	return s
}

func (c *cursor) write(w *Write) {
	for key := range c.keys {
		switch key {
		case 1:
			c.text(&w.Node)
		case 2:
			w.Ops = list(c, (*cursor).op)
		case 3:
			w.Goto = list(c, (*cursor).text)
		case 4:
			w.Routes = list(c, (*cursor).text)
		case 5:
			w.Start = int64(c.number(math.MaxInt64))
		case 6:
			w.Took = int64(c.number(math.MaxInt64))
		case 8:
			c.library(&w.Calls)
		default:
			c.fail()
		}
	}
}

func (c *cursor) op(op *state.Op) {
	for key := range c.keys {
		switch key {
		case 1:
			c.text(&op.Field)
		case 2:
			op.Kind = state.Kind(c.number(math.MaxUint8))
		case 3:
			op.Verb = state.Verb(c.number(math.MaxUint8))
		case 4:
			op.Items = list(c, (*cursor).item)
		default:
			c.fail()
		}
	}
}

func (c *cursor) item(item *state.Item) {
	if c.head(majorArray) != 2 {
		c.fail()
	}
	c.text(&item.Key)
	item.JSON = c.bytes(majorBytes)
}

func (c *cursor) task(t *Task) {
	for key := range c.keys {
		if key != 1 {
			c.fail()
		}
		c.text(&t.Node)
	}
}

// CBOR's major types (RFC 8949, section 3.1).
const (
	majorNumber = 0
	majorBytes  = 2
	majorText   = 3
	majorArray  = 4
	majorMap    = 5
)

// cursor reads CBOR. Once it has failed it yields only zeros.
type cursor struct {
	data   []byte
	failed bool
}

func (c *cursor) fail() { c.data, c.failed = nil, true }

// head reads the start of an item, and returns its value or length.
func (c *cursor) head(major byte) (n uint64) {
	const inline = 24 // then 1, 2, 4 or 8 bytes follow
	if len(c.data) == 0 || c.data[0]>>5 != major || c.data[0]&31 > inline+3 {
		c.fail()
		return 0
	}
	short := c.data[0] & 31
	c.data = c.data[1:]
	if short < inline {
		return uint64(short)
	}
	for _, b := range c.take(1 << (short - inline)) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (c *cursor) take(n uint64) (taken []byte) {
	if n > uint64(len(c.data)) {
		c.fail()
		return nil
	}
	taken, c.data = c.data[:n:n], c.data[n:]
	return taken
}

func (c *cursor) number(most uint64) uint64 {
	n := c.head(majorNumber)
	if n > most {
		c.fail()
	}
	return n
}

func (c *cursor) bytes(major byte) []byte { return c.take(c.head(major)) }

func (c *cursor) text(into *string) { *into = string(c.bytes(majorText)) }

func (c *cursor) id() (id ID) {
	data := c.bytes(majorBytes)
	copy(id[:], data)
	if len(data) != len(id) {
		c.fail()
	}
	return id
}

func (c *cursor) library(into any) {
	var err error
	c.data, err = decoding.UnmarshalFirst(c.data, into)
	if err != nil {
		c.fail()
	}
}

// keys yields the keys of a map, which must ascend. The caller reads each value.
func (c *cursor) keys(yield func(uint64) bool) {
	for left, last := c.head(majorMap), uint64(0); left > 0 && !c.failed; left-- {
		key := c.head(majorNumber)
		if key <= last {
			c.fail()
		}
		last = key
		if !yield(key) {
			return
		}
	}
}

// list grows with what it has read, since the stated length may be forged.
func list[T any](c *cursor, read func(*cursor, *T)) []T {
	n := c.head(majorArray)
	items := make([]T, 0, min(n, 64))
	for ; n > 0 && !c.failed; n-- {
		var zero T
		items = append(items, zero)
		read(c, &items[len(items)-1])
	}
	return items
}
