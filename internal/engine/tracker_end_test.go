package engine

import (
	"reflect"
	"testing"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

func TestEndOf(t *testing.T) {
	questions := []journal.Question{{ID: "q"}}
	limit := &journal.RunFailure{Cause: journal.StepLimitReached, Message: ErrStepLimit.Error()}
	for _, c := range []struct {
		halt      stop
		phase     string
		questions []journal.Question
		want      journal.RunEnd
	}{
		{stop{reason: journal.Finished}, PhaseIdle, nil, journal.RunEnd{Status: track.Success}},
		{stop{reason: journal.Breakpoint}, PhaseInterrupted, nil, journal.RunEnd{Status: track.Success, Paused: true}},
		{stop{reason: journal.Asked}, PhaseInterrupted, questions, journal.RunEnd{Status: track.Success, Paused: true, Questions: questions}},
		{stop{reason: journal.Cancelled}, PhaseInterrupted, questions, journal.RunEnd{Status: track.Cancelled}},
		{failed(ErrStepLimit), PhaseError, questions, journal.RunEnd{Status: track.Failed, Failure: limit}},
	} {
		got := endOf(c.halt, c.phase, c.questions)
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("reason %d: got %+v, want %+v", c.halt.reason, got, c.want)
		}
	}
}
