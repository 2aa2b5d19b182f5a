package matcher

import (
	"cmp"
	"context"
	"slices"

	"precedent/indexer/profile"
	"precedent/matcher/rank"
)

// byError returns a case with the report's error, however old. One error can
// have several causes, so of several cases it prefers one with a proven answer,
// and then the one whose answer has most to do with the report.
func (m *Matcher) byError(ctx context.Context, r *reading, matches []*match) (*match, error) {
	var found []*match
	for _, c := range matches {
		if c.Agreement.Level != rank.SameError || c.objection() != "" {
			continue
		}
		// A common error is evidence only while it is one problem, reported often.
		common := isCommon(c.Agreement.Signature, r.tracker.Stats)
		if common && c.head.Closed.IsZero() {
			continue
		}
		if err := m.mine(ctx, r, c); err != nil {
			return nil, err
		}
		if c.mined == nil || r.answersAnother(c) || common && !settled(c.mined) {
			continue
		}
		if common && len(found) > 0 {
			return nil, nil
		}
		found = append(found, c)
	}
	if len(found) == 0 {
		return nil, nil
	}
	return slices.MaxFunc(found, func(a, b *match) int {
		if settled(a.mined) && settled(b.mined) {
			return cmp.Compare(r.answerOverlap(a), r.answerOverlap(b))
		}
		return cmp.Compare(helpfulness(a.mined), helpfulness(b.mined))
	}), nil
}

// answerOverlap weighs the words that the report has in common with a mined
// case's answer. One rare word comes to about 1.
func (r *reading) answerOverlap(c *match) float64 { return r.words.Compare(c.answer).Shared }

// answersAnother reports whether a mined case's answer is about one of its errors
// that the report lacks, rather than the one that they share.
func (r *reading) answersAnother(c *match) bool {
	if len(c.Agreement.Unmatched) == 0 {
		return false
	}
	const noticeable = 0.5
	answer, shared := r.tracker.Stats.Probe(c.answer), profile.Text(c.Agreement.Signature)
	return slices.ContainsFunc(c.Agreement.Unmatched, func(e profile.Error) bool {
		other := profile.Text(e.Signature)
		return answer.Compare(other.Without(shared)).Shared > max(answer.Compare(shared.Without(other)).Shared, noticeable)
	})
}
