// Package terms cuts the text of reports into the words by which they are compared.
package terms

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLen is the length in bytes past which a term is a hash or a blob, not a word.
const maxLen = 64

// Scan calls yield with each term of the text, in order. Words are lower-cased
// and stemmed, and stop words are left out. An identifier such as net/http,
// --disable-agent or ReadFile gives its parts and then itself, with
// whole set. The term is valid only during the call.
func Scan(text string, yield func(term []byte, whole bool)) {
	buf := make([]byte, 0, min(len(text), maxLen))
	for text != "" {
		var token string
		token, text = nextToken(text)
		parts := 0
		for rest := token; rest != ""; parts++ {
			var part string
			part, rest = nextPart(rest)
			if len(part) < 2 || len(part) > maxLen {
				continue
			}
			if buf = appendLower(buf[:0], part); !isStopWord(buf) {
				yield(stem(buf), false)
			}
		}
		if parts > 1 && len(token) <= maxLen {
			if buf = appendLower(buf[:0], token); !bytes.ContainsAny(buf, joiners) {
				buf = stem(buf) // or CoreDNS would not meet coredns
			}
			yield(buf, true)
		}
	}
}

// nextToken returns the first run of letters and digits, with the single
// punctuation marks that join the parts of an identifier.
func nextToken(text string) (token, rest string) {
	start := 0
	for start < len(text) {
		size, word := wordRune(text[start:])
		if word {
			break
		}
		start += size
	}
	end := start
	for end < len(text) {
		size, word := wordRune(text[end:])
		if !word {
			if _, joined := wordRune(text[end+size:]); !joined || !isJoiner(text[end]) {
				break
			}
		}
		end += size
	}
	return text[start:end], text[end:]
}

// nextPart cuts a token at its first joiner or change of case.
func nextPart(token string) (part, rest string) {
	if r, size := utf8.DecodeRuneInString(token); size > 1 && Unspaced(r) {
		return token[:size], token[size:]
	}
	for i := 1; i < len(token); i++ {
		c := token[i]
		switch {
		case isJoiner(c):
			return token[:i], token[i+1:]
		case isUpper(c) && isLower(token[i-1]): // readFile
			return token[:i], token[i:]
		case isUpper(c) && isUpper(token[i-1]) && i+2 < len(token) && isLower(token[i+1]) && isLower(token[i+2]): // HTTPServer
			return token[:i], token[i:]
		}
	}
	return token, ""
}

// Unspaced reports whether r is of a script that puts no spaces between words.
func Unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// wordRune returns the size of the first rune and whether it is part of a word.
func wordRune(s string) (size int, word bool) {
	if s == "" {
		return 0, false
	}
	if c := s[0]; c < utf8.RuneSelf {
		return 1, isLower(c) || isUpper(c) || '0' <= c && c <= '9'
	}
	r, size := utf8.DecodeRuneInString(s)
	return size, unicode.IsLetter(r) || unicode.IsDigit(r)
}

const joiners = "./-_+"

func isJoiner(c byte) bool { return c < 'a' && strings.IndexByte(joiners, c) >= 0 }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }

func appendLower(buf []byte, s string) []byte {
	for _, r := range s {
		buf = utf8.AppendRune(buf, unicode.ToLower(r))
	}
	return buf
}
