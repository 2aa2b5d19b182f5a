package report

import (
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/phrase"
)

// A finding is an error and what orders it among those of its class.
type finding struct {
	Error
	weight int
	remark bool // neither its level nor its words plainly tell of a failure
}

// findings gathers a text's errors by signature.
type findings struct {
	reader      *Reader
	list        []finding
	bySignature map[string]int
	last        int // the finding that was last recorded
}

// What adds to a finding's weight, beside its level.
const (
	cueWeight     = 2  // for each step of its cue
	inProseWeight = -1 // a sentence quotes it, often in part or from memory
	causeWeight   = 5  // it is the "Caused by" of another
	retryWeight   = -4 // the program expects it to pass
	titleWeight   = 3  // at most: one for each telling word that the title shares
)

// continuationLines is how far below a logged error the output of the program
// that it ran may give the cause.
const continuationLines = 3

// errors returns the errors of the lines, and marks the lines that have one.
func (r *Reader) errors(title line, lines []line) []Error {
	f := findings{reader: r}
	wrapper, until := 0, -1 // a logged error, and the last line that may continue it
	for i := range lines {
		l := &lines[i]
		if l.entry.Logged || l.starts {
			until = -1
		}
		switch l.isError = f.addLine(lines, i); {
		case l.isError && l.entry.Logged:
			wrapper, until = f.last, i+continuationLines
		case l.isError && i <= until && f.last != wrapper && f.list[f.last].Class >= Specific:
			f.list[wrapper].Vague = true
			f.list[f.last].weight, f.list[f.last].remark = max(f.list[f.last].weight, f.list[wrapper].weight+1), false
		}
	}
	subject := subjectOf(title.text)
	if entry := logline.Parse(subject); entry.Level >= logline.Error {
		f.add(entry, logline.CueOf(phrase.Lower(entry.Message)), inProseWeight)
	} else {
		f.addQuoted(subject, phrase.Lower(subject))
	}
	return f.ranked(title.lower)
}

// addLine adds the errors of the line at i and reports whether it has any.
func (f *findings) addLine(lines []line, i int) bool {
	l := &lines[i]
	if l.role == code {
		return f.addOutput(l, isPresented(lines, i))
	}
	return l.role == prose && f.addQuoted(l.text, l.lower)
}

// isPresented reports whether a line stands alone under a sentence such as
// "it fails with:", which makes it an error whatever its words.
func isPresented(lines []line, i int) bool {
	alone := i+1 == len(lines) || lines[i+1].starts || lines[i+1].role != code
	return alone && i > 0 && lines[i-1].role == prose && introducesError(lines[i-1].lower)
}

// addOutput adds a line of machine output if it tells of a failure.
func (f *findings) addOutput(l *line, presented bool) bool {
	e := l.entry
	lower := phrase.Lower(e.Message)
	if !e.Logged {
		if status, ok := logline.Status(e.Message); ok {
			return f.addState(status)
		}
		if _, isFrame := logline.ParseFrame(l.text, ""); isFrame || logline.IsCommand(l.text) || logline.IsSource(e.Message) || isRemark(l) {
			return false
		}
	}
	if _, ok := logline.FailedTest(l.text); ok || phrase.HasAnyPrefix(e.Message, "FAIL\t", "FAIL ", "ok ", "=== ", "--- ") {
		return false // what failed is in Tests; why is on other lines
	}
	cue := logline.CueOf(lower)
	if e.Level >= logline.Warning || tellsOfFailure(e, lower, cue) || presented && phrase.Count(lower) >= quotedWords ||
		f.reader.symptoms.In(lower) && !strings.HasSuffix(lower, " 0") {
		return f.add(e, cue, 0)
	}
	return false
}

// isRemark recognises a person's sentence or list inside a code block.
func isRemark(l *line) bool {
	if phrase.HasAnyPrefix(l.text, "http://", "https://", "|", "- [") {
		return true
	}
	bullet := strings.HasPrefix(l.text, "- ")
	if !bullet && !personal.In(l.lower) {
		return false
	}
	s := shapeOf(l)
	if bullet {
		return s.glue > 2 || phrase.HasAnySuffix(l.text, ".", ")") || s.fields <= quotedWords
	}
	return s.personal > 0 && s.glue > 1 && !strings.Contains(l.text, ": ")
}

// tellsOfFailure judges by its words a message whose level does not. The weaker
// the cue, the more the message must look like an error in other ways.
func tellsOfFailure(e logline.Entry, lower string, cue logline.Cue) bool {
	const hintedWords = 4
	chain := strings.Contains(lower, ": ")
	switch cue {
	case logline.Cause:
		return true
	case logline.Failure:
		return e.Logged || phrase.Count(lower) >= quotedWords
	case logline.Hint:
		return phrase.Count(lower) >= hintedWords && !strings.Contains(lower, "   ") && (chain || e.Level == logline.Unknown && !strings.ContainsAny(lower, "=<"))
	}
	return chain && strings.HasPrefix(lower, "waiting ") // and it says why
}

// addState adds the state of a pod or a node, if it is a bad one.
func (f *findings) addState(state string) bool {
	lower := phrase.Lower(state)
	bad := f.reader.symptoms.In(lower) || phrase.ContainsAnyOf(lower, "err", "kill", "evict", "fail")
	if bad {
		f.addSymptom(state)
	}
	return bad
}

func (f *findings) addSymptom(text string) {
	if signature := logline.Signature(text); signature != "" {
		f.record(finding{Error: Error{Text: text, Signature: signature, Class: Symptom}})
	}
}

var levelWeights = [...]int{logline.Unknown: 3, logline.Info: 2, logline.Warning: 1, logline.Error: 4, logline.Fatal: 5}

// add adds a message as an error, unless nothing of it would outlast its report.
func (f *findings) add(e logline.Entry, cue logline.Cue, weight int) bool {
	found := finding{
		Error:  Error{Text: wording(e.Message)},
		weight: weight + levelWeights[e.Level] + cueWeight*int(cue),
		remark: e.Level == logline.Warning && cue == logline.NoCue || e.Level <= logline.Info && cue == logline.Hint && !strings.Contains(e.Message, ": "),
	}
	found.Signature = logline.Signature(found.Text)
	if !strings.Contains(found.Signature, " ") && !isTelling(found.Signature) {
		return false
	}
	if strings.HasPrefix(found.Text, "Caused by") {
		found.weight += causeWeight
	}
	if phrase.ContainsAnyOf(found.Signature, "will retry", "retrying", "requeuing") {
		found.weight += retryWeight
	}
	if _, seen := f.bySignature[found.Signature]; !seen || e.Level == logline.Fatal {
		found.Class = f.reader.classify(found.Signature, e.Level)
		found.Vague = f.reader.endsInSymptom(found.Signature)
	}
	f.record(found)
	return true
}

func (f *findings) record(found finding) {
	i, seen := f.bySignature[found.Signature]
	if !seen {
		if f.bySignature == nil {
			f.bySignature = map[string]int{}
		}
		i = len(f.list)
		f.bySignature[found.Signature] = i
		f.list = append(f.list, found)
	}
	f.last = i
	first := &f.list[i]
	first.Count++
	first.Class, first.weight = max(first.Class, found.Class), max(first.weight, found.weight)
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
