package indexer

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
)

// Bleve can wait for a batch to reach the disk, but if that fails it closes a
// segment that is still in use, and panics on the next read. So the engine runs
// with unsafe_batch, and this file does the waiting.

// onWriteError is the name under which Bleve finds reportWriteError.
const onWriteError = "precedent"

func init() { scorch.RegistryAsyncErrorCallbacks[onWriteError] = reportWriteError }

// waiting has a chan error for each index directory that a batch is being written to.
var waiting sync.Map

func reportWriteError(err error, segmentDir string) {
	if failed, ok := waiting.LoadAndDelete(filepath.Dir(segmentDir)); ok {
		failed.(chan error) <- err
	}
	time.Sleep(time.Second) // Bleve tries again as soon as this returns
}

// persist applies a batch, and waits until it is on disk. After an error it may be
// applied nonetheless, and be written once that is possible. The caller holds the lock.
func (x *Index) persist(batch *bleve.Batch) error {
	dir, outcome := filepath.Clean(x.dir), make(chan error, 2)
	waiting.Store(dir, outcome)
	defer waiting.Delete(dir)
	batch.SetPersistedCallback(func(err error) { outcome <- err })
	if err := x.bleve.Batch(batch); err != nil {
		return err
	}
	select {
	case err := <-outcome:
		return err
	case <-x.closed: // Bleve drops the callbacks that it has yet to make
		return bleve.ErrorIndexClosed
	}
}
