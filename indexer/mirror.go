package indexer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Mirror fills an empty directory with an index that begins as the one in from,
// which may be in use, and can be opened and updated without changing that.
// Should a segment be dropped before the mirror is open, opening rebuilds it.
func Mirror(dir, from string) error {
	from, err := filepath.Abs(from)
	if err != nil {
		return err
	}
	err = fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		source, target := filepath.Join(from, name), filepath.Join(dir, name)
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(target, 0o700)
		// Segments are nearly all of an index, and never change. Windows may refuse a link.
		case filepath.Ext(name) == ".zap" && os.Symlink(source, target) == nil:
			return nil
		}
		data, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		return os.WriteFile(target, data, 0o600)
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("mirroring the index: %w", err)
	}
	return nil
}
