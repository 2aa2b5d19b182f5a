package main

import (
	"fmt"
	"os"

	"precedent/kb/archive"
)

type importCmd struct {
	Archives []string `arg:"" name:"archive" help:"JSON Lines of issues with their comments, plain or gzipped."`
}

func (c *importCmd) Run(e *env) error {
	// A mistyped name should not cost the wait for the files before it.
	sizes := make([]int, len(c.Archives))
	for i, path := range c.Archives {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.IsDir() {
			return fmt.Errorf("%s is a directory, not an archive", path)
		}
		sizes[i] = int(info.Size())
	}
	store, err := e.store()
	if err != nil {
		return err
	}
	for i, path := range c.Archives {
		reading := e.progress("Importing " + path)
		imported, err := archive.Import(e.ctx, store, path, func(bytes int64) { reading.set(int(bytes), sizes[i]) })
		reading.done()
		if err != nil {
			if len(imported.Repos) > 0 {
				e.say("%s: stopped after storing %s. Importing it again is harmless.", path, describe(imported))
			}
			return err
		}
		fmt.Fprintf(e.stdout, "%s: %s\n", path, describe(imported))
	}
	return nil
}

func describe(im archive.Imported) string {
	return fmt.Sprintf("%s, %s and %s", count(im.Threads, "thread"), count(im.Comments, "comment"), count(im.Releases, "release"))
}
