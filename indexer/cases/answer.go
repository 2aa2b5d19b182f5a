package cases

import (
	"slices"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// answer returns what the conversation came to, leaving fixes aside.
func (c *conversation) answer() kb.Resolution {
	if t := c.confirmed(); t != nil && c.standsOut(t) {
		return c.resolution(t, kb.Confirmed)
	}
	if t := c.suggested(); t != nil {
		return c.resolution(t, kb.Suggested)
	}
	return kb.Resolution{Grade: kb.Unresolved}
}

// standsOut reports whether a confirmed turn can be taken for the answer. Good
// news may be about anything in a longer thread, unless it comes at once, and a
// reporter's "my mistake" may tell nothing, unless they go on to say what they did.
// Those must also be the likeliest passage.
func (c *conversation) standsOut(t *turn) bool {
	const exchange = 4 // turns
	plain := !t.Cues.Has(remark.Request|remark.Dismissal) && (!t.reporter || t.states.Has(remark.Code))
	next := c.after(t)
	if len(next) > 0 && next[0].reporter && next[0].outcome == untold && next[0].Cues.Has(remark.Promise) {
		next = next[1:] // "I will try that tomorrow"
	}
	atOnce := len(next) > 0 && next[0].reporter && next[0].outcome == worked && t.states.Has(remark.Remedy) && !t.Cues.Has(remark.Change)
	if t.comment.Answer || c.tellsOwnSuccess(t) || plain && (len(c.turns) <= exchange || atOnce) {
		return true
	}
	alone := dossier{main: c}
	// The confirmation may well tell the same story, and is no rival.
	rivals := slices.DeleteFunc(alone.setting().candidates(), func(rival candidate) bool {
		return !t.reporter && rival.turn != nil && rival.turn.reporter && rival.turn.place > t.place
	})
	return t == likeliest(rivals).turn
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
		case c.tellsOwnSuccess(t) && t.movedOn(turns[:i]):
			answer = t
		case c.reportsSuccess(t):
			answer = credited(turns[:i], t, turns[i+1:])
		case c.closesWithStory(t) && !t.follows(advised(recent(turns[:i]), t)):
			answer = t
		case c.partsContent(t) && (t.Cues.Has(remark.Courtesy) || !slices.ContainsFunc(turns[i+1:], c.tellsOwnSuccess)):
			answer = implied(turns[:i], t)
		}
		if answer == nil || answer == t && !c.accountsForItself(t) || answer != t && !c.bearsOut(t, answer) {
			continue
		}
		// What the reporter confirmed is not what a stranger made of it later.
		if answer.maintainer || answer.reporter || !answer.editedAfter(t) {
			return answer
		}
	}
	return nil
}

// tellsOwnSuccess reports whether the reporter says in the turn what they did to end the problem.
func (c *conversation) tellsOwnSuccess(t *turn) bool {
	return t.reporter && t.outcome == worked && !t.Cues.Has(unsettled) && !c.amongDevelopers() && c.endsAfter(t) &&
		slices.ContainsFunc(t.Parts, func(p remark.Part) bool { return p.Cues.Has(remark.Action) && p.Cues.Has(remark.Success|remark.Solved) })
}

// bearsOut reports whether a confirmation can be trusted to be about the advice.
// Where much is said, good manners confirm nothing and good news is about what
// came just before it.
func (c *conversation) bearsOut(confirmation, advice *turn) bool {
	const lengthy, near = 8, 3 // turns
	if advice.Cues.Has(remark.Request|remark.Process) && !advice.states.Has(substance|remark.Code) {
		return false // "please test again"
	}
	if len(c.turns) <= lengthy && !c.amongDevelopers() {
		return true
	}
	if c.amongDevelopers() && (len(c.turns) > debate || !advice.states.Has(remark.Cause|remark.Remedy)) {
		return false
	}
	distance := slices.Index(c.turns, confirmation) - slices.Index(c.turns, advice)
	return confirmation.outcome == worked && distance <= near && !advice.Cues.Has(remark.Plan) &&
		(advice.states.Has(telling) || advice.states.Has(remark.Reason) && advice.words >= storyWords && !advice.Cues.Has(doubtful&^remark.Opinion))
}

// telling is the cues of a sentence that says what was wrong or what to do.
const telling = remark.Cause | remark.Remedy | remark.Action | remark.Verdict

// accountsForItself reports whether a reporter's turn says what was wrong or what
// they did about it. "Never mind, it works now" does not.
func (c *conversation) accountsForItself(t *turn) bool {
	const clause = 7 // words
	switch {
	case t.Cues.Has(remark.Change | remark.Plan), t.Cues.Has(remark.Dismissal) && !t.states.Has(remark.Cause), t.maintainer && !t.states.Has(remark.Cause):
		return false
	case t.outcome == worked && t.Cues.Has(remark.Dismissal) && !t.states.Has(remark.Action|remark.Reason|remark.Code):
		return false // "it turns out that I cannot reproduce it"
	case c.changeProposed() && !t.states.Has(remark.Cause|remark.Workaround):
		return false // the trial of a patch
	case !t.Cues.Has(remark.Success) && c.leftOpen(t):
		return false
	case t.hasLog() && t.outcome != worked && !t.states.Has(remark.Remedy|remark.Action):
		return false // one more log
	case t.outcome != worked:
		return t.states.Has(remark.Cause|remark.Action) && !c.amongDevelopers() && !t.Cues.Has(remark.Hedge) || t.states.Has(remark.Code) && t.states.Has(telling|remark.Reason)
	case t.states.Has(telling):
		return true
	}
	return slices.ContainsFunc(t.Parts, func(p remark.Part) bool {
		return !isAside(p) && (p.Cues.Has(remark.Code) ||
			(p.Cues.Has(remark.Reason) || p.Words >= clause) && !p.Cues.Has(remark.Success|remark.Promise|remark.Noted))
	})
}

// leftOpen reports whether what came after a reporter's finding shows that it was
// not the answer: they brought more logs, or a maintainer sent them elsewhere.
func (c *conversation) leftOpen(t *turn) bool {
	return slices.ContainsFunc(c.after(t), func(next *turn) bool {
		return next.reporter && next.hasLog() && next.outcome != worked && !next.states.Has(telling) ||
			next.maintainer && next.Cues.Has(remark.Redirect) && !t.states.Has(remark.Cause|remark.Action)
	})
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
	return t.words <= 1 && t.outcome != worked && !t.Cues.Has(remark.Agreement) && !slices.ContainsFunc(t.Parts, func(p remark.Part) bool { return p.Words > thanks })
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
