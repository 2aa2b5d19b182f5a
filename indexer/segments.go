package indexer

import (
	"cmp"

	"github.com/blevesearch/bleve/v2/index/scorch"
	segment "github.com/blevesearch/scorch_segment_api/v2"

	"precedent/indexer/profile"
	"precedent/kb"
)

// A fieldReader reads the postings of one field of one segment. Bleve's
// searchers do the same, but score as they go and allocate for every term.
type fieldReader struct {
	dictionary segment.TermDictionary
	list       segment.PostingsList     // reused
	iterator   segment.PostingsIterator // reused
}

func readField(s *scorch.SegmentSnapshot, field string) (*fieldReader, error) {
	dictionary, err := s.Segment().Dictionary(field)
	return &fieldReader{dictionary: dictionary}, err
}

// seek sets the list to the term's.
func (r *fieldReader) seek(term string) (err error) {
	r.list, err = r.dictionary.PostingsList([]byte(term), nil, r.list)
	return err
}

// each calls visit for each document that has the term, deleted or not. Bleve
// would leave those out by copying every list.
func (r *fieldReader) each(term string, visit func(doc, frequency uint64)) error {
	if err := r.seek(term); err != nil {
		return err
	}
	r.iterator = r.list.Iterator(true, false, false, r.iterator)
	for {
		posting, err := r.iterator.Next()
		if posting == nil || err != nil {
			return err
		}
		visit(posting.Number(), posting.Frequency())
	}
}

// docs returns the documents that each would visit, without reading their frequencies.
func (r *fieldReader) docs(term string) (docs []uint32, _ error) {
	if err := r.seek(term); err != nil {
		return nil, err
	}
	r.iterator = r.list.Iterator(false, false, false, r.iterator)
	if i, ok := r.iterator.(segment.OptimizablePostingsIterator); ok && i.ActualBitmap() != nil {
		return i.ActualBitmap().ToArray(), nil
	}
	err := r.each(term, func(doc, _ uint64) { docs = append(docs, uint32(doc)) })
	return docs, err
}

// frequencies calls visit for each of the documents, which are in order and have the term.
func (r *fieldReader) frequencies(term string, docs []uint32, visit func(i int, frequency uint64)) error {
	if err := r.seek(term); err != nil {
		return err
	}
	r.iterator = r.list.Iterator(true, false, false, r.iterator)
	for i, doc := range docs {
		posting, err := r.iterator.Advance(uint64(doc))
		if posting == nil || err != nil {
			return err
		}
		visit(i, posting.Frequency())
	}
	return nil
}

func isDeleted(s *scorch.SegmentSnapshot, doc uint64) bool {
	return s.Deleted() != nil && s.Deleted().Contains(uint32(doc))
}

func loadProfile(s *scorch.SegmentSnapshot, doc uint64) (*profile.Profile, error) {
	var p *profile.Profile
	decodeErr := profile.ErrCorrupt // unless the field is there
	err := s.VisitDocument(doc, func(field string, _ byte, value []byte, _ []uint64) bool {
		if field == profileField {
			p, decodeErr = profile.Decode(value)
		}
		return true
	})
	return p, cmp.Or(err, decodeErr)
}

// eachProfile calls visit with the profile of each of the repository's threads.
func (x *Index) eachProfile(repo kb.RepoID, visit func(*profile.Profile)) error {
	return x.eachWithKey(repoKey(repo), visit)
}

// Profile returns the profile of a thread, or kb.ErrNotFound. Pull requests have none.
func (x *Index) Profile(repo kb.RepoID, number int) (found *profile.Profile, err error) {
	err = x.eachWithKey(threadKey(repo, number), func(p *profile.Profile) { found = p })
	if err == nil && found == nil {
		return nil, kb.ErrNotFound
	}
	return found, err
}

func (x *Index) eachWithKey(key string, visit func(*profile.Profile)) error {
	snapshot, err := x.snapshot()
	if err != nil {
		return err
	}
	defer snapshot.Close()
	for _, s := range snapshot.Segments() {
		keys, err := readField(s, keysField)
		if err != nil {
			return err
		}
		var docs []uint64
		if err := keys.each(key, func(doc, _ uint64) { docs = append(docs, doc) }); err != nil {
			return err
		}
		for _, doc := range docs {
			if isDeleted(s, doc) {
				continue
			}
			p, err := loadProfile(s, doc)
			if err != nil {
				return err
			}
			visit(p)
		}
	}
	return nil
}
