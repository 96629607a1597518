package research

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// checkAccess keeps a guest's run to the process's folder. Each node that touches
// a file calls it, since an update can change the paths between any two.
func (n *nodes) checkAccess(ctx context.Context, s *State) error {
	if !n.guest(ctx) {
		return nil
	}
	if filepath.Ext(s.out()) != ".md" {
		return errors.New("on this server out must end in .md")
	}
	home, err := os.Getwd()
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(home)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // only read
	for _, path := range []string{s.dir(), s.out()} {
		if !filepath.IsAbs(path) {
			path = filepath.Join(home, path)
		}
		inside, err := filepath.Rel(home, path)
		if err == nil {
			_, err = root.Stat(inside) // which refuses a link that leads out
		}
		if !filepath.IsLocal(inside) || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("on this server dir and out must be inside its folder, and %s is not; give a relative path", path)
		}
	}
	return nil
}
