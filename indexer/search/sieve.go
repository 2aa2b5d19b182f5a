package search

import "slices"

// A sieve narrows one part down to the documents that match a typed query.
type sieve struct {
	*typed
	*part

	docs     []uint32 // those that are left, in order
	postings []int    // how many visible documents have each term
}

// byTerms begins with the visible documents that have every term.
func (s *sieve) byTerms(visible docSet) error {
	if len(s.terms) == 0 {
		s.docs = make([]uint32, 0, len(s.rows))
		for doc, in := range visible[s.base:][:len(s.rows)] {
			if in {
				s.docs = append(s.docs, uint32(doc))
			}
		}
	}
	for i, term := range s.terms {
		docs, err := s.Docs(wordsField, term)
		if err != nil {
			return err
		}
		docs = slices.DeleteFunc(docs, func(doc uint32) bool { return !visible[s.base+docID(doc)] })
		if s.postings = append(s.postings, len(docs)); i > 0 {
			docs = intersect(docs[:0], s.docs, docs)
		}
		s.docs = docs
	}
	return nil
}

// byPhrases leaves those that seem to have every phrase.
func (s *sieve) byPhrases() error {
	for i := range s.required {
		kept := s.docs[:0]
		for _, doc := range s.docs {
			n, err := s.countPairs(uint64(doc), s.required[i:i+1])
			if err != nil {
				return err
			}
			if n == 1 {
				kept = append(kept, doc)
			}
		}
		s.docs = kept
	}
	return nil
}

// score fills found with the documents that are left, given the rarity of each term.
func (s *sieve) score(found []scored, rarities []float32) error {
	if len(s.docs) == 0 {
		return nil
	}
	for i, term := range s.terms {
		err := s.Frequencies(wordsField, term, s.docs, func(j int, frequency uint64) { found[j].score += rarities[i] * float32(frequency) })
		if err != nil {
			return err
		}
	}
	for i, doc := range s.docs {
		found[i] = scored{s.base + docID(doc), found[i].score * s.rows[doc].worth, &s.rows[doc]}
	}
	if len(s.required) == 0 {
		return nil // they may be very many, so only the best are ranked by order
	}
	others := slices.DeleteFunc(slices.Clone(s.pairs), func(p pair) bool { return slices.Contains(s.required, p) })
	for i, doc := range s.docs {
		n, err := s.countPairs(uint64(doc), others)
		if err != nil {
			return err
		}
		found[i].score *= s.order(len(s.pairs) - len(others) + n)
	}
	return nil
}

// lopsided is how many times longer than another a list must be for a search of it,
// for each of the other's documents, to beat a pass over it.
const lopsided = 16

// intersect appends to both what two ordered lists share. It may overwrite either list.
func intersect(both, a, b []uint32) []uint32 {
	if len(a) > len(b) {
		a, b = b, a
	}
	search := len(b) > lopsided*len(a)
	for _, doc := range a {
		i := 0
		if search {
			i, _ = slices.BinarySearch(b, doc)
		}
		for i < len(b) && b[i] < doc {
			i++
		}
		if b = b[i:]; len(b) > 0 && b[0] == doc {
			both, b = append(both, doc), b[1:]
		}
	}
	return both
}
