package matcher

import (
	"context"
	"slices"

	"precedent/indexer/report"
	"precedent/matcher/rank"
)

// A Footing is a kind of evidence on which a case may be shown.
type Footing int

// The footings, strongest first.
const (
	// onError: the case has the report's error, and that error is rare.
	onError Footing = iota
	// onWording: the report is far more like this case than any other, and
	// something beyond their topic points to the same cause.
	onWording
	// onRanking: the case ranks first. That alone is enough only at a high confidence.
	onRanking
	numFootings
)

// grounds says what a report has in common with a case on each footing.
var grounds = [numFootings]string{
	onError:   "shares a rare error",
	onWording: "shares distinctive wording",
	onRanking: "has much in common",
}

// A proposal is a case that may be shown, if it is sure enough for its footing.
type proposal struct {
	*match
	footing Footing
}

// propose returns the best case on each footing that has one, strongest first.
func (m *Matcher) propose(ctx context.Context, r *reading, matches []*match) ([]proposal, error) {
	byError, err := m.byError(ctx, r, matches)
	if err != nil {
		return nil, err
	}
	byWording, err := m.byWording(ctx, r, matches)
	proposals := []proposal{{byError, onError}, {byWording, onWording}, {byRanking(matches, nil), onRanking}}
	return slices.DeleteFunc(proposals, func(p proposal) bool { return p.match == nil }), err
}

// byRanking returns the best-ranked case but the given one, if nothing speaks against it.
func byRanking(matches []*match, except *match) *match {
	i := slices.IndexFunc(matches, func(c *match) bool { return c != except })
	if i < 0 || matches[i].objection() != "" {
		return nil
	}
	return matches[i]
}

// objection returns what speaks against showing the case, as a predicate of it.
func (c *match) objection() string {
	switch {
	case c.Cited:
		return "is one that the report already links"
	case c.Own:
		return "is the reporter's own"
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
