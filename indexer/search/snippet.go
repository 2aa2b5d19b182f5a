package search

import (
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

// A marker finds a query's words in the text of its hits.
type marker struct {
	terms map[string]bool
	pairs map[pair]bool
	// alone says that one word is a match by itself. In a paste, and for a stop
	// word, it takes two in order.
	alone bool
	known map[string]bool // whether each word met so far has one of the terms
	seen  map[uint64]bool // the words and pairs that have matched in a line
}

func newMarker(alone bool, lines ...[]string) *marker {
	m := &marker{terms: map[string]bool{}, pairs: map[pair]bool{}, alone: alone, known: map[string]bool{}, seen: map[uint64]bool{}}
	for _, words := range lines {
		for _, word := range words {
			m.terms[termOf(word)] = true
		}
		for _, p := range pairsOf(words) {
			m.pairs[p] = true
		}
	}
	return m
}

func (m *marker) wanted(word string) bool {
	wanted, known := m.known[word]
	if !known {
		termsOf(word, func(term string) { wanted = wanted || m.terms[term] })
		m.known[word] = wanted
	}
	return wanted
}

// A mark is a match's bounds in a line.
type mark struct{ start, end int }

// marks returns a line's matches, and a score for how much of the query they are.
func (m *marker) marks(line string) (marks []mark, score int) {
	var (
		previous      uint64
		previousStart int
	)
	clear(m.seen)
	for start, word := range words(line) {
		hash, end := hashWord(word), start+len(word)
		alone := m.alone && m.wanted(word)
		if alone {
			m.seen[hash] = true
		}
		switch p, last := pairOf(previous, hash), len(marks)-1; {
		case m.pairs[p] && last >= 0 && marks[last].end > previousStart:
			marks[last].end = end
			m.seen[uint64(p)] = true
		case m.pairs[p]:
			marks = append(marks, mark{previousStart, end})
			m.seen[uint64(p)] = true
		case alone:
			marks = append(marks, mark{start, end})
		}
		previous, previousStart = hash, start
	}
	return marks, len(m.seen)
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
	bestScore := -1
	for _, text := range texts {
		lines := readable(text)
		for i, line := range lines {
			if _, score := m.marks(line); score > bestScore {
				best, bestScore = lines[i:], score
			}
		}
		if len(m.terms) == 0 && best != nil {
			break
		}
	}
	if best == nil {
		return nil
	}
	passage := join(best)
	marks, _ := m.marks(passage)
	return spans(passage, window(passage, densest(marks, len(best[0]))), marks)
}

// opening returns the beginning of a text, marked.
func (m *marker) opening(text string) Snippet {
	passage := join(readable(text))
	marks, _ := m.marks(passage)
	return spans(passage, window(passage, 0), marks)
}

// join joins the first line to as many of the next as a snippet could show.
func join(lines []string) string {
	n := min(len(lines), 1)
	for size := 0; n < len(lines) && size <= snippetBytes; n++ {
		size += len(lines[n])
	}
	return strings.Join(lines[:n], " ")
}

var emphasis = strings.NewReplacer("`", "", "**", "")

// readable returns the lines of a text that have words, without their markup.
// Headings are left out, since nearly all of them are a template's.
func readable(text string) (lines []string) {
	for _, line := range markup.Lines(markup.Clean(text[:min(len(text), passageBytes)])) {
		if line.Style == markup.Text {
			line.Text = emphasis.Replace(line.Text)
		}
		if line.Style != markup.Heading && strings.ContainsFunc(line.Text, inWord) {
			lines = append(lines, strings.Join(strings.Fields(line.Text), " "))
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
