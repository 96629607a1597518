package sqlite_test

import (
	"path/filepath"
	"testing"

	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/store/storetest"
)

func TestStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Backend {
		db, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"), nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			if err := db.Close(); err != nil {
				t.Error(err)
			}
		})
		return db.Store()
	})
}
