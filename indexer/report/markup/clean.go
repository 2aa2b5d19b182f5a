package markup

import (
	"strings"

	"precedent/indexer/report/phrase"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x00", "", "\u00a0", " ", "\u200b", "")

// Clean returns text as it would be had it been saved plainly: valid UTF-8 with
// no byte-order mark, carriage return or terminal colour.
func Clean(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	if phrase.ContainsAnyOf(text, "\r", "\ufeff", "\x00", "\u00a0", "\u200b") {
		text = lineEnds.Replace(text)
	}
	return withoutColours(text)
}

// escapes are the escape character and what copying it leaves.
var escapes = []string{"\x1b", "\ufffd", "␛", "^[", `\x1b`, `\u001b`, `\033`, "#033"}

func withoutColours(text string) string {
	var out strings.Builder
	kept := 0
	for i := 0; ; {
		n := strings.IndexByte(text[i:], '[')
		if n < 0 {
			break
		}
		i += n
		if start, end, ok := controlSequence(text[kept:], i-kept); ok {
			out.WriteString(text[kept : kept+start])
			kept += end
		}
		i = max(i+1, kept)
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

// controlSequence returns the bounds of the terminal sequence whose "[" is at i.
func controlSequence(s string, i int) (start, end int, ok bool) {
	end = i + 1 + phrase.Span(s[i+1:], func(c byte) bool { return phrase.IsDigit(c) || c == ';' || c == '?' })
	final := phrase.At(s, end)
	if !phrase.IsLetter(final) {
		return 0, 0, false
	}
	for _, escape := range escapes {
		if strings.HasSuffix(s[:i], escape) {
			return i - len(escape), end + 1, true
		}
	}
	// A browser drops the escape character altogether. "[5m]" and "[30ms" are durations.
	code := s[i+1 : end]
	colour := code == "0" || strings.Contains(code, ";") || len(code) == 2 && (code[0] == '3' || code[0] == '9')
	return i, end + 1, final == 'm' && colour && !phrase.HasAnyPrefix(s[end+1:], "]", "s]", "s ")
}
