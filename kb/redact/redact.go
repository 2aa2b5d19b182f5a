// Package redact masks the secrets that people paste into bug reports.
//
// A secret is recognised by its own format (a join token, a GitHub token, a
// private key) or by where it stands (after --token, in a URL, under a Secret's
// data). It is replaced by a marker that names its kind, such as
// ‹masked-password›, which no Markdown, YAML or JSON parser takes for syntax.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// A kind is what a secret is called in its marker and in advice to rotate it.
type kind string

const (
	clusterToken kind = "cluster token"
	token        kind = "token"
	password     kind = "password"
	accessKey    kind = "access key"
	privateKey   kind = "private key"
	credential   kind = "credential"
)

var kinds = []kind{clusterToken, privateKey, accessKey, password, token, credential}

const (
	markerStart = "‹masked-"
	markerEnd   = "›"
)

func (k kind) marker() string {
	return markerStart + strings.ReplaceAll(string(k), " ", "-") + markerEnd
}

// Text returns s with its secrets masked. Masking again changes nothing.
func Text(s string) string {
	Together(&s)
	return s
}

// Together masks the secrets of several texts in place, such as the title, body
// and comments of a thread. A value that gives itself away in one of them is
// masked in all: people hide one copy and miss another.
func Together(texts ...*string) {
	// A marker can expose a neighbour that was glued to the secret before it.
	const maxRounds = 4
	for range maxRounds {
		var found copies
		masked := false
		for _, text := range texts {
			if spans := scan(*text); len(spans) > 0 {
				found.add(*text, spans)
				*text, masked = mask(*text, spans), true
			}
		}
		if !masked {
			return
		}
		found.mask(texts)
	}
}

// Leaks names the kinds of secret that were masked in a text, gravest first.
func Leaks(masked string) []string {
	if !strings.Contains(masked, markerStart) {
		return nil
	}
	var leaks []string
	for _, k := range kinds {
		if strings.Contains(masked, k.marker()) {
			leaks = append(leaks, string(k))
		}
	}
	return leaks
}

// A span is where a secret stands in a text.
type span struct {
	start, end int
	kind       kind
}

// mask replaces the spans with markers. Spans that overlap become one.
func mask(text string, spans []span) string {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for _, s := range spans {
		if s.start >= done {
			out.WriteString(text[done:s.start])
			out.WriteString(s.kind.marker())
		}
		done = max(done, s.end)
	}
	out.WriteString(text[done:])
	return out.String()
}
