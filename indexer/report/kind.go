package report

import (
	"slices"
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/phrase"
	"precedent/kb"
)

// kindOf says what kind of post a report is. What the author declares comes
// first, then the template used, then the wording. A failure settles any doubt.
func kindOf(author kb.Person, title line, lines []line, r *Report) Kind {
	if author.Bot {
		return Automated
	}
	signs := signsOf(lines)
	subject := phrase.Lower(subjectOf(title.text))
	failure := slices.ContainsFunc(r.Errors, func(e Error) bool { return e.Class >= Specific })
	tag := taggedKind(title.lower)
	switch {
	case signs.has(Automated):
		return Automated
	case tag == Backport, signs.opening == Backport, isBranchTagged(title.lower):
		return Backport
	case isSecurity(title, lines) && !failure:
		return Security
	case isFlake(title, r), signs.has(Flake):
		return Flake
	case tag == Question && (len(r.Errors) > 0 || complaints.In(subject) || complaints.In(phrase.Lower(r.Prose))):
		return Problem
	case tag != "":
		return tag
	}
	if m, ok := titleKinds.First(subject); ok && (m.Value != Security || !failure) {
		return m.Value
	}
	if !signs.has(Problem) && signs.opening != "" {
		return signs.opening
	}
	return wordedKind(subject, signs, failure, r)
}

// wordedKind judges a post that declares no kind.
func wordedKind(subject string, signs signs, failure bool, r *Report) Kind {
	calm := len(r.Errors) == 0 && !complaints.In(subject) && !complaints.In(phrase.Lower(r.Prose))
	wanted := wantedKind(subject, calm && !isFirstHand(r) || signs.isChecklist(r))
	showsFailure := failure && r.Code != "" && (isFirstHand(r) || complaints.In(subject) && wanted == Feature)
	switch {
	case wanted == Backport:
		return Backport
	case signs.has(Problem), showsFailure && !signs.has(Feature):
		return Problem
	case wanted == Feature, wanted == Task:
		return wanted
	case len(r.Errors) > 0, complaints.In(subject):
		return Problem
	case signs.has(Feature):
		return Feature
	case calm && (wanted == Question || strings.HasSuffix(subject, "?")):
		return Question
	case signs.has(Task), signs.isChecklist(r):
		return Task
	}
	return Problem
}

// wantedKind returns the kind that a title's first words ask for, or "". Words
// that could as well begin a problem's title count only when nothing is amiss.
func wantedKind(subject string, nothingAmiss bool) Kind {
	opening, ok := openings.Prefix(subject)
	if !ok && nothingAmiss {
		if opening, ok = nounOpenings.Prefix(subject); !ok && strings.HasSuffix(subject, " support") {
			return Feature
		}
	}
	rest := subject[opening.End:]
	if m, found := complaints.First(rest); found && !purposes.In(rest[:m.Start]) && opening.Value != Backport {
		return "" // "Add node fails", but not "Add a retry for when it fails"
	}
	if opening.Value == Feature && strings.Contains(rest, " test") {
		return Task
	}
	return opening.Value
}

var purposes = phrase.Of("a, an, the, for, when, if, that, how, why, to fix, to avoid, to prevent, about, better, more, option, support")

// isFirstHand reports whether a post tells what its author ran and saw.
func isFirstHand(r *Report) bool { return experiences.In(phrase.Lower(r.Prose)) }

var experiences = phrase.Of("i ran, we ran, i run, i tried, we tried, i get, i got, i see, i upgraded, we upgraded, i noticed, after, my cluster, our cluster, still")

// checklistBoxes is the fewest check boxes that make a checklist.
const checklistBoxes = 3

// signs are what a body says of its kind.
type signs struct {
	kinds        []Kind
	opening      Kind // of the first sign, if it is a heading or begins the body
	boxes, lines int
}

func (s signs) has(kind Kind) bool { return slices.Contains(s.kinds, kind) }

func (s signs) isChecklist(r *Report) bool {
	return s.boxes >= checklistBoxes && s.boxes*2 >= s.lines && r.Code == ""
}

func signsOf(lines []line) signs {
	var s signs
	for i := range lines {
		l := &lines[i]
		if phrase.HasAnyPrefix(l.lower, "[ ]", "[x]") && !personal.In(l.lower) { // not a template's "I have searched"
			s.boxes++
		}
		if l.role == code && !strings.HasPrefix(l.lower, "/kind") {
			continue
		}
		s.lines++
		for m := range bodyKinds.All(l.lower) {
			leads := m.Start <= 1
			if m.Value == Problem && !leads && l.role != heading {
				continue
			}
			if len(s.kinds) == 0 && leads && (i == 0 || l.role == heading || l.lower[0] == '/') {
				s.opening = m.Value
			}
			s.kinds = appendNew(s.kinds, m.Value)
		}
	}
	return s
}

// taggedKind returns the kind that a title declares in brackets or before a colon.
func taggedKind(title string) Kind {
	if strings.HasSuffix(title, "backport]") || strings.HasPrefix(title, "[backport") {
		return Backport
	}
	const longestTag = 40
	end := strings.LastIndexByte(title[:min(len(title), longestTag)], ']')
	if !strings.HasPrefix(title, "[") {
		end = strings.IndexAny(title, ":(")
	}
	if end < 0 {
		return ""
	}
	for tag := range strings.FieldsFuncSeq(title[:end], func(c rune) bool { return c == '[' || c == ']' || c == '/' && title[0] == '[' }) {
		if tag = strings.TrimSpace(tag); tagKinds.Is(tag) {
			m, _ := tagKinds.Prefix(tag)
			return m.Value
		}
	}
	return ""
}

// isBranchTagged recognises "[release-1.30] …".
func isBranchTagged(title string) bool {
	rest, ok := strings.CutPrefix(title, "[release")
	return ok && phrase.IsDigit(phrase.At(strings.TrimLeft(rest, " -/v"), 0))
}

func isSecurity(title line, lines []line) bool {
	const listed = 3 // advisories that make a scanner's list
	n := 0
	for i := range lines {
		n += strings.Count(lines[i].lower, "cve-20")
	}
	return n >= listed || phrase.ContainsAnyOf(title.lower, "cve-20", "ghsa-")
}

var flakyWords = phrase.Of("flaky, flake, flakes, flaking, flakey, flakiness")

func isFlake(title line, r *Report) bool {
	namesTest := len(r.Tests) > 0 && strings.Contains(title.text, r.Tests[0])
	if flakyWords.In(title.lower) {
		return len(r.Tests) > 0 || phrase.ContainsAnyOf(title.lower, "test", "e2e")
	}
	return namesTest && (complaints.In(title.lower) || logline.CueOf(title.lower) >= logline.Failure)
}
