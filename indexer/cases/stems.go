package cases

import (
	"maps"
	"math"
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
)

// A stemSet holds the first letters of a text's telling words. That is enough to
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

// add takes the words of a text, but not of its links, which say nothing.
func (s stemSet) add(text string) {
	const shortest, longest = 3, 5 // letters
	for word := range strings.FieldsFuncSeq(strings.ToLower(withoutLinks(text)), func(r rune) bool { return r < 'a' }) {
		if shortest < len(word) && len(word) <= longest {
			word = strings.TrimSuffix(word, "s") // or "locks" would not be "lock"
		}
		if stem := word[:min(len(word), longest)]; len(stem) >= shortest && !commonStems[stem] {
			s[stem] = true
		}
	}
}

// commonStems are in texts on any subject. Like any stem, "does" and "this" lose their s.
var commonStems = func() stemSet {
	set := stemSet{}
	for stem := range strings.FieldsSeq(`about add after again all also and any are been both bug but can could did doe don done each
		every fix for from get had has have here how into issue its just let like made make may more much must need new not now one only our out over
		probl same see shoul some still such than thank that the their them then there these they thi those too try use very via was
		way were what when where which while who why will with work worke worki would yes yet you your`) {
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

// likeness is about 1 for two sets of the same stems, and 0 if they share none.
func (s stemSet) likeness(other stemSet) float64 {
	return float64(s.shared(other)) / math.Sqrt(float64(len(s)*len(other)+1))
}

// without returns the stems that the other set lacks.
func (s stemSet) without(other stemSet) stemSet {
	rest := maps.Clone(s)
	maps.DeleteFunc(rest, func(stem string, _ bool) bool { return other[stem] })
	return rest
}

// beyond counts the stems that none of the other sets has.
func (s stemSet) beyond(others ...stemSet) (count int) {
	for stem := range s {
		if !slices.ContainsFunc(others, func(other stemSet) bool { return other[stem] }) {
			count++
		}
	}
	return count
}

// within reports whether the other set has all of the stems, or all but a stray one.
func (s stemSet) within(other stemSet) bool {
	const stray = 4 // one in so many
	return s.beyond(other) <= min(1, len(s)/stray)
}

// echoes counts the stems of the advice that the reply repeats.
func echoes(reply, advice remark.Remark) int {
	return stemsOf(reply.Parts).shared(stemsOf(advice.Parts))
}
