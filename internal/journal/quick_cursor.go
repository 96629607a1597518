package journal

// CBOR's major types (RFC 8949, section 3.1).
const (
	majorNumber = 0
	majorBytes  = 2
	majorText   = 3
	majorArray  = 4
	majorMap    = 5
)

// cursor reads the little of CBOR that quickStep needs. At anything unexpected it fails,
// and from then on returns only zeros. So a caller checks failed once, at the end.
type cursor struct {
	// data is what is left to read.
	data   []byte
	failed bool
}

func (c *cursor) fail() {
	c.data = nil
	c.failed = true
}

// take returns the next n bytes, without copying them.
func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(c.data)) {
		c.fail()
		return nil
	}
	taken := c.data[:n:n]
	c.data = c.data[n:]
	return taken
}

// argument reads the start of an item of a major type. It returns the value of a number, or the length of anything else.
func (c *cursor) argument(major byte) uint64 {
	if len(c.data) == 0 {
		c.fail()
		return 0
	}
	// The first byte has the major type in its top three bits. The other five are the argument
	// itself if that is below 24. From 24 to 27 they say that it follows, in 1, 2, 4 or 8 bytes.
	found := c.data[0] >> 5
	low := c.data[0] & 0b11111
	c.data = c.data[1:]
	if found != major || low > 27 {
		c.fail()
		return 0
	}
	if low < 24 {
		return uint64(low)
	}
	var n uint64
	for _, b := range c.take(1 << (low - 24)) {
		n = n<<8 | uint64(b)
	}
	return n
}

// number reads a number from 0 to most.
func (c *cursor) number(most uint64) uint64 {
	n := c.argument(majorNumber)
	if n > most {
		c.fail()
	}
	return n
}

func (c *cursor) bytes() []byte { return c.take(c.argument(majorBytes)) }

func (c *cursor) text(into *string) { *into = string(c.take(c.argument(majorText))) }

func (c *cursor) id() ID {
	data := c.bytes()
	if len(data) != len(ID{}) {
		c.fail()
		return ID{}
	}
	return ID(data)
}

// library has the CBOR library decode the next item.
func (c *cursor) library(into any) {
	rest, err := decoding.UnmarshalFirst(c.data, into)
	if err != nil {
		c.fail()
		return
	}
	c.data = rest
}

// keys yields the keys of a map, and the caller reads the value of each. They must
// ascend, as the encoder writes them, which also rules out that one comes twice.
func (c *cursor) keys(yield func(uint64) bool) {
	var last uint64
	for left := c.argument(majorMap); left > 0 && !c.failed; left-- {
		key := c.argument(majorNumber)
		if key <= last {
			c.fail()
		}
		last = key
		if !yield(key) {
			return
		}
	}
}

// list reads an array, each item with read.
func list[T any](c *cursor, read func(*cursor, *T)) []T {
	length := c.argument(majorArray)
	// The length may be forged, so beyond a few items the slice grows only with what is really there.
	items := make([]T, 0, min(length, 64))
	for left := length; left > 0 && !c.failed; left-- {
		var zero T
		items = append(items, zero)
		read(c, &items[len(items)-1])
	}
	return items
}
