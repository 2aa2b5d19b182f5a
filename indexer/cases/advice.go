package cases

import (
	"slices"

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
	if advice == nil {
		return false
	}
	echoed, named, lead := echoes(t.Remark, advice.Remark), t.addresses(advice), advice.weight-t.weight
	switch {
	case t.Cues.Has(remark.Untried) && echoed == 0 && !t.refersBack():
		return false // they did something else, or nothing
	case !t.Cues.Has(remark.Untried|remark.Failure) && containsAny(t.comment.Body, "as you suggested", "as you said", "your suggestion", "your advice"):
		return true
	case !advice.maintainer && advice.Cues.Has(remark.Hedge) && t.words >= storyWords && echoed == 0:
		return named // a passer-by's guess, and the reporter speaks of something else
	case !t.tellsSolution():
		return true
	case advice.reporter:
		return lead >= 0
	case !t.states.Has(telling|remark.Code) && advice.maintainer && advice.states.Has(substance) && !advice.Cues.Has(doubtful):
		return true // an apology for not having seen it
	case t.Cues.Has(remark.Solved | remark.Failure): // they claim the find, or say that the advice failed
		return lead >= 0 && (echoed > 1 || named || advice.maintainer && lead > 2)
	case advice.weight < suggestedWeight:
		return lead >= 0 && (echoed > 0 || named || advice.maintainer)
	case advice.maintainer && (advice.states.Has(remark.Remedy) || lead > 0):
		return true
	}
	return named || echoed > 0 || lead > 1
}

// movedOn reports whether the reporter had already answered the advice, with no
// thanks and no promise to try it, and now speaks of something else.
func (t *turn) movedOn(before []*turn) bool {
	advice := advised(before, t)
	if advice == nil || echoes(t.Remark, advice.Remark) > 0 || t.refersBack() || !t.tellsSolution() {
		return false
	}
	last := before[len(before)-1]
	return last != advice && last.reporter && !last.Cues.Has(remark.Promise|remark.Courtesy|remark.Question)
}

// refersBack reports whether the turn speaks of what was said before it, as
// "That did it" and "your suggestion" do.
func (t *turn) refersBack() bool {
	return firstWord(textOf(t.Parts)) == "that" || slices.ContainsFunc(t.Parts, func(p remark.Part) bool { return hasWord(p, "you", "your") })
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
			score := min(t.weight, ample) + perEcho*float64(min(echoes(reply.Remark, t.Remark), 3)) - distance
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

// advises reports whether a later success could be owed to the turn.
func (t *turn) advises() bool {
	switch {
	case t.reporter: // they may have found the cause before they could confirm it
		found := t.states.Has(remark.Cause) || t.states.Has(remark.Action) && t.Cues.Has(remark.Promise|remark.Solved)
		return found && t.weight >= suggestedWeight && !t.Cues.Has(remark.Question)
	case t.Cues.Has(remark.Dismissal|remark.Hedge) && !t.states.Has(remark.Remedy) && t.weight < suggestedWeight:
		return false
	case t.weight >= confirmedWeight && t.words > 0:
		return true
	case t.Cues.Has(remark.Request):
		return false
	}
	return t.states.Has(remark.Remedy|remark.Code) || t.maintainer && t.words >= storyWords
}
