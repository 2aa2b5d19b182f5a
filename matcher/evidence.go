package matcher

import (
	"cmp"
	"iter"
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
		if slices.Contains(kept, link) || !rank.Contains(signature, report.Signature(link)) {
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

// A phrase is one or two of the report's words.
type phrase struct {
	text   string
	weight float32
}

// sharedPhrases returns the report's most telling words and phrases that the case uses too.
func (r *reading) sharedPhrases(c *match) []string {
	const most = 4
	heart := profile.Merge(c.head.Views[profile.Title], c.answer)
	var found []phrase
	previous := phrase{}
	for word, joined := range words(r.report.Title + ". " + r.report.Prose) {
		next := phrase{text: word}
		if t := profile.Phrase(word); t != 0 && c.Uses(t) && !slices.Contains(r.report.Products, strings.ToLower(word)) {
			next.weight = r.tracker.Stats.Weight(t)
			if heart.Has(t) || looksLikeName(word) {
				next.weight *= 2 // any other word may be rare by chance
			}
			found = append(found, next)
		}
		if both := previous.text + " " + word; joined && previous.weight > 0 && next.weight > 0 && c.Uses(profile.Phrase(both)) {
			found = append(found, phrase{both, max(previous.weight, next.weight) + min(previous.weight, next.weight)/2})
		}
		previous = next
	}
	slices.SortStableFunc(found, func(a, b phrase) int { return cmp.Compare(b.weight, a.weight) })
	var chosen []string
	var said profile.Vector
	for _, p := range found {
		terms := profile.Text(p.text)
		if len(terms.Without(said)) == len(terms) && len(chosen) < most && p.weight >= found[0].weight/2 {
			chosen, said = append(chosen, p.text), profile.Merge(said, terms)
		}
	}
	return chosen
}

// words yields the first words of a text without their punctuation, and whether
// only a space parts each from the one before.
func words(text string) iter.Seq2[string, bool] {
	const most = 1000
	return func(yield func(string, bool) bool) {
		joined, n := false, 0
		for field := range strings.FieldsSeq(text) {
			word := strings.TrimFunc(field, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
			if strings.ContainsAny(word, `()[]{}<>"`) || strings.Contains(field, "@") || !strings.ContainsFunc(word, unicode.IsLetter) {
				word = "" // a person, a number, or a piece of code cut at random
			}
			if n++; n > most || !yield(word, joined && strings.HasPrefix(field, word)) {
				return
			}
			joined = strings.HasSuffix(field, word)
		}
	}
}

// looksLikeName reports whether a word is an identifier, an acronym or the like.
func looksLikeName(word string) bool {
	const shortest = 3
	return len(word) >= shortest && strings.ContainsFunc(word[1:], func(c rune) bool { return !unicode.IsLower(c) })
}
