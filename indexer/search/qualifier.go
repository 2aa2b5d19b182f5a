package search

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"precedent/kb"
)

// The qualifiers. Each but byError is also the name of a facetsField term.
const (
	byRepo      = "repo"
	byType      = "type"
	byState     = "state"
	byGrade     = "grade"
	byLabel     = "label"
	byVersion   = "version" // its terms are minor lines, which make a facet of a useful size
	byCreated   = "created" // its terms are years
	byAuthor    = "author"
	byMilestone = "milestone"
	byFixed     = "fixed"
	byError     = "error"

	byExactVersion = "runs" // the terms that version: selects from
)

// choices are the values of the qualifiers that have only a few.
var choices = map[string][]string{
	byType:  {string(kb.Issue), string(kb.Pull), string(kb.Discussion)},
	byState: {"open", "closed", "merged"},
	byGrade: {string(kb.Fixed), string(kb.Confirmed), string(kb.Suggested), string(kb.Unresolved)},
}

// A qualifier is one name:value of a query.
type qualifier struct {
	token
	name, value string
	negated     bool
	from, until int64 // the Unix times that created: spans
}

// parseQualifier reports whether the token is a qualifier. What only looks like
// one, such as state:running, is text.
func parseQualifier(t token) (q qualifier, ok bool, err error) {
	q.token = t
	q.name, q.value, _ = strings.Cut(t.text, ":")
	q.name, q.negated = strings.CutPrefix(q.name, "-")
	if q.value = strings.Trim(q.value, quotationMarks); q.value == "" {
		return q, false, nil
	}
	switch q.name {
	case byRepo, byLabel, byVersion, byAuthor, byMilestone, byFixed:
		return q, true, nil
	case byError:
		return q, len(q.value) == len(errorKey("")) && strings.Trim(q.value, "0123456789abcdef") == "", nil
	case byCreated:
		if q.from, q.until, ok = parseDates(q.value); !ok {
			return q, false, QueryError(fmt.Sprintf("created: takes dates like 2024, >=2024-03 or 2024-03-01..2024-06-30, not %.40q", q.value))
		}
		return q, true, nil
	}
	if q.value = strings.ToLower(q.value); q.value == "pr" {
		q.value = string(kb.Pull)
	}
	for name, values := range choices {
		if (q.name == name || q.name == "is") && slices.Contains(values, q.value) {
			q.name = name
			return q, true, nil
		}
	}
	return q, false, nil
}

// parseDates reads a period, a comparison with one, or a range of two.
func parseDates(text string) (from, until int64, ok bool) {
	if first, last, isRange := strings.Cut(text, ".."); isRange {
		from, _, fromOK := parsePeriod(first)
		_, until, untilOK := parsePeriod(last)
		return from, until, fromOK && untilOK
	}
	period := strings.TrimLeft(text, "<=>")
	from, until, ok = parsePeriod(period)
	switch text[:len(text)-len(period)] {
	case "":
		return from, until, ok
	case ">=":
		return from, math.MaxInt64, ok
	case ">":
		return until, math.MaxInt64, ok
	case "<=":
		return math.MinInt64, until, ok
	case "<":
		return math.MinInt64, from, ok
	}
	return 0, 0, false
}

// parsePeriod reads a year, a month or a day in UTC, or * for all time.
func parsePeriod(text string) (from, until int64, ok bool) {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day.Unix(), day.AddDate(0, 0, 1).Unix(), true
	}
	if month, err := time.Parse("2006-01", text); err == nil {
		return month.Unix(), month.AddDate(0, 1, 0).Unix(), true
	}
	if year, err := time.Parse("2006", text); err == nil {
		return year.Unix(), year.AddDate(1, 0, 0).Unix(), true
	}
	return math.MinInt64, math.MaxInt64, text == "*"
}

// docs returns the documents that the qualifier names, whether or not it is negated.
func (q qualifier) docs(v *view) (docSet, error) {
	switch q.name {
	case byVersion:
		return v.tagged(byExactVersion, q.coversVersion), nil
	case byFixed:
		return v.tagged(byFixed, q.coversVersion), nil
	case byCreated:
		set := make(docSet, 0, len(v.visible))
		for _, p := range v.parts {
			for _, r := range p.rows {
				set = append(set, q.from <= r.created && r.created < q.until)
			}
		}
		return set, nil
	case byError:
		set := make(docSet, len(v.visible))
		docs, err := v.reports(q.value)
		for _, doc := range docs {
			set[doc] = true
		}
		return set, err
	default:
		return v.tagged(q.name, q.is), nil
	}
}

func (q qualifier) is(value string) bool { return strings.EqualFold(q.value, value) }

// coversVersion reports whether the version is the qualifier's, or within it:
// 1.30 covers v1.30.4+k3s1, and 1.3 does not.
func (q qualifier) coversVersion(version string) bool {
	bare := func(s string) string { return strings.TrimLeftFunc(strings.ToLower(s), unicode.IsLetter) }
	rest, ok := strings.CutPrefix(bare(version), bare(q.value))
	return ok && bare(q.value) != "" && (rest == "" || !unicode.IsDigit(rune(rest[0])))
}

// narrow takes out of the set what the qualifiers exclude. A thread has many
// labels, so all that are named must be there; of the repositories, states and
// so on that are named, one will do. Dates must all hold, to make a range.
func (v *view) narrow(set docSet, qualifiers []qualifier) error {
	alternatives := map[string]docSet{}
	for _, q := range qualifiers {
		docs, err := q.docs(v)
		if err != nil {
			return err
		}
		if q.negated || q.name == byLabel || q.name == byCreated {
			set.keep(docs, !q.negated)
			continue
		}
		for doc, in := range alternatives[q.name] {
			docs[doc] = docs[doc] || in
		}
		alternatives[q.name] = docs
	}
	for _, docs := range alternatives {
		set.keep(docs, true)
	}
	return nil
}

// keep leaves in the set what is in the other, or what is not.
func (s docSet) keep(other docSet, in bool) {
	for doc := range s {
		s[doc] = s[doc] && other[doc] == in
	}
}
