package checkpoint_test

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"testing"

	"github.com/heddle/heddle/checkpoint"
)

// A Saver may send its commits to another process.
func TestCommitWithAnAttachmentCanBeEncoded(t *testing.T) {
	c := checkpoint.Commit{Thread: "t", Attached: func() any { return 1 }}
	err := errors.Join(gob.NewEncoder(io.Discard).Encode(c), json.NewEncoder(io.Discard).Encode(c))
	if err != nil {
		t.Error(err)
	}
}
