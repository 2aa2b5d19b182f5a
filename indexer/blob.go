package indexer

import (
	"errors"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"
)

// A blob is a field of bytes that are read for thousands of documents at a time.
// Bleve compresses a document's stored fields together, so a blob is a doc value
// instead, which is read where it lies.
type blob struct {
	*postings
	data []byte
}

// blobTerm is a blob's only term. A merge drops the doc values of a field that has none.
const blobTerm = "."

func newBlob(name string, data []byte) blob {
	const options = index.IndexField | index.DocValues | index.SkipDVCompression | index.SkipDVChunking
	b := blob{newPostings(name, 1), data}
	b.TextField = document.NewTextFieldWithIndexingOptions(name, nil, nil, options)
	b.add(blobTerm, 1)
	return b
}

// A shape is the one kind of field that may have a doc value which is not also a term.
var _ index.GeoShapeField = blob{}

func (b blob) EncodedShape() []byte             { return b.data }
func (b blob) GeoShape() (index.GeoJSON, error) { return nil, nil }

// A blobReader reads one field's blobs in one segment.
type blobReader struct {
	segment *scorch.SegmentSnapshot
	field   []string
	state   segment.DocVisitState // reused
	values  []byte                // likewise
}

// read returns a document's blob, which is valid until the next call.
func (r *blobReader) read(doc uint64) (_ []byte, err error) {
	values, ok := r.segment.Segment().(segment.DocValueVisitable)
	if !ok {
		return nil, errors.New("the segment has no doc values")
	}
	// Bleve cuts the term and the blob apart at a byte that the blob may hold too.
	r.values = r.values[:0]
	r.state, err = values.VisitDocValues(doc, r.field, r.join, r.state)
	if len(r.values) <= len(blobTerm)+1 {
		return nil, err
	}
	return r.values[len(blobTerm)+1 : len(r.values)-1], err
}

func (r *blobReader) join(_ string, piece []byte) {
	r.values = append(append(r.values, piece...), index.DocValueTermSeparator)
}
