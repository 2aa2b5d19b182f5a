package cases

import (
	"math"
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/pick"
	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// This file measures the signs that the model weighs. After a change to any of
// them it must be trained again, as docs/cases.md says.

func (s *setting) nothing() pick.Option {
	o := pick.Option{Name: pick.Nothing}
	o.Mark("nothing", true)
	o.Mark("nothing, in a maintainer's own task", s.main.ownTask)
	return o
}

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

	own := stemsOf(sentences(t.Parts))
	o.Measure("share of the title", s.title.shareIn(own))
	o.Measure("share that is the report's", own.shareIn(s.report))
	o.Measure("words beyond the report", logCount(own.beyond(s.report))/2)
	measureWording(&o, t)
	s.measurePlace(&o, i)
	if s.fix != nil {
		explains := t.states.Has(remark.Cause | remark.Reason)
		o.Mark("beside a pull", true)
		o.Mark("beside a pull, in a maintainer's own task", c.ownTask)
		o.Mark("beside a pull that it names", s.namesPull(t))
		o.Mark("beside a mere title, by the fixer", s.fix.isMereTitle() && s.wroteFix(t))
		o.Mark("beside a mere title, with a reason", s.fix.isMereTitle() && explains)
		o.Measure("beside a pull, share of its words", 2*s.fixStems.shareIn(own))
	}
	return o
}

func measureWording(o *pick.Option, t *turn) {
	const essay = 150 // words
	markCues(o, "states ", t.states)
	markCues(o, "adds ", t.Cues&^t.states)
	o.Measure("weight", t.weight/4)
	o.Measure("length", length(t.words))
	o.Mark("is short", t.words < storyWords)
	o.Mark("is long", t.words > essay)
	o.Mark("has a block", t.hasLog())

	words, doubts, names := 1, 0, 0
	for _, p := range t.Parts {
		if words += p.Words; p.Cues.Has(remark.Hedge | remark.Opinion | remark.Question | remark.Request) {
			doubts += p.Words
		}
		if isQuotable(p) {
			names += identifiers(p.Text)
		}
	}
	o.Measure("share of statements", float64(t.words)/float64(words))
	o.Measure("share of doubts", float64(doubts)/float64(words))
	o.Measure("identifiers", logCount(names))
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
	if i > 0 {
		markCues(o, "answers a ", c.turns[i-1].Cues&(remark.Request|remark.Question|remark.Change))
	}
	later := c.turns[i+1:]
	if j := slices.IndexFunc(later, func(u *turn) bool { return u.login != t.login && len(u.Parts) > 0 }); j >= 0 {
		markCues(o, "is answered with ", later[j].Cues&(remark.Agreement|remark.Courtesy|remark.Success))
	}
}

// change measures a pull request.
func (s *setting) change(c change) pick.Option {
	t, pull := s.main.thread, c.pull
	own, title, described := stemsOf(c.parts()), stemsIn(pull.Title), gistOf(remark.Remark{Parts: c.description})
	o := pick.Option{Name: pick.Pull.Name(pull.Ref.Number), Words: vocabulary(c.parts())}
	o.Mark("pull", true)
	o.Mark("pull has a release note", len(c.note) > 0)
	o.Mark("pull is a mere title, for a report with a log", c.isMereTitle() && strings.Contains(head(t.Body), "```"))
	o.Mark("pull gives a reason", described.states.Has(remark.Cause|remark.Reason))
	o.Measure("pull's length", length(described.words))
	o.Measure("pull's words beyond the report", logCount(own.beyond(s.report))/2)
	o.Measure("pull's words beyond the title", logCount(own.beyond(s.title))/2)
	o.Measure("pull's share of the title", s.title.shareIn(own))
	o.Measure("pull's title's share of the title", s.title.shareIn(title))
	o.Mark("pull is a side matter", title.shared(sideMatters) > 0 && s.title.shared(sideMatters) == 0)
	o.Mark("pull is a follow-up", isFollowUp(pull))

	closes, _ := addressed(pull)
	o.Mark("pull closes the issue", slices.ContainsFunc(closes, t.Ref.Is))
	o.Mark("pull is the main one", pull == s.fix.pull)
	o.Mark("pull is the first of several", len(s.changes) > 1 && pull == s.changes[0].pull)
	o.Mark("pull is older than the report", pull.CreatedAt.Before(t.CreatedAt))
	o.Mark("pull was merged after the closing", t.Closed() && pull.MergedAt.After(t.ClosedAt.Add(time.Minute)))
	if t.Closed() {
		o.Measure("pull's time from the closing", distance(pull.MergedAt, t.ClosedAt))
	}
	o.Mark("pull was followed by more trouble", s.troubled.After(pull.MergedAt))
	return o
}

// sideMatters are what a pull request is about when it goes with a fix, and is not one.
var sideMatters = stemsIn("docs documentation website follow cleanup revert debug test tests proposal design prepare")

func isFollowUp(pull *kb.Thread) bool {
	text := strings.ToLower(pull.Title + head(pull.Body))
	return strings.Contains(text, "follow-up") || strings.Contains(text, "follow up") || strings.Contains(text, "followup")
}

// identifiers counts the words that look like names from a program.
func identifiers(sentence string) (count int) {
	for word := range strings.FieldsSeq(sentence) {
		word = strings.Trim(word, `.,:;?!"'()`)
		if len(word) > 2 && !strings.Contains(word, "://") && (strings.ContainsAny(word, "._`(") || strings.ToLower(word[1:]) != word[1:]) {
			count++
		}
	}
	return count
}

// distance is about 1 for two days either way, and 2 for four months.
func distance(a, b time.Time) float64 { return math.Log1p(a.Sub(b).Abs().Hours()) / 4 }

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

func logCount(n int) float64 { return math.Log1p(float64(n)) }

// vocabulary returns the words of the sentences that a passage would keep.
func vocabulary(parts []remark.Part) []string {
	var words []string
	for _, p := range parts {
		if isQuotable(p) {
			words = p.AppendWords(words)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func sentences(parts []remark.Part) []remark.Part {
	return slices.DeleteFunc(slices.Clone(parts), func(p remark.Part) bool { return p.Form != remark.Sentence })
}
