package report

import (
	"cmp"
	"slices"
	"strings"

	"precedent/indexer/report/phrase"
)

// ranked returns the most telling errors first, leaving out those that only
// repeat a part of another, as a title or a sentence does of a log.
func (f *findings) ranked(title string) []Error {
	if len(f.list) == 0 {
		return nil
	}
	f.weigh(title)
	slices.SortStableFunc(f.list, func(a, b finding) int {
		return cmp.Or(cmp.Compare(b.Class, a.Class), cmp.Compare(b.weight, a.weight))
	})
	var errs []Error
	for _, found := range f.list[:min(len(f.list), 2*MaxErrors)] {
		errs = appendDistinct(errs, found.Error)
	}
	return errs[:min(len(errs), MaxErrors)]
}

// weigh favours the errors that the title speaks of. Beside a real error, a mere
// remark that the title does not speak of is no evidence.
func (f *findings) weigh(title string) {
	hasError := slices.ContainsFunc(f.list, func(found finding) bool { return found.Class >= Specific && !found.remark })
	var titleWords phrase.Set[bool]
	for word := range phrase.Words(title) {
		if isTelling(word) {
			titleWords.Add(word, true)
		}
	}
	for i := range f.list {
		shared := 0
		for range titleWords.All(f.list[i].Signature) {
			shared++
		}
		found := &f.list[i]
		found.weight += min(shared, titleWeight)
		if found.remark && hasError && shared < specificWords {
			found.Class = min(found.Class, Symptom)
		}
	}
}

// appendDistinct appends e unless it and an earlier error are one the whole and
// the other a part. The whole then takes the earlier place.
func appendDistinct(errs []Error, e Error) []Error {
	for i, earlier := range errs {
		switch {
		case strings.Contains(earlier.Text, e.Text):
			return errs
		case e.Class == earlier.Class && strings.Contains(e.Text, earlier.Text):
			errs[i] = e
			return errs
		}
	}
	return append(errs, e)
}
