package journal

import (
	"context"

	"github.com/heddle/heddle/checkpoint"
)

// SpansSince returns the spans that hold what a run and its successors wrote.
// Thread-scoped effects are not among them, since they have happened; it
// reports whether there are any.
func (l Log) SpansSince(ctx context.Context, run *Run) (spans []checkpoint.Span, effects bool, err error) {
	if run.Keyed {
		spans = append(spans, span(kindRequest, hashLane(run.ID), 0, 0))
	}
	for r, err := range l.scan(ctx, wholeLog, false, maxPage) {
		if err != nil {
			return nil, false, err
		}
		k := kind(r.Key[0])
		effects = effects || k == kindEffect
		if s := span(k, laneOf(r.Key), run.Seq, MaxSeq); seqOf(r.Key) >= run.Seq && (len(spans) == 0 || spans[len(spans)-1] != s) {
			spans = append(spans, s)
		}
	}
	return spans, effects, nil
}

// ResealFor returns all records, sealed for another thread or cipher.
func (l Log) ResealFor(ctx context.Context, to Log) ([]checkpoint.Record, error) {
	var records []checkpoint.Record
	for r, err := range l.scan(ctx, wholeLog, false, maxPage) {
		if err != nil {
			return nil, err
		}
		body, err := l.open(r)
		if err != nil {
			return nil, err
		}
		if records, err = to.seal(records, r.Key, body); err != nil {
			return nil, err
		}
	}
	return records, nil
}
