package advice

import (
	"regexp"
	"slices"
	"strings"

	"precedent/indexer/cases/release"
	"precedent/indexer/report"
	"precedent/kb/playbook"
)

// A test checks one entry's conditions against the lines of one report.
type test struct {
	*reading
	signatures []string
	// ofReport remembers what does not depend on the line: it can mean a search
	// of the whole report.
	ofReport map[*playbook.Condition]bool
}

func newTest(t *reading, signatures []string) *test {
	return &test{t, signatures, make(map[*playbook.Condition]bool)}
}

func (t *test) holds(c *playbook.Condition, l line) bool {
	return holdsOfLine(c, l) && t.holdsOfReport(c) &&
		t.count(c.All, l) == len(c.All) &&
		(len(c.Any) == 0 || t.count(c.Any, l) > 0) &&
		t.count(c.None, l) == 0
}

func (t *test) count(conditions []playbook.Condition, l line) int {
	n := 0
	for i := range conditions {
		if t.holds(&conditions[i], l) {
			n++
		}
	}
	return n
}

func holdsOfLine(c *playbook.Condition, l line) bool {
	return (!c.Logged || l.logged) &&
		(len(c.Line) == 0 || containsAny(l.folded, c.Line)) &&
		(c.LineMatches.IsZero() || c.LineMatches.Regexp().MatchString(l.text)) &&
		(c.Recurs.IsZero() || recurs(c.Recurs.Regexp(), l.text))
}

func recurs(pattern *regexp.Regexp, text string) bool {
	m := pattern.FindStringSubmatch(text)
	return m != nil && strings.Count(text, m[1]) > 1
}

func (t *test) holdsOfReport(c *playbook.Condition) bool {
	holds, known := t.ofReport[c]
	if !known {
		holds = (len(c.Product) == 0 || about(t.report, c.Product) != "") &&
			inEnvironment(c.Environment, t.report.Environment) &&
			inRange(c.Version, t.report.Running(c.Version.Product)) &&
			(len(c.Text) == 0 || t.has(c.Text)) &&
			(len(c.Says) == 0 || t.says(c.Says)) &&
			(c.Repeats == 0 || t.repeats() >= c.Repeats) &&
			(c.TextMatches.IsZero() || t.matches(c.TextMatches.Regexp()))
		t.ofReport[c] = holds
	}
	return holds
}

func (t *test) repeats() int {
	n := 0
	for _, s := range t.signatures {
		n += strings.Count(t.code, s) + strings.Count(t.prose, s)
	}
	return n
}

// maxSearched is how much of a log a pattern is run over: patterns are slow.
const maxSearched = 32 << 10

func (t *test) matches(pattern *regexp.Regexp) bool {
	r := t.report
	return slices.ContainsFunc([]string{r.Title, r.Prose, r.Facts, r.Code}, func(text string) bool {
		return pattern.MatchString(text[:min(len(text), maxSearched)])
	})
}

func inEnvironment(want playbook.Environment, have report.Environment) bool {
	among := func(accepted []string, value string) bool {
		return len(accepted) == 0 || slices.ContainsFunc(accepted, func(a string) bool { return strings.EqualFold(a, value) })
	}
	return among(want.OS, have.OS) && among(want.Arch, have.Arch) && among(want.Runtime, have.Runtime) &&
		among(want.Cgroups, have.Cgroups) && among(want.Filesystem, have.Filesystem) &&
		among(want.CNI, have.CNI) && among(want.Datastore, have.Datastore)
}

func inRange(want playbook.Range, running string) bool {
	if want == (playbook.Range{}) {
		return true
	}
	runs, known := release.Parse(running)
	from, hasFrom := release.Parse(want.From)
	before, hasBefore := release.Parse(want.Before)
	return known && (!hasFrom || runs.Compare(from) >= 0) && (!hasBefore || runs.Compare(before) < 0)
}
