package cases

import (
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// This file tells a change that says what it did from one that says only that
// the problem is fixed. The grade says that already.

// mending is the words in which a change says no more than that it is a fix.
const mending = "fix fixed fixes fixing bugfix resolve resolves address addresses eliminate flaky flake flakiness deflake"

var mendingWords = strings.Fields(mending)

func isMending(word string) bool { return slices.Contains(mendingWords, word) }

// truisms returns the stems that tell nothing of how the issue was fixed.
func truisms(issue *kb.Thread) stemSet {
	return stemsIn(issue.Title, mending, "bug test failing pull request")
}

// saysFixed reports whether a sentence opens by saying that something is fixed.
func saysFixed(sentence string) bool {
	const opening = 3 // words, as in "This change fixes"
	return slices.ContainsFunc(firstWords(untagged(sentence), opening), isMending)
}

// untagged returns a title or a release note without the "[area]" or "area:" that it opens with.
func untagged(title string) string {
	const tagWords = 3
	for strings.HasPrefix(title, "[") && strings.Contains(title, "] ") {
		_, title, _ = strings.Cut(title, "] ")
	}
	if tag, rest, ok := strings.Cut(title, ": "); ok && (!strings.Contains(tag, " ") || strings.Count(tag, " ") < tagWords && !isMending(firstWord(tag))) {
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
		for _, link := range []string{": ", " by ", " because ", " due to ", " instead ", " so that "} {
			_, clause, _ := strings.Cut(untagged(p.Text), link)
			how.add(clause)
		}
	}
	return fixed, how
}

// isProblem reports whether an issue tells of a fault rather than a task.
func isProblem(issue *kb.Thread) bool {
	return remark.Read(issue.Title).Cues.Has(remark.Trouble|remark.Failure) ||
		containsAny(issue.Title, "flak") || containsAny(head(issue.Body), "reproduce") || isLabelled(issue, "bug", "flak", "fail", "regression")
}

func isLabelled(t *kb.Thread, words ...string) bool {
	return containsAny(strings.Join(t.Labels, " "), words...)
}

// onlyRepeats reports whether the change says no more than "Fix" and the problem
// that the issue names. A task's title is another matter: it tells what was done.
func (c change) onlyRepeats(issue *kb.Thread) bool {
	title := remark.Read(issue.Title)
	problem := title.Cues.Has(remark.Trouble) && firstWord(c.pull.Title) == firstWord(issue.Title) ||
		slices.ContainsFunc(vocabulary(slices.Concat(c.parts(), title.Parts)), isMending)
	if c.pull == issue || !problem {
		return false
	}
	own, known := stemsOf(c.parts()), truisms(issue)
	flaky := strings.Contains(strings.ToLower(c.title), "flak")
	if !c.isMereTitle() || !flaky && !saysFixed(c.title) {
		return own.beyond(known) == 0
	}
	known.add(head(issue.Body)) // it names the problem in any of the report's words
	return own.beyond(known) < news || flaky && own.beyond(known) == news
}
