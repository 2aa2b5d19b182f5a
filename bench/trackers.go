package main

import (
	"bufio"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"precedent/kb"
	"precedent/kb/archive"
)

func readThreads(path string) (threads []*kb.Thread, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	for record, err := range archive.NewReader(f, path).All() {
		if err != nil {
			return nil, err
		}
		if record.Thread != nil {
			threads = append(threads, record.Thread)
		}
	}
	slices.SortStableFunc(threads, func(a, b *kb.Thread) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return threads, nil
}

// newTracker writes the threads as an archive.
func (b *bench) newTracker(name string, threads iter.Seq[*kb.Thread]) (_ *tracker, err error) {
	t := &tracker{archive: b.path(name + ".jsonl"), data: b.path(name)}
	f, err := os.Create(t.archive)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	buffered := bufio.NewWriter(f)
	lines := archive.NewWriter(buffered)
	for thread := range threads {
		if err := lines.WriteThread(thread); err != nil {
			return nil, err
		}
	}
	return t, buffered.Flush()
}

// grow yields a tracker of so many times the threads, in the same span of time.
// Each copy spells the rare words its own way, so the vocabulary keeps growing
// as a real one does, and refers to its own threads.
func grow(threads []*kb.Thread, times int) iter.Seq[*kb.Thread] {
	e := edition{editions: times, rare: rareWords(threads), start: threads[0].CreatedAt}
	for _, t := range threads {
		e.numbers, e.span = max(e.numbers, t.Ref.Number), max(e.span, t.CreatedAt.Sub(e.start))
	}
	return func(yield func(*kb.Thread) bool) {
		for e.n = range times {
			for _, t := range threads {
				if !yield(e.thread(*t)) {
					return
				}
			}
		}
	}
}

// An edition is the nth copy of a tracker.
type edition struct {
	n, editions int
	rare        map[string]bool
	numbers     int // the highest in the original
	start       time.Time
	span        time.Duration
}

func (e edition) thread(t kb.Thread) *kb.Thread {
	const idsPerEdition = 1 << 40
	t.Ref.Number += e.n * e.numbers
	t.GitHubID, t.NodeID, t.URL = 0, "", ""
	t.Title, t.Body = e.text(t.Title), e.text(t.Body)
	e.move(&t.CreatedAt, &t.UpdatedAt, &t.ClosedAt, &t.MergedAt)
	t.Comments = slices.Clone(t.Comments)
	for i := range t.Comments {
		c := &t.Comments[i]
		c.GitHubID, c.NodeID, c.URL, c.Body = c.GitHubID+int64(e.n)*idsPerEdition, "", "", e.text(c.Body)
		e.move(&c.CreatedAt, &c.UpdatedAt)
	}
	return &t
}

// move squeezes times into the edition's share of the original's span.
func (e edition) move(times ...*time.Time) {
	editions := time.Duration(e.editions)
	for _, t := range times {
		if !t.IsZero() {
			*t = e.start.Add(e.span/editions*time.Duration(e.n) + t.Sub(e.start)/editions).Truncate(time.Second)
		}
	}
}

func (e edition) text(text string) string {
	if e.n == 0 {
		return text
	}
	var out strings.Builder
	for gap, word := range words(text) {
		if number, err := strconv.Atoi(word); err == nil && (strings.HasSuffix(gap, "#") || strings.HasSuffix(out.String(), "issues")) {
			word = strconv.Itoa(number + e.n*e.numbers)
		} else if err != nil && e.rare[word] {
			word = fmt.Sprintf("%s%c%c", word, 'a'+e.n/26%26, 'a'+e.n%26)
		}
		out.WriteString(gap)
		out.WriteString(word)
	}
	return out.String()
}

// rareWords returns the words that are used only a few times.
func rareWords(threads []*kb.Thread) map[string]bool {
	const few = 3
	uses := map[string]int{}
	count := func(text string) {
		for _, word := range words(text) {
			uses[word]++
		}
	}
	for _, t := range threads {
		count(t.Title)
		count(t.Body)
		for _, c := range t.Comments {
			count(c.Body)
		}
	}
	rare := map[string]bool{}
	for word, n := range uses {
		if n <= few && word != "" {
			rare[word] = true
		}
	}
	return rare
}

// words yields each run of letters and digits after the gap before it. The last may be empty.
func words(text string) iter.Seq2[string, string] {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return func(yield func(gap, word string) bool) {
		for text != "" {
			fromWord := strings.TrimLeftFunc(text, func(r rune) bool { return !inWord(r) })
			rest := strings.TrimLeftFunc(fromWord, inWord)
			if !yield(strings.TrimSuffix(text, fromWord), strings.TrimSuffix(fromWord, rest)) {
				return
			}
			text = rest
		}
	}
}
