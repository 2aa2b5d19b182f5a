package search

import (
	"iter"
	"slices"
	"strings"

	"precedent/indexer/report"
	"precedent/kb/redact"
)

// A pasted query is an error or a log. Another copy of it has other times,
// addresses and names, so a thread matches by how much of its wording it has.
type pasted struct {
	lines  []line
	errors []report.Error
}

// A line is one message of a paste.
type line struct {
	words  []string
	weight float32
}

// These bound the work for a long log.
const (
	maxPasted       = 3 << 10 // bytes, past which it is condensed
	maxPastedErrors = 5
	maxPastedTerms  = 80
	shortlisted     = 1000
)

// The weights of a paste's lines: each error after the most telling counts a
// little less, and the log as a whole, stack frames and all, less again.
const (
	nextErrorWeight = 0.85
	wholeLogWeight  = 0.6
)

// errorsOf returns the errors of a paste that are worth a search.
func (s *Searcher) errorsOf(text string) (errors []report.Error) {
	for _, e := range s.reader.Errors(text) {
		if len(errors) < maxPastedErrors && (e.Class > report.Noise || len(errors) == 0) {
			errors = append(errors, e)
		}
	}
	return errors
}

// condense cuts a long log down to its errors or, if it has none, to its end.
func (s *Searcher) condense(log string) string {
	log = redact.Text(log)
	var lines []string
	for _, e := range s.errorsOf(log) {
		lines = append(lines, tail(e.Text, maxPasted/(maxPastedErrors+1)))
	}
	if len(lines) == 0 {
		lines = []string{tail(log, maxPasted/2)}
	}
	// The dots keep it a paste, in which nothing passes for a qualifier.
	return "…\n" + strings.Join(lines, "\n") + "\n…"
}

// tail returns the last n bytes of a text, where a cause is usually found.
func tail(text string, n int) string {
	return strings.ToValidUTF8(text[max(len(text)-n, 0):], "")
}

func newPasted(text string, errors []report.Error) *pasted {
	p := &pasted{errors: errors}
	whole := float32(1)
	if strings.Contains(text, "\n") && len(p.errors) > 0 {
		weight := float32(1)
		for _, e := range p.errors {
			p.add(e.Text, weight)
			weight *= nextErrorWeight
		}
		whole = wholeLogWeight
	}
	p.add(text, whole)
	return p
}

func (p *pasted) add(text string, weight float32) {
	p.lines = append(p.lines, line{lowerWords(plain(text)), weight})
}

// hasVolatileDetail reports whether a short query is a message with a number in
// it, and not a search for that number.
func (p *pasted) hasVolatileDetail() bool {
	const leastWording = 3
	words := p.lines[0].words
	wording := slices.DeleteFunc(slices.Clone(words), volatile)
	return len(wording) >= leastWording && len(wording) < len(words)
}

// What a word is worth beside its rarity.
const (
	volatileShare = 0.1 // of its rarity, for a word with a digit
	stopWordWorth = 0.5
	unseenWorth   = 1.5 // for a word that no thread has: a name, or another error
	impactShare   = 0.1 // of a word's worth depends on its impact, and the rest on its presence
)

// How a thread is scored, from 0 to about 1, and what makes it a hit.
const (
	wordsShare     = 0.4
	pairsShare     = 0.6
	signatureBonus = 0.25
	leastScore     = 0.3
	leastOfBest    = 0.55
)

func (p *pasted) match(v *view) ([]scored, error) {
	scores := make([]float32, len(v.visible))
	worth, err := p.scoreWords(v, scores)
	if err != nil {
		return nil, err
	}
	if err := p.scoreSignatures(v, scores); err != nil {
		return nil, err
	}
	found, top := []scored(nil), slices.Max(append(scores, 0))
	for doc, score := range scores {
		if score > top/4 {
			found = append(found, scored{docID(doc), score, v.row(docID(doc))})
		}
	}
	Best.first(shortlisted, found)
	found = found[:min(len(found), shortlisted)]

	orders, best := p.orders(worth), float32(0)
	for i := range found {
		h := &found[i]
		f, err := v.pairs(h.doc)
		if err != nil {
			return nil, err
		}
		h.score += pairsShare * orders.share(&f)
		best = max(best, h.score)
	}
	found = slices.DeleteFunc(found, func(h scored) bool { return h.score < max(leastScore, leastOfBest*best) })
	for i := range found {
		// Worth only settles which of the threads with the error comes first.
		found[i].score *= 1 + (found[i].worth-1)/4
	}
	return found, nil
}

// scoreWords scores each document by its share of the words' worth, and
// returns what each word is worth.
func (p *pasted) scoreWords(v *view, scores []float32) (_ map[string]float32, err error) {
	var (
		worth  = map[string]float32{}
		total  float32
		list   []posting
		wanted []pastedWord
	)
	for word, weight := range p.distinctWords() {
		worth[word] = stopWordWorth
		if term := termOf(word); term != "" && len(wanted) < maxPastedTerms {
			wanted = append(wanted, pastedWord{word: word, term: term, weight: weight})
		}
	}
	if wanted, err = v.affordable(wanted, postingsBudget); err != nil {
		return nil, err
	}
	for _, w := range wanted {
		word, term, weight := w.word, w.term, w.weight
		if list, err = v.postings(list[:0], wordsField, term); err != nil {
			return nil, err
		}
		if worth[word] = v.rarity(len(list)); len(list) == 0 {
			worth[word] = min(worth[word], unseenWorth)
		}
		if volatile(word) {
			worth[word] *= volatileShare
		}
		total += weight * worth[word]
		for _, posting := range list {
			scores[posting.doc] += weight * worth[word] * (1 - impactShare + impactShare*float32(posting.frequency)/maxImpact)
		}
	}
	for doc := range scores {
		if scores[doc] > 0 {
			scores[doc] *= wordsShare / total
		}
	}
	return worth, nil
}

// distinctWords yields each word once, with the weight of its first line, and
// the volatile ones last.
func (p *pasted) distinctWords() iter.Seq2[string, float32] {
	return func(yield func(string, float32) bool) {
		seen := map[string]bool{}
		for _, wanted := range []bool{false, true} {
			for _, l := range p.lines {
				for _, word := range l.words {
					if volatile(word) != wanted || seen[word] {
						continue
					}
					if seen[word] = true; !yield(word, l.weight) {
						return
					}
				}
			}
		}
	}
}

// scoreSignatures adds a bonus, once, to the documents that have one of the errors.
func (p *pasted) scoreSignatures(v *view, scores []float32) error {
	rewarded, bonus := map[docID]bool{}, float32(signatureBonus)
	for _, e := range p.errors {
		list, err := v.postings(nil, errorsField, errorKey(e.Signature))
		if err != nil {
			return err
		}
		for _, posting := range list {
			if !rewarded[posting.doc] {
				scores[posting.doc], rewarded[posting.doc] = scores[posting.doc]+bonus, true
			}
		}
		bonus *= nextErrorWeight
	}
	return nil
}

// An order is the pairs of one line, each with its share of the line's weight.
type order []weighedPair

type weighedPair struct {
	pair
	weight float32
}

type orders []order

func (p *pasted) orders(worth map[string]float32) (all orders) {
	for _, l := range p.lines {
		var o order
		var total float32
		for i, pair := range pairsOf(l.words) {
			first, second := l.words[i], l.words[i+1]
			weight := worth[first] + worth[second]
			if volatile(first) || volatile(second) {
				weight = volatileShare * min(weight, unseenWorth)
			}
			o, total = append(o, weighedPair{pair, weight}), total+weight
		}
		for i := range o {
			o[i].weight *= l.weight / total
		}
		all = append(all, o)
	}
	return all
}

// otherLinesShare is what the lines beside a thread's best add to its score.
const otherLinesShare = 0.15

// share returns how much of the paste's best line a thread has in order, and a
// little for the others.
func (all orders) share(f *pairFilter) float32 {
	var best, sum float32
	for _, o := range all {
		var share float32
		for _, p := range o {
			if f.has(p.pair) {
				share += p.weight
			}
		}
		best, sum = max(best, share), sum+share
	}
	return best + otherLinesShare*(sum-best)
}
