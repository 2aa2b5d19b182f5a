package report

import (
	"strings"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/phrase"
)

var (
	// absences come before a message that the reporter looked for in vain.
	absences = phrase.Of(`do not see, don't see, did not see, didn't see, cannot see, can't see, not seeing, no longer see, see no,
		i do not get, i don't get, we do not get, we don't get, no longer get, i do not have, i don't have,
		there is no, there are no, no sign of, this is not, this isn't`)
	// cures come after a message that the reporter is rid of.
	cures = phrase.Of(`which i fixed, which i solved, which i resolved, which we fixed, which we solved, which we resolved,
		which i have fixed, which i have solved, but i fixed, but i solved, but we fixed, but we solved,
		is gone, are gone, has gone, no longer appears, does not appear, doesn't appear`)
	// padding may stand between such words and the message.
	padding = phrase.Of("the, a, an, any, usual, error, errors, message, messages, line, lines, warning, warnings")
	// relapses say that the message is there after all, and circumstances that it
	// is missing only at some time or place, or is not understood.
	relapses      = phrase.Of("again, back, returns, returned, until, only, sometimes, always, temporarily")
	circumstances = phrase.Of("before, after, if, unless, when, whenever, once, except, other, on, with, without, using, expect, expected, should, what, why")
)

// dropDisowned takes out of the reporter's sentences the messages that they quote
// only to say that they do not get them, or no longer do. Those are no evidence.
func dropDisowned(lines []line) {
	for i := range lines {
		if l := &lines[i]; l.role == prose {
			if text := withoutDisowned(l.text, l.lower); len(text) < len(l.text) {
				l.text, l.lower = text, phrase.Lower(text)
			}
		}
	}
}

func withoutDisowned(text, lower string) string {
	var kept strings.Builder
	done := 0
	for q := range quotations(text) {
		if disowned(lower, q.start, q.end) {
			kept.WriteString(text[done:q.start])
			done = q.end
		}
	}
	if done == 0 {
		return text
	}
	return kept.String() + text[done:]
}

// disowned judges the quotation from start to end by the sentence around it.
func disowned(lower string, start, end int) bool {
	before, after := sentenceAround(lower, start, end)
	_, cured := cures.Prefix(afterPadding(after))
	if !cured && !endsInAbsence(before) {
		return false
	}
	quote := lower[start:end]
	return phrase.Count(quote) >= quotedWords && logline.CueOf(quote) != logline.NoCue &&
		!relapses.In(after) && !relapses.In(before) && !circumstances.In(before) && (cured || !circumstances.In(after))
}

func endsInAbsence(before string) bool {
	for m := range absences.All(before) {
		if afterPadding(before[m.End:]) == "" {
			return true
		}
	}
	return false
}

// afterPadding returns a text from its first word that is not padding.
func afterPadding(lower string) string {
	start, end := phrase.Next(lower, 0)
	for padding.Is(lower[start:end]) {
		start, end = phrase.Next(lower, end)
	}
	return lower[start:]
}
