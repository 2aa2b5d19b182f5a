package matcher

import (
	"precedent/indexer/report"
	"precedent/matcher/rank"
)

// A Footing is the kind of evidence on which a case may be shown.
type Footing int

// The footings.
const (
	unfounded Footing = iota
	onProse           // the two describe the same thing in distinctive words
	onError           // the two share a rare, specific error
)

// eligible returns the matches that may be shown if they are sure enough: any
// that shares the report's error, however old, and else the best one.
func (r *reading) eligible(matches []*match) []*match {
	var kept []*match
	for _, c := range matches {
		if r.footing(c) == onError {
			kept = append(kept, c)
		}
	}
	if len(kept) == 0 && len(matches) > 0 && r.footing(matches[0]) == onProse {
		return matches[:1]
	}
	return kept
}

func (r *reading) footing(c *match) Footing {
	switch {
	case r.objection(c) != "":
		return unfounded
	case c.Agreement.Level == rank.SameError && !isCommon(c.Agreement.Signature, r.tracker.Stats):
		return onError
	}
	return onProse
}

// objection returns what speaks against showing the case, as a predicate of it.
func (r *reading) objection(c *match) string {
	switch {
	case c.Cited:
		return "is one that the report already links"
	case c.Agreement.Level == rank.Conflict:
		return "has another error"
	case c.head.Kind != report.Problem && c.head.Kind != report.Question && c.head.Kind != report.Flake:
		return "is not a problem report"
	}
	return ""
}

// grounds says, of the report, what it has in common with the case.
func (r *reading) grounds(c *match) string {
	if r.footing(c) == onError {
		return "shares a rare error"
	}
	return "shares distinctive wording"
}

// lead returns the case that would be shown under the lowest thresholds.
func (r *reading) lead(matches []*match) *Lead {
	eligible := r.eligible(matches)
	if len(eligible) == 0 || eligible[0].head.Repo != r.home {
		return nil
	}
	c := eligible[0]
	return &Lead{Report: r.Thread.Ref.Number, Case: c.head.Ref.Number, Footing: r.footing(c), Confidence: c.Confidence}
}
