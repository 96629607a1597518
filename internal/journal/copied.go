package journal

import "context"

// CopiedProgressSeq returns the seq of the note with which a copied or updated checkpoint took over
// the progress of its parent's tasks, or 0. That note directly follows its checkpoint.
func (l Log) CopiedProgressSeq(ctx context.Context, cp *Checkpoint) (uint64, error) {
	if cp.Source != Fork && cp.Source != Update {
		return 0, nil
	}
	seq := cp.Seq() + 1
	note, err := first[Note](ctx, l, span(kindNote, noteLane(cp.Seq(), false), seq, seq), false)
	if note == nil || note.Stop != nil {
		return 0, err
	}
	return seq, nil
}
