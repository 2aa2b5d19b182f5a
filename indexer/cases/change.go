package cases

import (
	"maps"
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
	title       string // or nothing, if the note says it all
	note        []remark.Part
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
	given := truisms(issue)
	if len(c.note) == 0 || addsTo(c.note, title, given) {
		c.title = title
		known.add(title)
	}
	var reported string
	if pull != issue {
		reported = issue.Body
	}
	c.description = description(sections(body, reported), known, given)
	return c
}

// addsTo reports whether a title says something that the release note does not.
// A note that tells what is fixed leaves it to the title to tell how.
func addsTo(note []remark.Part, title string, truisms stemSet) bool {
	said, own := stemsOf(note), stemsIn(title)
	if !isMending(firstWord(title)) && (2*own.beyond(said) > len(own) || own.beyond(said) > 0 && isMending(firstWord(note[0].Text))) {
		return true
	}
	maps.Copy(said, truisms)
	return own.beyond(said) >= news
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

var mendingWords = strings.Fields(mending)

func isMending(word string) bool { return slices.Contains(mendingWords, word) }

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return strings.ToLower(strings.TrimSuffix(word, ":"))
}

func (c change) isMereTitle() bool { return len(c.note) == 0 && len(c.description) == 0 }

func (c change) parts() []remark.Part {
	return slices.Concat([]remark.Part{{Text: c.title}}, c.note, c.description)
}

// onlyRepeats reports whether the change says no more than "Fix" and the problem
// that the issue names. A task's title is another matter: it tells what was done.
func (c change) onlyRepeats(issue *kb.Thread) bool {
	title := remark.Read(issue.Title)
	problem := title.Cues.Has(remark.Trouble) && firstWord(c.pull.Title) == firstWord(issue.Title) ||
		slices.ContainsFunc(vocabulary(slices.Concat(c.parts(), title.Parts)), isMending)
	if c.pull == issue || !problem || namesMore(c.title, issue.Title+head(issue.Body)) {
		return false
	}
	own, known := stemsOf(c.parts()), truisms(issue)
	flaky := strings.Contains(strings.ToLower(c.title), "flak")
	if !c.isMereTitle() || !flaky && !isMending(firstWord(c.title)) {
		return own.beyond(known) == 0
	}
	known.add(head(issue.Body)) // it names the problem in any of the report's words
	return own.beyond(known) < news || flaky && own.beyond(known) == news
}

// namesMore reports whether a title has an acronym or a version, too short for a
// stem, that the report lacks.
func namesMore(title, report string) bool {
	report = strings.ToLower(report)
	return slices.ContainsFunc(strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(" ,:/[]()", r) }), func(word string) bool {
		isName := len(word) > 1 && strings.ToUpper(word[1:]) == word[1:] && word[0] != '#'
		return isName && !strings.Contains(report, strings.ToLower(word))
	})
}

// truisms returns the stems that tell nothing of how the issue was fixed.
func truisms(issue *kb.Thread) stemSet { return stemsIn(issue.Title, mending, "test tests") }

// text returns the change as it is quoted.
func (c change) text() string {
	const sentence = 100 // bytes
	paragraphs, room := []string{c.title}, maxPassage-len(c.title)
	for _, parts := range [][]remark.Part{c.note, c.description} {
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
