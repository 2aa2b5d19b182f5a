package markup

import (
	"strings"

	"precedent/indexer/report/phrase"
)

const fence = "```"

// withTidyFences rewrites as Markdown the code blocks that Markdown would miss:
// Jira's, and those whose fence shares a line with other text.
func withTidyFences(body string) string {
	if !phrase.ContainsAnyOf(body, fence, "{code", "{noformat") {
		return body
	}
	var out strings.Builder
	out.Grow(len(body))
	for line := range strings.Lines(body) {
		before, after, found := strings.Cut(line, fence)
		switch {
		case !found:
			writeJira(&out, line)
		case strings.TrimSpace(after) == "" && strings.Trim(before, " \t>-*.0123456789") != "":
			indent := before[:len(before)-len(phrase.TrimBlanks(before))]
			out.WriteString(before + "\n" + indent + fence + "\n")
		default:
			out.WriteString(line)
		}
	}
	return out.String()
}

// maxJiraTag bounds the search for the end of a tag such as {code:title=Foo.java}.
const maxJiraTag = 100

func writeJira(out *strings.Builder, line string) {
	for {
		i := strings.IndexByte(line, '{')
		if i < 0 {
			out.WriteString(line)
			return
		}
		tag := line[i:min(len(line), i+maxJiraTag)]
		if phrase.HasAnyPrefix(tag, "{code}", "{code:", "{noformat") && strings.Contains(tag, "}") {
			out.WriteString(line[:i] + "\n" + fence + "\n")
			line = line[i+strings.IndexByte(tag, '}')+1:]
		} else {
			out.WriteString(line[:i+1])
			line = line[i+1:]
		}
	}
}
