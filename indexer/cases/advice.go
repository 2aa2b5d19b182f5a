package cases

import (
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
)

// storyWords is the fewest words in which someone can tell what solved a problem.
const storyWords = 10

// tellsSolution reports whether a reporter's turn could stand as the answer.
func (t *turn) tellsSolution() bool {
	return t.words >= storyWords && (t.words >= 2*storyWords || t.Cues.Has(remark.Solved) || t.states.Has(substance|remark.Code))
}

// follows reports whether a reporter's turn owes its result to the advice,
// rather than to something that they found for themselves.
func (t *turn) follows(advice *turn) bool {
	switch {
	case advice == nil:
		return false
	case !advice.maintainer && advice.Cues.Has(remark.Hedge) && t.words >= storyWords && echoes(t, advice) == 0:
		return t.addresses(advice)
	case !t.tellsSolution():
		return true
	case advice.reporter:
		return advice.weight >= t.weight
	case t.Cues.Has(remark.Solved | remark.Failure):
		return advice.weight >= t.weight && (echoes(t, advice) > 1 || t.addresses(advice) || advice.maintainer && advice.weight > t.weight+2)
	case advice.weight < suggestedWeight:
		return advice.weight >= t.weight && (echoes(t, advice) > 0 || t.addresses(advice) || advice.maintainer)
	}
	return advice.maintainer && (advice.states.Has(remark.Remedy) || advice.weight > t.weight) ||
		t.addresses(advice) || echoes(t, advice) > 0 || advice.weight > t.weight+1
}

// advised returns the advice that a reply is about: the weightiest, but above
// all the latest, and the one whose author or words it repeats.
func advised(before []*turn, reply *turn) *turn {
	const (
		ample     = 3.5  // more weight than this is only more words
		reach     = 12   // turns
		step      = 0.75 // lost to each later piece of advice
		answered  = 2.0  // and to each reply that was not yet the good news
		perEcho   = 0.75
		named     = 3.0
		authority = 1.0
	)
	var best *turn
	var bestScore, distance float64
	tried := false // the reporter's next turn was "I will try that"
	for _, t := range slices.Backward(before[max(0, len(before)-reach):]) {
		if t.advises() || tried && !t.reporter && t.words > 0 {
			score := min(t.weight, ample) + perEcho*float64(min(echoes(reply, t), 3)) - distance
			if reply.addresses(t) {
				score += named
			}
			if tried {
				score += named
			}
			if t.reporter {
				score -= 2 * authority
			} else if t.maintainer {
				score += authority
			}
			if best == nil || score > bestScore {
				best, bestScore = t, score
			}
			distance += step
		}
		if tried = t.reporter && t.Cues.Has(remark.Promise); t.reporter && !tried {
			distance += answered
		}
	}
	return best
}

func (t *turn) advises() bool {
	if t.reporter {
		return t.weight >= suggestedWeight && (t.states.Has(remark.Cause) || t.states.Has(remark.Action) && t.Cues.Has(remark.Promise|remark.Solved)) &&
			!t.Cues.Has(remark.Question)
	}
	if !t.states.Has(remark.Remedy) && t.Cues.Has(remark.Dismissal|remark.Hedge) && t.weight < suggestedWeight {
		return false
	}
	return t.weight >= confirmedWeight && t.words > 0 || !t.Cues.Has(remark.Request) && (t.states.Has(remark.Remedy|remark.Code) || t.maintainer && t.words >= storyWords)
}

// echoes counts the longer words of the advice that the reply repeats.
func echoes(reply, advice *turn) int {
	said, count := stems(advice), 0
	for word := range stems(reply) {
		if said[word] {
			count++
		}
	}
	return count
}

func stems(t *turn) map[string]bool {
	const (
		length = 5
		common = "thank works worke worki there these those which would could shoul about after issue probl again still every"
	)
	set := map[string]bool{}
	for _, p := range t.Parts {
		for word := range strings.FieldsFuncSeq(strings.ToLower(p.Text), func(r rune) bool { return r < 'a' }) {
			if len(word) >= length && !strings.Contains(common, word[:length]) {
				set[word[:length]] = true
			}
		}
	}
	return set
}
