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
	found := false
	if strings.Contains(text, ": ") {
		for sentence := range sentences(text) {
			found = f.addChain(sentence) || found
		}
	}
	for before, quote := range quotations(text) {
		found = f.addQuotation(quote, introducesError(phrase.Lower(before))) || found
	}
	if !found {
		for m := range f.reader.symptoms.All(lower) {
			f.addSymptom(text[m.Start:m.End])
		}
	}
	return found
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
		return f.add(e, cue, quotedWeight-levelWeights[logline.Error]+levelWeights[logline.Warning])
	}
	return false
}

var introductions = []string{"error", "error is", "error message", "message", "fails with", "failed with", "failing with", "exits with",
	"panics with", "crashes with", "dies with", "says", "saying", "complains", "throws", "error like"}

func introducesError(before string) bool {
	return phrase.HasAnySuffix(strings.TrimRight(before, ":, "), introductions...)
}

// narration are the words with which a person leads up to a message.
var narration = phrase.Of(`i, we, my, our, got, gets, getting, i get, we get, see, seeing, saw, says, saying, shows, showing, gives, giving, prints,
	reports, returns, throws, following, this, fails with, failed with, failing with, exits with, panics with, crashes with, dies with, due to,
	the error, an error, this error, with error, same error, following error, error message, the error is, the log, the logs, like, but, however,
	note, edit, update, question, problem, example, e.g, ps, todo`)

// addChain adds an error that a sentence runs into without quotation marks. It
// is known by its colons: "it stops with open /dev/kmsg: no such file".
func (f *findings) addChain(sentence string) bool {
	colon := strings.Index(sentence, ": ")
	if colon < 0 || strings.ContainsAny(sentence[:colon], "`“") || strings.Count(sentence[:colon], `"`)%2 == 1 {
		return false
	}
	lower := phrase.Lower(sentence)
	start := 0
	for m := range narration.All(lower[:colon]) {
		start = m.End
	}
	if m, ok := f.reader.symptoms.First(lower[start:colon]); ok {
		start += m.Start
	}
	introduced := introducesError(lower[:colon])
	if introduced || strings.TrimSpace(lower[start:colon]) == "" {
		start = colon + 1
	}
	chain := strings.TrimLeft(lower[start:], ", ")
	if chain == "" || strings.ContainsAny(chain[:1], "`\"“'") || personal.In(chain) && !strings.Contains(chain, "i/o") {
		return false
	}
	e := logline.Parse(sentence[len(sentence)-len(chain):])
	cue := logline.CueOf(chain)
	terse := start > colon && introduced || startsFailure(chain) || f.reader.symptoms.In(chain) || strings.Count(chain, ": ") > 1
	return (e.Level >= logline.Error || cue == logline.Cause || cue == logline.Failure && terse) && f.add(e, cue, -1)
}

func startsFailure(lower string) bool {
	return phrase.HasAnyPrefix(lower, "failed to ", "unable to ", "error ", "could not ", "cannot ") && strings.Contains(lower, ": ")
}

// sentences yields the sentences of a line, without their full stops.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 0; i+2 < len(text); i++ {
			if text[i+1] == ' ' && strings.IndexByte(".?!", text[i]) >= 0 && phrase.IsUpper(text[i+2]) {
				if !yield(text[start:i]) {
					return
				}
				start = i + 2
			}
		}
		yield(strings.TrimRight(text[start:], "."))
	}
}

// lookBack is how much of the text before a quotation is needed to see its introduction.
const lookBack = 24

// quotations yields each quoted span of a line, after the words that precede it.
func quotations(text string) iter.Seq2[string, string] {
	return func(yield func(before, quote string) bool) {
		for i := 0; i < len(text); i++ {
			opening, closing := quoteMarks(text, i)
			if opening == "" {
				continue
			}
			quote, _, closed := strings.Cut(text[i+len(opening):], closing)
			if !closed || !yield(text[max(0, i-lookBack):i], quote) {
				return
			}
			i += len(opening) + len(quote) + len(closing) - 1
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
