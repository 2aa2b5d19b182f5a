package matcher

import (
	"context"
	"slices"

	"precedent/indexer/report"
	"precedent/kb"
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
	second  *match // a further case to link with it, or nil
}

// chance returns how likely people are to link the report with either case.
func (p proposal) chance() float64 {
	if p.second == nil {
		return p.Linked
	}
	return 1 - (1-p.Linked)*(1-p.second.Linked)
}

// propose returns the best case on each footing that has one, strongest first.
func (m *Matcher) propose(ctx context.Context, r *reading, matches []*match) ([]proposal, error) {
	byError, err := m.byError(ctx, r, matches)
	if err != nil {
		return nil, err
	}
	byWording, err := m.byWording(ctx, r, matches)
	var proposals []proposal
	for footing, c := range [numFootings]*match{onError: byError, onWording: byWording, onRanking: byRanking(matches, nil)} {
		if c != nil && !r.farFetched(c) {
			proposals = append(proposals, proposal{c, Footing(footing), runnerUp(matches, c)})
		}
	}
	return proposals, err
}

// runnerUp returns the best-ranked case but the chosen one, if it is worth a
// second link: it is likely by itself, or an open problem and about as likely.
func runnerUp(matches []*match, chosen *match) *match {
	const likely = 0.15
	c := byRanking(matches, chosen)
	if c != nil && (c.Linked >= likely || isProblem(c.head.Kind) && c.head.Closed.IsZero() && c.Linked >= max(chosen.Linked/2, plausible)) {
		return c
	}
	return nil
}

// plausible is the least chance of a link at which a case needs nothing else in its favour.
const plausible = 0.04

// farFetched reports whether a case ranks too weakly for what it offers. Advice
// holds however old it is, and so does a fix that the reporter may lack. Any
// other case is a bug of the past or a question, and shares its errors and its
// words with many that followed.
func (r *reading) farFetched(c *match) bool {
	if c.mined == nil || c.Linked >= plausible {
		return false
	}
	if c.mined.Resolution.Grade == kb.Fixed {
		return len(c.mined.FixedIn) == 0 || r.outlived(c)
	}
	return !settled(c.mined) && !answered(c.mined)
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
	case c.Newer && c.head.Closed.IsZero():
		return "came later and is still open"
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
