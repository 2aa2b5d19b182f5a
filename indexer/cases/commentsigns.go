package cases

import (
	"slices"

	"precedent/indexer/cases/pick"
	"precedent/indexer/cases/remark"
)

// comment measures the ith turn.
func (s *setting) comment(i int) pick.Option {
	c, t := s.main, s.main.turns[i]
	o := pick.Option{Name: pick.Comment.Name(t.place), Words: vocabulary(t.Parts)}
	o.Mark("comment", true)
	o.Mark("by a maintainer", t.maintainer)
	o.Mark("by the reporter", t.reporter)
	o.Mark("by the fixer", s.wroteFix(t))
	o.Mark("is confirmed", t == s.confirmed)
	o.Mark("is the last claim of a fix", t == s.claim)
	o.Mark("claims a fix", s.claims(t))
	o.Mark("claims a fix at length", s.claims(t) && t.words > storyWords)
	o.Mark("closes the thread", c.closes(t))

	own := s.said[i].stems
	o.Measure("share of the title", s.title.shareIn(own))
	o.Measure("first with the title's words", logCount(s.said[i].firsts))
	o.Measure("share that is the report's", own.shareIn(s.report))
	o.Measure("words beyond the report", logCount(own.beyond(s.report))/2)
	s.measureWording(&o, t)
	s.measurePlace(&o, i)
	if s.fix != nil {
		explains := t.states.Has(remark.Cause | remark.Reason)
		o.Mark("beside a pull", true)
		o.Mark("beside a pull, in a maintainer's own task", c.ownTask)
		o.Mark("beside a pull that it names", s.namesPull(t))
		o.Mark("beside a mere title, by the fixer", s.fix.isMereTitle() && s.wroteFix(t))
		o.Mark("beside a mere title, with a reason", s.fix.isMereTitle() && explains)
		o.Measure("beside a pull, share of its words", 2*s.fix.stems.shareIn(own))
	}
	return o
}

func (s *setting) measureWording(o *pick.Option, t *turn) {
	const essay = 150 // words
	markCues(o, "states ", t.states)
	markCues(o, "adds ", t.Cues&^t.states)
	o.Measure("weight", t.weight/4)
	o.Measure("length", length(t.words))
	o.Mark("is short", t.words < storyWords)
	o.Mark("is long", t.words > essay)
	o.Mark("has a block", t.hasLog())

	if i := slices.IndexFunc(t.Parts, isQuotable); i >= 0 {
		markCues(o, "opens with ", t.Parts[i].Cues)
	}

	words, doubts, names, topical := 1, 0, 0, 0.0
	for _, p := range t.Parts {
		if words += p.Words; p.Cues.Has(remark.Hedge | remark.Opinion | remark.Question | remark.Request) {
			doubts += p.Words
		}
		if isQuotable(p) {
			names += identifiers(p.Text)
			topical = max(topical, s.title.shareIn(stemsIn(p.Text)))
		}
	}
	o.Measure("share of statements", float64(t.words)/float64(words))
	o.Measure("share of doubts", float64(doubts)/float64(words))
	o.Measure("identifiers", logCount(names))
	o.Measure("best sentence's share of the title", topical)
}

// measurePlace measures where the ith turn stands in its thread.
func (s *setting) measurePlace(o *pick.Option, i int) {
	c, t, ahead := s.main, s.main.turns[i], s.ahead[i]
	o.Measure("turns until the closing", logCount(ahead.untilClosed))
	o.Mark("is the last before the closing", ahead.untilClosed == 0 && !c.afterClosing(t))
	o.Mark("is the last before the fix", ahead.untilFix == 0 && !s.followsFix(t))
	o.Mark("follows the fix", s.followsFix(t))
	o.Mark("has a cause after it", ahead.cause)
	o.Measure("time from the fix", distance(t.comment.CreatedAt, s.fixBegun))
	if s.claim != nil {
		o.Measure("time from the end", distance(t.comment.CreatedAt, s.claim.comment.CreatedAt))
	} else if c.thread.Closed() {
		o.Measure("time from the end", distance(t.comment.CreatedAt, c.thread.ClosedAt))
	}
	quietSince := c.thread.CreatedAt
	if i > 0 {
		before := c.turns[i-1]
		quietSince = before.comment.CreatedAt
		o.Mark("follows its author", sameLogin(before.login, t.login))
		markCues(o, "answers a ", before.Cues&(remark.Request|remark.Question|remark.Change))
	}
	o.Measure("time from the turn before", distance(t.comment.CreatedAt, quietSince))
	later := c.turns[i+1:]
	if j := slices.IndexFunc(later, func(u *turn) bool { return u.login != t.login && len(u.Parts) > 0 }); j >= 0 {
		markCues(o, "is answered with ", later[j].Cues&(remark.Agreement|remark.Courtesy|remark.Success))
	}
}

func markCues(o *pick.Option, prefix string, cues remark.Cue) {
	for name := range cues.Names() {
		o.Mark(prefix+name, true)
	}
}

// length grows with the words, up to as many as a passage shows.
func length(words int) float64 {
	const shown = 80
	return logCount(min(words, shown)) / 2
}
