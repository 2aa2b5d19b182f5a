package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"

	"precedent/indexer"
	"precedent/kb"
)

// An env is what a command runs in. It opens each part when that is first
// asked for, and closes them all when the command has ended.
type env struct {
	ctx            context.Context // ends on SIGINT or SIGTERM
	stdin          io.Reader
	stdout, stderr io.Writer
	log            *slog.Logger
	location       kb.Location

	openStore *kb.Store
	openIndex *indexer.Index
	cleanups  []func() error
}

// onClose has cleanup run when the command has ended, before earlier ones.
func (e *env) onClose(cleanup func() error) { e.cleanups = append(e.cleanups, cleanup) }

func (e *env) close() (err error) {
	for _, cleanup := range slices.Backward(e.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return err
}

// tempDir returns a private directory that lasts as long as the command.
func (e *env) tempDir() (string, error) {
	dir, err := os.MkdirTemp("", "precedent-")
	if err != nil {
		return "", fmt.Errorf("making a temporary directory: %w", err)
	}
	e.onClose(func() error { return os.RemoveAll(dir) })
	return dir, nil
}

// store returns the store, creating it if there is none.
func (e *env) store() (_ *kb.Store, err error) {
	if e.openStore == nil {
		if e.openStore, err = kb.Open(e.ctx, e.location); err != nil {
			return nil, err
		}
		e.onClose(e.openStore.Close)
	}
	return e.openStore, nil
}

// existingStore is for commands that have nothing to do without data.
func (e *env) existingStore() (*kb.Store, error) {
	if !e.location.Exists() {
		return nil, fmt.Errorf("there is no data in %s: run import or sync first, or name another directory with --data", e.location.Dir)
	}
	return e.store()
}

// say tells the user how things are going.
func (e *env) say(format string, args ...any) {
	fmt.Fprintf(e.stderr, format+"\n", args...)
}

// count is n with a noun that takes an s.
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
