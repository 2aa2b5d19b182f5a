package cases

import (
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// A change is a pull request in its own words. Either half alone often misleads:
// a headline gives no reason, and a description takes the headline as read.
type change struct {
	pull        *kb.Thread
	headline    []remark.Part // the release note, or else the title
	hasNote     bool
	description []remark.Part // what the body adds to that
}

// describe reads a pull request that fixed the issue.
func describe(pull, issue *kb.Thread) change {
	body := remark.Read(pull.Body).Parts
	c := change{pull: pull, headline: releaseNote(body)}
	if c.hasNote = len(c.headline) > 0; !c.hasNote {
		// A title is one sentence, however much it looks like a log or an aside.
		c.headline = []remark.Part{{Text: pull.Title, Words: len(strings.Fields(pull.Title))}}
	}
	known := stemsOf(c.headline)
	known.add(issue.Title)
	var reported string
	if pull != issue {
		reported = issue.Body
	}
	c.description = description(sections(body, reported), known)
	if !c.hasNote && len(c.description) > 0 && restates(c.description[0], pull.Title) {
		c.headline = nil
	}
	return c
}

// text returns the change as it is quoted.
func (c change) text() string {
	headline := passage(c.headline, nil, maxPassage)
	const sentence = 100 // bytes
	if room := maxPassage - len(headline); room > sentence {
		return strings.TrimSpace(headline + "\n\n" + passage(c.description, stemsIn(c.pull.Title), room))
	}
	return headline
}

// restates reports whether a sentence says most of what the title does.
func restates(p remark.Part, title string) bool {
	const most = 0.6
	return stemsIn(title).shareIn(stemsIn(p.Text)) >= most
}

const noteFence = "```release-note"

// releaseNote returns the release note in a pull request's body, if it has one.
func releaseNote(body []remark.Part) []remark.Part {
	for _, p := range body {
		if text, ok := strings.CutPrefix(p.Text, noteFence); ok {
			if text = strings.TrimSpace(strings.TrimSuffix(text, "```")); strings.Count(text, " ") >= 3 { // not "NONE"
				return remark.Read(text).Parts
			}
		}
	}
	return nil
}

// description returns what a body tells beyond what is known.
func description(sections []section, known stemSet) []remark.Part {
	const clause, news, fullAccount = 5, 2, 40 // words
	var told []remark.Part
	words := 0
	for _, s := range sections {
		g := gistOf(remark.Remark{Parts: s.parts})
		// Notes hold caveats and test runs, but also the explanation that the rest lacked.
		explains := g.states.Has(remark.Cause|remark.Reason) || words == 0 && g.words >= storyWords && !slices.ContainsFunc(s.parts, isBlock)
		if g.words < clause || stemsOf(sentences(s.parts)).beyond(known) < news || s.notes && !explains {
			continue
		}
		if told, words = appendNews(told, s.parts, known), words+g.words; words >= fullAccount {
			break
		}
	}
	return told
}

// appendNews appends a section as a new paragraph, but for the sentences that
// only say again what is known. What it appends becomes known.
func appendNews(told, parts []remark.Part, known stemSet) []remark.Part {
	const telling = 3 // stems
	start := len(told)
	for _, p := range parts {
		if stems := stemsIn(p.Text); isBlock(p) || len(stems) < telling || stems.beyond(known) > 0 {
			if len(told) == start {
				p.Lead = "\n\n"
			}
			told = append(told, p)
			known.add(p.Text)
		}
	}
	return told
}

// A section is what stands under one heading of a pull request's body.
type section struct {
	parts []remark.Part
	notes bool // further remarks, as for the reviewer
}

// sections leaves out a body's bookkeeping, which is the issues that it closes,
// its release note and how to test it, and whatever was copied from the report.
func sections(body []remark.Part, reported string) []section {
	const link = 12 // words; a longer sentence says more than which issue it is for
	all, wanted := []section{{}}, true
	for _, p := range body {
		switch {
		case p.Form == remark.Heading:
			wanted = !isAbout(p, "verif", "testing", "tested", "test plan", "checklist")
			all = append(all, section{notes: isAbout(p, "note", "review", "comment", "additional", "issue")})
		case !wanted, !isBlock(p) && !isQuotable(p), strings.HasPrefix(p.Text, noteFence):
		case p.Cues.Has(remark.Closes|remark.Partial) && p.Words <= link, isCopied(p, reported):
		default:
			last := &all[len(all)-1]
			last.parts = append(last.parts, p)
		}
	}
	return all
}

// isAbout reports whether a heading has one of the words.
func isAbout(heading remark.Part, words ...string) bool {
	lower := strings.ToLower(heading.Text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
}
