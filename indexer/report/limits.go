package report

import (
	"strings"

	"precedent/indexer/report/markup"
)

// The limits of reading. See also logline.MaxLine and [markup.MaxNesting].
const (
	// MaxBody is how many bytes of a body are read: half from its head and half
	// from its tail. GitHub allows a quarter as many.
	MaxBody = 1 << 20
	// MaxLines is how many lines of a body are read, in the same way.
	MaxLines = 20_000
	// MaxTitle is how many bytes of a title are read.
	MaxTitle = 1 << 10
	// MaxErrors is how many errors a report keeps, the most telling first.
	MaxErrors = 20
	// MaxErrorText is how many bytes of an error are kept: its head and its tail.
	MaxErrorText = 1200
	// MaxListed is how many frames, tests and versions a report keeps of each.
	MaxListed = 32
)

// withinLimits returns a body cleaned and, if it is too long, without its middle.
func withinLimits(body string) (kept string, truncated bool) {
	kept = markup.Clean(headAndTail(body, MaxBody, "\n"))
	if strings.Count(kept, "\n") <= MaxLines {
		return kept, len(body) > MaxBody
	}
	head, tail := 0, len(kept)
	for range MaxLines / 2 {
		head += strings.IndexByte(kept[head:], '\n') + 1
		tail = strings.LastIndexByte(kept[:tail], '\n')
	}
	return kept[:head] + kept[tail+1:], true
}

// headAndTail shortens s to about limit bytes by replacing its middle with gap.
// Logs state their setting first and their cause last.
func headAndTail(s string, limit int, gap string) string {
	if len(s) <= limit {
		return s
	}
	head, tail := s[:limit/2], s[len(s)-limit/2:]
	// Cutting at the gap's own kind of break leaves no half of a line or a word.
	if i := strings.LastIndexByte(head, gap[0]); i > len(head)/2 {
		head = head[:i]
	}
	if i := strings.IndexByte(tail, gap[0]); i < len(tail)/2 {
		tail = tail[i+1:]
	}
	return strings.ToValidUTF8(head+gap+tail, "")
}
