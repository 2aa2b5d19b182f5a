// Package indexer keeps the Bleve index: a projection of the store that finds
// earlier threads for a report or a search. Deleting it loses nothing.
//
// Its sub-packages turn text into evidence: report reads a post, cases mines a
// thread's resolution, and profile reduces both to what the matcher compares.
package indexer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	bolterrors "go.etcd.io/bbolt/errors"

	"precedent/indexer/cases"
	"precedent/indexer/report"
	"precedent/indexer/search"
	"precedent/kb"
	"precedent/kb/product"
)

// ErrLocked means that another process has the index open.
var ErrLocked = errors.New("the index is in use by another precedent process")

// An Index is the Bleve index of one store. It is safe for concurrent use.
type Index struct {
	dir      string
	store    *kb.Store
	log      *slog.Logger
	bleve    bleve.Index
	scorch   *scorch.Scorch // the engine inside bleve, whose postings are read directly
	reader   *report.Reader
	miner    *cases.Miner
	searcher *search.Searcher

	updating chan struct{} // holds a token during Update
	closed   chan struct{} // closed once Bleve is
	closing  sync.Once
	manifest atomic.Pointer[manifest]
	trackers trackerCache
	cards    cardCache
}

// Open opens the index in dir, which follows the store, or returns [ErrLocked] at
// once. An index that is missing, damaged, outdated or of another store is replaced
// by an empty one, and the log says why. Call Update to fill it.
func Open(ctx context.Context, dir string, store *kb.Store, log *slog.Logger) (*Index, error) {
	x := &Index{
		dir: dir, store: store, log: log, updating: make(chan struct{}, 1), closed: make(chan struct{}),
		reader: report.NewReader(product.Builtin()), miner: cases.NewMiner(store),
	}
	x.searcher = search.New(store, x.miner, x.reader)
	current, err := currentManifest(ctx, store)
	if err != nil {
		return nil, err
	}
	switch err := x.reopen(current); {
	case err == nil:
		return x, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrLocked
	case !errors.Is(err, bleve.ErrorIndexPathDoesNotExist):
		log.WarnContext(ctx, "rebuilding the index", "reason", err)
	}
	if err := x.create(current); err != nil {
		return nil, fmt.Errorf("creating the index: %w", err)
	}
	return x, nil
}

// engineConfig returns scorch's settings. Bleve changes the map, so each use has its own.
func engineConfig() map[string]any {
	return map[string]any{
		"asyncErrorCallbackName": onWriteError,
		"unsafe_batch":           true,  // see persist.go
		"bolt_timeout":           "1ms", // for one try at the lock; without it a second process waits for ever
		// A diagnosis looks every term up in every segment, so keep them few.
		// A merge maps all that it reads, so keep them of a size that fits in memory.
		"scorchMergePlanOptions": map[string]int{"MaxSegmentsPerTier": 4, "FloorSegmentSize": 200, "MaxSegmentSize": 40_000},
	}
}

// reopen opens the existing index, if it is whole and belongs to the store.
func (x *Index) reopen(current *manifest) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // a mapped file may have been cut short
	defer func() {
		if cause := recover(); cause != nil { // Bleve trusts the offsets in its files
			err = fmt.Errorf("the index is damaged: %v", cause)
		}
		if err != nil && x.bleve != nil {
			err = errors.Join(err, x.bleve.Close())
		}
	}()
	if err := x.attach(bleve.OpenUsing(x.dir, engineConfig())); err != nil {
		return err
	}
	if err := x.verifySegments(); err != nil {
		return err
	}
	stored, err := x.readManifest()
	if err != nil {
		return err
	}
	x.manifest.Store(stored)
	return stored.check(current)
}

func (x *Index) create(current *manifest) error {
	if err := os.RemoveAll(x.dir); err != nil {
		return err
	}
	if err := x.attach(bleve.NewUsing(x.dir, bleve.NewIndexMapping(), scorch.Name, scorch.Name, engineConfig())); err != nil {
		return err
	}
	empty := current.clone()
	empty.Seq = 0
	if err := x.commit(x.bleve.NewBatch(), empty); err != nil {
		return errors.Join(err, x.bleve.Close())
	}
	return nil
}

// attach takes the result of opening Bleve.
func (x *Index) attach(index bleve.Index, err error) error {
	if err != nil {
		return err
	}
	x.bleve = index
	engine, err := index.Advanced()
	if err != nil {
		return err
	}
	var ok bool
	if x.scorch, ok = engine.(*scorch.Scorch); !ok {
		return fmt.Errorf("the index is of type %T", engine)
	}
	return nil
}

// Close releases the index. Reads in progress finish; an update in progress, and
// whatever is asked later, fails. To close it again does nothing.
func (x *Index) Close() (err error) {
	x.closing.Do(func() {
		defer close(x.closed)
		if err = x.bleve.Close(); err == nil {
			err = x.seal()
		}
	})
	if err != nil {
		return fmt.Errorf("closing the index: %w", err)
	}
	return nil
}

// Miner returns the miner that the index uses for its cases.
func (x *Index) Miner() *cases.Miner { return x.miner }

// Reader returns the reader that the index uses for its reports.
func (x *Index) Reader() *report.Reader { return x.reader }

// snapshot returns the index as it now is. The caller closes it.
func (x *Index) snapshot() (*scorch.IndexSnapshot, error) {
	reader, err := x.scorch.Reader()
	if err != nil {
		return nil, err
	}
	snapshot, ok := reader.(*scorch.IndexSnapshot)
	if !ok || snapshot == nil {
		return nil, bleve.ErrorIndexClosed
	}
	return snapshot, nil
}
