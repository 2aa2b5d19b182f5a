package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"precedent/indexer/parallel"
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
	phrases  [][]string
	required []pair // of the phrases
	pairs    []pair // of all its words: threads that have them in that order come first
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
	for _, phrase := range t.phrases {
		t.required = append(t.required, pairsOf(phrase)...)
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
// It finds them before it scores them, since most postings are of other documents.
func (t *typed) match(v *view) ([]scored, error) {
	sieves := make([]sieve, len(v.parts))
	err := parallel.Each(len(sieves), func(i int) error {
		sieves[i] = sieve{typed: t, part: &v.parts[i]}
		return cmp.Or(sieves[i].byTerms(v.visible), sieves[i].byPhrases())
	})
	if err != nil {
		return nil, err
	}
	starts, rarities := []int{0}, t.rarities(v, sieves)
	for i, s := range sieves {
		starts = append(starts, starts[i]+len(s.docs))
	}
	found := make([]scored, starts[len(sieves)])
	err = parallel.Each(len(sieves), func(i int) error { return sieves[i].score(found[starts[i]:starts[i+1]], rarities) })
	if err != nil || len(t.required) > 0 || len(t.pairs) == 0 {
		return found, err
	}
	Best.first(reranked, found)
	for i := range min(reranked, len(found)) {
		part, doc := v.locate(found[i].doc)
		inOrder, err := part.countPairs(doc, t.pairs)
		if err != nil {
			return nil, err
		}
		found[i].score *= t.order(inOrder)
	}
	return found, nil
}

func (t *typed) rarities(v *view, sieves []sieve) []float32 {
	rarities := make([]float32, len(t.terms))
	for term := range rarities {
		postings := 0
		for _, s := range sieves {
			postings += s.postings[term]
		}
		rarities[term] = v.rarity(postings)
	}
	return rarities
}

// order returns the factor by which a thread's score rises for having so many of the pairs.
func (t *typed) order(pairs int) float32 {
	return 1 + orderBonus*float32(pairs)/float32(len(t.pairs))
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
