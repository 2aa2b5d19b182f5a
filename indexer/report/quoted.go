package report

import (
	"iter"
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/phrase"
)

// quotedWords is the fewest words that make a quotation a message and not a name.
const quotedWords = 3

// addQuoted adds the errors that a line of prose quotes, with or without marks.
// A sentence that only speaks of an error or a failure has none.
func (f *findings) addQuoted(text, lower string) bool {
	if strings.Contains(text, " // ") { // source code with a comment
		return false
	}
	found := false
	for q := range quotations(text) {
		found = f.addQuotation(q.text, introducesError(lower[:q.start])) || found
	}
	for start, end := range sentences(text) {
		sentence, lower := text[start:end], lower[start:end]
		if !found || !strings.Contains(sentence, "`") {
			found = f.addChain(sentence, lower) || !found && f.addSymptoms(sentence, lower) || found
		}
	}
	return found
}

// pastedWords is the length of a known symptom that nobody would retell word for word.
const pastedWords = 6

// addSymptoms adds the symptoms that a sentence names. It reports whether the
// sentence is itself a program's message.
func (f *findings) addSymptoms(sentence, lower string) bool {
	for m := range f.reader.symptoms.All(lower) {
		if phrase.Count(lower[m.Start:m.End]) >= pastedWords && !personal.In(lower) {
			return f.add(logline.Parse(sentence), logline.CueOf(lower), 0)
		}
		if !strings.HasPrefix(lower[m.End:], " 0") {
			f.addSymptom(sentence[m.Start:m.End])
		}
	}
	return false
}

func (f *findings) addQuotation(quote string, introduced bool) bool {
	e := logline.Parse(quote)
	lower := phrase.Lower(e.Message)
	cue, words := logline.CueOf(lower), len(strings.Fields(lower))
	switch {
	case !e.Logged && (logline.IsSource(quote) || logline.IsCommand(quote) || strings.Contains(quote, " --") && cue < logline.Failure):
		return false
	case e.Level >= logline.Error, cue == logline.Cause, words >= quotedWords && (cue == logline.Failure || introduced),
		words == quotedWords-1 && introduced && cue != logline.NoCue:
		return f.add(e, cue, inProseWeight)
	}
	return false
}

var introductions = []string{"error", "error is", "error message", "message", "fails with", "failed with", "failing with", "exits with",
	"panics with", "crashes with", "dies with", "says", "saying", "complains", "throws", "error like", "errors", "fails", "panics", "crashes", "error below", "ends with", "stops with"}

func introducesError(before string) bool {
	return phrase.HasAnySuffix(strings.TrimRight(before, ":, "), introductions...)
}

// narration are the words with which a person leads up to a message.
var narration = phrase.Of(`i, we, my, our, got, gets, getting, i get, we get, see, seeing, saw, says, saying, shows, showing, gives, giving, prints,
	reports, returns, throws, following, this, fails with, failed with, failing with, exits with, panics with, crashes with, dies with, stops with,
	ends with, due to,
	the error, an error, this error, with error, same error, following error, error message, the error is, the log, the logs, like, but, however,
	note, edit, update, question, problem, example, e.g, ps, todo`)

// addChain adds an error that a sentence runs into without quotation marks. It
// is known by its colons, as in "it stops with open /dev/kmsg: no such file", or
// by words that only programs use.
func (f *findings) addChain(sentence, lower string) bool {
	start, introduced, ok := f.chainStart(lower)
	if !ok {
		return false
	}
	chain := strings.TrimLeft(lower[start:], ", ")
	if chain == "" || strings.ContainsAny(chain[:1], "`\"'") || personal.In(strings.ReplaceAll(chain, "i/o", "")) {
		return false
	}
	e, cue := logline.Parse(sentence[len(sentence)-len(chain):]), logline.CueOf(chain)
	linked := strings.Count(chain, ": ")
	terse := introduced || linked > 1 || linked > 0 && (isFailure(chain) || f.reader.symptoms.In(chain))
	return (e.Level >= logline.Error || cue == logline.Cause || cue == logline.Failure && terse) && f.add(e, cue, inProseWeight)
}

// chainStart returns where the narration of a sentence ends and a message may
// begin, and whether the narration calls it an error.
func (f *findings) chainStart(lower string) (start int, introduced, ok bool) {
	head, _, colon := strings.Cut(lower, ": ")
	if !colon {
		for _, lead := range leads {
			if i := strings.LastIndex(lower, lead); i >= 0 {
				return i + len(lead), false, true
			}
		}
		return 0, false, false
	}
	if phrase.ContainsAnyOf(head, "`", "“") || strings.Count(head, `"`)%2 == 1 {
		return 0, false, false
	}
	for m := range narration.All(head) {
		start = m.End
	}
	if introduced = introducesError(head); introduced || strings.TrimSpace(head[start:]) == "" {
		return len(head) + 1, introduced, true
	}
	if m, ok := f.reader.symptoms.First(head[start:]); ok {
		start += m.Start
	}
	return start, false, true
}

// leads come before a message where no colon does.
var leads = []string{"fails with ", "fail with ", "failed with ", "failing with ", "exits with ", "panics with ", "crashes with ", " says "}

// sentences yields the bounds of the sentences of a line, without their full stops.
func sentences(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := 0
		for i := 0; i+2 < len(text); i++ {
			if text[i+1] == ' ' && strings.IndexByte(".?!", text[i]) >= 0 && phrase.IsUpper(text[i+2]) {
				if !yield(start, i) {
					return
				}
				start = i + 2
			}
		}
		yield(start, max(start, len(strings.TrimRight(text, "."))))
	}
}

// A quotation is some quoted text, and where it stands in a line with its marks.
type quotation struct {
	text       string
	start, end int
}

// quotations yields each quoted span of a line.
func quotations(text string) iter.Seq[quotation] {
	return func(yield func(quotation) bool) {
		for i := 0; i < len(text); i++ {
			opening, closing := quoteMarks(text, i)
			if opening == "" {
				continue
			}
			quote, _, closed := strings.Cut(text[i+len(opening):], closing)
			end := i + len(opening) + len(quote) + len(closing)
			if !closed || !yield(quotation{quote, i, end}) {
				return
			}
			i = end - 1
		}
	}
}

// quoteMarks returns the marks of the quotation that opens at i, if one does.
func quoteMarks(text string, i int) (opening, closing string) {
	switch c := text[i]; {
	case c == '`':
		ticks := text[i : i+phrase.Span(text[i:], func(c byte) bool { return c == '`' })]
		return ticks, ticks
	case (c == '"' || c == '\'') && !phrase.IsAlnum(phrase.At(text, i-1)) && phrase.At(text, i-1) != '`':
		return text[i : i+1], text[i : i+1]
	case c == '{' && phrase.At(text, i+1) == '{':
		return "{{", "}}"
	case c == "“"[0] && strings.HasPrefix(text[i:], "“"):
		return "“", "”"
	}
	return "", ""
}

// subjectOf returns a title without the tags and the area that precede it.
func subjectOf(title string) string {
	for strings.HasPrefix(title, "[") {
		_, rest, closed := strings.Cut(title, "]")
		if !closed {
			break
		}
		title = strings.TrimLeft(rest, " -:")
	}
	area, rest, ok := strings.Cut(title, ": ")
	if ok && strings.Count(area, " ") == strings.Count(area, ", ") && logline.Parse(title).Level < logline.Error {
		return rest
	}
	return title
}
