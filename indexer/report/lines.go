package report

import (
	"iter"
	"strings"
	"unicode/utf8"

	"precedent/indexer/report/logline"
	"precedent/indexer/report/markup"
	"precedent/indexer/report/phrase"
)

// A role is what a line is in a report.
type role uint8

const (
	unsure  role = iota
	prose        // the reporter's words
	code         // logs, configuration, commands and source
	heading      // a template's heading or prompt
	dump         // versions and environment: facts, but no evidence of a fault
)

// A line is one line of a body, or one record of a joined log.
type line struct {
	text, lower string
	entry       logline.Entry
	role        role
	starts      bool // it begins a paragraph or a block
	isError     bool // set when errors are read
}

func newLine(text string) line {
	return line{text: text, lower: phrase.Lower(text), entry: logline.Parse(text)}
}

func newTitle(title string) line {
	l := newLine(strings.Join(strings.Fields(markup.Clean(headAndTail(title, MaxTitle, " "))), " "))
	l.role = prose
	return l
}

// withTitle yields the lines and then the title, which abbreviates them.
func withTitle(title *line, lines []line) iter.Seq[*line] {
	return func(yield func(*line) bool) {
		for i := range lines {
			if !yield(&lines[i]) {
				return
			}
		}
		yield(title)
	}
}

// readLines splits a body into lines and gives each its role.
func (r *Reader) readLines(body string) (lines []line, truncated bool) {
	body, truncated = withinLimits(body)
	marked := markup.Lines(body)
	lines = make([]line, 0, len(marked))
	for _, m := range marked {
		for text := range logline.Split(m.Text) {
			lines = r.appendLine(lines, newLine(text), m)
			m.Starts = false
		}
	}
	dropDisowned(lines)
	return lines, truncated
}

func (r *Reader) appendLine(lines []line, l line, m markup.Line) []line {
	l.starts = m.Starts
	n := r.promptLength(l.lower)
	if m.Style == markup.Fenced && (n < len(l.text) || phrase.Count(l.text) < headingWords) {
		l.role = code
		return append(lines, l)
	}
	if n > 0 {
		lines = append(lines, line{text: l.text[:n], lower: l.lower[:n], role: heading, starts: l.starts})
		if m.Text, m.Starts = strings.TrimSpace(l.text[n:]), false; m.Text == "" {
			return lines
		}
		l = newLine(m.Text)
		if m.Style == markup.Heading {
			l.role = heading
			return append(lines, l)
		}
	}
	l.role = roleOf(&l)
	continuesCode := !l.starts && len(lines) > 0 && lines[len(lines)-1].role == code
	switch {
	case m.Style == markup.Heading && !l.entry.Logged && (phrase.Count(l.text) <= headingWords || strings.Contains(l.text, "?")):
		l.role = heading
	case continuesCode && isRelayed(&l):
		l.role = code
	case l.role != unsure:
	case m.Style == markup.Indented, continuesCode:
		l.role = code
	default:
		l.role = prose
	}
	return append(lines, l)
}

// headingWords is the most words in a heading that only names its section.
const headingWords = 7

// commonPrompts are the headings that templates everywhere share. They are known
// even in plain text, and before a repository's own template has been learned.
const commonPrompts = `describe the bug, describe the problem, description, summary, steps to reproduce, to reproduce, how to reproduce,
	expected behavior, expected behaviour, actual behavior, actual behaviour, expected result, actual result,
	additional context, additional context / logs, additional information, screenshots, logs, environment, what happened,
	what did you do, what did you expect to happen, what did you expect to see, what did you see instead, what you expected to happen,
	no response, a clear and concise description of what the bug is, a clear and concise description of what you expected to happen,
	steps to reproduce the behavior, add any other context about the problem here`

// promptLength returns the length of the prompt that a line begins with, or zero.
func (r *Reader) promptLength(lower string) int {
	m, ok := r.prompts.Prefix(lower)
	if !ok || m.Start > len("• ") {
		return 0
	}
	rest := lower[m.End:]
	if strings.Trim(rest, "_*.:?)` ") == "" {
		return len(lower)
	}
	if phrase.HasAnyPrefix(rest, ": ", "? ") && !strings.HasPrefix(rest, ":  ") {
		return m.End + 1
	}
	return 0
}

// roleOf tells a sentence from machine output where no fence does.
func roleOf(l *line) role {
	if _, isFrame := logline.ParseFrame(l.text, ""); isFrame || l.entry.Logged || logline.IsCommand(l.text) {
		return code
	}
	s := shapeOf(l)
	switch {
	case s.personal == 0 && (strings.Contains(l.text, ":   ") || isFailure(l.lower) || isTagged(l)):
		return code
	case s.plain*3 >= s.fields*2 && (s.personal > 0 || s.glue >= 2 && !s.chain) && !phrase.HasAnyPrefix(l.text, "//", "/*"):
		return prose
	case s.columns, s.chain, isSetting(l.text), s.plain*2 < s.fields && s.glue == 0 && !phrase.HasAnyPrefix(l.text, "http://", "https://", "[ ]", "[x]"),
		logline.IsSource(l.text) && !phrase.HasAnyPrefix(l.text, "@", `"`), s.flags > 0 && s.glue == 0:
		return code
	case s.glue >= 2 || s.personal > 0:
		return prose
	}
	return unsure
}

// isRelayed recognises "Output: mount: …", where one program passes on another's
// message. That may well be a whole sentence.
func isRelayed(l *line) bool {
	return phrase.HasAnyPrefix(l.lower, "output: ", "stderr: ", "stdout: ")
}

// isTagged recognises a tool's "[Firewall] Updating…", as against a check box.
func isTagged(l *line) bool {
	return strings.HasPrefix(l.text, "[") && len(l.text)-len(l.entry.Message) > len("[10] ")
}

// isFailure recognises a program's "Failed to open /etc/hosts", as against a
// person's "Unable to install on a laptop".
func isFailure(lower string) bool {
	return phrase.HasAnyPrefix(lower, "failed to ", "unable to ", "error ", "could not ", "cannot ") &&
		(strings.ContainsAny(lower, `/="`) || strings.Contains(lower, ": "))
}

// A shape counts the kinds of blank-separated field in a line.
type shape struct {
	fields   int
	plain    int  // words of letters alone
	glue     int  // the small words of sentences
	personal int  // words that only people write
	flags    int  // --like-this
	columns  bool // aligned as in a table
	chain    bool // "doing this: doing that: cause"
}

var (
	glue = phrase.Of(`the, a, an, is, are, was, were, it, this, that, these, but, and, or, when, with, of, in, on, to, be, have, has,
		not, should, would, will, so, if, after, there, which, from, as, for, by, also, only, then`)
	personal = phrase.Of(`i, we, my, our, me, us, thanks, thank, hi, hello, seems, maybe, probably, think, tried, anyone, someone, following, here`)
)

func shapeOf(l *line) shape {
	s := shape{columns: phrase.ContainsAnyOf(l.text, "   ", "\t")}
	colons := 0
	for field, rest := phrase.Field(l.lower); field != ""; field, rest = phrase.Field(rest) {
		s.fields++
		if field[len(field)-1] == ':' && rest != "" {
			colons++
		}
		word, _, _ := strings.Cut(strings.TrimRight(strings.TrimLeft(field, `("`), `.,:;!?)"`), "'")
		switch {
		case word == "":
		case word[0] == '-' && len(word) > 1:
			s.flags++
		case word[0] >= utf8.RuneSelf, word[0] == '`':
			s.plain++
		case phrase.Span(word, phrase.IsLetter) == len(word):
			s.plain++
			if glue.Is(word) {
				s.glue++
			} else if personal.Is(word) && (word != "i" || !strings.ContainsAny(l.text, "=<[")) {
				s.personal++
			}
		}
	}
	s.chain = colons > 0 && s.personal == 0 && (colons > 1 || !phrase.IsUpper(l.text[0])) && logline.CueOf(l.lower) >= logline.Failure
	return s
}

// isSetting recognises "key: value" and "KEY=value".
func isSetting(text string) bool {
	n := phrase.Span(text, func(c byte) bool { return phrase.IsAlnum(c) || strings.IndexByte(`_-./"`, c) >= 0 })
	rest := text[n:]
	return n > 0 && (strings.HasPrefix(rest, "=") || !phrase.IsUpper(text[0]) && (rest == ":" || strings.HasPrefix(rest, ": ")))
}
