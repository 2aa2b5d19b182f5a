package comment

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"precedent/kb/redact"
)

// A span is a stretch of one line, as prose or as code. Its text is literal.
type span struct {
	text string
	code bool
}

// inline returns Markdown that shows one line of text as it is, and does nothing.
func inline(text string) string { return render([]span{{text: oneLine(text)}}) }

// active matches a word that GitHub would act on in prose: a mention, an address
// or a reference to a thread. Backslashes do not stop GitHub, which looks for
// them after rendering, but it leaves code alone.
var active = regexp.MustCompile(`(?i)@[\w.-]|#\d|gh-\d|://|www\.`)

// render writes the spans of a line as Markdown.
func render(spans []span) string {
	var out strings.Builder
	for _, s := range defuse(spans) {
		if s.code {
			out.WriteString(codeSpan(s.text))
		} else {
			out.WriteString(escape(s.text))
		}
	}
	return out.String()
}

// defuse makes code of each active word, and of a first word that a bot could
// take for a command. Words are judged whole, as they may be split among spans.
func defuse(spans []span) []span {
	line := literal(spans)
	var code []bool // for each byte of the line
	for _, s := range spans {
		code = append(code, slices.Repeat([]bool{s.code}, len(s.text))...)
	}
	at := 0
	for word := range strings.FieldsSeq(line) {
		command := at == 0 && word[0] == '/'
		at += strings.Index(line[at:], word)
		if command || strings.ContainsAny(word, "@#-:.") && active.MatchString(word) {
			start, end := len(word)-len(strings.TrimLeft(word, `("'[`)), len(strings.TrimRight(word, `.,;:!?)]"'`))
			for i := start; i < end; i++ {
				code[at+i] = true
			}
		}
		at += len(word)
	}
	var out []span
	for start, end := 0, 1; end <= len(line); end++ {
		if end == len(line) || code[end] != code[start] {
			out, start = append(out, span{line[start:end], code[start]}), end
		}
	}
	return out
}

// merge joins neighbours of one sort.
func merge(spans []span) []span {
	var out []span
	for _, s := range spans {
		if last := len(out) - 1; last >= 0 && out[last].code == s.code {
			out[last].text += s.text
		} else if s.text != "" {
			out = append(out, s)
		}
	}
	return out
}

// escape puts a backslash before whatever could start Markdown within a line.
func escape(text string) string {
	var out strings.Builder
	for i := range len(text) {
		c := text[i]
		inWord := c == '_' && i > 0 && i+1 < len(text) && alphanumeric(text[i-1]) && alphanumeric(text[i+1])
		if strings.IndexByte("\\`*_[]<&~|$", c) >= 0 && !inWord {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

func alphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

var blockStart = regexp.MustCompile(`^(?:\d+[.)](?: |$)|[#>+=:-])`)

// escapeStart keeps a rendered line from starting a heading, a list or a table.
func escapeStart(line string) string {
	marker := strings.TrimSpace(blockStart.FindString(line))
	if marker == "" {
		return line
	}
	return line[:len(marker)-1] + `\` + line[len(marker)-1:]
}

func codeSpan(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	ticks := backticks(text, 1)
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// fenced returns the lines as a code block that they cannot close.
func fenced(lines []string) []string {
	fence := backticks(strings.Join(lines, "\n"), len("```"))
	return append(append([]string{fence}, lines...), fence)
}

// backticks returns a run that is longer than any in the text.
func backticks(text string, least int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// logBlock shows lines of a log.
func logBlock(evidence []string) string {
	const maxLength = 300
	var lines []string
	commands := false
	for _, e := range evidence {
		e = shorten(oneLine(e), maxLength)
		lines, commands = append(lines, e), commands || strings.IndexAny(e, "/@") == 0
	}
	if commands { // bots take commands from the start of a line, even in a fence
		return blockquote(fenced(lines))
	}
	return strings.Join(fenced(lines), "\n")
}

func blockquote(lines []string) string {
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = strings.TrimRight("> "+line, " ")
	}
	return strings.Join(quoted, "\n")
}

var colour = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)

// clean leaves only characters that show as what they are, and no secret.
func clean(text string) string {
	text = colour.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), "")
	return redact.Text(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
			return '\n'
		case r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u200b' || r == '\ufeff':
			return -1
		}
		return r
	}, text))
}

func oneLine(text string) string { return strings.Join(strings.Fields(clean(text)), " ") }

// clip cuts the end off a text of more than n bytes, between words if it can.
func clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	if space := strings.LastIndexByte(text[:n], ' '); space > n/2 {
		n = space
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n] + "…"
}

// shorten cuts the middle out of a long error line, whose cause comes last.
func shorten(line string, n int) string {
	if len(line) <= n {
		return line
	}
	tail := strings.ToValidUTF8(line[len(line)-n*2/3:], "")
	if _, rest, ok := strings.Cut(tail, " "); ok && len(rest) > len(tail)/2 {
		tail = rest
	}
	return clip(line, n/3) + " " + tail
}
