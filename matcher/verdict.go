package matcher

import (
	"context"
	"slices"

	"precedent/indexer/report"
	"precedent/kb"
	"precedent/matcher/advice"
)

// A verdict is what to do about a report, and on what grounds.
type verdict struct {
	action Action
	reason string
	lead   *Lead

	hits     []advice.Hit     // the playbook entries that the report shows
	shown    *match           // the case that the comment is about, if any
	known    bool             // the comment is about the first hit instead
	requests []advice.Request // what the comment asks for
}

// decide takes the first action that applies.
func (m *Matcher) decide(ctx context.Context, r *reading, matches []*match) (verdict, error) {
	v := verdict{action: Silent}
	if kind := r.report.Kind; kind != report.Problem && kind != report.Question {
		v.reason = "not a problem report: " + string(kind)
		return v, nil
	}
	v.hits = slices.DeleteFunc(advice.Match(r.Rules.book, r.report), func(h advice.Hit) bool {
		return slices.Contains(r.Muted, h.Entry.Ref())
	})
	v.lead = r.lead(matches)
	best, err := m.choose(ctx, r, matches)
	if err != nil {
		return v, err
	}
	switch {
	case best != nil && settled(best.mined):
		v.action, v.shown, v.reason = Diagnose, best, r.grounds(best)+" with a "+string(best.mined.Resolution.Grade)+" case"
	case v.certainHit() != nil:
		v.action, v.known, v.reason = Diagnose, true, "shows a known problem"
	case best != nil && best.mined.Resolution.Grade == kb.Suggested && best.mined.Thread.Closed():
		v.action, v.shown, v.reason = Diagnose, best, r.grounds(best)+" with a case that has a suggested answer"
	case best != nil:
		v.action, v.shown, v.reason = Related, best, r.grounds(best)+" with a case that is open or has no answer"
	default:
		v.askOrKeepQuiet(r, matches)
	}
	return v, nil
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
	case r.objection(matches[0]) != "":
		v.reason = "the nearest case " + r.objection(matches[0])
	default:
		v.reason = "no earlier case is close enough"
	}
}

// choose returns the case to show, if any is sure enough. Of several, one with
// an answer helps more than one that is only ranked higher.
func (m *Matcher) choose(ctx context.Context, r *reading, matches []*match) (*match, error) {
	thresholds, err := m.thresholdsFor(ctx, r)
	if err != nil {
		return nil, err
	}
	var best *match
	for _, c := range r.eligible(matches) {
		if c.Confidence < thresholds.of(r.footing(c)) {
			continue
		}
		if err := m.mine(ctx, r, c); err != nil {
			return nil, err
		}
		switch {
		case c.mined == nil || c.mined.Thread.Ref.Is(r.Thread.Ref):
		case settled(c.mined):
			return c, nil
		case best == nil:
			best = c
		}
	}
	return best, nil
}

// settled reports whether a case has an answer that is known to work.
func settled(c *kb.Case) bool {
	return c.Resolution.Grade == kb.Fixed || c.Resolution.Grade == kb.Confirmed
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
