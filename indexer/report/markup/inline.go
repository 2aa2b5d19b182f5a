package markup

import (
	"html"
	"strings"

	"precedent/indexer/report/phrase"
)

// tags are the elements that posts use. Anything else in angle brackets, such
// as <nil> or <none>, is text.
var tags = phrase.Of(`a, b, blockquote, br, code, details, div, em, h1, h2, h3, h4, hr, i, img, kbd, li, ol, p, pre,
	span, strong, sub, summary, sup, table, tbody, td, th, thead, tr, tt, ul, video`)

// maxTag bounds the search for the end of a tag or a link.
const maxTag = 600

// withoutHTML removes tags and comments, which may span lines, from the line
// at the given offset, and decodes its entities.
func (w *walker) withoutHTML(line string, offset int) string {
	if !w.inComment && !strings.Contains(line, "<") {
		return html.UnescapeString(line)
	}
	var out strings.Builder
	for rest := line; rest != ""; {
		if w.inComment {
			var closed bool
			_, rest, closed = strings.Cut(rest, "-->")
			w.inComment = !closed
			continue
		}
		n := phrase.Span(rest, func(c byte) bool { return c != '<' })
		out.WriteString(rest[:n])
		rest = rest[n:]
		if strings.HasPrefix(rest, "<!--") && offset+len(line)-len(rest) < w.lastCommentEnd {
			w.inComment = true
		} else if n := w.tag(rest); n > 0 {
			rest = rest[n:]
		} else if rest != "" {
			out.WriteByte('<')
			rest = rest[1:]
		}
	}
	return html.UnescapeString(out.String())
}

// tag returns the length of the tag that s begins with, or zero. The caption of
// a <details> block counts as part of its tag.
func (w *walker) tag(s string) int {
	s = s[:min(len(s), maxTag)]
	inner, closing := strings.CutPrefix(strings.TrimPrefix(s, "<"), "/")
	name := phrase.Lower(inner[:phrase.Span(inner, phrase.IsAlnum)])
	if !tags.Is(name) || !phrase.HasAnyPrefix(inner[len(name):], ">", " ", "/") {
		return 0
	}
	if name == "pre" {
		w.inPre = !closing
	}
	if end := strings.Index(s, "</summary>"); name == "summary" && end > 0 && !strings.Contains(s[:end], ": ") {
		return end
	}
	return strings.IndexByte(s, '>') + 1
}

// cutLabel splits off a heading that Markdown does not know as one: bold words
// that fill the line or end in a colon or question mark, or Jira's "h2.".
func cutLabel(line string) (label, rest string, ok bool) {
	if len(line) > 4 && line[0] == 'h' && phrase.IsDigit(line[1]) && line[2:4] == ". " {
		return line[4:], "", true
	}
	inner, bold := strings.CutPrefix(line, "**")
	label, rest, closed := strings.Cut(inner, "**")
	if !bold || !closed {
		return "", "", false
	}
	ok = rest == "" || rest[0] == ':' || phrase.HasAnySuffix(label, ":", ": ", "?")
	return label, strings.TrimLeft(rest, ": "), ok
}

// wholeCodeSpan returns the content of a line that is one code span.
func wholeCodeSpan(line string) (string, bool) {
	code := strings.Trim(line, "`")
	return code, strings.HasPrefix(line, "`") && strings.HasSuffix(line, "`") && !strings.Contains(code, "`")
}

// withoutInline removes images, link targets and bold. Backticks stay, since
// they mark what is quoted.
func withoutInline(line string) string {
	if strings.Count(line, "**")%2 == 0 && !strings.Contains(line, "***") {
		line = strings.ReplaceAll(line, "**", "")
	}
	if !strings.Contains(line, "](http") {
		return line
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(line, "](http")
		_, after, closed := strings.Cut(after, ")")
		if !found || !closed {
			return out.String() + line
		}
		open := strings.LastIndexByte(before, '[')
		if phrase.At(before, open-1) == '!' {
			out.WriteString(before[:open-1])
		} else {
			out.WriteString(before[:max(open, 0)] + before[open+1:])
		}
		line = after
	}
}
