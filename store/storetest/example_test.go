package storetest_test

import (
	"testing"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/store/storetest"
)

// openEmpty stands in for a back end of your own.
func openEmpty(*testing.T) store.Backend { return memory.New().Store() }

func TestStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Backend { return openEmpty(t) })
}
