package cases

import (
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// answer returns what the conversation came to, leaving fixes aside.
func (c *conversation) answer() kb.Resolution {
	if t := c.confirmed(); t != nil {
		return c.resolution(t, kb.Confirmed)
	}
	if t := c.suggested(); t != nil {
		return c.resolution(t, kb.Suggested)
	}
	return kb.Resolution{Grade: kb.Unresolved}
}

// confirmed returns the turn that the reporter says resolved the problem.
func (c *conversation) confirmed() *turn {
	if i := slices.IndexFunc(c.turns, func(t *turn) bool { return t.comment.Answer }); i >= 0 {
		return c.turns[i]
	}
	turns := c.standing()
	for i, t := range turns {
		var answer *turn
		switch {
		case !t.reporter:
		case c.reportsSuccess(t):
			answer = credited(turns[:i], t, turns[i+1:])
		case c.partsContent(t):
			answer = implied(turns[:i], t)
		}
		// What the reporter confirmed is not what a stranger made of it later.
		if answer != nil && (answer.maintainer || answer.reporter || !answer.editedAfter(t)) {
			return answer
		}
	}
	return nil
}

// credited returns the turn that a report of success is about.
func credited(before []*turn, success *turn, after []*turn) *turn {
	advice := advised(before, success)
	if success.tellsSolution() && !success.follows(advice) {
		return success
	}
	if advice != nil {
		return advice
	}
	// "Never mind, it works now", and the explanation comes next.
	for _, t := range after[:min(len(after), 2)] {
		if (t.reporter || t.maintainer) && t.states.Has(remark.Cause|remark.Action) && t.weight >= suggestedWeight {
			return t
		}
	}
	return nil
}

// implied returns the turn that a contented parting word must be about.
func implied(before []*turn, parting *turn) *turn {
	const recent, brief = 4, 50 // turns; words
	advice := advised(before[max(0, len(before)-recent):], parting)
	switch {
	case parting.tellsSolution() && parting.states.Has(remark.Cause|remark.Action) && !parting.follows(advice):
		return parting
	case advice == nil || advice.reporter || advice.weight < suggestedWeight || !advice.states.Has(remark.Remedy|remark.Cause):
		return nil
	case parting.follows(advice) && (parting.words <= brief || parting.states.Has(remark.Action)):
		return advice
	}
	return nil
}

// tellsSolution reports whether the turn could stand as an answer by itself.
func (t *turn) tellsSolution() bool {
	return t.weight >= confirmedWeight && t.states.Has(remark.Cause|remark.Action|remark.Remedy|remark.Reason)
}

// follows reports whether a reporter's turn owes its result to the advice,
// rather than to something that they found for themselves.
func (t *turn) follows(advice *turn) bool {
	switch {
	case advice == nil:
		return false
	case !t.tellsSolution():
		return true
	case t.Cues.Has(remark.Failure) || advice.weight < suggestedWeight || advice.reporter:
		return advice.weight >= t.weight
	case t.Cues.Has(remark.Solved):
		return advice.weight >= t.weight && (echoes(t, advice) > 1 || t.addresses(advice))
	}
	return advice.maintainer || t.addresses(advice) || echoes(t, advice) > 0 || advice.weight > t.weight+1
}

// advised returns the advice that a reply is about: the weightiest, but above
// all the latest, and the one whose author or words it repeats.
func advised(before []*turn, reply *turn) *turn {
	const (
		reach     = 12   // turns
		step      = 0.75 // lost to each later piece of advice, and each reply
		perEcho   = 0.75
		named     = 3.0
		authority = 1.0
	)
	var best *turn
	var bestScore, distance float64
	for _, t := range slices.Backward(before[max(0, len(before)-reach):]) {
		if t.advises() {
			score := min(t.weight, explainedWeight) + perEcho*float64(min(echoes(reply, t), 3)) - distance
			if reply.addresses(t) {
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
		if t.reporter {
			distance += step
		}
	}
	return best
}

func (t *turn) advises() bool {
	if t.reporter {
		return t.weight >= suggestedWeight && t.states.Has(remark.Cause|remark.Action) && !t.Cues.Has(remark.Question)
	}
	return t.weight >= confirmedWeight || t.states.Has(remark.Remedy) && !t.Cues.Has(remark.Request)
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

// suggested returns the best answer that a maintainer gave or agreed with, and
// that the reporter has not turned down.
func (c *conversation) suggested() *turn {
	return weightiest(c.standing(), suggestedWeight, func(t *turn) float64 {
		if t.weight < suggestedWeight || !t.states.Has(substance) || (t.reporter || !t.maintainer) && !c.endorsed(t) {
			return 0
		}
		return t.weight
	})
}

// weightiest returns the turn that weighs most, if any weighs enough. Of two
// that are close it takes the later, whose author knew more.
func weightiest(turns []*turn, enough float64, weigh func(*turn) float64) *turn {
	var best *turn
	bar := enough
	for _, t := range turns {
		if weight := weigh(t); weight >= bar {
			best, bar = t, max(bar, weight-1)
		}
	}
	return best
}
