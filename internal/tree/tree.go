// Package tree is a persistent ordered map with access by rank. A change
// returns a new tree that shares all but one path with the old one.
package tree

import (
	"cmp"
	"iter"
)

// Batch marks the nodes made by one series of changes, which later changes in
// that series may then alter in place. A tree from the middle of a batch must
// not be kept. A nil Batch copies every path.
type Batch struct{ _ byte }

// Tree maps keys to values. The zero Tree is empty.
type Tree[K cmp.Ordered, V any] struct{ root *node[K, V] }

// node is a node of a weight-balanced tree.
type node[K cmp.Ordered, V any] struct {
	key         K
	value       V
	left, right *node[K, V]
	size        int
	batch       *Batch
}

// The one integer pair that keeps a weight-balanced tree balanced with a single
// rotation per level (Hirai and Yamamoto, 2011).
const (
	delta = 3
	gamma = 2
)

// Len returns the number of entries.
func (t Tree[K, V]) Len() int { return t.root.len() }

// Get returns the value under key.
func (t Tree[K, V]) Get(key K) (V, bool) {
	for n := t.root; n != nil; {
		switch c := cmp.Compare(key, n.key); {
		case c < 0:
			n = n.left
		case c > 0:
			n = n.right
		default:
			return n.value, true
		}
	}
	var zero V
	return zero, false
}

// At returns the entry with i smaller keys. It panics if there is none.
func (t Tree[K, V]) At(i int) (K, V) {
	for n := t.root; ; {
		switch left := n.left.len(); {
		case i < left:
			n = n.left
		case i > left:
			n = n.right
			i -= left + 1
		default:
			return n.key, n.value
		}
	}
}

// All yields the entries in key order.
func (t Tree[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { t.root.walk(yield) }
}

// Put returns the tree with value under key.
func (t Tree[K, V]) Put(b *Batch, key K, value V) Tree[K, V] {
	return Tree[K, V]{t.root.put(b, key, value)}
}

// Delete returns the tree without key.
func (t Tree[K, V]) Delete(b *Batch, key K) Tree[K, V] {
	return Tree[K, V]{t.root.delete(b, key)}
}

func (n *node[K, V]) len() int {
	if n == nil {
		return 0
	}
	return n.size
}

func (n *node[K, V]) walk(yield func(K, V) bool) bool {
	return n == nil || n.left.walk(yield) && yield(n.key, n.value) && n.right.walk(yield)
}

// own returns a node like n that the batch may change.
func (n *node[K, V]) own(b *Batch) *node[K, V] {
	if b != nil && n.batch == b {
		return n
	}
	c := *n
	c.batch = b
	return &c
}

func (n *node[K, V]) put(b *Batch, key K, value V) *node[K, V] {
	if n == nil {
		return &node[K, V]{key: key, value: value, size: 1, batch: b}
	}
	n = n.own(b)
	switch c := cmp.Compare(key, n.key); {
	case c < 0:
		n.left = n.left.put(b, key, value)
	case c > 0:
		n.right = n.right.put(b, key, value)
	default:
		n.value = value
	}
	return n.balance(b)
}

func (n *node[K, V]) delete(b *Batch, key K) *node[K, V] {
	if n == nil {
		return nil
	}
	n = n.own(b)
	switch c := cmp.Compare(key, n.key); {
	case c < 0:
		n.left = n.left.delete(b, key)
	case c > 0:
		n.right = n.right.delete(b, key)
	case n.left == nil:
		return n.right
	case n.right == nil:
		return n.left
	default:
		n.key, n.value = Tree[K, V]{n.right}.At(0)
		n.right = n.right.delete(b, n.key)
	}
	return n.balance(b)
}

// balance restores the size and balance of a node that the caller owns.
func (n *node[K, V]) balance(b *Batch) *node[K, V] {
	left := n.left.len() + 1
	right := n.right.len() + 1
	switch {
	case right > delta*left:
		if r := n.right; r.left.len()+1 >= gamma*(r.right.len()+1) {
			n.right = r.own(b).rotateRight(b)
		}
		return n.rotateLeft(b)
	case left > delta*right:
		if l := n.left; l.right.len()+1 >= gamma*(l.left.len()+1) {
			n.left = l.own(b).rotateLeft(b)
		}
		return n.rotateRight(b)
	}
	return n.resize()
}

func (n *node[K, V]) rotateLeft(b *Batch) *node[K, V] {
	top := n.right.own(b)
	n.right = top.left
	top.left = n.resize()
	return top.resize()
}

func (n *node[K, V]) rotateRight(b *Batch) *node[K, V] {
	top := n.left.own(b)
	n.left = top.right
	top.right = n.resize()
	return top.resize()
}

func (n *node[K, V]) resize() *node[K, V] {
	n.size = n.left.len() + n.right.len() + 1
	return n
}
