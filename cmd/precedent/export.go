package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"precedent/kb"
	"precedent/kb/archive"
)

type exportCmd struct {
	Repo []string `placeholder:"OWNER/NAME" help:"Export only these repositories."`
	Out  string   `short:"o" placeholder:"FILE" help:"Write to this file, gzipped if it ends in .gz, and not to standard output."`
}

func (c *exportCmd) Run(e *env) error {
	store, err := e.existingStore()
	if err != nil {
		return err
	}
	repos, err := c.repos(e, store)
	if err != nil {
		return err
	}
	export := func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		for _, repo := range repos {
			if err := archive.NewWriter(buffered).WriteRepo(e.ctx, store, repo); err != nil {
				return err
			}
		}
		return buffered.Flush()
	}
	switch {
	case c.Out == "" || c.Out == "-":
		return export(e.stdout)
	case strings.HasSuffix(c.Out, ".gz"):
		return replaceFile(c.Out, func(w io.Writer) error {
			zipped := gzip.NewWriter(w)
			return errors.Join(export(zipped), zipped.Close())
		})
	default:
		return replaceFile(c.Out, export)
	}
}

func (c *exportCmd) repos(e *env, store *kb.Store) (repos []kb.Repo, err error) {
	if len(c.Repo) == 0 {
		return store.Repos(e.ctx)
	}
	repos = make([]kb.Repo, len(c.Repo))
	for i, name := range c.Repo {
		if repos[i], err = store.RepoByName(e.ctx, name); err != nil {
			return nil, err
		}
	}
	return repos, nil
}

// replaceFile writes a private file, which takes the path only once it is whole.
func replaceFile(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New(path + " is not a regular file")
	}
	f, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	if err = errors.Join(write(f), f.Sync(), f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return nil
}
