package cases

import (
	"slices"
	"strings"

	"precedent/kb"
)

// This file tells a change that says what it did from one that says only that
// the problem is fixed. The grade says that already.

// mending is the words in which a change says no more than that it is a fix.
const mending = "fix fixed fixes fixing bugfix flaky flake flaking flakiness deflake"

var mendingWords = strings.Fields(mending)

func isMending(word string) bool { return slices.Contains(mendingWords, word) }

// truisms returns the stems that tell nothing of how the issue was fixed.
func truisms(issue *kb.Thread) stemSet {
	return stemsIn(issue.Title, mending, "test failing pull request")
}

// saysFixed reports whether a sentence opens by saying that something is fixed.
func saysFixed(sentence string) bool {
	const opening = 3 // words, as in "pull request fixes"
	return slices.ContainsFunc(firstWords(strings.TrimPrefix(untagged(sentence), "This "), opening), isMending)
}

// untagged returns a title or a release note without the "[area]" or "area:" that it opens with.
func untagged(title string) string {
	const tagWords = 3
	for strings.HasPrefix(title, "[") && strings.Contains(title, "] ") {
		_, title, _ = strings.Cut(title, "] ")
	}
	tag, rest, tagged := strings.Cut(title, ": ")
	if words := strings.Count(tag, " ") + 1; tagged && (words == 1 || words <= tagWords && !isMending(firstWord(tag))) {
		return rest
	}
	return title
}

// account reports whether any of a change's sentences says that something is
// fixed, and returns the stems of the rest, which tell how or why.
func (c change) account() (fixed bool, how stemSet) {
	how = stemSet{}
	for _, p := range c.parts() {
		if !saysFixed(p.Text) {
			how.add(p.Text)
			continue
		}
		fixed = true
		sentence := untagged(p.Text)
		for _, link := range []string{": ", " by ", " because ", " due to ", " instead ", " so "} {
			_, clause, _ := strings.Cut(sentence, link)
			how.add(clause)
		}
	}
	return fixed, how
}
