package indexer

import (
	"context"
	"errors"
	"fmt"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
)

// Compact rewrites the index as one segment. Bleve only marks a document as
// deleted, so this is when deleted text leaves the disk.
func (x *Index) Compact(ctx context.Context) error {
	// Bleve does not rewrite a lone segment, so give it a second, of one empty document.
	const filler = "filler"
	add, remove := x.bleve.NewBatch(), x.bleve.NewBatch()
	remove.Delete(filler)
	err := add.IndexAdvanced(document.NewDocument(filler))
	if err == nil {
		err = x.apply(ctx, add)
	}
	if err == nil {
		err = x.scorch.ForceMerge(ctx, &mergeplan.SingleSegmentMergePlanOptions)
	}
	if err = errors.Join(err, x.apply(context.WithoutCancel(ctx), remove), ctx.Err()); err != nil {
		return fmt.Errorf("compacting the index: %w", err)
	}
	return nil
}

// apply persists a batch between updates.
func (x *Index) apply(ctx context.Context, batch *bleve.Batch) error {
	unlock, err := x.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return x.persist(batch)
}
