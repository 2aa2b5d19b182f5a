package cases

import (
	"slices"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// endsAfter reports whether the thread was closed as done soon after the turn,
// with no more trouble from its author and no new answer from a maintainer.
func (c *conversation) endsAfter(t *turn) bool {
	const soon, fewTurns = 14 * 24 * time.Hour, 3
	var closedAt time.Time
	if isDone(c.thread) {
		closedAt = c.thread.ClosedAt
	}
	said, advised := 0, false
	for _, next := range c.after(t) {
		if next.Cues.Has(remark.Ruling) && next.maintainer { // the older tracker's closing
			closedAt = next.comment.CreatedAt
		}
		own := next.login == t.login
		if !own && !closedAt.IsZero() && next.comment.CreatedAt.After(closedAt) {
			continue // passers-by go on commenting for years
		}
		advised = advised || !own && next.advises() && !t.Cues.Has(remark.Success|remark.Solved)
		troubled := own && (advised || next.Cues.Has(unsettled|remark.Failure))
		answered := next.maintainer && (next.Cues.Has(remark.Request|remark.Dismissal) || next.weight > max(t.weight, suggestedWeight))
		if said++; troubled || answered || said > fewTurns {
			return false
		}
	}
	return !closedAt.IsZero() && closedAt.Sub(t.comment.CreatedAt).Abs() <= soon
}

// wentStale reports whether nobody spoke between a bot's notice of inactivity and
// the closing. Some bots then close a thread as completed.
func wentStale(t *kb.Thread) bool {
	for _, c := range slices.Backward(t.Comments) {
		switch {
		case c.CreatedAt.After(t.ClosedAt) && !closedWith(t, c):
		case !Automated(c):
			return false
		case containsAny(c.Body, "stale", "rotten", "activity", "inactive"):
			return true
		}
	}
	return false
}

// unsettled is the cues of someone who is not done with a problem.
const unsettled = remark.Question | remark.Request | remark.Promise | remark.Trouble |
	remark.Hedge | remark.Opinion | remark.Process | remark.Duplicate | remark.Dismissal

// doubtful is the same for someone who explains a problem, and so must speak of trouble.
const doubtful = unsettled &^ remark.Trouble

// partsContent reports whether a turn is the reporter's parting word, with no
// complaint in it. People say "it works" in too many ways to list, but this
// shape is common to them all.
func (c *conversation) partsContent(t *turn) bool {
	return len(t.Parts) > 0 && t.outcome != failed && !t.maintainer && !t.Cues.Has(unsettled|remark.Failure) && !t.hasLog() &&
		c.endsAfter(t) && !c.closedOtherwise(t) && !c.arguedWith(t)
}

// arguedWith reports whether a maintainer had more to say to the turn than
// goodbye. Then it was not taken for the end of the matter.
func (c *conversation) arguedWith(t *turn) bool {
	return slices.ContainsFunc(c.after(t), func(next *turn) bool {
		return next.maintainer && next.words >= storyWords && !c.afterClosing(next) &&
			!next.Cues.Has(remark.Agreement|remark.Courtesy|remark.Closing|remark.Release|remark.Shipped)
	})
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
	return !c.closedOtherwise(t) && !c.arguedWith(t)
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
