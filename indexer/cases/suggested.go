package cases

import (
	"slices"
	"time"

	"precedent/indexer/cases/remark"
)

// debate is the number of turns after which no one remark is the answer, unless
// it ends them.
const debate = 20

// suggested returns the answer that a maintainer gave or agreed with, and that
// the thread came to rest on. One that the discussion moved past was a step on
// the way, however well it reads.
func (c *conversation) suggested() *turn {
	const closingBonus = 1.5
	closing := c.closingWord()
	return weightiest(c.standing(), suggestedWeight, func(t *turn) float64 {
		switch {
		case t == closing:
			return max(t.weight+closingBonus, suggestedWeight)
		case len(c.turns) > debate, closing != nil && c.afterClosing(t):
		case c.answersReporter(t) && !c.movedOnFrom(t):
			return t.weight
		}
		return 0
	})
}

// answersReporter reports whether the turn tells the reporter, with a
// maintainer's authority, what is wrong or what to do. Developers who talk over
// a change use the same words to each other.
func (c *conversation) answersReporter(t *turn) bool {
	switch {
	case t.weight < suggestedWeight || (!t.maintainer || t.reporter) && !c.endorsed(t):
		return false
	case t.tellsOfRevert() && !t.states.Has(remark.Remedy):
		return false
	case t.states.Has(remark.Verdict), t.states.Has(remark.Workaround) && !t.Cues.Has(remark.Plan):
		return true
	case c.amongDevelopers(), t.Cues.Has(remark.Plan):
		return false
	case t.states.Has(remark.Remedy | remark.Cause | remark.Release):
		return true
	}
	return t.states.Has(substance) && !t.Cues.Has(doubtful) && !c.afterClosing(t)
}

// amongDevelopers reports whether the thread is work on the project rather than
// a call for help: a maintainer opened it, or a change is on its way.
func (c *conversation) amongDevelopers() bool { return c.ownTask || c.changeProposed() }

// movedOnFrom reports whether the discussion went on after the turn for longer
// than it takes to acknowledge an answer and close.
func (c *conversation) movedOnFrom(t *turn) bool {
	const fromMaintainers, fromAnyone = 1, 3 // turns that say something
	maintainers, anyone := 0, 0
	for _, next := range c.after(t) {
		if next.words < storyWords && !next.Cues.Has(remark.Question|remark.Request) || next.Cues.Has(remark.MeToo) || c.afterClosing(next) {
			continue
		}
		if next.maintainer && !next.Cues.Has(remark.Closing) {
			maintainers++
		}
		if next.maintainer || next.reporter {
			anyone++
		}
	}
	return maintainers > fromMaintainers || anyone > fromAnyone
}

// closingWord returns the statement on which a maintainer closed the thread.
// However it is worded, they took it for the answer.
func (c *conversation) closingWord() *turn {
	for _, t := range slices.Backward(c.turns) {
		if !t.maintainer || c.afterClosing(t) || t.words < storyWords && !t.Cues.Has(remark.Question) {
			continue
		}
		if t.words >= storyWords && c.concludes(t) {
			return t
		}
		break
	}
	return nil
}

// concludes reports whether a maintainer's last statement ended the thread, and
// was not merely the last thing said in it.
func (c *conversation) concludes(t *turn) bool {
	const unfinished = remark.Request | remark.Promise | remark.Duplicate | remark.Dismissal | remark.Change
	plain := !t.Cues.Has(doubtful|remark.Plan|remark.Redirect) && !c.amongDevelopers()
	if c.closes(t) {
		return plain || t.states.Has(substance) && !t.Cues.Has(unfinished)
	}
	return plain && c.endsAfter(t)
}

// closes reports whether the turn's author closed the thread with it.
func (c *conversation) closes(t *turn) bool {
	return closedWith(c.thread, t.comment) || t.Cues.Has(remark.Ruling)
}

func (c *conversation) afterClosing(t *turn) bool {
	return c.thread.Closed() && t.comment.CreatedAt.After(c.thread.ClosedAt.Add(time.Minute))
}
