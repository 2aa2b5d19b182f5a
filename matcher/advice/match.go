// Package advice says what can be told of a report without any earlier case:
// which known problem it shows, and what it would take to tell more.
package advice

import (
	"cmp"
	"slices"

	"precedent/indexer/report"
	"precedent/kb/playbook"
)

// A Hit is a playbook entry that a report shows.
type Hit struct {
	Entry      *playbook.Entry
	Product    string  // the one of the entry's products that the report is about
	Evidence   string  // the report's line that has the signature
	Confidence float64 // orders hits by how the evidence was found; not a measured probability
	Symptom    bool    // the entry may ask, and not diagnose

	rank int // of the evidence among the report's errors
}

// Wording returns what the entry tells this reporter.
func (h Hit) Wording() playbook.Wording { return h.Entry.WordingFor(h.Product) }

const (
	loggedConfidence    = 0.9
	mentionedConfidence = 0.8
	symptomConfidence   = 0.3
)

// Match returns the entries that the report shows, best first. Diagnoses come
// before symptoms, and no two hits are confusable with each other.
func Match(book *playbook.Book, r *report.Report) []Hit {
	var hits []Hit
	var text *reading
	entries := book.Entries()
	for i := range entries {
		e := &entries[i]
		product := about(r, e.Products)
		if product == "" {
			continue
		}
		if text == nil {
			text = read(r)
		}
		if hit, ok := text.match(e); ok {
			hit.Product = product
			hits = append(hits, hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(a.rank, b.rank))
	})
	return distinct(hits)
}

// about returns the likeliest of the products that the report is about, or "".
func about(r *report.Report, products []string) string {
	for _, p := range r.Products {
		if slices.Contains(products, p) {
			return p
		}
	}
	return ""
}

// match looks for the line that makes the best case for the entry.
func (t *reading) match(e *playbook.Entry) (best Hit, found bool) {
	signatures := t.present(e.Signatures)
	if len(signatures) == 0 {
		return Hit{}, false
	}
	rank := t.rank(signatures)
	// A reporter who puts a telling line in the title has made the choice for us.
	if t.contradicts(rank) && (e.Symptom || !containsAny(t.title, signatures)) {
		return Hit{}, false
	}
	test := newTest(t, signatures)
	for _, l := range t.lines(signatures) {
		if !test.holds(&e.When, l) {
			continue
		}
		hit := Hit{Entry: e, Evidence: l.text, Confidence: mentionedConfidence, rank: rank}
		if e.Symptom || !test.holds(&e.SureWhen, l) {
			hit.Symptom, hit.Confidence = true, symptomConfidence
		} else if l.logged {
			hit.Confidence = loggedConfidence
		}
		if hit.Confidence > best.Confidence {
			best, found = hit, true
		}
	}
	return best, found
}

// rank returns the place among the report's errors of the first that has one of
// the signatures, or their number if none does.
func (t *reading) rank(signatures []string) int {
	if i := slices.IndexFunc(t.errors, func(e string) bool { return containsAny(e, signatures) }); i >= 0 {
		return i
	}
	return len(t.errors)
}

// contradicts reports whether the report is decided by an error other than the
// entry's. A long log has a little of everything.
func (t *reading) contradicts(rank int) bool {
	const leading = 3 // the errors that a maintainer would read
	errs := t.report.Errors
	if len(errs) == 0 || errs[0].Class < report.Specific || rank == 0 {
		return false
	}
	if errs[0].Class == report.Fatal {
		return rank == len(errs) || errs[rank].Class < report.Fatal
	}
	return rank >= min(leading, len(errs)) || errs[rank].Class < report.Specific
}

// distinct drops each hit that is confusable with a better one.
func distinct(hits []Hit) []Hit {
	var kept []Hit
	for _, h := range hits {
		if !slices.ContainsFunc(kept, func(k Hit) bool {
			return slices.Contains(k.Entry.ConfusableWith, h.Entry.ID) || slices.Contains(h.Entry.ConfusableWith, k.Entry.ID)
		}) {
			kept = append(kept, h)
		}
	}
	return kept
}
