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
	title       string // or nothing, if the note or the description says it all
	note        []remark.Part
	description []remark.Part // what the body adds to those

	stems    stemSet // of all three
	novel    int     // how many of them the report lacks, truisms apart
	likeness float64 // of the pull request's title to the report's
}

// news is how many stems a text must add to be worth reading.
const news = 2

// describe reads a pull request that fixed the issue.
func (s *setting) describe(pull *kb.Thread) change {
	title, text := rejoin(pull.Title, pull.Body)
	var body []remark.Part
	if !isRoutineBump(pull) {
		body = remark.Read(text).Parts
	}
	var reported string
	if issue := s.main.thread; pull != issue {
		reported = issue.Body
	}
	c := change{pull: pull, title: title, note: releaseNote(body)}
	if s.covers(c.note, title) {
		c.title = ""
	}
	c.description = description(sections(body, reported), c.parts(), s.given)
	if len(c.note) == 0 && c.opensWith(untagged(title)) {
		c.title = ""
	}
	c.stems = stemsOf(c.parts())
	c.novel, c.likeness = c.stems.beyond(s.report, s.given), s.title.likeness(stemsIn(pull.Title))
	return c
}

// isRoutineBump reports whether a bot opened the pull request to update a dependency.
// Its title says all: the rest is another project's changelog, and the bot's manual.
func isRoutineBump(pull *kb.Thread) bool {
	verb := firstWord(untagged(pull.Title))
	return pull.Author.Bot && (verb == "bump" || (verb == "update" || verb == "upgrade") && figurePattern.MatchString(pull.Title))
}

// covers reports whether a release note leaves nothing for the title to say. Naming
// the problem is nothing, but a note that only names it leaves the title to tell what was done.
func (s *setting) covers(note []remark.Part, title string) bool {
	if len(note) == 0 || addsFigure(untagged(title), textOf(note)) {
		return false
	}
	said, own := stemsOf(note), stemsIn(title)
	if saysFixed(title) || s.problem && s.title.within(own) {
		return own.beyond(said, s.given) < news
	}
	return !saysFixed(note[0].Text) && 2*own.beyond(said) <= len(own) && own.beyond(said) < news
}

// opensWith reports whether the description starts by saying the text again, and goes on.
func (c change) opensWith(text string) bool {
	const run, root = 4, 4 // words, as in "This pull request adds"; letters
	if len(c.description) == 0 || c.description[0].IsItem() {
		return false
	}
	lead, verb := c.description[0].Text, firstWord(text)
	hasVerb := slices.ContainsFunc(firstWords(lead, run), func(word string) bool { return strings.HasPrefix(word, verb[:min(len(verb), root)]) })
	return hasVerb && stemsIn(text).beyond(stemsIn(lead)) == 0 && !addsFigure(text, lead)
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

// informs reports whether the change tells something that the report does not.
func (c change) informs() bool { return c.novel >= news }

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
