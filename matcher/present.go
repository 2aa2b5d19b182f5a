package matcher

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"precedent/indexer/report"
	"precedent/matcher/advice"
	"precedent/matcher/comment"
	"precedent/matcher/rank"
)

// comment returns the comment for a verdict.
func (r *reading) comment(v verdict) string {
	about := comment.Context{Report: r.report, Home: r.Thread.Ref.Repo, Leaks: r.leaks}
	if v.also != nil {
		about.Also = v.also.mined.Thread
	}
	switch {
	case v.action == Silent:
		return ""
	case v.known:
		return comment.Known(v.hits[0], about)
	case v.action == Ask && len(v.requests) == 0:
		return comment.Leak(about)
	case v.action == Ask:
		return comment.Ask(v.requests, about)
	}
	c := comment.Case{Case: v.shown.mined}
	c.Evidence, c.EvidenceIsLog = r.evidence(v.shown)
	if v.action == Related {
		return comment.Related(c, about)
	}
	t := c.Case.Thread
	c.Earlier = r.Rules.reader.Read(report.Post{Title: t.Title, Body: t.Body, Repo: t.Ref.Repo, Author: t.Author}, r.tracker.Template)
	return comment.Diagnosis(c, about)
}

// worthMining is the confidence from which a match that is not shown still gets its
// resolution. Mining all ten would cost more than the rest of a diagnosis.
const worthMining = 0.2

// list returns the matches as a diagnosis gives them: what the comment links,
// in its order, then the other cases, then the other playbook entries.
func (m *Matcher) list(ctx context.Context, r *reading, matches []*match, v verdict) ([]Match, error) {
	list := make([]Match, 0, maxMatches+len(v.hits))
	others := v.hits
	if v.known {
		list, others = append(list, presentHit(v.hits[0], true)), v.hits[1:]
	}
	for _, c := range []*match{v.shown, v.also} {
		if c != nil {
			list = append(list, m.present(r, c, true))
		}
	}
	for i, c := range matches[:min(len(matches), maxMatches)] {
		if c == v.shown || c == v.also {
			continue
		}
		if r.Explain || i == 0 && c.sure >= worthMining {
			if err := m.mine(ctx, r, c); err != nil {
				return nil, err
			}
		}
		if !c.withdrawn {
			list = append(list, m.present(r, c, false))
		}
	}
	for _, hit := range others {
		list = append(list, presentHit(hit, false))
	}
	return list, nil
}

func presentHit(hit advice.Hit, shown bool) Match {
	e := hit.Entry
	return Match{Ref: e.Ref(), Title: e.Title, Confidence: hit.Confidence, Shown: shown, Evidence: hit.Evidence, FixedIn: e.FixedIn}
}

func (m *Matcher) present(r *reading, c *match, shown bool) Match {
	out := Match{Ref: c.head.Ref.String(), Title: c.head.Title, Rank: c.rank, Confidence: round(c.sure), Shown: shown}
	if objection := c.objection(); objection != "" {
		out.Objection = "it " + objection
	}
	if c.mined != nil {
		out.URL, out.FixedIn, out.Resolution = c.mined.Thread.URL, c.mined.FixedIn, &c.mined.Resolution
	}
	if shown || r.Explain {
		evidence, _ := r.evidence(c)
		out.Evidence = strings.Join(evidence, ", ")
	}
	if r.Explain {
		out.Reasons = m.reasons(c.Candidate)
	}
	return out
}

// reasons breaks a score down by feature, the largest part first.
func (m *Matcher) reasons(c *rank.Candidate) []Reason {
	var reasons []Reason
	for f := range rank.NumFeatures {
		if points := round(c.Features[f] * m.model.Ranking[f]); points != 0 {
			reasons = append(reasons, Reason{Feature: f.String(), Value: round(c.Features[f]), Points: points})
		}
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Points), math.Abs(a.Points)) })
	return reasons
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }
