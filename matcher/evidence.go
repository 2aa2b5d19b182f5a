package matcher

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"precedent/indexer/profile"
	"precedent/indexer/report"
	"precedent/matcher/rank"
)

// evidence returns what the report and the case both contain, in the report's
// words, and whether that is an error line.
func (r *reading) evidence(c *match) (shared []string, isLog bool) {
	if c.Agreement.Level >= rank.LikeError {
		signature := r.profile.Errors[c.Agreement.Line].Signature
		i := slices.IndexFunc(r.report.Errors, func(e report.Error) bool { return e.Signature == signature })
		if line := sharedLinks(r.report.Errors[i].Text, c.Agreement.Signature); line != "" {
			return []string{line}, true
		}
	}
	return r.sharedPhrases(c), false
}

// sharedLinks returns the links of an error chain that the signature has too.
// An ellipsis stands for those between them, which hold what differs.
func sharedLinks(text, signature string) string {
	var kept []string
	gap := false
	for link := range strings.SplitSeq(text, ": ") {
		if !rank.Contains(signature, report.Signature(link)) {
			gap = len(kept) > 0
			continue
		}
		if gap {
			kept, gap = append(kept, "…"), false
		}
		kept = append(kept, link)
	}
	return strings.Join(kept, ": ")
}

// sharedPhrases returns the report's rarest words and phrases that the case uses too.
func (r *reading) sharedPhrases(c *match) []string {
	const most, maxWords = 4, 1000
	type phrase struct {
		text   string
		term   profile.Term
		weight float32
	}
	var found []phrase
	consider := func(text string, bonus float32) {
		if t := profile.Phrase(text); t != 0 && c.Uses(t) && strings.ContainsFunc(text, unicode.IsLetter) {
			found = append(found, phrase{text, t, r.tracker.Stats.Rarity(t) + bonus})
		}
	}
	previous, n := "", 0
	for field := range strings.FieldsSeq(r.report.Title + ". " + r.report.Prose) {
		word := strings.TrimFunc(field, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		if strings.ContainsAny(word, "()[]{}<>\"") {
			word = "" // a piece of code, cut at random
		}
		consider(word, lookOf(word))
		if previous != "" && strings.HasPrefix(field, word) {
			consider(previous+" "+word, 0.1)
		}
		if previous = word; !strings.HasSuffix(field, word) {
			previous = "" // a phrase does not cross punctuation
		}
		if n++; n == maxWords {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b phrase) int { return cmp.Compare(b.weight, a.weight) })
	var chosen []phrase
	var texts []string
	for _, p := range found {
		repeats := slices.ContainsFunc(chosen, func(q phrase) bool { return q.term == p.term || overlap(q.text, p.text) })
		if !repeats && len(chosen) < most {
			chosen, texts = append(chosen, p), append(texts, p.text)
		}
	}
	return texts
}

// lookOf favours a name over a plain word, which is rare only by chance in a small tracker.
func lookOf(word string) float32 {
	if len(word) > 1 && strings.ContainsFunc(word[1:], func(c rune) bool { return !unicode.IsLower(c) }) {
		return 0.2
	}
	return 0
}

// overlap reports whether two phrases have a word in common.
func overlap(a, b string) bool {
	words := strings.Fields(strings.ToLower(a))
	return slices.ContainsFunc(strings.Fields(strings.ToLower(b)), func(w string) bool { return slices.Contains(words, w) })
}
