package cases

import (
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// A change is a pull request in its own words. Any of its texts alone often
// misleads: a title gives no reason, a release note tells only what users will
// see, and a description takes both as read.
type change struct {
	pull        *kb.Thread
	title, note []remark.Part
	description []remark.Part // what the body adds to those
}

// news is how many stems a text must add to be worth reading.
const news = 2

// describe reads a pull request that fixed the issue.
func describe(pull, issue *kb.Thread) change {
	title, text := rejoin(pull.Title, pull.Body)
	body := remark.Read(text).Parts
	c, known := change{pull: pull, note: releaseNote(body)}, stemsIn(mending)
	known.addAll(c.note)
	// A note that says what is fixed leaves it to the title to say how.
	said := stemsIn(issue.Title, mending)
	said.addAll(c.note)
	added := stemsIn(title).beyond(said)
	if len(c.note) == 0 || added >= news || added > 0 && isMending(firstWord(c.note[0].Text)) && !isMending(firstWord(title)) {
		// It is one sentence, however much it looks like a log or an aside.
		c.title = []remark.Part{{Text: title}}
		known.add(title)
	}
	var reported string
	if pull != issue {
		reported = issue.Body
	}
	c.description = description(sections(body, reported), known)
	return c
}

// rejoin mends a long title that GitHub has cut, and whose end opens the body.
func rejoin(title, body string) (string, string) {
	start, cut := strings.CutSuffix(title, "…")
	rest, continued := strings.CutPrefix(body, "…")
	if !cut || !continued {
		return title, body
	}
	end, rest, _ := strings.Cut(rest, "\n")
	return start + strings.TrimRight(end, " \r"), rest
}

// mending is the words in which a change says no more than that it is a fix.
const mending = "fix fixed fixes fixing bugfix resolve resolves address eliminate flaky flake flakiness deflake"

func isMending(word string) bool { return strings.Contains(" "+mending+" ", " "+word+" ") }

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return strings.ToLower(strings.TrimSuffix(word, ":"))
}

func (c change) isMereTitle() bool { return len(c.note) == 0 && len(c.description) == 0 }

func (c change) parts() []remark.Part { return slices.Concat(c.title, c.note, c.description) }

// onlyRepeats reports whether the change says no more than "Fix" and the problem
// that the issue names. A task's title is another matter: it tells what was done.
func (c change) onlyRepeats(issue *kb.Thread) bool {
	if c.pull == issue || !slices.ContainsFunc(vocabulary(slices.Concat(c.parts(), remark.Read(issue.Title).Parts)), isMending) {
		return false
	}
	own, known := stemsOf(c.parts()), stemsIn(issue.Title, mending, "test tests")
	if c.isMereTitle() && strings.Contains(strings.ToLower(c.pull.Title), "flak") {
		known.add(issue.Body) // it names the test in any of the report's words
		return own.beyond(known) <= news
	}
	return own.beyond(known) == 0
}

// text returns the change as it is quoted.
func (c change) text() string {
	const sentence = 100 // bytes
	var paragraphs []string
	room := maxPassage
	for _, parts := range [][]remark.Part{c.title, c.note, c.description} {
		if len(parts) > 0 && room > sentence {
			text := passage(opening(parts, room), nil, room)
			paragraphs, room = append(paragraphs, text), room-len(text)
		}
	}
	return strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
}

// opening returns the first parts, as many as about fill the room. Unlike someone
// who thinks aloud in a thread, a change's author starts with the point.
func opening(parts []remark.Part, room int) []remark.Part {
	for i, p := range parts {
		if room -= len(p.Text); room < 0 {
			return parts[:i+1]
		}
	}
	return parts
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
	const clause, account, fullAccount = 5, 20, 40 // words
	var told []remark.Part
	words := 0
	for _, s := range sections {
		g := gistOf(remark.Remark{Parts: s.parts})
		// Notes hold caveats and test runs, but also the explanation that the rest lacked.
		explains := g.states.Has(remark.Cause) || words < account && g.states.Has(remark.Reason) ||
			words == 0 && g.words >= storyWords && !slices.ContainsFunc(s.parts, isBlock) && !slices.Contains(vocabulary(s.parts), "i")
		if g.words < clause || stemsOf(sentences(s.parts)).beyond(known) < news || s.notes && !explains {
			continue
		}
		if told, words = appendNews(told, s.parts, known), words+g.words; words >= fullAccount {
			break
		}
	}
	return told
}

// appendNews appends a section as a new paragraph, without the opening sentences
// that only say again what is known. What it appends becomes known.
func appendNews(told, parts []remark.Part, known stemSet) []remark.Part {
	start := slices.IndexFunc(parts, func(p remark.Part) bool {
		stems := stemsIn(p.Text)
		return isBlock(p) || strings.HasSuffix(p.Text, ":") || 5*stems.beyond(known) > 2*len(stems) || p.Cues.Has(remark.Cause|remark.Reason)
	})
	if start < 0 {
		return told
	}
	parts[start].Lead = "\n\n"
	known.addAll(parts)
	return append(told, parts[start:]...)
}

// A section is what stands under one heading of a pull request's body.
type section struct {
	parts []remark.Part
	notes bool // further remarks, as for the reviewer
}

// sections leaves out a body's bookkeeping, which is the issues that it closes,
// its release note and how to test it, and its logs and copies of the report.
func sections(body []remark.Part, reported string) []section {
	const link = 12 // words; a longer sentence says more than which issue it is for
	all, wanted := []section{{}}, true
	for _, p := range body {
		switch {
		case p.Form == remark.Heading:
			wanted = !isAbout(p, "verif", "testing", "tested", "test plan", "checklist")
			all = append(all, section{notes: isAbout(p, "note", "review", "comment", "additional", "issue")})
		case !wanted, !isBlock(p) && !isQuotable(p), strings.HasPrefix(p.Text, noteFence):
		case p.Cues.Has(remark.Closes|remark.Partial) && p.Words <= link, isCopied(p, reported), isBlock(p) && len(p.Text) > maxLog:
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
