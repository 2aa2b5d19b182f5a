package matcher

import (
	"context"
	"fmt"
	"slices"

	"precedent/kb"
	"precedent/matcher/advice"
)

// A verdict is what to do about a report, and on what grounds.
type verdict struct {
	action Action
	reason string
	leads  []Lead

	hits     []advice.Hit     // the playbook entries that the report shows
	shown    *match           // the case that the comment is about, if any
	known    bool             // the comment is about the first hit instead
	also     *match           // a further case that it links, if any
	requests []advice.Request // what the comment asks for
}

// decide takes the first action that applies.
func (m *Matcher) decide(ctx context.Context, r *reading, matches []*match) (verdict, error) {
	v := verdict{action: Silent}
	if !isProblem(r.report.Kind) {
		v.reason = "not a problem report: " + string(r.report.Kind)
		return v, nil
	}
	v.hits = slices.DeleteFunc(advice.Match(r.Rules.book, r.report), func(h advice.Hit) bool { return r.mutes(h.Entry.Ref()) })
	proposals, err := m.propose(ctx, r, matches)
	if err != nil {
		return v, err
	}
	v.leads = r.leads(proposals)
	best, err := m.choose(ctx, r, proposals)
	if err != nil {
		return v, err
	}
	// The ranking alone is no specific evidence, so it takes more to offer an answer on it.
	const sureEnough = 0.8
	specific := best.match != nil && (best.footing != onRanking || best.sure >= sureEnough && !r.outlived(best.match))
	switch {
	case specific && settled(best.mined):
		v.show(Diagnose, best, fmt.Sprintf("a %s case", best.mined.Resolution.Grade))
	case specific && answered(best.mined) && (best.footing == onError || v.certainHit() == nil):
		v.show(Diagnose, best, "a case that has a suggested answer")
	case v.certainHit() != nil:
		v.action, v.known, v.also, v.reason = Diagnose, true, best.match, "shows a known problem"
	case best.match == nil:
		v.askOrKeepQuiet(r, matches)
	default:
		v.show(Related, best, "a case that may have no answer for it")
	}
	return v, nil
}

func (v *verdict) show(action Action, p proposal, what string) {
	v.action, v.shown, v.also, v.reason = action, p.match, p.second, grounds[p.footing]+" with "+what
}

func (v *verdict) askOrKeepQuiet(r *reading, matches []*match) {
	v.requests = advice.Missing(r.Rules.catalog, r.report, v.hits)
	switch {
	case len(v.requests) > 0:
		v.action, v.reason = Ask, "lacks its version or telling evidence"
	case len(r.leaks) > 0:
		v.action, v.reason = Ask, "shows a secret"
	case len(matches) == 0:
		v.reason = "no earlier case is like it"
	case matches[0].objection() != "":
		v.reason = "the nearest case " + matches[0].objection()
	default:
		v.reason = "no earlier case is close enough"
	}
}

// choose returns the first proposal that is sure enough, mined, or else a zero one.
func (m *Matcher) choose(ctx context.Context, r *reading, proposals []proposal) (proposal, error) {
	thresholds, err := m.thresholdsFor(ctx, r)
	if err != nil {
		return proposal{}, err
	}
	for _, p := range proposals {
		p.sure = max(p.sure, thresholds.confidence(p.footing, p.chance()))
		if p.chance() < thresholds[p.footing] {
			continue
		}
		if err := m.mine(ctx, r, p.match); err != nil || p.mined == nil {
			return proposal{}, err
		}
		if p.second != nil {
			err = m.mine(ctx, r, p.second)
			if p.second.mined == nil || p.second.mined.Thread.Ref.Is(p.mined.Thread.Ref) {
				p.second = nil
			}
		}
		return p, err
	}
	return proposal{}, nil
}

// settled reports whether a case has an answer that is known to work.
func settled(c *kb.Case) bool {
	return c.Resolution.Grade == kb.Fixed || c.Resolution.Grade == kb.Confirmed
}

// answered reports whether a case was closed on a maintainer's suggestion.
func answered(c *kb.Case) bool { return c.Resolution.Grade == kb.Suggested && c.Thread.Closed() }

// helpfulness orders cases by what a reporter can do with them.
func helpfulness(c *kb.Case) int {
	switch {
	case settled(c):
		return 3
	case answered(c):
		return 2
	case !c.Thread.Closed():
		return 1
	}
	return 0
}

// certainHit returns the playbook entry that diagnoses the report, if one does.
func (v *verdict) certainHit() *advice.Hit {
	if len(v.hits) == 0 || v.hits[0].Symptom {
		return nil
	}
	return &v.hits[0]
}

func (v *verdict) missing() []string {
	missing := make([]string, len(v.requests))
	for i, request := range v.requests {
		missing[i] = request.What
	}
	return missing
}
