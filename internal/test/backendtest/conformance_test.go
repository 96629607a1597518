package backendtest_test

import (
	"testing"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/checkpoint/checkpointtest"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func TestConformance(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		checkpointtest.Run(t, func(t *testing.T) checkpoint.Saver { return b.Open(t) })
	})
}
