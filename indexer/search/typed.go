package search

import (
	"math"
	"slices"
	"strings"

	"precedent/kb"
)

// rarity is BM25's inverse document frequency of a term with so many postings.
func (v *view) rarity(postings int) float32 {
	return float32(math.Log(1 + (float64(v.size-postings)+0.5)/(float64(postings)+0.5)))
}

// A typed query asks for threads that have all of its words and phrases.
type typed struct {
	terms []string
	// phrases are runs of lower-case words that must be adjacent: those that
	// were quoted, and those that punctuation joins, as in subnet.env.
	phrases [][]string
	pairs   []pair // of all its words: threads that have them in that order come first
}

func newTyped(q *query) *typed {
	all := lowerWords(q.text)
	t := &typed{pairs: pairsOf(all)}
	for _, word := range all {
		if term := termOf(word); term != "" && !slices.Contains(t.terms, term) {
			t.terms = append(t.terms, term)
		}
	}
	for _, token := range q.loose {
		if phrase := lowerWords(token); len(phrase) > 1 && !isContraction(token) {
			t.phrases = append(t.phrases, phrase)
		}
	}
	for _, quoted := range q.phrases {
		if phrase := lowerWords(quoted); len(phrase) > 0 {
			t.phrases = append(t.phrases, phrase)
		}
	}
	if len(t.terms) == 0 && len(t.phrases) == 0 && len(all) > 0 {
		t.phrases = [][]string{all} // stop words are all that there is to go by
	}
	return t
}

// isContraction reports whether a token is like "doesn't", which others spell out.
func isContraction(token string) bool {
	return strings.ContainsAny(strings.Trim(token, "'’"), "'’") && len(lowerWords(token)) == 2
}

const (
	// reranked is how many of the best matches are ranked again by word order.
	reranked = 200
	// orderBonus is what having every word in the query's order adds, as a share.
	orderBonus = 0.4
)

// match returns the documents that have every term, and seem to have every phrase.
func (t *typed) match(v *view) ([]scored, error) {
	found, err := t.matchTerms(v)
	if err != nil || len(t.pairs) == 0 {
		return found, err
	}
	var required []pair
	for _, phrase := range t.phrases {
		required = append(required, pairsOf(phrase)...)
	}
	Best.first(reranked, found)
	kept := found[:0]
	for _, h := range found {
		if len(required) == 0 && len(kept) == reranked {
			return found, nil
		}
		err := v.pairs(h.doc, func(f pairFilter) {
			if f.count(required) == len(required) {
				h.score *= 1 + orderBonus*float32(f.count(t.pairs))/float32(len(t.pairs))
				kept = append(kept, h)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return kept, nil
}

func (t *typed) matchTerms(v *view) (found []scored, err error) {
	scores, matched := make([]float32, len(v.visible)), make([]uint16, len(v.visible))
	var list []posting
	most := v.size
	for _, term := range t.terms {
		if list, err = v.postings(list[:0], wordsField, term); err != nil || len(list) == 0 {
			return nil, err
		}
		rarity := v.rarity(len(list))
		most = min(most, len(list))
		for _, p := range list {
			scores[p.doc] += rarity * float32(p.frequency)
			matched[p.doc]++
		}
	}
	found = make([]scored, 0, most)
	for _, p := range v.parts {
		for i := range p.rows {
			if doc, r := p.base+docID(i), &p.rows[i]; int(matched[doc]) == len(t.terms) && v.visible[doc] {
				found = append(found, scored{doc, scores[doc] * r.worth, r})
			}
		}
	}
	return found, nil
}

// heldBy reports whether the thread really has every phrase.
func (t *typed) heldBy(thread *kb.Thread) bool {
	missing := slices.Clone(t.phrases)
	for text := range texts(thread) {
		text = strings.ToLower(plain(text))
		if missing = slices.DeleteFunc(missing, func(phrase []string) bool { return hasPhrase(text, phrase) }); len(missing) == 0 {
			return true
		}
	}
	return false
}

// hasPhrase reports whether lower-case text has the words with nothing but
// blanks and punctuation between them.
func hasPhrase(text string, phrase []string) bool {
	for from := 0; ; from++ {
		i := strings.Index(text[from:], phrase[0])
		if i < 0 {
			return false
		}
		if from += i; startsWord(text, from) && startsWith(text[from:], phrase) {
			return true
		}
	}
}

func startsWith(text string, phrase []string) bool {
	for _, word := range words(text) {
		if word != phrase[0] {
			return false
		}
		if phrase = phrase[1:]; len(phrase) == 0 {
			return true
		}
	}
	return false
}
