// Package indextest gives tests a real index.
package indextest

import (
	"log/slog"
	"path/filepath"
	"testing"

	"precedent/indexer"
	"precedent/kb"
)

// Open stores the threads, and returns an index that has caught up with the
// store and lasts as long as the test.
func Open(tb testing.TB, store *kb.Store, threads ...*kb.Thread) *indexer.Index {
	tb.Helper()
	x, err := indexer.Open(tb.Context(), filepath.Join(tb.TempDir(), "index"), store, slog.New(slog.DiscardHandler))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := x.Close(); err != nil {
			tb.Error(err)
		}
	})
	Put(tb, store, x, threads...)
	return x
}

// Put stores the threads and has the index catch up.
func Put(tb testing.TB, store *kb.Store, x *indexer.Index, threads ...*kb.Thread) {
	tb.Helper()
	if err := store.PutThreads(tb.Context(), threads); err != nil {
		tb.Fatal(err)
	}
	if err := x.Update(tb.Context(), nil); err != nil {
		tb.Fatal(err)
	}
}
