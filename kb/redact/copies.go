package redact

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
)

// These bound the search for copies, which keeps it linear in the text. Past
// them a secret is still masked wherever it gives itself away.
const (
	maxCopies     = 256
	maxCopyLength = 4096
)

// copies are the secret values to look for in places that do not betray them.
type copies []secret

type secret struct {
	value string
	kind  kind
}

// add notes each span's value, and the other forms in which it may be pasted.
func (c *copies) add(text string, spans []span) {
	for _, s := range spans {
		value := text[s.start:s.end]
		c.note(value, s.kind)
		if plain, err := url.PathUnescape(value); err == nil {
			c.note(plain, s.kind)
		}
		if plain, ok := decodeText(value); ok {
			c.note(plain, s.kind)
			_, afterUser, _ := strings.Cut(plain, ":")
			c.note(afterUser, s.kind)
		}
	}
}

func (c *copies) note(value string, k kind) {
	known := func(s secret) bool { return s.value == value }
	if len(*c) < maxCopies && len(value) <= maxCopyLength && distinctive(value) && !slices.ContainsFunc(*c, known) {
		*c = append(*c, secret{value, k})
	}
}

// distinctive reports whether a value is unlikely to be in a text for another
// reason. The password "postgres" must not take every "postgres" with it.
func distinctive(value string) bool {
	const minMixed, minPlain = 6, 12
	if len(value) < minMixed || placeholder(value) {
		return false
	}
	return len(value) >= minPlain || shapeOf(value).mixed()
}

func (c *copies) mask(texts []*string) {
	if len(*c) == 0 {
		return
	}
	slices.SortStableFunc(*c, func(a, b secret) int { return cmp.Compare(len(b.value), len(a.value)) })
	var pairs []string
	for _, k := range kinds {
		pairs = append(pairs, k.marker(), k.marker()) // so that nothing matches inside one
	}
	for _, s := range *c {
		pairs = append(pairs, s.value, s.kind.marker())
	}
	replacer := strings.NewReplacer(pairs...)
	for _, text := range texts {
		*text = replacer.Replace(*text)
	}
}

// decodeText returns the line of printable ASCII that value is the base64 of.
func decodeText(value string) (string, bool) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "="))
	plain := strings.TrimSpace(string(data))
	return plain, err == nil && !strings.ContainsFunc(plain, func(r rune) bool { return r < ' ' || r > '~' })
}
