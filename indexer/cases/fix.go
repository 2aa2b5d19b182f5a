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
	if at := d.fixedAt(claim, pull); at.IsZero() || c.relapsed(at) || d.withdrawnSince(at) || isChecklist(c.thread) {
		return kb.Resolution{}, false
	}
	best := d.explanation()
	switch {
	case best.turn != nil:
		return c.excerpt(best.turn, best.parts, kb.Fixed), true
	case best.change != nil:
		return d.quotePull(best.change.pull, best.change.text()), true
	case pull != nil:
		return d.quotePull(pull, ""), true
	case claim != nil:
		return c.excerpt(claim, nil, kb.Fixed), true // the grade and the fixed releases say it better
	}
	return kb.Resolution{}, false
}

func (d *dossier) quotePull(pull *kb.Thread, text string) kb.Resolution {
	trusted := d.staff.trusts(pull.Author) || isRoutineBump(pull) // only its title is quoted, and that was merged
	return kb.Resolution{Grade: kb.Fixed, Text: text, URL: pull.URL, Author: pull.Author.Login, Trusted: trusted}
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

// relapsed reports whether the reporter still had the problem after the fix, or
// a maintainer told of its revert, and nobody has closed the thread as done since.
func (c *conversation) relapsed(fixedAt time.Time) bool {
	stands := func(t *turn) bool {
		at := t.comment.CreatedAt
		return at.After(fixedAt) && (at.After(c.thread.ClosedAt) || !isDone(c.thread) || wentStale(c.thread))
	}
	for _, t := range slices.Backward(c.turns) {
		switch {
		case t.reporter && t.outcome != untold:
			return t.outcome == failed && stands(t)
		case t.tellsOfRevert() && stands(t):
			return true
		}
	}
	return c.thread.StateReason == "reopened"
}

// speaksForProject reports whether the turn's word on a fix can be taken.
// Testers and the authors of fixes are often mere contributors.
func (t *turn) speaksForProject() bool {
	return t.maintainer || isContributor(t.comment.Author)
}

// claimedFixes returns the threads that are named as the fix. In "a regression from #2,
// fixed in #6" that is #6 first, so that it is not taken for the revert of a fix.
func (c *conversation) claimedFixes() []kb.Ref {
	var refs []kb.Ref
	for _, t := range c.turns {
		if !t.Cues.Has(remark.Fix) || !t.speaksForProject() && !t.reporter {
			continue
		}
		for _, p := range t.Parts {
			if p.Cues.Has(remark.Fix) && !p.Cues.Has(remark.Hedge|remark.Partial) {
				refs = append(refs, mentions(p.From(remark.Fix)+"\n"+p.Text, c.thread.Ref)...)
			}
		}
	}
	return refs[:min(len(refs), maxRelated)]
}

// discussedFixes returns the threads that maintainers named before a tester
// validated a fix, and the stems of what they said. The fix is probably among them.
func (c *conversation) discussedFixes() (refs []kb.Ref, topic stemSet) {
	validated := slices.IndexFunc(c.turns, func(t *turn) bool { return t.Cues.Has(remark.Validated) && t.speaksForProject() })
	topic = stemSet{}
	for _, t := range c.turns[:max(validated, 0)] {
		for _, p := range sentences(t.Parts) {
			if t.maintainer && !p.Cues.Has(remark.Hedge|remark.Partial|remark.Cause) {
				refs = append(refs, mentions(p.Text, c.thread.Ref)...)
				topic.add(p.Text)
			}
		}
	}
	return refs[:min(len(refs), maxRelated)], topic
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
		!slices.ContainsFunc(mentions(p.Text, home.Ref), func(ref kb.Ref) bool { return slices.ContainsFunc(d.void, ref.Is) })
}

// fixingPulls returns the merged pull requests that fixed the case, in the order
// of their merging: the originals rather than their backports.
func (d *dossier) fixingPulls() []*kb.Thread {
	pulls := d.pulls
	switch t := d.main.thread; {
	case t.Kind == kb.Pull && !t.MergedAt.IsZero() && !slices.Contains(d.void, t.Ref):
		return []*kb.Thread{t}
	case len(pulls) == 0:
		pulls = d.picks
	}
	return slices.SortedStableFunc(slices.Values(pulls), func(a, b *kb.Thread) int { return a.MergedAt.Compare(b.MergedAt) })
}

// mainPull returns the last of those that was merged before the case was closed.
// A side matter does not displace the fix of a fault.
func (d *dossier) mainPull() *kb.Thread {
	t := d.main.thread
	var best *kb.Thread
	for _, p := range d.fixingPulls() {
		inTime := !t.Closed() || p.MergedAt.Before(t.ClosedAt.Add(time.Minute))
		if best == nil || inTime && (!isMereAid(p, t) || isMereAid(best, t) || !isProblem(t)) {
			best = p
		}
	}
	return best
}
