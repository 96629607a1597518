package state

import (
	"reflect"
	"unsafe"
)

// Heap bytes, as BenchmarkCacheHeap measures them.
const (
	orderNodeBytes = 80
	indexNodeBytes = 64
	// treeFactor is what decoded JSON takes, in maps and interfaces, for a stored byte.
	treeFactor = 8
)

// Footprint estimates the heap that the values keep alive, without walking them.
func (v Values) Footprint() int {
	size := 0
	for i := range v.slots {
		size += v.slots[i].footprint(v.schema.fields[i].codec)
	}
	for _, slot := range v.others.All() {
		size += slot.footprint(nil)
	}
	return size
}

// footprint takes the codec of the slot's items, or nil if they are JSON.
func (s *Slot) footprint(codec *Codec) int {
	content := s.size
	box := int(reflect.TypeFor[[]byte]().Size())
	if codec != nil {
		box = int(codec.typ.Size())
	}
	if s.kind == Object || codec != nil && codec.dynamic {
		content *= treeFactor
	}
	content += max(s.order.Len(), 1) * box
	content += content / 16 // the allocator rounds up
	return int(unsafe.Sizeof(*s)) + content + s.order.Len()*orderNodeBytes + s.index.Len()*indexNodeBytes
}

// Footprint estimates the heap that ops keep alive beside their values.
func Footprint(ops []Op) int {
	size := Size(ops)
	for i := range ops {
		size += int(unsafe.Sizeof(Op{})) + len(ops[i].Items)*int(unsafe.Sizeof(Item{}))
	}
	return size
}
