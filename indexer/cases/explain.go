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
func (d *dossier) explanation() *turn {
	const minWords, bonus = 15, 2.0
	confirmed := d.main.confirmed()
	// The longer the discussion, the likelier that a cause in it was a false lead.
	enough := explainedWeight + min(float64(len(d.main.turns))/8, bonus)
	return weightiest(d.main.turns, enough, func(t *turn) float64 {
		fixer := slices.ContainsFunc(d.pulls, func(p *kb.Thread) bool { return sameLogin(p.Author.Login, t.login) })
		switch {
		case t.Cues.Has(remark.Validated) || t.words < minWords || t.outcome == failed && !t.states.Has(remark.Cause|remark.Reason|remark.Remedy):
			return 0
		case t == confirmed && t.states.Has(remark.Cause|remark.Workaround|remark.Reason):
			return t.weight + bonus
		case !t.maintainer && !fixer:
			return 0
		case d.namesFix(t) && !t.Cues.Has(remark.Question|remark.Hedge):
			return t.weight + bonus
		case t.states.Has(remark.Workaround) && t.states.Has(remark.Code|remark.Cause), t.states.Has(remark.Cause) && !t.Cues.Has(remark.Question|remark.Hedge|remark.Process):
			return t.weight
		case !t.states.Has(remark.Reason) || t.Cues.Has(unsettled&^remark.Trouble):
			return 0
		case len(d.pulls) == 0: // there is no description to fall back on
			return t.weight + bonus/2
		case fixer:
			return t.weight + bonus/4
		}
		return 0
	})
}

func (d *dossier) namesFix(t *turn) bool {
	return d.claims(t) ||
		slices.ContainsFunc(mentionsIn(t.Remark, d.main.thread.Ref), func(ref kb.Ref) bool {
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
