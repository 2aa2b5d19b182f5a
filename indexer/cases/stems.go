package cases

import (
	"strings"

	"precedent/indexer/cases/remark"
)

// A stemSet holds the first letters of a text's longer words. That is enough to
// tell whether two texts speak of the same things.
type stemSet map[string]bool

func stemsIn(texts ...string) stemSet {
	set := stemSet{}
	for _, text := range texts {
		set.add(text)
	}
	return set
}

func stemsOf(parts []remark.Part) stemSet {
	set := stemSet{}
	for _, p := range parts {
		set.add(p.Text)
	}
	return set
}

func (s stemSet) add(text string) {
	const (
		length = 5
		common = "thank works worke worki there these those which would could shoul about after issue probl again still every"
	)
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r < 'a' }) {
		if len(word) >= length && !strings.Contains(common, word[:length]) {
			s[word[:length]] = true
		}
	}
}

// shared counts the stems that the other set has too.
func (s stemSet) shared(other stemSet) int {
	count := 0
	for stem := range s {
		if other[stem] {
			count++
		}
	}
	return count
}

// shareIn returns about what share of the stems the other set has too.
func (s stemSet) shareIn(other stemSet) float64 { return float64(s.shared(other)) / float64(len(s)+1) }

// beyond counts the stems that the other set lacks.
func (s stemSet) beyond(other stemSet) int { return len(s) - s.shared(other) }

// echoes counts the longer words of the advice that the reply repeats.
func echoes(reply, advice remark.Remark) int {
	return stemsOf(reply.Parts).shared(stemsOf(advice.Parts))
}
