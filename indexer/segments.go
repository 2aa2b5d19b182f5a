package indexer

import (
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2/index/scorch"
	segment "github.com/blevesearch/scorch_segment_api/v2"

	"precedent/indexer/profile"
	"precedent/kb"
)

// A fieldReader reads the postings of one field of one segment. Bleve's
// searchers do the same, but score as they go and allocate for every term.
type fieldReader struct {
	segment    *scorch.SegmentSnapshot
	dictionary segment.TermDictionary
	list       segment.PostingsList     // reused
	iterator   segment.PostingsIterator // reused
}

func readField(s *scorch.SegmentSnapshot, field string) (*fieldReader, error) {
	dictionary, err := s.Segment().Dictionary(field)
	return &fieldReader{segment: s, dictionary: dictionary}, err
}

// each calls visit for each live document that has the term.
func (r *fieldReader) each(term []byte, visit func(doc, frequency uint64)) (err error) {
	if r.list, err = r.dictionary.PostingsList(term, r.segment.Deleted(), r.list); err != nil {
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

// visitProfile calls read with a document's encoded profile, which is valid only during the call.
func visitProfile(s *scorch.SegmentSnapshot, doc uint64, read func([]byte) error) error {
	readErr := profile.ErrCorrupt // unless the field is there
	err := s.VisitDocument(doc, func(field string, _ byte, value []byte, _ []uint64) bool {
		if field == profileField {
			readErr = read(value)
		}
		return true
	})
	if err != nil {
		return err
	}
	return readErr
}

func loadProfile(s *scorch.SegmentSnapshot, doc uint64) (p *profile.Profile, err error) {
	err = visitProfile(s, doc, func(data []byte) (err error) {
		p, err = profile.Decode(data)
		return err
	})
	return p, err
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
		if err := keys.each([]byte(key), func(doc, _ uint64) { docs = append(docs, doc) }); err != nil {
			return err
		}
		for _, doc := range docs {
			p, err := loadProfile(s, doc)
			if err != nil {
				return err
			}
			visit(p)
		}
	}
	return nil
}

// cards holds a segment's cards, each read when it is first needed.
type cards []atomic.Pointer[profile.Card]

func (c cards) get(s *scorch.SegmentSnapshot, doc uint64) (*profile.Card, error) {
	if card := c[doc].Load(); card != nil {
		return card, nil
	}
	err := visitProfile(s, doc, func(data []byte) error {
		card, err := profile.DecodeCard(data)
		c[doc].Store(card)
		return err
	})
	return c[doc].Load(), err
}

// A cardCache holds the cards of the segments in use. Its zero value is empty.
type cardCache struct {
	mu        sync.Mutex
	bySegment map[uint64]cards
}

// of returns the cards of each segment, and forgets those of any other.
func (c *cardCache) of(segments []*scorch.SegmentSnapshot) []cards {
	c.mu.Lock()
	defer c.mu.Unlock()
	list, kept := make([]cards, len(segments)), make(map[uint64]cards, len(segments))
	for i, s := range segments {
		if list[i] = c.bySegment[s.Id()]; list[i] == nil {
			list[i] = make(cards, s.FullSize())
		}
		kept[s.Id()] = list[i]
	}
	c.bySegment = kept
	return list
}
