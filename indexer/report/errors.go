package report

import (
	"cmp"
	"slices"
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/phrase"
)

// A finding is an error and what orders it among those of its class.
type finding struct {
	Error
	weight int
}

// findings gathers a text's errors by signature.
type findings struct {
	reader      *Reader
	list        []finding
	bySignature map[string]int
}

// What adds to a finding's weight, beside its level and its cue.
const (
	quotedWeight = 2 // the reporter picked it out
	causeWeight  = 3 // it is the "Caused by" of another
	titleWeight  = 3 // at most: one for each telling word that the title shares
)

// errors returns the errors of the lines, and marks the lines that have one.
func (r *Reader) errors(title line, lines []line) []Error {
	f := findings{reader: r}
	for i := range lines {
		lines[i].isError = f.addLine(&lines[i])
	}
	subject := subjectOf(title.text)
	if entry := logline.Parse(subject); entry.Level >= logline.Error {
		f.add(entry, logline.CueOf(phrase.Lower(entry.Message)), -quotedWeight)
	} else {
		f.addQuoted(subject, phrase.Lower(subject))
	}
	return f.ranked(title.lower)
}

// addLine adds the errors of a line and reports whether it has any.
func (f *findings) addLine(l *line) bool {
	if l.role == code {
		return f.addOutput(l)
	}
	return l.role == prose && f.addQuoted(l.text, l.lower)
}

// addOutput adds a line of machine output if it tells of a failure.
func (f *findings) addOutput(l *line) bool {
	e := l.entry
	if !e.Logged {
		if status, ok := logline.Status(e.Message); ok {
			return f.addSymptom(status)
		}
		if logline.IsCommand(l.text) || logline.IsSource(e.Message) {
			return false
		}
	}
	if _, ok := logline.FailedTest(l.text); ok || phrase.HasAnyPrefix(e.Message, "FAIL\t", "FAIL ", "ok ", "=== ", "--- ", "at ") {
		return false // what failed is in Tests; why is on other lines
	}
	lower := phrase.Lower(e.Message)
	cue := logline.CueOf(lower)
	switch {
	case e.Level >= logline.Warning, cue >= logline.Failure && (e.Logged || phrase.Count(lower) > 2 || cue == logline.Cause):
	case cue == logline.Hint && e.Level == logline.Unknown && (e.Logged || strings.Contains(lower, ": ")) && phrase.Count(lower) > 4:
	case f.reader.symptoms.In(lower):
	default:
		return false
	}
	return f.add(e, cue, 0)
}

// addSymptom adds a state that stands alone, such as a pod's, if it is a bad one.
func (f *findings) addSymptom(state string) bool {
	lower := phrase.Lower(state)
	if !f.reader.symptoms.In(lower) && !phrase.ContainsAnyOf(lower, "err", "kill", "evict", "fail") {
		return false
	}
	f.record(Error{Text: state, Signature: logline.Signature(state), Class: Symptom}, 0)
	return true
}

var levelWeights = [...]int{logline.Unknown: 3, logline.Info: 2, logline.Warning: 1, logline.Error: 4, logline.Fatal: 5}

func (f *findings) add(e logline.Entry, cue logline.Cue, weight int) bool {
	text := wording(e.Message)
	signature := logline.Signature(text)
	if signature == "" {
		return false
	}
	if i, ok := f.bySignature[signature]; ok && e.Level < logline.Fatal {
		f.list[i].Count++
		f.list[i].weight = max(f.list[i].weight, weight+levelWeights[e.Level]+2*int(cue))
		return true
	}
	if strings.HasPrefix(text, "Caused by") {
		weight += causeWeight
	}
	class := f.reader.classify(signature, e.Level)
	f.record(Error{Text: text, Signature: signature, Class: class}, weight+levelWeights[e.Level]+2*int(cue))
	return true
}

func (f *findings) record(e Error, weight int) {
	i, ok := f.bySignature[e.Signature]
	if !ok {
		if f.bySignature == nil {
			f.bySignature = map[string]int{}
		}
		i = len(f.list)
		f.bySignature[e.Signature] = i
		f.list = append(f.list, finding{e, weight})
	}
	found := &f.list[i]
	found.Count++
	found.Class, found.weight = max(found.Class, e.Class), max(found.weight, weight)
}

// wording returns a message as an error's text.
func wording(message string) string {
	if strings.Contains(message, `\"`) { // quoted again by each logger that passed it on
		parts := strings.Split(message, `"`)
		for i := range parts {
			parts[i] = strings.TrimRight(parts[i], `\`)
		}
		message = strings.Join(parts, `"`)
	}
	return headAndTail(message, MaxErrorText, " … ")
}

// ranked returns the most telling errors first, leaving out those that only
// repeat a part of another, as a title or a sentence does of a log.
func (f *findings) ranked(title string) []Error {
	if len(f.list) == 0 {
		return nil
	}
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
		f.list[i].weight += min(shared, titleWeight)
	}
	slices.SortStableFunc(f.list, func(a, b finding) int {
		return cmp.Or(cmp.Compare(b.Class, a.Class), cmp.Compare(b.weight, a.weight))
	})
	var errs []Error
	for _, found := range f.list[:min(len(f.list), 2*MaxErrors)] {
		errs = appendDistinct(errs, found.Error)
	}
	return errs[:min(len(errs), MaxErrors)]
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
