package cases

import (
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// The least that a turn must weigh to be quoted, by how much else speaks for it.
const (
	confirmedWeight = 2.0 // the reporter says that it worked
	suggestedWeight = 3.0 // a maintainer said it, and nobody answered
)

// weight says how much of an answer the turn is.
func (t *turn) weight() float64 {
	var told remark.Cue
	var words, asked int
	weight := 0.0
	for i, p := range t.Parts {
		switch {
		case p.Form == remark.Block:
			if i > 0 && t.Parts[i-1].Cues.Has(remark.Remedy|remark.Action) && !t.Parts[i-1].Cues.Has(remark.Request) {
				weight = 1
			}
		case isAside(p):
			asked += p.Words
		default:
			told, words = told|p.Cues, words+p.Words
		}
	}
	for _, w := range cueWeights {
		if told.Has(w.cue) {
			weight += w.weight
		}
	}
	const fullAnswer = 40 // words
	weight += 2 * float64(min(words, fullAnswer)) / fullAnswer
	if asked > words || t.Cues.Has(remark.Request) {
		weight -= 1.5
	}
	return weight
}

var cueWeights = []struct {
	cue    remark.Cue
	weight float64
}{
	{remark.Cause, 3},
	{remark.Remedy, 2},
	{remark.Verdict, 2},
	{remark.Reason, 1.5},
	{remark.Workaround, 1},
	{remark.Action | remark.Fix | remark.Release, 1},
	{remark.Hedge, -1},
	{remark.MeToo, -1},
	{remark.Dismissal, -2},
}

// accepted returns a discussion's accepted answer.
func (c *conversation) accepted() *turn {
	if i := slices.IndexFunc(c.turns, func(t *turn) bool { return t.comment.Answer }); i >= 0 {
		return c.turns[i]
	}
	return nil
}

// standing returns the turns since the reporter last said that the problem is
// still there. What was proposed before that did not help.
func (c *conversation) standing() []*turn {
	for i, t := range slices.Backward(c.turns) {
		if t.reporter && t.outcome() == failed {
			return c.turns[i+1:]
		}
	}
	return c.turns
}

// confirmed returns the turn that the reporter says resolved the problem.
func (c *conversation) confirmed() *turn {
	if answer := c.accepted(); answer != nil {
		return answer
	}
	turns := c.standing()
	for i, t := range turns {
		if !t.reporter {
			continue
		}
		var answer *turn
		if t.outcome() == worked {
			answer = credited(turns[:i], t, turns[i+1:])
		} else if c.leavesContent(t) {
			answer = implied(turns[:i], t)
		}
		if answer != nil && (answer.maintainer || answer.reporter || !answer.editedAfter(t)) {
			return answer
		}
	}
	return nil
}

// credited returns the turn that a report of success is about.
func credited(before []*turn, success *turn, after []*turn) *turn {
	advice := advised(before, success)
	own := success.weight() >= confirmedWeight && success.Cues.Has(remark.Cause|remark.Action|remark.Remedy|remark.Reason)
	switch {
	case own && advice == nil:
		return success
	case own && success.Cues.Has(remark.Solved) && (!advice.Cues.Has(remark.Remedy|remark.Cause) || success.weight() > advice.weight()):
		return success
	case own && !advice.maintainer && echoes(success, advice) == 0 && !success.addresses(advice):
		return success
	case own && advice.weight() < suggestedWeight && success.weight() > advice.weight():
		return success
	case advice != nil:
		return advice
	}
	// "Never mind, it works now", and the explanation comes next.
	for _, t := range after[:min(len(after), 2)] {
		if (t.reporter || t.maintainer) && t.Cues.Has(remark.Cause|remark.Action) && t.weight() >= suggestedWeight {
			return t
		}
	}
	return nil
}

// advised returns the advice that a reply is about: the weightiest, but above
// all the latest, and the one whose author or words it repeats.
func advised(before []*turn, reply *turn) *turn {
	var best *turn
	var bestScore, distance float64
	for _, t := range slices.Backward(before) {
		weight := t.weight()
		if weight >= confirmedWeight && (!t.reporter || t.Cues.Has(remark.Cause|remark.Action) && !t.Cues.Has(remark.Question)) {
			score := min(weight, 5) + float64(min(echoes(reply, t), 3))*0.75 - distance
			if reply.addresses(t) {
				score += 3
			}
			if t.maintainer {
				score++
			}
			if t.reporter {
				score -= 2
			}
			if best == nil || score > bestScore {
				best, bestScore = t, score
			}
			distance += 0.75
		}
		if t.reporter {
			distance += 0.75
		}
	}
	return best
}

// echoes counts the longer words of the advice that the reply repeats.
func echoes(reply, advice *turn) int {
	const stem = 5
	stems := func(t *turn) map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsFuncSeq(strings.ToLower(t.comment.Body), func(r rune) bool { return r < '0' || r > '9' && r < 'a' }) {
			if len(word) >= stem && !strings.Contains(" thank works worke there these those which would could shoul about after issue probl comme ", word[:stem]) {
				set[word[:stem]] = true
			}
		}
		return set
	}
	said, count := stems(advice), 0
	for word := range stems(reply) {
		if said[word] {
			count++
		}
	}
	return count
}

// leavesContent reports whether a turn is the reporter's parting word, with no
// complaint in it, in a thread that was then closed as done. People say "it
// works" in too many ways to list, but this shape is common to them all.
func (c *conversation) leavesContent(t *turn) bool {
	const soon = 14 * 24 * time.Hour
	const unsettled = remark.Question | remark.Request | remark.Promise | remark.Trouble | remark.Hedge | remark.Process | remark.Duplicate | remark.Dismissal
	if !c.thread.Closed() || c.abandoned() || t.Cues.Has(unsettled) || t.maintainer || c.thread.ClosedAt.Sub(t.comment.CreatedAt) > soon {
		return false
	}
	return !slices.ContainsFunc(c.after(t), func(next *turn) bool {
		return next.reporter && next.Cues.Has(unsettled) || next.maintainer && next.Cues.Has(remark.Request|remark.Dismissal|remark.Remedy|remark.Cause) && next.weight() >= suggestedWeight
	})
}

// implied returns the advice that a contented parting word must be about.
func implied(before []*turn, parting *turn) *turn {
	advice := advised(before, parting)
	switch {
	case parting.weight() >= suggestedWeight && parting.Cues.Has(remark.Cause|remark.Action) && (advice == nil || !advice.maintainer && echoes(parting, advice) == 0):
		return parting
	case advice == nil || advice.reporter || advice.weight() < suggestedWeight:
		return nil
	case advice.maintainer || parting.addresses(advice) || echoes(parting, advice) > 0:
		return advice
	}
	return nil
}

// suggested returns the best answer that a maintainer gave or agreed with, and
// that the reporter has not turned down.
func (c *conversation) suggested() *turn {
	var best *turn
	bestWeight := suggestedWeight
	for _, t := range c.standing() {
		if weight := t.weight(); weight >= bestWeight && t.Cues.Has(remark.Cause|remark.Remedy|remark.Verdict|remark.Reason|remark.Release) &&
			(t.maintainer && !t.reporter || c.endorsed(t)) {
			best, bestWeight = t, max(suggestedWeight, weight-1) // a later answer knows more
		}
	}
	return best
}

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
