package search

import (
	"html"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"precedent/indexer/report/markup"
	"precedent/indexer/terms"
	"precedent/kb"
)

// plain undoes what stands between a text and its words: colours and entities.
func plain(text string) string { return html.UnescapeString(markup.Clean(text)) }

// maxSearched bounds the memory that indexing one thread takes.
const maxSearched = 2 << 20

// texts yields what is searched of a thread, the title first.
func texts(t *kb.Thread) iter.Seq[string] {
	return func(yield func(string) bool) {
		left := maxSearched
		offer := func(text string) bool {
			text = text[:min(len(text), left, maxSearched/2)]
			left -= len(text)
			return yield(text) && left > 0
		}
		if !offer(t.Title) || !offer(t.Body) || !offer(t.Correction.Resolution) {
			return
		}
		for _, c := range t.Comments {
			if !offer(c.Body) {
				return
			}
		}
	}
}

// words yields each run of letters and digits, after its offset. In a script
// that puts no spaces between words, each character is one.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var start, size int
		for i := 0; i < len(text); i += size {
			var r rune
			if r, size = rune(text[i]), 1; r >= utf8.RuneSelf {
				r, size = utf8.DecodeRuneInString(text[i:])
			} else if asciiInWord[r] {
				continue
			}
			alone := size > 1 && terms.Unspaced(r)
			if !alone && size > 1 && inWord(r) {
				continue
			}
			if start < i && !yield(start, text[start:i]) {
				return
			}
			if start = i + size; alone && !yield(i, text[i:start]) {
				return
			}
		}
		if start < len(text) {
			yield(start, text[start:])
		}
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// asciiInWord is inWord for the characters that nearly all text is made of.
var asciiInWord = func() (table [utf8.RuneSelf]bool) {
	for r := range table {
		table[r] = inWord(rune(r))
	}
	return table
}()

// lowerWords returns the words of a query's text.
func lowerWords(text string) (list []string) {
	for _, word := range words(text) {
		list = append(list, strings.ToLower(word))
	}
	return list
}

// volatile reports whether a word may differ between two copies of one error.
func volatile(word string) bool { return strings.ContainsAny(word, "0123456789") }

// maxHexCode is the length of a code such as 0xc0000005. A longer one is an
// address, of which a stack trace has hundreds that nobody will look for.
const maxHexCode = 10

// termOf returns the term by which a lower-case word is found, or "" if it has
// none, as stop words and single letters do not.
func termOf(word string) (term string) {
	if len(word) <= maxHexCode || !strings.HasPrefix(word, "0x") {
		terms.Scan(word, func(stem []byte, _ bool) { term = string(stem) })
	}
	return term
}

// termsOf yields the terms under which a thread's word is indexed: its own, and
// if it is like ReadFile those of its parts.
func termsOf(word string, yield func(term string)) {
	lower := strings.ToLower(word)
	own := termOf(lower)
	if own != "" {
		yield(own)
	}
	if lower != word && strings.ContainsFunc(word[1:], unicode.IsUpper) && !strings.HasPrefix(lower, "0x") {
		terms.Scan(word, func(part []byte, whole bool) {
			if !whole && string(part) != own {
				yield(string(part))
			}
		})
	}
}

// startsWord reports whether a word that stands at the offset is no other's tail.
func startsWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	first, _ := utf8.DecodeRuneInString(text[offset:])
	return !inWord(before) || terms.Unspaced(before) || terms.Unspaced(first)
}
