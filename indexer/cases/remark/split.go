package remark

import (
	"strings"
)

// A splitter cuts a comment into parts, line by line. A Markdown parser would
// not do: half of all logs are pasted without fences, and every comment in a
// tracker passes through here.
type splitter struct {
	parts []Part
	lines []string // of the paragraph or unfenced block being gathered
	form  Form     // of those lines
	lead  string   // before them
}

func split(text string) []Part {
	var s splitter
	for text != "" {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		if before, after, ok := strings.Cut(line, "<!--"); ok {
			if line = before; !strings.Contains(after, "-->") {
				_, text, _ = strings.Cut(text, "-->")
			}
		}
		line = withoutStruck(line)
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "":
			s.flush("\n\n")
		case startsMailTail(trimmed, text):
			text = ""
		case isFence(trimmed):
			text = s.fenced(trimmed, text)
		case trimmed[0] == '>' || isFurniture(trimmed):
			s.flush("\n\n")
		case strings.HasPrefix(line, commitSummary):
			s.flush("\n\n")
			s.sentences(strings.TrimSpace(line[len(commitSummary):]))
		case isCommand(line):
			s.command(trimmed)
		case isHeading(trimmed):
			s.flush("\n\n")
			s.parts = append(s.parts, Part{Form: Heading, Text: strings.Trim(trimmed, "#*: "), Lead: "\n\n", Depth: headingDepth(trimmed)})
		default:
			s.add(strings.TrimRight(line, " \t"), trimmed)
		}
	}
	s.flush("")
	return s.parts
}

// commitSummary labels the subject of a pasted commit, which reads as a log otherwise.
const commitSummary = "summary:    "

func (s *splitter) add(line, trimmed string) {
	form := Block
	wrapped := s.form == Sentence && len(s.lines) > 0 && len(s.lines[len(s.lines)-1]) > 60 &&
		!strings.HasSuffix(s.lines[len(s.lines)-1], ":")
	if isProse(line, wrapped, s.form == Block && len(s.lines) > 0) {
		form = Sentence
	}
	if len(s.lines) > 0 && (form != s.form || form == Sentence && itemMarker(trimmed) > 0) {
		s.flush("\n")
	}
	s.form, s.lines = form, append(s.lines, line)
}

// flush ends the lines being gathered. Lead will come before the next part.
func (s *splitter) flush(lead string) {
	last := len(s.parts) - 1
	switch text := strings.Join(s.lines, "\n"); {
	case text == "":
	case s.form == Sentence:
		s.sentences(strings.TrimSpace(text))
	case last >= 0 && s.parts[last].Form == Block && len(s.parts[last].Text) < 2000 && strings.HasPrefix(s.parts[last].Text, fence+"\n"):
		s.parts[last].Text = strings.TrimSuffix(s.parts[last].Text, fence) + "\n" + text + "\n" + fence
	default:
		s.parts = append(s.parts, Part{Form: Block, Text: fence + "\n" + text + "\n" + fence, Lead: "\n"})
	}
	s.lines, s.lead = s.lines[:0], lead
}

const fence = "```"

func isFence(line string) bool {
	return strings.HasPrefix(line, fence) && !strings.Contains(strings.TrimLeft(line, "`"), "`") || strings.HasPrefix(line, "~~~")
}

// fenced takes the block that the line opens, and returns the text after it.
func (s *splitter) fenced(opening, text string) (rest string) {
	s.flush("\n")
	marker := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	code, rest, _ := strings.Cut(text, marker)
	if code = strings.TrimRight(code, " \t\n"); code != "" {
		s.parts = append(s.parts, Part{Form: Block, Text: opening + "\n" + code + "\n" + marker, Lead: "\n"})
	}
	return strings.TrimLeft(rest, marker[:1])
}

// isCommand reports whether the line is a command to a bot, such as /close.
func isCommand(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return len(word) > 2 && word[0] == '/' && strings.Trim(word[1:], "abcdefghijklmnopqrstuvwxyz-") == ""
}

func (s *splitter) command(line string) {
	s.flush("\n")
	switch name, argument, _ := strings.Cut(line, " "); name {
	case "/close": // people give their reason on the same line
		s.parts = append(s.parts, Part{Text: name, Cues: Command | Closing})
		s.sentences(strings.TrimSpace(argument))
	case "/duplicate":
		s.parts = append(s.parts, Part{Text: line, Cues: Command | Duplicate})
	}
}

// sentences adds those of a paragraph.
func (s *splitter) sentences(text string) {
	lead, start, inCode := s.lead, 0, false
	for i := itemMarker(text); i < len(text)-1; i++ {
		switch c := text[i]; {
		case c == '`':
			inCode = !inCode
		case !inCode && (text[i+1] == ' ' || text[i+1] == '\n') && endsSentence(text, start, i):
			s.parts = append(s.parts, Part{Text: strings.TrimSpace(text[start : i+1]), Lead: lead})
			lead, start = " ", i+1
		}
	}
	if last := strings.TrimSpace(text[start:]); last != "" {
		s.parts = append(s.parts, Part{Text: last, Lead: lead})
	}
}

// endsSentence reports whether text[i], which white space follows, ends the
// sentence that began at start.
func endsSentence(text string, start, i int) bool {
	switch text[i] {
	case '!', '?':
		return true
	case '.':
		return !hasAnySuffix(text[start:i], "e.g", "i.e", " eg", " ie", " vs", " cf", "..")
	case ')', '"':
		if i > 0 && text[i-1] == '.' {
			return true
		}
	}
	// A line that is too short to have been wrapped was ended on purpose.
	const narrowestWrap = 45
	if text[i+1] != '\n' {
		return false
	}
	length := i - strings.LastIndexByte(text[:i+1], '\n')
	return (length < narrowestWrap || length > 120) && i+2 < len(text) && !isLower(text[i+2])
}
