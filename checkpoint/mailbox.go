package checkpoint

import "context"

// Mailbox is a [Saver] that can add records to a thread while a run has it. Signals,
// steering and child threads need one. A Saver that wraps another must pass Post on.
type Mailbox interface {
	// Post applies p durably, whole or not at all, and in turn with the thread's commits.
	// It returns ErrNotFound without the thread, and ErrConflict if the thread has a
	// record under one of p's keys. It reports whether it made the thread overdue.
	Post(ctx context.Context, p Post) (woke bool, err error)
}

// Post adds records to a thread, whatever its revision. It replaces that with its
// [Rev.Marked] form, and sets Updated. The rest of the row stays, except as Wake says.
type Post struct {
	Thread string
	// Put has at least one record. Its keys are distinct.
	Put []Record
	// Wake names labels. If the thread has one of them and no Owner, it becomes overdue.
	Wake []string
}

// Marked returns the revision as a [Post] leaves it: with its last four bytes 0xff.
// The thread's writer then meets a conflict, sees that nobody has taken its place,
// and so learns of the post without ever asking for one.
func (r Rev) Marked() Rev {
	copy(r[len(r)-4:], "\xff\xff\xff\xff")
	return r
}
