package indexer

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"

	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/indexer/search"
	"precedent/kb"
)

// Search returns one page of the threads that match the request. One that
// cannot be met is refused with a [search.QueryError].
func (x *Index) Search(ctx context.Context, r search.Request) (*search.Results, error) {
	return withSegments(x, func(segments []search.Segment) (*search.Results, error) {
		return x.searcher.Search(ctx, segments, r)
	})
}

// Recurring returns the errors that keep being reported within the scope.
func (x *Index) Recurring(ctx context.Context, scope kb.Scope, now time.Time) (*search.Recurring, error) {
	return withSegments(x, func(segments []search.Segment) (*search.Recurring, error) {
		return x.searcher.Recurring(ctx, segments, scope, now)
	})
}

// Recurrences returns when a case was reported within the scope.
func (x *Index) Recurrences(ctx context.Context, scope kb.Scope, c *kb.Case) (*search.Recurrences, error) {
	return withSegments(x, func(segments []search.Segment) (*search.Recurrences, error) {
		return x.searcher.Recurrences(ctx, segments, scope, c)
	})
}

// pairsField names the blob that holds one of [search.Entry.Pairs].
func pairsField(shard int) string { return "search.pairs." + strconv.Itoa(shard) }

// addSearchFields adds to a thread's document what search needs. A pull request has no profile.
func (x *Index) addSearchFields(ctx context.Context, doc *document.Document, t *kb.Thread, r *report.Report, p *profile.Profile) error {
	c, err := x.searcher.CaseOf(ctx, t)
	if err != nil {
		return err
	}
	source := search.Source{Thread: t, Report: r, Case: c}
	if p != nil {
		for _, e := range p.AllErrors() {
			source.Signatures = append(source.Signatures, e.Signature)
		}
	}
	entry := search.NewEntry(source)
	for name, terms := range entry.Fields {
		field := newPostings(name, len(terms))
		for term, frequency := range terms {
			field.add(term, frequency)
		}
		doc.AddField(field)
	}
	for shard, data := range entry.Pairs {
		doc.AddField(newBlob(pairsField(shard), data))
	}
	return nil
}

// withSegments lends ask the index as it now is.
func withSegments[T any](x *Index, ask func([]search.Segment) (*T, error)) (*T, error) {
	snapshot, err := x.snapshot()
	if err != nil {
		return nil, fmt.Errorf("reading the index: %w", err)
	}
	defer snapshot.Close()
	var segments []search.Segment
	for _, s := range snapshot.Segments() {
		segments = append(segments, &searchSegment{snapshot: s, fields: map[string]*fieldReader{}})
	}
	return ask(segments)
}

// A searchSegment is one of Bleve's segments as a [search.Segment].
type searchSegment struct {
	snapshot *scorch.SegmentSnapshot
	fields   map[string]*fieldReader
	pairs    [search.Shards]*blobReader
}

func (s *searchSegment) ID() uint64 { return s.snapshot.Id() }
func (s *searchSegment) Size() int  { return int(s.snapshot.FullSize()) }

func (s *searchSegment) Deleted() []uint32 {
	if deleted := s.snapshot.Deleted(); deleted != nil {
		return deleted.ToArray()
	}
	return nil
}

func (s *searchSegment) Terms(field string) (terms []string, err error) {
	dictionary, err := s.snapshot.Segment().Dictionary(field)
	if err != nil {
		return nil, err
	}
	for entries := dictionary.AutomatonIterator(nil, nil, nil); ; {
		entry, err := entries.Next()
		if entry == nil || err != nil {
			return terms, err
		}
		terms = append(terms, entry.Term)
	}
}

func (s *searchSegment) field(name string) (_ *fieldReader, err error) {
	if s.fields[name] == nil {
		s.fields[name], err = readField(s.snapshot, name)
	}
	return s.fields[name], err
}

func (s *searchSegment) Postings(field, term string, visit func(doc, frequency uint64)) error {
	reader, err := s.field(field)
	if err != nil {
		return err
	}
	return reader.each(term, visit)
}

func (s *searchSegment) Count(field, term string) (int, error) {
	reader, err := s.field(field)
	if err == nil {
		err = reader.seek(term)
	}
	if err != nil {
		return 0, err
	}
	return int(reader.list.Count()), nil
}

func (s *searchSegment) Docs(field, term string) ([]uint32, error) {
	reader, err := s.field(field)
	if err != nil {
		return nil, err
	}
	return reader.docs(term)
}

func (s *searchSegment) Frequencies(field, term string, docs []uint32, visit func(i int, frequency uint64)) error {
	reader, err := s.field(field)
	if err != nil {
		return err
	}
	return reader.frequencies(term, docs, visit)
}

func (s *searchSegment) Pairs(doc uint64, shard int) ([]byte, error) {
	if s.pairs[shard] == nil {
		s.pairs[shard] = &blobReader{segment: s.snapshot, field: []string{pairsField(shard)}}
	}
	return s.pairs[shard].read(doc)
}
