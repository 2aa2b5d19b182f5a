package indexer

import (
	"errors"
	"log/slog"
	"runtime"
	"strings"
	"testing"

	"github.com/blevesearch/bleve/v2"

	"precedent/kb"
	"precedent/kb/kbtest"
)

func TestAThreadThatCannotBeReadStopsNoUpdate(t *testing.T) {
	store := kbtest.Open(t)
	if err := store.PutThreads(t.Context(), []*kb.Thread{{Ref: kb.Ref{Repo: "a/b", Number: 1}, Title: "Walrus leaks"}}); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	x, err := Open(t.Context(), t.TempDir(), store, slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	defer x.Close()
	x.searcher = nil // stands for a bug
	if err := x.Update(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	if lag, err := x.Lag(t.Context()); lag != 0 || err != nil || !strings.Contains(log.String(), "left out of the index\" thread=a/b#1") {
		t.Errorf("the lag is %d, %v, and the log has:\n%s", lag, err, &log)
	}
}

func TestCloseEndsAnUpdateThatIsWaitingForTheDisk(t *testing.T) {
	store := kbtest.Open(t)
	if err := store.PutThreads(t.Context(), kbtest.Tracker("a/b", 1, 20)); err != nil {
		t.Fatal(err)
	}
	for range 10 { // some batches reach the disk first
		x, err := Open(t.Context(), t.TempDir(), store, slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		var closeErr error
		err = x.Update(t.Context(), func(int, int) {
			for n := uint64(0); n == 0 && closeErr == nil; runtime.Gosched() {
				n, closeErr = x.bleve.DocCount()
			}
			closeErr = errors.Join(closeErr, x.Close(), x.Close())
		})
		if !errors.Is(err, bleve.ErrorIndexClosed) || closeErr != nil {
			t.Fatalf("Update: %v; Close: %v", err, closeErr)
		}
	}
}
