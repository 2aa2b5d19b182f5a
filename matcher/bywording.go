package matcher

import (
	"context"
	"slices"
	"time"

	"precedent/indexer/cases"
	"precedent/indexer/profile"
	"precedent/kb"
	"precedent/matcher/comment"
	"precedent/matcher/rank"
)

const (
	// A case stands out when it resembles the report by minResemblance, in
	// minTerms words or more, and minLead times as much as any other.
	minResemblance = 0.15
	minTerms       = 5
	minLead        = 1.1

	// minSupport is what its lead, up to maxLead, times its support must come to.
	minSupport = 1.3
	maxLead    = 3
	// minLikeSupport is what it takes when a like error stands in for standing out.
	minLikeSupport = 2
)

// byWording returns a case of the same repository that the report describes
// without sharing its error.
func (m *Matcher) byWording(ctx context.Context, r *reading, matches []*match) (*match, error) {
	standout, lead := r.standout(matches)
	for _, c := range slices.Concat([]*match{standout}, matches) {
		var needed float64
		switch {
		case c == nil || c.objection() != "" || r.home != 0 && c.head.Repo != r.home:
			continue
		case c.Agreement.Level == rank.LikeError:
			needed = minLikeSupport
		case c.Agreement.Level == rank.NoErrors && c == standout:
			needed = minSupport / min(lead, maxLead)
		default:
			continue
		}
		if err := m.mine(ctx, r, c); err != nil {
			return nil, err
		}
		if c.mined != nil && r.support(c) >= needed {
			return c, nil
		}
	}
	return nil, nil
}

// standout returns the problem report that the report resembles far more than
// any other, and by what factor. The reporter's own words count for more than
// their logs, and unlike in the ranking, time counts for nothing.
func (r *reading) standout(matches []*match) (best *match, lead float64) {
	views := &r.profile.Views
	story := r.tracker.Stats.Probe(profile.Merge(views[profile.Title], views[profile.Prose]))
	var first, second float64
	shared := 0
	for _, c := range matches {
		if !isProblem(c.head.Kind) {
			continue
		}
		whole := slices.Concat(c.Views[profile.Words], c.Later)
		all := r.words.Compare(whole)
		resemblance := (story.Compare(whole).Cosine + 2*all.Cosine) / 3
		if second = max(second, min(first, resemblance)); resemblance > first {
			best, first, shared = c, resemblance, all.Terms
		}
	}
	if first < minResemblance || first < minLead*second || shared < minTerms {
		return nil, 0
	}
	return best, first / second
}

// support weighs what points to a mined case's cause, as a shared topic does not:
// the report touches on the answer, or the reporter runs a release without the fix.
func (r *reading) support(c *match) float64 {
	const unfixedSupport = 0.7
	if r.answersAnother(c) || r.outlived(c) {
		return 0
	}
	if status := r.fix(c); status == cases.FixOnLine || status == cases.FixOnNewerLine {
		return r.answerOverlap(c) + unfixedSupport
	}
	return r.answerOverlap(c)
}

// outlived reports whether the reporter presumably has a mined case's fix. Without
// the same error, theirs is then far likelier another bug than a regression.
func (r *reading) outlived(c *match) bool {
	const uptake = 90 * 24 * time.Hour // how long most people take to get a fix
	if c.mined.Resolution.Grade != kb.Fixed {
		return false
	}
	if len(c.mined.FixedIn) == 0 {
		return c.mined.Thread.Closed() && r.Thread.CreatedAt.Sub(c.mined.Thread.ClosedAt) > uptake
	}
	status := r.fix(c)
	return status == cases.FixRunning || status == cases.FixOnOlderLine
}

func (r *reading) fix(c *match) cases.FixStatus {
	return cases.FixFor(c.mined.FixedIn, comment.Case{Case: c.mined}.Running(r.report)).Status
}
