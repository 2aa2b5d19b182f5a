package advice

import (
	"slices"
	"strings"

	"precedent/indexer/report"
)

// A reading is a report's text in lower case, ready to be searched.
type reading struct {
	report             *report.Report
	title, prose, code string
	facts              string
	errors             []string
	sieve              sieve
}

func read(r *report.Report) *reading {
	t := &reading{report: r, title: lower(r.Title), prose: lower(r.Prose), code: lower(r.Code), facts: lower(r.Facts)}
	for _, text := range []string{t.title, t.prose, t.code} {
		t.sieve.add(text)
	}
	for _, e := range r.Errors {
		t.errors = append(t.errors, lower(e.Text))
	}
	return t
}

// lower folds ASCII alone, so that an offset means the same in both texts.
func lower(text string) string {
	isUpper := func(r rune) bool { return 'A' <= r && r <= 'Z' }
	if !strings.ContainsFunc(text, isUpper) {
		return text
	}
	folded := []byte(text)
	for i, c := range folded {
		if isUpper(rune(c)) {
			folded[i] = c + 'a' - 'A'
		}
	}
	return string(folded)
}

func containsAny(text string, fragments []string) bool {
	return slices.ContainsFunc(fragments, func(f string) bool { return strings.Contains(text, lower(f)) })
}

func (t *reading) says(fragments []string) bool {
	return containsAny(t.title, fragments) || containsAny(t.prose, fragments)
}

func (t *reading) has(fragments []string) bool {
	return t.says(fragments) || containsAny(t.code, fragments) || containsAny(t.facts, fragments)
}

// present returns, in lower case, the fragments that the report has.
func (t *reading) present(fragments []string) []string {
	var found []string
	for _, f := range fragments {
		if t.sieve.mayHave(f) && t.has([]string{f}) {
			found = append(found, lower(f))
		}
	}
	return found
}

// A line is a place where a report has a signature.
type line struct {
	text   string
	folded string
	logged bool // a program wrote it
}

// These keep the work on a huge log, or on one joined into a line, small.
const (
	maxLines = 40  // for each signature in each part of the report
	maxReach = 600 // bytes of the line on either side of the signature
)

// lines returns the lines that have one of the signatures, the most telling
// first. The reporter's own words count only when no log has any: people quote
// the start of a line, and it is the rest that tells causes apart.
func (t *reading) lines(signatures []string) []line {
	var found []line
	for i, e := range t.errors {
		if len(found) < maxLines && containsAny(e, signatures) {
			found = append(found, line{t.report.Errors[i].Text, e, true})
		}
	}
	for _, part := range []line{{t.report.Code, t.code, true}, {t.report.Prose, t.prose, false}, {t.report.Title, t.title, false}} {
		if !part.logged && len(found) > 0 && found[0].logged {
			break
		}
		for _, signature := range signatures {
			found = append(found, part.around(signature)...)
		}
	}
	return found
}

// around cuts the lines that have the signature out of a longer text.
func (l line) around(signature string) []line {
	var found []line
	for end := 0; len(found) < maxLines; {
		n := strings.Index(l.folded[end:], signature)
		if n < 0 {
			break
		}
		at := end + n
		start := max(at-maxReach, 0)
		start += strings.LastIndexByte(l.folded[start:at], '\n') + 1
		end = min(at+len(signature)+maxReach, len(l.folded))
		if n := strings.IndexByte(l.folded[at:end], '\n'); n >= 0 {
			end = at + n
		}
		text := strings.ToValidUTF8(strings.TrimSpace(l.text[start:end]), "")
		found = append(found, line{text, l.folded[start:end], l.logged})
	}
	return found
}
