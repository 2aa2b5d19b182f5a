package cases

import (
	"cmp"
	"slices"

	"precedent/indexer/cases/pick"
	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// A candidate is something that a case could quote: a turn, a change, or with
// neither, nothing.
type candidate struct {
	pick.Option
	turn   *turn
	parts  []remark.Part // of the turn
	change *change
	score  float64
}

// candidates returns all that the case could quote, scored. Nothing comes first.
func (s *setting) candidates() []candidate {
	all := []candidate{{Option: s.nothing()}}
	for i, t := range s.main.turns {
		if parts := s.quotable(i); slices.ContainsFunc(parts, isQuotable) {
			all = append(all, candidate{Option: s.comment(i), turn: t, parts: parts})
		}
	}
	for _, c := range s.changes {
		if c.pull == s.main.thread || !isBatch(c.pull) {
			all = append(all, candidate{Option: s.change(c), change: &c})
		}
	}
	for i := range all {
		all[i].score = pick.Builtin().Score(&all[i].Option)
	}
	return all
}

// quotablePulls returns the pull requests that fixed the case, and the steps towards
// that. A task takes many; for a problem they matter only if all that closed it
// was a side matter, such as its documentation or its test.
func (s *setting) quotablePulls() []*kb.Thread {
	pulls := s.fixingPulls()
	aside := func(p *kb.Thread) bool { return isSideMatter(p, s.main.thread) }
	if s.problem && slices.ContainsFunc(pulls, func(p *kb.Thread) bool { return !aside(p) }) {
		return pulls
	}
	if slices.ContainsFunc(s.steps, func(p *kb.Thread) bool { return !aside(p) && containsAny(head(p.Body), "part of") }) {
		pulls = slices.DeleteFunc(pulls, aside) // that is the work, and these only finished it off
	}
	for _, step := range s.steps {
		if !slices.ContainsFunc(pulls, func(p *kb.Thread) bool { return p.Ref.Is(step.Ref) }) {
			pulls = append(pulls, step)
		}
	}
	return pulls
}

// quotable returns what may be quoted of the ith turn as the resolution, if anything.
func (s *setting) quotable(i int) []remark.Part {
	const discussion = 3 // turns
	c, t := s.main, s.main.turns[i]
	described := s.fix != nil && !s.fix.isMereTitle()
	switch {
	case t.Cues.Has(remark.Validated):
		return nil
	case t == s.confirmed:
		return t.Parts
	case t.retracted, c.failed(i):
		return nil
	case described && s.ahead[i].untilFix >= discussion:
		return nil // the change knows better than what was said on the way to it
	case t.speaksForProject(), t.reporter, s.wroteFix(t), c.endorsed(t):
		return t.Parts
	case described, c.thread.Closed() && later(t.comment.CreatedAt, t.comment.UpdatedAt).After(c.thread.ClosedAt):
		return nil // nobody has looked at what a stranger writes in a closed thread
	}
	return findings(t.Parts)
}

// failed reports whether the ith turn has advice that the reporter found of no use.
func (c *conversation) failed(i int) bool {
	t := c.turns[i]
	if !t.states.Has(remark.Remedy | remark.Action) {
		return false
	}
	if t.reporter {
		return t.outcome == failed
	}
	next := slices.IndexFunc(c.turns[i+1:], func(u *turn) bool { return u.reporter })
	return next >= 0 && c.turns[i+1+next].outcome == failed
}

// findings returns a stranger's account of the cause, without their advice. That
// needs someone's word for it.
func findings(parts []remark.Part) []remark.Part {
	found := slices.DeleteFunc(slices.Clone(parts), func(p remark.Part) bool { return isBlock(p) || p.Cues.Has(remark.Remedy|remark.Action) })
	if !slices.ContainsFunc(found, func(p remark.Part) bool { return p.Cues.Has(remark.Cause | remark.Reason | remark.Change | remark.Fix) }) {
		return nil
	}
	return found
}

// likeliest returns the candidate that scores highest.
func likeliest(all []candidate) candidate {
	return slices.MaxFunc(all, func(a, b candidate) int { return cmp.Compare(a.score, b.score) })
}

// explanation returns what to quote of a fixed case. A maintainer's word to the
// reporter comes before the likeliest passage: a pull request tells a reviewer
// what changed, and this tells a user what was wrong and what to do meanwhile.
func (d *dossier) explanation() candidate {
	const doubt = 1.5 // how far below quoting nothing a briefing may score
	s := d.setting()
	all := s.candidates()
	briefings := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
		return c.turn == nil || c.score < all[0].score-doubt || !d.briefsReporter(c.turn)
	})
	if len(briefings) > 0 {
		return likeliest(briefings)
	}
	best := likeliest(all)
	// However terse the fix itself is, it is better than nothing if it has any news.
	if best.Name == pick.Nothing && s.fix != nil && s.fix.informs() {
		if i := slices.IndexFunc(all, func(c candidate) bool { return c.change != nil && c.change.pull == s.fix.pull }); i >= 0 {
			return all[i]
		}
	}
	return best
}

// briefsReporter reports whether a maintainer's turn gives an account that names
// the fix, or a workaround, and the thread came to rest on it.
func (d *dossier) briefsReporter(t *turn) bool {
	const account = 15 // words
	if !t.maintainer || t.reporter || t.words < account || t.Cues.Has(remark.Plan|remark.Question) || d.main.movedOnFrom(t) {
		return false
	}
	return t.states.Has(remark.Workaround) || !d.main.ownTask && d.namesPull(t) && !t.Cues.Has(doubtful|remark.Closing) && d.saysMore(t)
}

// saysMore reports whether a turn says something besides which change is coming.
func (d *dossier) saysMore(t *turn) bool {
	const clause = 7 // words
	return t.states.Has(remark.Cause|remark.Reason) || slices.ContainsFunc(t.Parts, func(p remark.Part) bool {
		return isQuotable(p) && p.Words >= clause && len(mentions(p.Text, d.main.thread.Ref)) == 0
	})
}

func (d *dossier) namesPull(t *turn) bool {
	return len(d.pulls) > 0 && slices.ContainsFunc(mentionsIn(t.Remark, d.main.thread.Ref), func(ref kb.Ref) bool {
		return slices.ContainsFunc(d.pulls, func(p *kb.Thread) bool { return p.Ref.Is(ref) })
	})
}
