package cases

import (
	"slices"

	"precedent/indexer/cases/remark"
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

// settleLasting reads "the route is still there" as a complaint, unless the
// thread was closed as done on it.
func (c *conversation) settleLasting() {
	for _, t := range c.turns {
		if t.outcome == untold && t.Cues.Has(remark.Lasting) && (!c.endsAfter(t) || c.closedOtherwise(t) || t.hasLog() || t.Cues.Has(remark.Question)) {
			t.outcome = failed
		}
	}
}

func (t *turn) hasLog() bool { return slices.ContainsFunc(t.Parts, isBlock) }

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
	goesOn := c.movedOnFrom(t)
	for _, next := range c.after(t) {
		if next.reporter {
			goesOn = next.outcome != worked && (goesOn || next.words > lengthy || next.Cues.Has(remark.Trouble) || next.hasLog())
		}
	}
	return !goesOn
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
