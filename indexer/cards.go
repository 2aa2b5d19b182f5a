package indexer

import (
	"strconv"
	"sync"

	"github.com/blevesearch/bleve/v2/index/scorch"

	"precedent/indexer/profile"
)

// A card is what retrieval needs of the many threads that it passes over. Cards
// are indexed as postings, so that a segment's are read in a few short passes.
type card [cardParts]int64

const (
	cardRepo = iota
	cardNumber
	cardCreated // in Unix seconds
	cardClosed  // likewise; zero while open
	cardParts
)

func cardOf(p *profile.Profile) card {
	// A frequency must be positive.
	c := card{cardRepo: int64(p.Repo), cardNumber: int64(p.Ref.Number), cardCreated: max(p.Created.Unix(), 1)}
	if !p.Closed.IsZero() {
		c[cardClosed] = max(p.Closed.Unix(), 1)
	}
	return c
}

func (c card) field() *postings {
	field := newPostings(cardField, cardParts)
	for part, value := range c {
		if value > 0 {
			field.add(strconv.Itoa(part), int(value))
		}
	}
	return field
}

// readCards returns the card of each of the segment's documents.
func readCards(s *scorch.SegmentSnapshot) ([]card, error) {
	field, err := readField(s, cardField)
	if err != nil {
		return nil, err
	}
	cards := make([]card, s.FullSize())
	for part := range cardParts {
		if err := field.each(strconv.Itoa(part), func(doc, value uint64) { cards[doc][part] = int64(value) }); err != nil {
			return nil, err
		}
	}
	return cards, nil
}

// A cardCache holds the cards of the segments in use. Its zero value is empty.
type cardCache struct {
	mu        sync.Mutex
	bySegment map[uint64][]card
}

// of returns the cards of each segment, and forgets those of any other.
func (c *cardCache) of(segments []*scorch.SegmentSnapshot) (_ [][]card, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	list, kept := make([][]card, len(segments)), make(map[uint64][]card, len(segments))
	for i, s := range segments {
		if list[i] = c.bySegment[s.Id()]; list[i] == nil {
			if list[i], err = readCards(s); err != nil {
				return nil, err
			}
		}
		kept[s.Id()] = list[i]
	}
	c.bySegment = kept
	return list, nil
}
