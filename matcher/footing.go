package matcher

import (
	"cmp"
	"context"
	"slices"

	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/matcher/rank"
)

// A Footing is a kind of evidence on which a case may be shown.
type Footing int

// The footings, strongest first.
const (
	// onError: the case has the report's decisive error, and that error is rare.
	onError Footing = iota
	// onAnswer: the report is more like this case than any other, and speaks of
	// what the case's answer speaks of.
	onAnswer
	// onRanking: the case ranks first. That alone is enough only at a high confidence.
	onRanking
	numFootings
)

// grounds says what a report has in common with a case on each footing.
var grounds = [numFootings]string{
	onError:   "shares a rare error",
	onAnswer:  "shares distinctive wording",
	onRanking: "has much in common",
}

// A proposal is a case that may be shown, if it is sure enough for its footing.
type proposal struct {
	*match
	footing Footing
}

// propose returns the best case on each footing that has one, strongest first.
func (m *Matcher) propose(ctx context.Context, r *reading, matches []*match) ([]proposal, error) {
	var proposals []proposal
	for footing, find := range [numFootings]func(context.Context, *reading, []*match) (*match, error){
		onError: m.byError, onAnswer: m.byAnswer, onRanking: m.byRanking,
	} {
		c, err := find(ctx, r, matches)
		if err != nil {
			return nil, err
		}
		if c != nil {
			proposals = append(proposals, proposal{c, Footing(footing)})
		}
	}
	return proposals, nil
}

// byError returns a case with the report's error, however old. One error can
// have several causes, so of several cases it prefers one with a proven answer,
// and then the one whose answer has most to do with the report.
func (m *Matcher) byError(ctx context.Context, r *reading, matches []*match) (*match, error) {
	var found []*match
	for _, c := range matches {
		if c.Agreement.Level != rank.SameError || r.objection(c) != "" || isCommon(c.Agreement.Signature, r.tracker.Stats) {
			continue
		}
		if err := m.mine(ctx, r, c); err != nil {
			return nil, err
		}
		if c.mined != nil {
			found = append(found, c)
		}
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

const (
	// A case stands out when it resembles the report by minResemblance, in
	// minTerms words or more, and minLead times as much as any other.
	minTerms       = 5
	minResemblance = 0.15
	minLead        = 1.1
	// One rare word makes an overlap of about 1. The further a case stands out,
	// up to maxLead, the less it takes.
	minAnswer = 1.3
	maxLead   = 3
	// minLikeAnswer is what it takes when a like error stands in for standing out.
	minLikeAnswer = 2
)

// byAnswer returns a case of the same repository that the report describes
// without sharing its decisive error. Topic alone is no evidence of cause, so
// the report must also touch on the case's answer.
func (m *Matcher) byAnswer(ctx context.Context, r *reading, matches []*match) (*match, error) {
	standout, lead := r.standout(matches)
	for _, c := range matches {
		needed := minAnswer / min(lead, maxLead)
		switch {
		case r.objection(c) != "" || r.home != 0 && c.head.Repo != r.home:
			continue
		case c.Agreement.Level == rank.LikeError:
			needed = minLikeAnswer
		case c.Agreement.Level != rank.NoErrors || c != standout:
			continue
		}
		if err := m.mine(ctx, r, c); err != nil {
			return nil, err
		}
		if c.mined != nil && r.answerOverlap(c) >= needed {
			return c, nil
		}
	}
	return nil, nil
}

// runnerUp returns the best-ranked case but the chosen one, if nothing speaks against it.
func (r *reading) runnerUp(matches []*match, chosen *match) *match {
	i := slices.IndexFunc(matches, func(c *match) bool { return c != chosen })
	if i < 0 || r.objection(matches[i]) != "" {
		return nil
	}
	return matches[i]
}

func (m *Matcher) byRanking(_ context.Context, r *reading, matches []*match) (*match, error) {
	if len(matches) == 0 || r.objection(matches[0]) != "" {
		return nil, nil
	}
	return matches[0], nil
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
		return nil, 1
	}
	return best, first / second
}

// answerOverlap weighs the words that the report has in common with a mined case's answer.
func (r *reading) answerOverlap(c *match) float64 {
	return r.words.Compare(profile.Text(c.mined.Resolution.Text)).Shared
}

// objection returns what speaks against showing the case, as a predicate of it.
func (r *reading) objection(c *match) string {
	switch {
	case c.Cited:
		return "is one that the report already links"
	case c.Agreement.Level == rank.Conflict:
		return "has another error"
	case c.OtherStack:
		return "has another stack trace"
	case c.OtherTest:
		return "is about another test"
	case isChore(c.head.Kind) && c.Agreement.Level < rank.LikeError:
		return "is a chore of the project's own"
	}
	return ""
}

// isProblem reports whether a post of that kind is from someone who is stuck.
func isProblem(kind report.Kind) bool { return kind == report.Problem || kind == report.Question }

// isChore reports whether a post of that kind is routine work, which mentions
// many problems and explains none.
func isChore(kind report.Kind) bool {
	return kind == report.Task || kind == report.Backport || kind == report.Automated || kind == report.Security
}
