package main

import (
	"fmt"
	"io"
	"os"

	"precedent/kb"
	"precedent/kb/archive"
)

type importCmd struct {
	Archives []string `arg:"" name:"archive" help:"JSON Lines of issues with their comments, plain or gzipped."`
}

func (c *importCmd) Run(e *env) error {
	repos, err := e.importArchives(c.Archives, e.stdout)
	if err != nil {
		return err
	}
	return e.catchUp(repos...)
}

// importArchives stores the archives, says to out what each held, and returns their repositories.
func (e *env) importArchives(paths []string, out io.Writer) (repos []kb.RepoID, err error) {
	// A mistyped name should not cost the wait for the files before it.
	sizes := make([]int, len(paths))
	for i, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if info.IsDir() {
			return nil, fmt.Errorf("%s is a directory, not an archive", path)
		}
		sizes[i] = int(info.Size())
	}
	store, err := e.store()
	if err != nil {
		return nil, err
	}
	for i, path := range paths {
		reading := e.progress("Importing " + path)
		imported, err := archive.Import(e.ctx, store, path, func(bytes int64) { reading.set(int(bytes), sizes[i]) })
		reading.done()
		if err != nil {
			if len(imported.Repos) > 0 {
				e.say("%s: stopped after storing %s. Importing it again is harmless.", path, describe(imported))
			}
			return nil, err
		}
		fmt.Fprintf(out, "%s: %s\n", path, describe(imported))
		repos = append(repos, imported.Repos...)
	}
	return repos, nil
}

func describe(im archive.Imported) string {
	return fmt.Sprintf("%s, %s and %s", count(im.Threads, "thread"), count(im.Comments, "comment"), count(im.Releases, "release"))
}
