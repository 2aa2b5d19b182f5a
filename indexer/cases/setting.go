package cases

import (
	"slices"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// A setting is what a case's candidates are measured against, worked out once.
type setting struct {
	*dossier
	claim     *turn
	confirmed *turn
	changes   []change
	fix       *change // the main one of them, or nil

	title, report stemSet // the report's title, and that with its body
	fixStems      stemSet

	fixBegun time.Time // the first word of a fix, or else the closing
	troubled time.Time // the last word of trouble before the closing
	ahead    []outlook // of each turn
}

// An outlook is what comes after a turn.
type outlook struct {
	untilClosed, untilFix int  // turns that say something
	cause                 bool // one of them names a cause
}

func (d *dossier) setting() *setting {
	c := d.main
	s := &setting{
		dossier: d, claim: d.lastClaim(), confirmed: c.confirmed(), fixBegun: d.fixBegun(),
		title: stemsIn(c.thread.Title), report: stemsIn(c.thread.Title, head(c.thread.Body)), ahead: make([]outlook, len(c.turns)),
	}
	main := d.mainPull()
	for _, pull := range d.fixingPulls() {
		described := describe(pull, c.thread)
		if s.changes = append(s.changes, described); pull == main {
			s.fix, s.fixStems = &described, stemsOf(described.parts())
		}
	}
	var ahead outlook
	for i, t := range slices.Backward(c.turns) {
		s.ahead[i] = ahead
		if c.afterClosing(t) || t.Cues.Has(remark.Validated) {
			continue
		}
		if s.troubled.IsZero() && t.tellsOfTrouble() {
			s.troubled = t.comment.CreatedAt
		}
		if t.words < storyWords {
			continue
		}
		ahead.cause = ahead.cause || t.states.Has(remark.Cause)
		if ahead.untilClosed++; !s.followsFix(t) {
			ahead.untilFix++
		}
	}
	return s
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

func (t *turn) tellsOfTrouble() bool {
	return t.Cues.Has(remark.Failure|remark.Trouble|remark.Lasting) || t.hasLog() || slices.Contains(vocabulary(t.Parts), "again")
}

func (s *setting) followsFix(t *turn) bool {
	return t.comment.CreatedAt.After(s.fixBegun.Add(time.Minute))
}

// wroteFix reports whether the turn's author made the fix, or announced it.
func (s *setting) wroteFix(t *turn) bool {
	return s.claim != nil && sameLogin(s.claim.login, t.login) ||
		slices.ContainsFunc(s.pulls, func(p *kb.Thread) bool { return sameLogin(p.Author.Login, t.login) })
}
