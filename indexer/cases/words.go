package cases

import (
	"regexp"
	"slices"
	"strings"

	"precedent/indexer/cases/remark"
)

// textOf returns the parts, one to a line.
func textOf(parts []remark.Part) string {
	var text strings.Builder
	for _, p := range parts {
		text.WriteString(p.Text + "\n")
	}
	return text.String()
}

// containsAny reports whether the text has one of the lower-case words, in any case.
func containsAny(text string, words ...string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
}

// hasWord reports whether the part has one of the words, spelled as the phrase tables spell them.
func hasWord(p remark.Part, words ...string) bool {
	return slices.ContainsFunc(p.AppendWords(nil), func(word string) bool { return slices.Contains(words, word) })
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

var (
	linkPattern   = regexp.MustCompile(`https?://\S+`)
	numberPattern = regexp.MustCompile(`\d+(?:\.\d+)*`)
	figurePattern = regexp.MustCompile(`(?:^|[\s(=` + "`" + `])v?(` + numberPattern.String() + `)`)
)

func withoutLinks(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	return linkPattern.ReplaceAllString(text, "")
}

// addsFigure reports whether a text has a version or a number that the other
// lacks. Stems leave those out, and in "Bump it to 1.2" they are the point.
func addsFigure(text, other string) bool {
	figures := figurePattern.FindAllStringSubmatch(text, -1)
	if len(figures) == 0 {
		return false
	}
	known := numberPattern.FindAllString(other, -1)
	return slices.ContainsFunc(figures, func(match []string) bool { return !slices.Contains(known, match[1]) })
}
