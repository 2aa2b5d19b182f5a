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
	var reported string
	if pull != issue {
		reported = issue.Body
	}
	c := change{pull: pull, title: title, note: releaseNote(body)}
	if c.noteCovers(issue) {
		c.title = ""
	}
	c.description = description(sections(body, reported), stemsOf(c.parts()), truisms(issue))
	if len(c.note) == 0 && c.opensWith(untagged(title)) {
		c.title = ""
	}
	return c
}

// noteCovers reports whether the release note leaves nothing for the title to say.
// Naming the problem is nothing, but a note that only names it leaves the title to tell what was done.
func (c change) noteCovers(issue *kb.Thread) bool {
	if len(c.note) == 0 {
		return false
	}
	said, own := stemsOf(c.note), stemsIn(c.title)
	if saysFixed(c.title) || isProblem(issue) && stemsIn(issue.Title).within(own) {
		return own.beyond(said, truisms(issue)) < news
	}
	return !saysFixed(c.note[0].Text) && 2*own.beyond(said) <= len(own) && own.beyond(said) < news
}

// opensWith reports whether the description starts by saying the text again, and goes on.
func (c change) opensWith(text string) bool {
	const run = 4 // words, as in "This pull request adds"
	if len(c.description) == 0 || c.description[0].IsItem() {
		return false
	}
	lead := c.description[0].Text
	return stemsIn(firstWord(text)).shared(stemsIn(firstWords(lead, run)...)) > 0 && stemsIn(text).beyond(stemsIn(lead)) == 0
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

// firstWords returns up to n of a text's first words, in lower case and without punctuation.
func firstWords(text string, n int) []string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		if words = append(words, strings.ToLower(strings.Trim(word, ":,."))); len(words) == n {
			break
		}
	}
	return words
}

func firstWord(text string) string { return strings.Join(firstWords(text, 1), "") }

func (c change) isMereTitle() bool { return len(c.note) == 0 && len(c.description) == 0 }

func (c change) parts() []remark.Part {
	return slices.Concat([]remark.Part{{Text: c.title}}, c.note, c.description)
}

// text returns the change as it is quoted.
func (c change) text() string {
	const sentence = 100 // bytes
	paragraphs, room := []string{c.title}, maxPassage-len(c.title)
	texts := [][]remark.Part{c.note, c.description}
	if len(c.note) == 1 && c.opensWith(c.note[0].Text) {
		texts = texts[1:]
	}
	for _, parts := range texts {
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
