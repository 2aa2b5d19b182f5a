package cases

import (
	"slices"
	"time"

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
		case c.closesWithStory(t) && !t.follows(advised(recent(turns[:i]), t)):
			answer = t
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
	if !success.follows(advice) && (success.tellsSolution() || advice != nil) {
		return success
	}
	// Advice with no remedy in it is credited only if nobody else has spoken since.
	if advice != nil && (advice.states.Has(remark.Remedy|remark.Cause) ||
		!slices.ContainsFunc(before[slices.Index(before, advice)+1:], func(t *turn) bool { return !t.reporter || !t.Cues.Has(remark.Promise) })) {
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

// implied returns the advice that a contented parting word must be about.
func implied(before []*turn, parting *turn) *turn {
	const brief = 50 // words
	advice := advised(recent(before), parting)
	switch {
	case advice == nil || advice.reporter || !parting.follows(advice) || parting.words > brief || parting.onlyThanks():
		return nil
	case parting.Cues.Has(remark.Noted):
		return nil
	case advice.states.Has(remark.Remedy) && advice.weight >= suggestedWeight,
		advice == before[len(before)-1] && advice.states.Has(remark.Remedy|remark.Action|remark.Code) && !advice.Cues.Has(remark.Hedge|remark.Opinion|remark.Process):
		return advice
	}
	return nil
}

// recent returns the last few turns: those that the next one may be answering.
func recent(turns []*turn) []*turn {
	const few = 4
	return turns[max(0, len(turns)-few):]
}

// onlyThanks reports whether the turn is too short to say more than that.
func (t *turn) onlyThanks() bool {
	const thanks = 4 // words
	return t.words == 0 && !t.Cues.Has(remark.Agreement) && !slices.ContainsFunc(t.Parts, func(p remark.Part) bool { return p.Words > thanks })
}

// suggested returns the best answer that a maintainer gave or agreed with, and
// that the reporter has not turned down.
func (c *conversation) suggested() *turn {
	last := c.closingWord()
	return weightiest(c.standing(), suggestedWeight, func(t *turn) float64 {
		switch {
		case t == last:
			return max(t.weight+1, suggestedWeight)
		case t.weight >= suggestedWeight && t.states.Has(substance) && (t.maintainer && !t.reporter || c.endorsed(t)):
			return t.weight
		}
		return 0
	})
}

// closingWord returns the plain statement on which a maintainer closed the
// thread as done. However it is worded, they took it for the answer.
func (c *conversation) closingWord() *turn {
	for _, t := range slices.Backward(c.turns) {
		if t.maintainer && !t.reporter && t.words >= storyWords && !t.comment.CreatedAt.After(c.thread.ClosedAt.Add(time.Minute)) {
			if t.Cues.Has(unsettled&^remark.Trouble) || !c.endsAfter(t) {
				break
			}
			return t
		}
	}
	return nil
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
