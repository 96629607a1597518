package memory_test

import (
	"testing"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/store/storetest"
)

func TestStore(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Backend { return memory.New().Store() })
}
