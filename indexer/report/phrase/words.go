package phrase

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// symbolLead is the first byte of U+2000 to U+2FFF: quotes, dashes, bullets and arrows.
const symbolLead = 0xE2

var alnum = func() (table [256]bool) {
	for c := range table {
		table[c] = IsLetter(byte(c)) || IsDigit(byte(c))
	}
	return table
}()

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsLower reports whether c is an ASCII lower-case letter.
func IsLower(c byte) bool { return 'a' <= c && c <= 'z' }

// IsUpper reports whether c is an ASCII upper-case letter.
func IsUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return IsLower(c) || IsUpper(c) }

// IsAlnum reports whether c is an ASCII letter or digit.
func IsAlnum(c byte) bool { return alnum[c] }

// At returns s[i], or zero outside s.
func At(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// Span returns the length of the longest prefix of s whose bytes all satisfy is.
func Span(s string, is func(byte) bool) int {
	n := 0
	for n < len(s) && is(s[n]) {
		n++
	}
	return n
}

// Lower lowers ASCII letters only, so that offsets in the result hold in s.
func Lower(s string) string {
	first := Span(s, func(c byte) bool { return !IsUpper(c) })
	if first == len(s) {
		return s
	}
	b := []byte(s)
	for i, c := range b {
		if IsUpper(c) {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}

// Next returns the bounds of the first word at or after from; they are equal
// when there is none. A word is a run of ASCII letters and digits, or a run of
// other scripts, which often touch a Latin word without a space.
func Next(s string, from int) (start, end int) {
	for i := from; i < len(s); i++ {
		switch c := s[i]; {
		case alnum[c]:
			for end = i + 1; end < len(s) && alnum[s[end]]; {
				end++
			}
			return i, end
		case c == symbolLead:
			i += 2
		case c >= utf8.RuneSelf:
			return i, i + Span(s[i:], func(c byte) bool { return c >= utf8.RuneSelf && c != symbolLead })
		}
	}
	return len(s), len(s)
}

// Words yields the words of s.
func Words(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start, end := Next(s, 0); start < end && yield(s[start:end]); {
			start, end = Next(s, end)
		}
	}
}

// Count returns the number of words in s.
func Count(s string) int {
	n := 0
	for range Words(s) {
		n++
	}
	return n
}

// Field splits s into its first blank-separated field and the rest, which
// starts at the next one.
func Field(s string) (field, rest string) {
	s = TrimBlanks(s)
	n := Span(s, func(c byte) bool { return !isBlank(c) })
	return s[:n], TrimBlanks(s[n:])
}

// TrimBlanks removes leading spaces and tabs.
func TrimBlanks(s string) string { return s[Span(s, isBlank):] }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// HasAnyPrefix reports whether s begins with one of the prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}

// HasAnySuffix reports whether s ends with one of the suffixes.
func HasAnySuffix(s string, suffixes ...string) bool {
	for _, p := range suffixes {
		if strings.HasSuffix(s, p) {
			return true
		}
	}
	return false
}

// ContainsAnyOf reports whether s contains one of the parts.
func ContainsAnyOf(s string, parts ...string) bool {
	for _, p := range parts {
		if strings.Contains(s, p) {
			return true
		}
	}
	return false
}
