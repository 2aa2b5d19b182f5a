package cases

import (
	"math"
	"slices"
	"time"

	"precedent/indexer/cases/pick"
	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// A setting is what the signs of a case's candidates are measured against. A
// change to the signs in this file needs the model trained again.
type setting struct {
	*dossier
	claim     *turn
	confirmed *turn
	mainPull  *kb.Thread
	title     stemSet
	fixBegun  time.Time // the first word of a fix, or else the closing
	// For each turn, how many later ones say something before the closing, and
	// before the fix was begun.
	untilClosed, untilFix []int
}

func (d *dossier) setting() *setting {
	c := d.main
	s := &setting{
		dossier: d, claim: d.lastClaim(), confirmed: c.confirmed(), mainPull: d.mainPull(), title: stemsIn(c.thread.Title),
		fixBegun: d.fixBegun(), untilClosed: make([]int, len(c.turns)), untilFix: make([]int, len(c.turns)),
	}
	untilClosed, untilFix := 0, 0
	for i, t := range slices.Backward(c.turns) {
		s.untilClosed[i], s.untilFix[i] = untilClosed, untilFix
		if t.words >= storyWords && !c.afterClosing(t) && !t.Cues.Has(remark.Validated) {
			if untilClosed++; !s.followsFix(t) {
				untilFix++
			}
		}
	}
	return s
}

func (d *dossier) fixBegun() time.Time {
	c := d.main
	times := []time.Time{c.thread.ClosedAt, c.proposedAt}
	for _, pull := range d.changes() {
		times = append(times, pull.CreatedAt)
	}
	if i := slices.IndexFunc(c.turns, d.claims); i >= 0 {
		times = append(times, c.turns[i].comment.CreatedAt)
	}
	if times = slices.DeleteFunc(times, time.Time.IsZero); len(times) == 0 {
		return c.thread.UpdatedAt
	}
	return slices.MinFunc(times, time.Time.Compare)
}

func (s *setting) followsFix(t *turn) bool {
	return t.comment.CreatedAt.After(s.fixBegun.Add(time.Minute))
}

// wroteFix reports whether the turn's author made the fix, or announced it.
func (s *setting) wroteFix(t *turn) bool {
	return s.claim != nil && sameLogin(s.claim.login, t.login) ||
		slices.ContainsFunc(s.pulls, func(p *kb.Thread) bool { return sameLogin(p.Author.Login, t.login) })
}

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
	s.measureWording(&o, t)

	o.Mark("by a maintainer", t.maintainer)
	o.Mark("by the reporter", t.reporter)
	o.Mark("by the fixer", s.wroteFix(t))

	o.Mark("is confirmed", t == s.confirmed)
	o.Mark("is the last claim of a fix", t == s.claim)
	o.Mark("claims a fix", s.claims(t))
	o.Mark("claims a fix at length", s.claims(t) && t.words > storyWords)
	o.Mark("names the pull request", s.namesPull(t))
	o.Mark("closes the thread", c.closes(t))

	o.Measure("turns until the closing", logCount(s.untilClosed[i]))
	o.Measure("hours from the fix", math.Log1p(s.fixBegun.Sub(t.comment.CreatedAt).Abs().Hours())/4)
	o.Mark("is the last before the fix", s.untilFix[i] == 0 && !s.followsFix(t))
	o.Mark("follows the fix", s.followsFix(t))
	o.Mark("competes with a pull request", s.mainPull != nil)

	later := c.turns[i+1:]
	if j := slices.IndexFunc(later, func(u *turn) bool { return u.login != t.login && len(u.Parts) > 0 }); j >= 0 {
		markCues(&o, "is answered with ", later[j].Cues&(remark.Agreement|remark.Courtesy|remark.Success))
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
	o.Measure("share of the title", s.title.shareIn(stemsOf(sentences(t.Parts))))

	words, doubts := 1, 0
	for _, p := range t.Parts {
		if words += p.Words; p.Cues.Has(remark.Hedge | remark.Opinion | remark.Question | remark.Request) {
			doubts += p.Words
		}
	}
	o.Measure("share of statements", float64(t.words)/float64(words))
	o.Measure("share of doubts", float64(doubts)/float64(words))
}

// change measures a pull request.
func (s *setting) change(c change) pick.Option {
	t, pull, parts := s.main.thread, c.pull, c.parts()
	described, report := gistOf(remark.Remark{Parts: c.description}), stemsIn(t.Title, t.Body)
	closes, _ := addressed(pull)
	o := pick.Option{Name: pick.Pull.Name(pull.Ref.Number), Words: vocabulary(parts)}
	o.Mark("pull", true)
	o.Mark("pull has a release note", len(c.note) > 0)
	o.Mark("pull has a description", len(c.description) > 0)
	o.Mark("pull gives a reason", described.states.Has(remark.Cause|remark.Reason))
	o.Measure("pull's length", length(described.words))
	o.Measure("pull's words beyond the report", logCount(stemsOf(parts).beyond(report))/2)
	o.Measure("pull's words beyond the title", logCount(stemsOf(parts).beyond(s.title))/2)
	o.Measure("pull's share of the title", s.title.shareIn(stemsIn(pull.Title)))
	o.Mark("pull is the main one", pull == s.mainPull)
	o.Mark("pull closes an issue", len(closes) > 0)
	o.Mark("pull was merged after the closing", t.Closed() && pull.MergedAt.After(t.ClosedAt.Add(time.Minute)))
	return o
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
