package indexer

import (
	"context"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/mapping"

	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/kb"
)

// searchMapping returns the mapping by which queries are analysed.
func searchMapping() mapping.IndexMapping { return bleve.NewIndexMapping() }

// addSearchFields adds to a thread's document what search needs. A pull request has no profile.
func (x *Index) addSearchFields(context.Context, *document.Document, *kb.Thread, *report.Report, *profile.Profile) error {
	return nil
}
