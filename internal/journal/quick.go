package journal

import (
	"math"

	"github.com/heddle/heddle/internal/state"
)

// quickCheckpoint is a shortcut for decoding the many checkpoints of a replay. It reads only the fields
// that most checkpoints have, under the keys that records.go gives them. For anything else,
// well-formed or not, it returns nil, and the caller uses the CBOR library. So a new field needs
// no change here. The JSON in the result is not copied: it points into body.
//
// Without it the cold load of benchmark W3 (docs/performance.md) takes about a fifth more
// processor time. Nearly all of that is the library's reflection, which no option turns off.
func quickCheckpoint(body []byte) *Checkpoint {
	c := &cursor{data: body}
	s := new(Checkpoint)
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

// item reads a state.Item, which is stored as an array of its key and its JSON.
func (c *cursor) item(item *state.Item) {
	if c.argument(majorArray) != 2 {
		c.fail()
	}
	c.text(&item.Key)
	item.JSON = c.bytes()
}

func (c *cursor) task(t *Task) {
	for key := range c.keys {
		if key != 1 {
			c.fail()
		}
		c.text(&t.Node)
	}
}
