package cases

import (
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// A setting is what a case's candidates are measured against, worked out once.
type setting struct {
	*dossier
	claim     *turn
	confirmed *turn
	problem   bool // the report tells of a fault, and is no task
	changes   []change
	fix       *change // the main one of them, or nil

	title, report stemSet // the report's title, and that with its body
	given         stemSet // the truisms of a fix for it
	bestLikeness  float64 // of any change's title to the report's
	said          []topic // of each turn

	fixBegun time.Time // the first word of a fix, or else the closing
	ahead    []outlook // of each turn
}

// A topic is what a turn speaks of.
type topic struct {
	stems  stemSet
	firsts int // of the title's stems, which neither the report's body nor an earlier turn has
}

// An outlook is what comes after a turn.
type outlook struct {
	untilClosed, untilFix int  // turns that say something
	cause                 bool // one of them names a cause
}

func (d *dossier) setting() *setting {
	c := d.main
	s := &setting{
		dossier: d, claim: d.lastClaim(), confirmed: c.confirmed(), fixBegun: d.fixBegun(), problem: isProblem(c.thread),
		title: stemsIn(c.thread.Title), report: stemsIn(head(c.thread.Body)), given: truisms(c.thread),
		ahead: make([]outlook, len(c.turns)),
	}
	s.said = topics(c.turns, s.title.without(s.report))
	s.report.add(c.thread.Title)
	main := d.mainPull()
	for _, pull := range s.quotablePulls() {
		described := s.describe(pull)
		s.bestLikeness = max(s.bestLikeness, described.likeness)
		if s.changes = append(s.changes, described); pull == main {
			s.fix = &described
		}
	}
	var ahead outlook
	for i, t := range slices.Backward(c.turns) {
		s.ahead[i] = ahead
		if c.afterClosing(t) || t.Cues.Has(remark.Validated) || t.words < storyWords {
			continue
		}
		ahead.cause = ahead.cause || t.states.Has(remark.Cause)
		if ahead.untilClosed++; !s.followsFix(t) {
			ahead.untilFix++
		}
	}
	return s
}

// isProblem reports whether an issue tells of a fault rather than a task.
func isProblem(issue *kb.Thread) bool {
	return remark.Read(issue.Title).Cues.Has(remark.Trouble|remark.Failure) || containsAny(issue.Title, "flak", "[bug") ||
		containsAny(head(issue.Body), "reproduce") || isLabelled(issue, "bug", "flak", "fail", "regression")
}

func isLabelled(t *kb.Thread, words ...string) bool {
	return containsAny(strings.Join(t.Labels, " "), words...)
}

// topics returns each turn's topic, given the title's stems that the report's body lacks.
// A title is often rewritten once the cause is known, in the words of whoever found it.
func topics(turns []*turn, unsaid stemSet) []topic {
	all := make([]topic, len(turns))
	for i, t := range turns {
		stems := stemsOf(sentences(t.Parts))
		all[i], unsaid = topic{stems, unsaid.shared(stems)}, unsaid.without(stems)
	}
	return all
}

func (d *dossier) fixBegun() time.Time {
	c := d.main
	times := []time.Time{c.thread.ClosedAt, c.proposedAt}
	for _, pull := range d.fixingPulls() {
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
