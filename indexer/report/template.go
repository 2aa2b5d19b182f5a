package report

import (
	"encoding/binary"
	"fmt"
	"iter"
	"maps"
	"slices"

	"precedent/indexer/report/phrase"
	"precedent/kb/product"
)

// A Template is the lines that many of a repository's issues share: headings,
// prompts and checklists. The zero Template has none.
type Template struct {
	lines []lineKey // sorted
}

// A lineKey is a hash of a line's words.
type lineKey uint64

// A line is boilerplate when one issue in templateShare has it, but it takes at
// least fewestShared issues and never more than mostShared.
const (
	templateShare = 25
	fewestShared  = 5
	mostShared    = 25
)

// maxCounted bounds the lines whose counts are held while learning.
const maxCounted = 1 << 18

// LearnTemplate finds the boilerplate in the bodies of a repository's issues.
// An error is never boilerplate, however many report it.
func LearnTemplate(bodies iter.Seq[string]) Template {
	reader := NewReader(new(product.Catalog))
	counts := map[lineKey]int32{}
	issues := 0
	for body := range bodies {
		keys := reader.templateKeys(body)
		// A body with nothing new is a copy, as backports are, and no sign of a template.
		if !slices.ContainsFunc(keys, func(key lineKey) bool { return counts[key] == 0 }) {
			continue
		}
		issues++
		for _, key := range keys {
			counts[key]++
		}
		if len(counts) > maxCounted {
			forgetRarest(counts)
		}
	}
	bar := int32(min(max(issues/templateShare, fewestShared), mostShared))
	maps.DeleteFunc(counts, func(_ lineKey, n int32) bool { return n < bar })
	return Template{lines: slices.Sorted(maps.Keys(counts))}
}

// forgetRarest makes room for at least as many lines as it keeps.
func forgetRarest(counts map[lineKey]int32) {
	for rarest := int32(1); len(counts) > maxCounted/2; rarest++ {
		maps.DeleteFunc(counts, func(_ lineKey, n int32) bool { return n <= rarest })
	}
}

// templateKeys returns the distinct lines of a body that could be boilerplate.
func (r *Reader) templateKeys(body string) []lineKey {
	var keys []lineKey
	f := findings{reader: r}
	lines, _ := r.readLines(body)
	for i := range lines {
		if l := &lines[i]; l.role != heading && !l.entry.Logged && !f.addLine(lines, i) {
			keys = append(keys, keyOf(l.lower))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// keyOf is FNV-1a over the words alone, so that a line keeps its key when it is
// bulleted or its box is ticked.
func keyOf(lower string) lineKey {
	const offset, prime = 14695981039346656037, 1099511628211
	if phrase.HasAnyPrefix(lower, "[x]") {
		lower = lower[len("[x]"):]
	}
	key := lineKey(offset)
	for word := range phrase.Words(lower) {
		for _, c := range []byte(word) {
			key = (key ^ lineKey(c)) * prime
		}
	}
	return key
}

func (t Template) has(lower string) bool {
	if len(t.lines) == 0 {
		return false
	}
	_, found := slices.BinarySearch(t.lines, keyOf(lower))
	return found
}

const keySize = 8

// MarshalBinary implements [encoding.BinaryMarshaler].
func (t Template) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.BigEndian, t.lines)
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (t *Template) UnmarshalBinary(data []byte) error {
	lines := make([]lineKey, len(data)/keySize)
	if _, err := binary.Decode(data, binary.BigEndian, lines); err != nil || len(data)%keySize != 0 || !slices.IsSorted(lines) {
		return fmt.Errorf("reading a template: %d bytes are not a sorted list of lines", len(data))
	}
	t.lines = lines
	return nil
}
