package cases

import (
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
)

// releaseNote returns the release note in a pull request's body, if it has one.
func releaseNote(body []remark.Part) []remark.Part {
	for _, p := range body {
		if text, ok := strings.CutPrefix(p.Text, "```release-note"); ok {
			if text = strings.Trim(text, "`\n "); strings.Count(text, " ") >= 3 { // not "NONE"
				return remark.Read(text).Parts
			}
		}
	}
	return nil
}

// description returns what a pull request's body tells beyond the titles. That
// is mostly its first section, but where that only repeats the title, authors
// explain themselves in their notes for the reviewer.
func description(body []remark.Part, titles stemSet) []remark.Part {
	const clause, news, fullAccount = 6, 3, 25 // words
	var told []remark.Part
	words := 0
	for _, section := range sections(body) {
		g := gistOf(remark.Remark{Parts: section})
		if g.words < clause || stemsOf(section).beyond(titles) < news || words > 0 && !g.states.Has(remark.Cause|remark.Reason) {
			continue
		}
		section[0].Lead = "\n\n"
		if told, words = append(told, section...), words+g.words; words >= fullAccount {
			break
		}
	}
	return told
}

// sections splits a pull request's body at its headings, and leaves out its
// bookkeeping: the issues that it closes, its release note, how to test it.
func sections(body []remark.Part) [][]remark.Part {
	const link = 10 // words; a longer sentence says more than which issue it closes
	all, wanted := [][]remark.Part{nil}, true
	for _, p := range body {
		switch {
		case p.Form == remark.Heading:
			heading := strings.ToLower(p.Text)
			wanted = !slices.ContainsFunc([]string{"verif", "testing", "tested", "test plan", "checklist"}, func(s string) bool { return strings.Contains(heading, s) })
			all = append(all, nil)
		case !wanted, isAside(p), strings.HasPrefix(p.Text, "```release-note"), p.Cues.Has(remark.Closes|remark.Partial) && p.Words <= link:
		default:
			all[len(all)-1] = append(all[len(all)-1], p)
		}
	}
	return all
}
