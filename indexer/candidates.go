package indexer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/blevesearch/bleve/v2/index/scorch"

	"precedent/indexer/profile"
	"precedent/kb"
)

// A Lookup asks for the threads that are most like a report.
type Lookup struct {
	Report  *profile.Profile // its Created is "now"
	Stats   *profile.Stats
	Scope   kb.Scope
	Horizon time.Time // unless zero, hides all that happened from then on
	Limit   int       // at least 1; up to closedPlaces more may be returned
}

// Candidates returns the threads that share the most with the report's most
// informative terms. It is quick and rough: the matcher ranks the result.
func (x *Index) Candidates(l Lookup) ([]*profile.Profile, error) {
	snapshot, err := x.snapshot()
	if err != nil {
		return nil, err
	}
	defer snapshot.Close()

	terms, segments := l.terms(), snapshot.Segments()
	cards, err := x.cards.of(segments)
	if err != nil {
		return nil, fmt.Errorf("reading the index: %w", err)
	}
	best, settled := shortlist{limit: l.Limit}, shortlist{limit: closedPlaces}
	for i, s := range segments {
		scores, err := l.score(s, terms)
		if err != nil {
			return nil, fmt.Errorf("reading the index: %w", err)
		}
		l.collect(&best, &settled, s, cards[i], scores)
	}
	best.trim()
	settled.trim()
	best.include(settled.hits)
	found := make([]*profile.Profile, len(best.hits))
	for i, h := range best.hits {
		if found[i], err = loadProfile(h.segment, h.doc); err != nil {
			return nil, fmt.Errorf("reading the index: %w", err)
		}
		found[i].Rewind(l.Horizon)
	}
	return found, nil
}

// A queryTerm is a term to look up, with what a posting of it is worth.
type queryTerm struct {
	key      string
	weight   float32
	postings float64 // about how many it has
}

const (
	maxTerms = 80
	// postingsBudget, times the root of the tracker's size, bounds the opening posts read.
	postingsBudget = 90
)

// terms returns the report's terms that are worth the most for what they cost.
func (l Lookup) terms() []queryTerm {
	var all []queryTerm
	for _, view := range retrievalViews {
		for _, e := range l.Report.Views[view] {
			weight := l.Stats.Weight(e.Term())
			term := queryTerm{key: termKey(e.Term()), weight: e.Frequency() * weight * weight, postings: l.Stats.Count(e.Term())}
			if view != profile.Words {
				term.weight /= 3 // they repeat what the words say
			}
			all = append(all, term)
		}
	}
	slices.SortStableFunc(all, func(a, b queryTerm) int { return cmp.Compare(b.weight, a.weight) })
	budget := postingsBudget * math.Sqrt(float64(l.Stats.Threads()+1))
	chosen, unseen := all[:0], 0
	for _, term := range all {
		// A term that the statistics have hardly seen is in the report alone, or
		// in a thread newer than they are. It is cheap, so it takes no other's place.
		if term.postings < 1.5 {
			if unseen++; unseen <= maxTerms {
				chosen = append(chosen, term)
			}
		} else if len(chosen)-min(unseen, maxTerms) < maxTerms && term.postings <= budget {
			chosen, budget = append(chosen, term), budget-term.postings
		}
	}
	return chosen
}

// laterImpact is the impact of a term in a reply.
const laterImpact = 7

// score sums, for each document of the segment, the terms that it has.
func (l Lookup) score(s *scorch.SegmentSnapshot, terms []queryTerm) ([]float32, error) {
	opening, err := readField(s, termsField)
	if err != nil {
		return nil, err
	}
	later, err := readField(s, laterField)
	if err != nil {
		return nil, err
	}
	scores, horizon := make([]float32, s.FullSize()), l.horizon()
	for _, term := range terms {
		err := opening.each(term.key, func(doc, impact uint64) { scores[doc] += term.weight * float32(impact) })
		if err == nil {
			err = later.each(term.key, func(doc, at uint64) {
				if int64(at) < horizon {
					scores[doc] += term.weight * laterImpact
				}
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return scores, nil
}

func (l Lookup) horizon() int64 {
	if l.Horizon.IsZero() {
		return math.MaxInt64
	}
	return l.Horizon.Unix()
}

// Repeats cluster in time, and mostly repeat what is still open. These are the
// shares by which that raises a score. Half the recency boost is gone at recencyHalf.
const (
	openBoost    = 0.75
	recencyBoost = 1.5
	recencyHalf  = 30 * 24 * time.Hour
)

// closedPlaces is how many of the most alike closed threads are candidates
// whatever their age, so that a wave of repeats cannot crowd out its answer.
const closedPlaces = 3

// collect offers the segment's documents to the best, and its closed ones to the settled.
func (l Lookup) collect(best, settled *shortlist, s *scorch.SegmentSnapshot, cards []card, scores []float32) {
	now, horizon := l.Report.Created.Unix(), l.horizon()
	for doc, score := range scores {
		if score*(1+recencyBoost+openBoost) < best.floor && score < settled.floor || score == 0 {
			continue
		}
		card := &cards[doc]
		created, closed := card[cardCreated], card[cardClosed]
		// Within one second, numbers tell which came first.
		existed := created < horizon || created == horizon && card[cardNumber] < int64(l.Report.Ref.Number)
		if !existed || isDeleted(s, uint64(doc)) || !l.Scope.Contains(kb.RepoID(card[cardRepo])) {
			continue
		}
		boost := 1 + recencyBoost/(1+math.Abs(float64(now-created))/recencyHalf.Seconds())
		if closed == 0 || closed >= horizon {
			boost += openBoost
		} else {
			settled.offer(hit{score, created, card[cardNumber], s, uint64(doc)})
		}
		best.offer(hit{score * float32(boost), created, card[cardNumber], s, uint64(doc)})
	}
}

type hit struct {
	score   float32
	created int64
	number  int64
	segment *scorch.SegmentSnapshot
	doc     uint64
}

// A shortlist keeps the best hits that it is offered.
type shortlist struct {
	limit int
	hits  []hit
	floor float32 // no hit below it is among the best
}

func (s *shortlist) offer(h hit) {
	if h.score < s.floor {
		return
	}
	if s.hits = append(s.hits, h); len(s.hits) >= 2*s.limit {
		s.trim()
	}
}

// include adds, past the limit, those of the hits that the list lacks.
func (s *shortlist) include(hits []hit) {
	for _, h := range hits {
		if !slices.ContainsFunc(s.hits, func(other hit) bool { return other.segment == h.segment && other.doc == h.doc }) {
			s.hits = append(s.hits, h)
		}
	}
}

// trim sorts the hits and keeps the best. Ties go to the newer thread, so the
// result does not depend on how the index is laid out.
func (s *shortlist) trim() {
	slices.SortFunc(s.hits, func(a, b hit) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Or(cmp.Compare(b.created, a.created), cmp.Compare(b.number, a.number))
	})
	if len(s.hits) >= s.limit {
		s.hits = s.hits[:s.limit]
		s.floor = s.hits[s.limit-1].score
	}
}
