package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"precedent/indexer"
	"precedent/kb"
	"precedent/matcher"
)

func (e *env) indexDir() string { return filepath.Join(e.location.Dir, "index") }

// index returns the index, which may be behind the store, or [indexer.ErrLocked].
// It waits for about as long as a command that only reads holds it.
func (e *env) index() (*indexer.Index, error) {
	const patience, pause = 200 * time.Millisecond, 50 * time.Millisecond
	for began := time.Now(); ; time.Sleep(pause) {
		if index, err := e.indexIn(e.indexDir()); !errors.Is(err, indexer.ErrLocked) || time.Since(began) >= patience {
			return index, err
		}
	}
}

func (e *env) indexIn(dir string) (*indexer.Index, error) {
	if e.openIndex != nil {
		return e.openIndex, nil
	}
	store, err := e.store()
	if err != nil {
		return nil, err
	}
	if e.openIndex, err = indexer.Open(e.ctx, dir, store, e.log); err != nil {
		return nil, err
	}
	e.onClose(e.openIndex.Close)
	return e.openIndex, nil
}

// updateIndex has the index follow the store, and shows how far it is.
func (e *env) updateIndex(index *indexer.Index) error {
	indexing := e.progress("Indexing")
	defer indexing.done()
	return index.Update(e.ctx, indexing.set)
}

// readIndex returns an up-to-date index for a command that only reads. It
// creates no data directory, and works beside a server, on a copy of its index.
func (e *env) readIndex() (_ *indexer.Index, err error) {
	if _, missing := os.Stat(e.location.Dir); errors.Is(missing, fs.ErrNotExist) || !e.location.Exists() {
		if e.location.Dir, err = e.tempDir(); err != nil {
			return nil, err
		}
	}
	index, err := e.indexIn(e.indexDir())
	if errors.Is(err, indexer.ErrLocked) {
		index, err = e.copyOfIndex()
	}
	if err != nil {
		return nil, err
	}
	return index, e.updateIndex(index)
}

func (e *env) copyOfIndex() (*indexer.Index, error) {
	dir, err := e.tempDir()
	if err != nil {
		return nil, err
	}
	if err := indexer.Mirror(dir, e.indexDir()); err != nil {
		return nil, err
	}
	return e.indexIn(dir)
}

// matcher returns a matcher for a command that only reads. Without data it has
// an empty, temporary store, and knows only the playbook.
func (e *env) matcher() (*matcher.Matcher, error) {
	index, err := e.readIndex()
	if err != nil {
		return nil, err
	}
	return matcher.New(e.openStore, index), nil
}

// catchUp indexes what a command has stored, and learns from the repositories.
func (e *env) catchUp(repos ...kb.RepoID) error {
	index, err := e.index()
	if errors.Is(err, indexer.ErrLocked) {
		e.say("Another process, probably precedent serve, has the index open and will pick up the changes.")
		return nil
	}
	if err != nil {
		return err
	}
	if err := e.updateIndex(index); err != nil {
		return err
	}
	learning, m := e.progress("Learning"), matcher.New(e.openStore, index)
	defer learning.done()
	for i, id := range repos {
		learning.set(i, len(repos))
		repo, err := e.openStore.Repo(e.ctx, id)
		if err != nil {
			return err
		}
		if err := m.Learn(e.ctx, repo); err != nil {
			return err
		}
	}
	return nil
}
