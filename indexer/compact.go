package indexer

import (
	"context"
	"errors"
	"fmt"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
)

// Compact rewrites the index as one segment. Bleve only marks a document as
// deleted, so this is when deleted text leaves the disk.
func (x *Index) Compact(ctx context.Context) error {
	// Bleve does not rewrite a lone segment, so give it a second, of one empty document.
	const filler = "filler"
	err := x.scorch.Update(document.NewDocument(filler))
	if err == nil {
		err = errors.Join(x.scorch.ForceMerge(ctx, &mergeplan.SingleSegmentMergePlanOptions), x.scorch.Delete(filler), ctx.Err())
	}
	if err != nil {
		return fmt.Errorf("compacting the index: %w", err)
	}
	return nil
}
