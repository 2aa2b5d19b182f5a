// Package phrase finds many fixed phrases in a text in one pass. It does the
// work of a case-insensitive alternation of whole words, which package regexp
// does some fifty times more slowly.
package phrase

import (
	"iter"
	"slices"
	"strings"
)

// A Set maps phrases to values. A phrase matches whole words, whatever
// punctuation lies between them. The zero Set is empty; once filled, a Set is
// safe for concurrent use.
type Set[T any] struct {
	byFirst map[string][]entry[T] // longest first
	lengths [256]uint32           // by a first word's first byte, a bit for its length: spares most map lookups
}

type entry[T any] struct {
	rest  []string
	value T
}

// A Match is a phrase's value and its place in a text.
type Match[T any] struct {
	Value      T
	Start, End int
}

// Of returns the set of the comma-separated phrases.
func Of(list string) *Set[bool] { return Table(map[bool]string{true: list}) }

// Table returns the set in which each comma-separated phrase has its key as value.
func Table[T comparable](lists map[T]string) *Set[T] {
	s := new(Set[T])
	for value, list := range lists {
		for p := range strings.SplitSeq(list, ",") {
			s.Add(p, value)
		}
	}
	return s
}

// Add adds a phrase. One without words is ignored.
func (s *Set[T]) Add(phrase string, value T) {
	words := slices.Collect(Words(Lower(phrase)))
	if len(words) == 0 {
		return
	}
	if s.byFirst == nil {
		s.byFirst = map[string][]entry[T]{}
	}
	first := words[0]
	s.byFirst[first] = append(s.byFirst[first], entry[T]{words[1:], value})
	slices.SortStableFunc(s.byFirst[first], func(a, b entry[T]) int { return len(b.rest) - len(a.rest) })
	s.lengths[first[0]] |= lengthBit(first)
}

func lengthBit(word string) uint32 { return 1 << (len(word) % 32) }

// All yields the matches in a lower-case text from left to right, preferring
// the longest where they overlap.
func (s *Set[T]) All(lower string) iter.Seq[Match[T]] {
	return func(yield func(Match[T]) bool) {
		for start, end := Next(lower, 0); start < end; start, end = Next(lower, end) {
			if m, ok := s.at(lower, start, end); ok {
				if !yield(m) {
					return
				}
				end = m.End
			}
		}
	}
}

// First returns the leftmost match in a lower-case text.
func (s *Set[T]) First(lower string) (Match[T], bool) {
	for m := range s.All(lower) {
		return m, true
	}
	return Match[T]{}, false
}

// In reports whether a lower-case text contains any of the phrases.
func (s *Set[T]) In(lower string) bool {
	_, ok := s.First(lower)
	return ok
}

// Prefix returns the match that begins with the first word of a lower-case text.
func (s *Set[T]) Prefix(lower string) (Match[T], bool) {
	start, end := Next(lower, 0)
	if start == end {
		return Match[T]{}, false
	}
	return s.at(lower, start, end)
}

// Is reports whether a lower-case text is exactly one of the phrases.
func (s *Set[T]) Is(lower string) bool {
	m, ok := s.Prefix(lower)
	return ok && m.Start == 0 && m.End == len(lower)
}

func (s *Set[T]) at(lower string, start, end int) (Match[T], bool) {
	first := lower[start:end]
	if s.lengths[first[0]]&lengthBit(first) != 0 {
		for _, e := range s.byFirst[first] {
			if stop, ok := follows(lower, end, e.rest); ok {
				return Match[T]{e.value, start, stop}, true
			}
		}
	}
	return Match[T]{}, false
}

func follows(lower string, end int, words []string) (int, bool) {
	for _, word := range words {
		var start int
		if start, end = Next(lower, end); lower[start:end] != word {
			return 0, false
		}
	}
	return end, true
}
