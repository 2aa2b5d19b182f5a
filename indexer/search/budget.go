package search

import "slices"

// postingsBudget is about how many postings are read for a paste. Only a long
// one reaches it, among many thousands of threads.
const postingsBudget = 300_000

// A pastedWord is a word to look up, with the weight of its line.
type pastedWord struct {
	word, term string
	weight     float32
	postings   int // at most
}

// affordable leaves out the commonest words, which cost the most and tell the
// least, as far as the budget requires. Like stop words, they still count for
// their order.
func (v *view) affordable(words []pastedWord, budget int) ([]pastedWord, error) {
	costs := make([]int, len(words))
	for i := range words {
		w := &words[i]
		for _, p := range v.parts {
			n, err := p.Count(wordsField, w.term)
			if err != nil {
				return nil, err
			}
			// Others' threads must not cost a small scope its words.
			w.postings = min(w.postings+n, v.size)
		}
		costs[i] = w.postings
	}
	slices.Sort(costs)
	for _, cost := range costs {
		if budget -= cost; budget < 0 {
			return slices.DeleteFunc(words, func(w pastedWord) bool { return w.postings > cost }), nil
		}
	}
	return words, nil
}
