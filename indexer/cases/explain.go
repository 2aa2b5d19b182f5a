package cases

import (
	"cmp"
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// explanation returns the turn that best says why the problem happened, or how
// to live with it until the fix is installed. Most of what is said on the way
// to a fix is theory and planning, so the bar is high.
func (d *dossier) explanation(claim *turn) *turn {
	const minWords, bonus = 15, 2.0
	c := d.main
	confirmed, described := c.confirmed(), d.isDescribed()
	// The longer the discussion, the likelier that a cause in it was a false lead.
	enough := explainedWeight + min(float64(len(c.turns))/8, bonus)
	return weightiest(c.turns, enough, func(t *turn) float64 {
		const musing = doubtful | remark.Plan | remark.Closing
		switch {
		case t.Cues.Has(remark.Validated) || t.words < minWords:
			return 0
		case t == confirmed && t.states.Has(remark.Cause|remark.Workaround|remark.Reason):
			return t.weight + bonus
		case !t.maintainer && !d.wroteFix(t, claim) && (described || !t.states.Has(remark.Cause)):
			return 0
		case d.namesPull(t) && !t.Cues.Has(musing) && !c.movedOnFrom(t) && !t.reporter:
			return max(t.weight+bonus, enough)
		case (d.namesPull(t) || d.claims(t)) && t.states.Has(telling|remark.Reason) && !t.Cues.Has(remark.Question|remark.Hedge|remark.Plan|remark.Opinion):
			return t.weight + bonus
		case !d.diagnoses(t, claim, described):
			return 0
		case !described:
			return t.weight + bonus/2
		}
		return t.weight
	})
}

// diagnoses reports whether a turn that does not name the fix can be taken for
// the finding that led to it.
func (d *dossier) diagnoses(t, claim *turn, described bool) bool {
	const fullAccount = 25 // words
	switch {
	case t.Cues.Has(remark.Question), len(d.main.turns) > debate && d.main.movedOnFrom(t):
		return false
	case t.states.Has(remark.Workaround) && t.states.Has(remark.Code|remark.Cause) && !t.reporter && !t.Cues.Has(remark.Plan):
		return true
	case t.Cues.Has(remark.Hedge), described && (t.words < fullAccount || t.Cues.Has(remark.Opinion) && t.reporter):
		return false
	case t.states.Has(remark.Cause):
		return !d.main.movedOnFrom(t) || d.wroteFix(t, claim) && !described
	case !t.states.Has(remark.Reason) || t.Cues.Has(doubtful|remark.Plan) || t.reporter || d.main.movedOnFrom(t) || d.main.afterClosing(t):
		return false
	}
	// Anyone reasons about a problem. It counts from whoever fixed it, or points to the change.
	return d.wroteFix(t, claim) || len(d.pulls) == 0 && len(mentionsIn(t.Remark, d.main.thread.Ref)) > 0
}

// isDescribed reports whether the change says more of itself than its title.
func (d *dossier) isDescribed() bool {
	pull := d.mainPull()
	return pull != nil && strings.TrimRight(d.described(pull).Text, ".") != strings.TrimRight(pull.Title, ".")
}

// wroteFix reports whether the turn's author made the fix, or announced it.
func (d *dossier) wroteFix(t, claim *turn) bool {
	return claim != nil && sameLogin(claim.login, t.login) ||
		slices.ContainsFunc(d.pulls, func(p *kb.Thread) bool { return sameLogin(p.Author.Login, t.login) })
}

func (d *dossier) namesPull(t *turn) bool {
	return slices.ContainsFunc(mentionsIn(t.Remark, d.main.thread.Ref), func(ref kb.Ref) bool {
		return slices.ContainsFunc(d.pulls, func(p *kb.Thread) bool { return p.Ref.Is(ref) })
	})
}

// described quotes a pull request: its release note, its description or its title.
func (d *dossier) described(pull *kb.Thread) kb.Resolution {
	note, description := describe(pull.Body)
	return kb.Resolution{
		Grade: kb.Fixed, Text: cmp.Or(note, description, pull.Title), URL: pull.URL, Author: pull.Author.Login,
		Trusted: d.staff.trusts(pull.Author),
	}
}

// describe returns a pull request's release note, and the first section of its
// body that says something.
func describe(body string) (note, description string) {
	const minWords = 10
	var section []remark.Part
	words, done := 0, false
	for _, p := range remark.Read(body).Parts {
		if text, ok := strings.CutPrefix(p.Text, "```release-note"); ok {
			if text = strings.Trim(text, "`\n "); strings.Count(text, " ") >= 3 {
				note = passage(remark.Read(text).Parts)
			}
			continue
		}
		if p.Form == remark.Heading {
			lower := strings.ToLower(p.Text)
			if done = done || words >= minWords || strings.Contains(lower, "review") || strings.Contains(lower, "verif"); !done {
				section, words = nil, 0
			}
		} else if !done && (!p.Cues.Has(remark.Closes|remark.Partial) || p.Words > minWords) && !isAside(p) {
			section, words = append(section, p), words+p.Words
		}
	}
	if words < minWords {
		return note, ""
	}
	return note, passage(section)
}
