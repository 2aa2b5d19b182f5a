package cases

import (
	"slices"
	"strings"
	"time"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// fix returns the resolution of a case that a change fixed.
func (d *dossier) fix() (kb.Resolution, bool) {
	c := d.main
	claim, pull := d.lastClaim(), d.mainPull()
	if at := d.fixedAt(claim, pull); at.IsZero() || c.relapsed(at) || isChecklist(c.thread) {
		return kb.Resolution{}, false
	}
	if t := d.explanation(claim); t != nil {
		return c.resolution(t, kb.Fixed), true
	}
	if pull != nil {
		return d.described(pull), true
	}
	if claim == nil {
		return kb.Resolution{}, false
	}
	r := c.resolution(claim, kb.Fixed)
	if !d.isBare(claim) {
		return r, true
	}
	if t := d.plainAccount(claim); t != nil {
		return c.resolution(t, kb.Fixed), true
	}
	r.Text = ""
	return r, true
}

// isBare reports whether a claim says only that there was a fix, as "closed by
// revision 0a1b2c3" and a tester's report do. The grade and the fixed releases
// say that better.
func (d *dossier) isBare(claim *turn) bool {
	if claim.Cues.Has(remark.Validated) {
		return true
	}
	return claim.words < storyWords && !slices.ContainsFunc(claim.Parts, func(p remark.Part) bool {
		leads := strings.Contains(p.Text, "://") || strings.Contains(p.Text, "#") || p.Cues.Has(remark.Release) && len(d.versionsIn(claim, p)) == 0
		return leads || p.Cues.Has(remark.Cause|remark.Reason|remark.Remedy)
	})
}

// fixedAt returns when the fix was last vouched for, or zero if it never was.
func (d *dossier) fixedAt(claim *turn, pull *kb.Thread) time.Time {
	var at time.Time
	if claim != nil {
		at = claim.comment.CreatedAt
	}
	if pull != nil && (claim != nil || d.completed()) {
		at = later(at, pull.MergedAt)
	}
	for _, t := range d.backports {
		if isDone(t) && at.IsZero() && len(t.Comments) > 0 { // tested on its branch
			at = t.ClosedAt
		}
	}
	return at
}

// isChecklist reports whether the thread tracks many tasks, so that no one
// change is its fix. A form has check boxes too, but few of them get ticked.
func isChecklist(t *kb.Thread) bool {
	const many = 10
	return strings.Count(t.Body, "- [x]")+strings.Count(t.Body, "- [X]") >= many
}

func isDone(t *kb.Thread) bool { return t.Closed() && t.StateReason != "not_planned" }

// completed reports whether the case was closed as done, there or on a branch.
// An issue that stays open after a merge was not fixed by it, or not wholly.
func (d *dossier) completed() bool {
	return isDone(d.main.thread) || d.main.thread.Kind == kb.Pull || slices.ContainsFunc(d.backports, isDone)
}

// relapsed reports whether the reporter still had the problem after the fix,
// and nobody has closed the thread since.
func (c *conversation) relapsed(fixedAt time.Time) bool {
	for _, t := range slices.Backward(c.turns) {
		if outcome := t.outcome; t.reporter && outcome != untold {
			return outcome == failed && t.comment.CreatedAt.After(later(fixedAt, c.thread.ClosedAt))
		}
	}
	return c.thread.StateReason == "reopened"
}

// speaksForProject reports whether the turn's word on a fix can be taken.
// Testers and the authors of fixes are often mere contributors.
func (t *turn) speaksForProject() bool {
	return t.maintainer || isContributor(t.comment.Author)
}

// claimedFixes returns the threads that are named as the fix.
func (c *conversation) claimedFixes() []kb.Ref {
	var refs []kb.Ref
	for _, t := range c.turns {
		if !t.Cues.Has(remark.Fix) || !t.speaksForProject() && !t.reporter {
			continue
		}
		for _, p := range t.Parts {
			if p.Cues.Has(remark.Fix) && !p.Cues.Has(remark.Hedge|remark.Partial) {
				refs = append(refs, mentions(p.Text, c.thread.Ref)...)
			}
		}
	}
	return refs[:min(len(refs), maxRelated)]
}

// lastClaim returns the last turn that says, with authority, that a change to
// this project has fixed the problem.
func (d *dossier) lastClaim() *turn {
	var ruling *turn // a status alone says less than words do
	for _, t := range slices.Backward(d.main.turns) {
		if !t.speaksForProject() {
			continue
		}
		if t.Cues.Has(remark.Ruling) && t.Cues.Has(remark.Verdict) {
			return nil
		}
		if t.Cues.Has(remark.Validated) && isDone(d.main.thread) || d.claims(t) {
			return t
		}
		if ruling == nil && t.Cues.Has(remark.Ruling) && t.Cues.Has(remark.Fix) {
			ruling = t
		}
	}
	return ruling
}

func (d *dossier) claims(t *turn) bool {
	return slices.ContainsFunc(t.Parts, func(p remark.Part) bool { return d.claimsFix(t, p) })
}

func (d *dossier) claimsFix(t *turn, p remark.Part) bool {
	home := d.main.thread
	if !p.Cues.Has(remark.Fix) || p.Cues.Has(remark.Hedge|remark.Elsewhere|remark.Partial) || !isDone(home) && !t.Cues.Has(remark.Ruling) && !p.Cues.Has(remark.Release) {
		return false
	}
	if p.Cues.Has(remark.Release) && len(d.versionsIn(t, p)) == 0 {
		return false
	}
	return !pointsAway(p, home.Ref) &&
		!slices.ContainsFunc(mentions(p.Text, home.Ref), func(ref kb.Ref) bool { return slices.ContainsFunc(d.unmerged, ref.Is) })
}

// mainPull returns the change that fixed the case: the last that was merged
// before it was closed, and the original rather than a backport.
func (d *dossier) mainPull() *kb.Thread {
	t := d.main.thread
	if t.Kind == kb.Pull && !t.MergedAt.IsZero() {
		return t
	}
	pulls := d.pulls
	if len(pulls) == 0 {
		pulls = d.picks
	}
	var best *kb.Thread
	for _, p := range slices.SortedFunc(slices.Values(pulls), func(a, b *kb.Thread) int { return a.MergedAt.Compare(b.MergedAt) }) {
		if best == nil || !t.Closed() || p.MergedAt.Before(t.ClosedAt.Add(time.Minute)) {
			best = p
		}
	}
	return best
}
