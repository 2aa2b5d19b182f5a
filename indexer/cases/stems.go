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
	set.addAll(parts)
	return set
}

func (s stemSet) addAll(parts []remark.Part) {
	for _, p := range parts {
		s.add(p.Text)
	}
}

func (s stemSet) add(text string) {
	const shortest, longest = 4, 5 // letters
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r < 'a' }) {
		if stem := word[:min(len(word), longest)]; len(stem) >= shortest && !commonStems[stem] {
			s[stem] = true
		}
	}
}

// commonStems are in texts on any subject.
var commonStems = func() stemSet {
	set := stemSet{}
	for stem := range strings.FieldsSeq(`about after again also been both does done each every from have here http https into
		issue just like made make more much must need only over probl same shoul some still such than thank that their them
		then there these they this those very were what when where which while will with work worke worki works would could your`) {
		set[stem] = true
	}
	return set
}()

// shared counts the stems that the other set has too.
func (s stemSet) shared(other stemSet) int {
	if len(s) > len(other) {
		s, other = other, s
	}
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
