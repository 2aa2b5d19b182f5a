package cases

import (
	"slices"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// An outcome is what a turn says about whether the problem is still there.
type outcome int

const (
	untold outcome = iota
	worked
	failed
	mixed // "that fixed it, though I still get a warning"
)

// outcomeOf returns a remark's last word on that: people tell what they tried
// in the order that they tried it.
func outcomeOf(r remark.Remark) outcome {
	result := untold
	for _, p := range r.Parts {
		success := p.Cues.Has(remark.Success) || p.Cues.Has(remark.Solved) && !p.Cues.Has(remark.Hedge)
		switch {
		case p.Cues.Has(remark.Failure) && (success || result == worked || result == mixed):
			result = mixed
		case p.Cues.Has(remark.Failure):
			result = failed
		case success:
			result = worked
		case result == failed && p.Cues.Has(remark.Cause|remark.Action):
			result = untold // the story goes on
		}
	}
	return result
}

// settleMixed reads mixed news as good only if it opens with the good part and
// the thread ended on it.
func (c *conversation) settleMixed() {
	for _, t := range c.turns {
		if t.outcome != mixed {
			continue
		}
		first := slices.IndexFunc(t.Parts, func(p remark.Part) bool { return p.Cues.Has(remark.Success | remark.Solved | remark.Failure) })
		t.outcome = failed
		if t.Parts[first].Cues.Has(remark.Success|remark.Solved) && !t.Cues.Has(remark.Question) && c.endsAfter(t) {
			t.outcome = worked
		}
	}
}

func (t *turn) hasLog() bool {
	return slices.ContainsFunc(t.Parts, func(p remark.Part) bool { return p.Form == remark.Block })
}

// reportsSuccess reports whether a reporter's turn says that the problem is
// over. The words alone are not enough: in the midst of an investigation people
// find causes, and tell of things that work, without being done.
func (c *conversation) reportsSuccess(t *turn) bool {
	if t.outcome != worked || t.Cues.Has(remark.Dismissal) && !t.states.Has(remark.Action|remark.Cause) {
		return false
	}
	if c.endsAfter(t) {
		return true
	}
	const brief, lengthy = 120, 30 // words
	if t.maintainer || t.words > brief || !t.Cues.Has(remark.Success) && !t.states.Has(remark.Action) {
		return false
	}
	goesOn := false
	for _, next := range c.after(t) {
		if next.reporter {
			goesOn = next.outcome != worked && (goesOn || next.words > lengthy || next.Cues.Has(remark.Trouble) || next.hasLog())
		}
	}
	return !goesOn
}

// endsAfter reports whether the thread was closed as done soon after the turn,
// with no more trouble from its author and no new answer from a maintainer.
func (c *conversation) endsAfter(t *turn) bool {
	const soon, fewTurns = 14 * 24 * time.Hour, 3
	closedAt, said, advised := c.thread.ClosedAt, 0, false
	if !isDone(c.thread) {
		closedAt = time.Time{}
	}
	for _, next := range c.after(t) {
		if next.Cues.Has(remark.Ruling) && next.maintainer { // the older tracker's closing
			closedAt = next.comment.CreatedAt
		}
		if next.comment.CreatedAt.After(closedAt) && !closedAt.IsZero() && next.login != t.login {
			continue
		}
		said++
		advised = advised || next.login != t.login && next.advises() && !t.Cues.Has(remark.Success|remark.Solved)
		if next.login == t.login && (advised || next.Cues.Has(unsettled|remark.Failure)) ||
			next.maintainer && (next.Cues.Has(remark.Request|remark.Dismissal) || next.weight > max(t.weight, suggestedWeight)) {
			return false
		}
	}
	return !closedAt.IsZero() && closedAt.Sub(t.comment.CreatedAt).Abs() <= soon && said <= fewTurns
}

// unsettled is the cues of someone who is not done with a problem.
const unsettled = remark.Question | remark.Request | remark.Promise | remark.Trouble | remark.Hedge | remark.Opinion | remark.Process | remark.Duplicate | remark.Dismissal

// partsContent reports whether a turn is the reporter's parting word, with no
// complaint in it. People say "it works" in too many ways to list, but this
// shape is common to them all.
func (c *conversation) partsContent(t *turn) bool {
	return len(t.Parts) > 0 && t.outcome != failed && !t.maintainer && !t.Cues.Has(unsettled|remark.Failure) && !t.hasLog() &&
		c.endsAfter(t) && !c.closedOtherwise(t)
}

// closesWithStory reports whether a turn is the reporter's account of how it
// ended: the last thing that happened before the thread was closed as done.
// Unlike a parting word it may well tell of trouble, now past.
func (c *conversation) closesWithStory(t *turn) bool {
	const unfinished = remark.Question | remark.Request | remark.Promise | remark.Process | remark.Duplicate | remark.Dismissal | remark.Noted
	const particulars = remark.Cause | remark.Action | remark.Solved | remark.Code
	if t.words < storyWords || t.outcome == failed || t.maintainer || t.Cues.Has(unfinished) || !t.Cues.Has(particulars) || !c.endsAfter(t) {
		return false
	}
	if t.Cues.Has(remark.Failure) && !t.Cues.Has(particulars&^remark.Action) {
		return false // "that failed, so I added the log"
	}
	if t.Parts[len(t.Parts)-1].Cues.Has(remark.Trouble|remark.Hedge|remark.Opinion) && !t.Cues.Has(remark.Solved|remark.Closing) {
		return false
	}
	return !c.closedOtherwise(t)
}

// closedOtherwise reports whether a ruling, a fix or a bot came between the turn
// and the closing. Then that is why the thread was closed.
func (c *conversation) closedOtherwise(t *turn) bool {
	return slices.ContainsFunc(c.thread.Comments, func(next kb.Comment) bool {
		if !next.CreatedAt.After(t.comment.CreatedAt) || next.CreatedAt.After(c.thread.ClosedAt) {
			return false
		}
		r := remark.Read(next.Body)
		return r.Cues.Has(remark.Verdict|remark.Fix|remark.Duplicate) || r.Automated(next.Author) && !r.Cues.Has(remark.Closing)
	})
}

// standing returns the turns since the reporter last turned down what was
// proposed. That turn is among them if it goes on to tell what did help.
func (c *conversation) standing() []*turn {
	for i, t := range slices.Backward(c.turns) {
		switch {
		case !t.reporter:
		case t.outcome == failed:
			return c.turns[i+1:]
		case t.outcome == untold && t.Cues.Has(remark.Failure):
			return c.turns[i:]
		}
	}
	return c.turns
}
