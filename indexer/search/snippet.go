package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"precedent/indexer/report/markup"
)

const (
	snippetBytes = 280
	leadInBytes  = 60 // shown before the first match
	// passageBytes is the most that is searched of one text for a snippet.
	passageBytes = 256 << 10
)

// A marker finds a query's words in the text of its hits. It is safe for concurrent use.
type marker struct {
	terms map[string]bool
	pairs []pair // sorted
	// alone says that one word is a match by itself. In a paste, and for a stop
	// word, it takes two in order.
	alone    bool
	openings [1 << 12]bool // of the words and their terms
}

func newMarker(alone bool, lines ...[]string) *marker {
	m := &marker{terms: map[string]bool{}, alone: alone}
	for _, words := range lines {
		for _, word := range words {
			term := termOf(word)
			m.terms[term] = true
			for _, spelling := range [...]string{word, term} {
				if len(spelling) > 1 {
					m.openings[openingOf(spelling)] = true
				}
			}
		}
		m.pairs = append(m.pairs, pairsOf(words)...)
	}
	slices.Sort(m.pairs)
	return m
}

func (m *marker) hasPair(p pair) bool {
	_, found := slices.BinarySearch(m.pairs, p)
	return found
}

// rulesOut tells most words from all of the query's without hashing or stemming them.
func (m *marker) rulesOut(word string) bool {
	return len(word) > 1 && !m.openings[openingOf(word)] && isPlain(word)
}

// wanted reports whether the word has one of the terms.
func (m *marker) wanted(word string) (wanted bool) {
	termsOf(word, func(term string) { wanted = wanted || m.terms[term] })
	return wanted
}

// openingOf hashes the first two letters of a word, so that its stem has the same.
// The low four bits of i and y are alike, as "ties" and "ty" need.
func openingOf(word string) int { return int(word[0]|0x20)<<4 | int(word[1]&0xf) }

// isPlain reports whether a word is ASCII, with no capital but its first letter.
func isPlain(word string) bool {
	for i := range len(word) {
		if c := word[i]; c >= utf8.RuneSelf || i > 0 && 'A' <= c && c <= 'Z' {
			return false
		}
	}
	return true
}

// A mark is a match's bounds in a line.
type mark struct{ start, end int }

// marks returns a line's matches, and a score for how much of the query they are.
func (m *marker) marks(line string) (marks []mark, score int) {
	var (
		previous      uint64
		previousStart int
	)
	seen := map[uint64]bool{} // the words and pairs that have matched
	for start, word := range words(line) {
		if m.rulesOut(word) {
			previous = 0
			continue
		}
		hash, end := hashWord(word), start+len(word)
		alone := m.alone && m.wanted(word)
		if alone {
			seen[hash] = true
		}
		p, last := pairOf(previous, hash), len(marks)-1
		switch paired := m.hasPair(p); {
		case paired && last >= 0 && marks[last].end > previousStart:
			marks[last].end = end
			seen[uint64(p)] = true
		case paired:
			marks = append(marks, mark{previousStart, end})
			seen[uint64(p)] = true
		case alone:
			marks = append(marks, mark{start, end})
		}
		previous, previousStart = hash, start
	}
	return marks, len(seen)
}

// whole returns all of a short text, marked.
func (m *marker) whole(text string) Snippet {
	marks, _ := m.marks(text)
	return spans(text, mark{0, len(text)}, marks)
}

// excerpt returns the passage of the texts that matches best, or else the
// opening of the first.
func (m *marker) excerpt(texts ...string) Snippet {
	var best []string // from the best line to the end of its text
	bestScore := 0
	for _, text := range texts {
		if len(m.terms) == 0 || m.alone && bestScore >= len(m.terms)+len(m.pairs) {
			break // nothing could match better
		}
		// No line outdoes its whole text, which is scored in less time than it takes to parse.
		if _, most := m.marks(plain(text[:min(len(text), passageBytes)])); most <= bestScore {
			continue
		}
		lines := readable(text)
		for i, line := range lines {
			if _, score := m.marks(line); score > bestScore {
				best, bestScore = lines[i:], score
			}
		}
	}
	for i := 0; best == nil && i < len(texts); i++ {
		best = readable(texts[i])
	}
	if best == nil {
		return nil
	}
	passage := join(best)
	marks, _ := m.marks(passage)
	return spans(passage, window(passage, densest(marks, len(squeeze(best[0])))), marks)
}

// opening returns the beginning of a text, marked.
func (m *marker) opening(text string) Snippet {
	passage := join(readable(text))
	marks, _ := m.marks(passage)
	return spans(passage, window(passage, 0), marks)
}

// join joins the first line to as many of the next as a snippet could show.
func join(lines []string) string {
	var shown []string
	for size := 0; len(shown) < len(lines) && size <= snippetBytes; {
		line := squeeze(lines[len(shown)])
		if len(shown) > 0 {
			size += len(line)
		}
		shown = append(shown, line)
	}
	return strings.Join(shown, " ")
}

// squeeze leaves one blank between words.
func squeeze(line string) string { return strings.Join(strings.Fields(line), " ") }

var emphasis = strings.NewReplacer("`", "", "**", "")

// readable returns the lines of a text that have words, without their markup.
// Headings are left out, since nearly all of them are a template's.
func readable(text string) (lines []string) {
	for _, line := range markup.Lines(markup.Clean(text[:min(len(text), passageBytes)])) {
		if line.Style == markup.Text && strings.ContainsAny(line.Text, "`*") {
			line.Text = emphasis.Replace(line.Text)
		}
		if line.Style != markup.Heading && strings.ContainsFunc(line.Text, inWord) {
			lines = append(lines, line.Text)
		}
	}
	return lines
}

// densest returns the start of the mark before the limit from which a snippet
// would show the longest matches. One long match outweighs several short ones.
func densest(marks []mark, limit int) (at int) {
	best := 0
	for i, first := range marks {
		shown := 0
		for _, m := range marks[i:] {
			if m.start-first.start > snippetBytes-leadInBytes {
				break
			}
			shown += (m.end - m.start) * (m.end - m.start)
		}
		if first.start < limit && shown > best {
			at, best = first.start, shown
		}
	}
	return at
}

// window returns the part of a text to show around an offset, cut at blanks.
func window(text string, at int) mark {
	w := mark{0, len(text)}
	if at > snippetBytes/2 && len(text) > snippetBytes {
		w.start = at
		if i := strings.IndexAny(text[at-leadInBytes:at], " /"); i >= 0 {
			w.start = at - leadInBytes + i + 1
		}
	}
	if w.end-w.start > snippetBytes {
		for w.end = w.start + snippetBytes; !utf8.RuneStart(text[w.end]); {
			w.end--
		}
		if i := strings.LastIndexByte(text[w.start:w.end], ' '); i > snippetBytes*3/4 {
			w.end = w.start + i
		}
	}
	return w
}

// spans cuts a window of the text at its marks.
func spans(text string, window mark, marks []mark) (s Snippet) {
	add := func(part string, match bool) {
		if part != "" {
			s = append(s, Span{Text: part, Match: match})
		}
	}
	if window.start > 0 {
		add("… ", false)
	}
	at := window.start
	for _, m := range marks {
		if start, end := max(m.start, at), min(m.end, window.end); start < end {
			add(text[at:start], false)
			add(text[start:end], true)
			at = end
		}
	}
	if add(text[at:window.end], false); window.end < len(text) {
		add(" …", false)
	}
	return s
}
