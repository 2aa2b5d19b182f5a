package redact

import (
	"strings"
	"unicode"
)

// maxSample is how much of a value is enough to judge it. The rest is read only
// if it is masked, so that no text makes the scan read the same bytes many times.
const maxSample = 128

// A value is what follows a key, without its quotes.
type value struct {
	text       string
	start, end int
	quoted     bool
	sampled    bool // text and end are only those of its beginning
	call       bool // code calls or indexes it
}

// value reads the value at i, which may be in quotes that are themselves escaped.
func (s *scanner) value(i int) value {
	if s.at(i) == '<' || s.at(i) == '[' { // people fill in <token> and keep its brackets
		if inner := s.bareValue(i + 1); random(inner.text) {
			return inner
		}
	}
	open := i
	for s.at(open) == '\\' {
		open++
	}
	if strings.IndexByte("\"'`", s.at(open)) < 0 {
		return s.bareValue(i)
	}
	quote, start := s.text[i:open+1], open+1
	for end := start; end < min(len(s.text), start+maxSample) && s.text[end] != '\n'; end++ {
		if s.has(end, quote) && s.text[end-1] != '\\' {
			return value{text: s.text[start:end], start: start, end: end, quoted: true}
		}
	}
	return s.bareValue(start)
}

var valueEnds = newCharset(" \t\r\n\"'`\\,;<>\x00\x1b")

// bareValue reads an unquoted value, leaving out the punctuation around it.
func (s *scanner) bareValue(start int) value {
	end := s.valueEnd(start, start+maxSample)
	if start >= end {
		return value{start: start, end: start}
	}
	whole := s.text[start:end]
	text := strings.TrimRight(whole, ".:)]}")
	if strings.HasSuffix(whole, "...") {
		text = whole
	}
	name := dottedChars.skip(whole, 0)
	call := name < len(whole) && strings.IndexByte("([{", whole[name]) >= 0 && !random(whole[:name]) && shapeOf(whole[:name]).digits <= 2
	return value{text: text, start: start, end: start + len(text), call: call, sampled: len(whole) == maxSample}
}

func (s *scanner) valueEnd(i, limit int) int {
	for i < min(limit, len(s.text)) && !valueEnds[s.text[i]] && !s.startsParameter(i) {
		i++
	}
	return i
}

// addValue masks the whole of a value.
func (s *scanner) addValue(v value, k kind) {
	if v.sampled {
		v.end = s.valueEnd(v.end, len(s.text))
	}
	s.add(v.start, v.end, k)
}

// startsParameter recognises the &name= that ends a value in a URL's query.
func (s *scanner) startsParameter(i int) bool {
	return s.text[i] == '&' && s.at(wordChars.skip(s.text, i+1)) == '='
}

// A shape counts the classes of a value's characters.
type shape struct {
	lower, upper, digits, other int
	// changes counts where a digit meets a letter or a capital follows a
	// lower-case letter: rare in words and names, frequent in what is generated.
	changes int
}

func shapeOf(text string) shape {
	var s shape
	var last rune
	for _, r := range text {
		switch {
		case unicode.IsLower(r):
			s.lower++
		case unicode.IsUpper(r):
			s.upper++
		case unicode.IsDigit(r):
			s.digits++
		default:
			s.other++
		}
		if unicode.IsLower(last) && unicode.IsUpper(r) ||
			unicode.IsDigit(last) && unicode.IsLetter(r) || unicode.IsLetter(last) && unicode.IsDigit(r) {
			s.changes++
		}
		last = r
	}
	return s
}

func (s shape) mixed() bool { return s.changes > 0 || s.digits > 0 && s.lower+s.upper > 0 }

var generatedChars = newCharset(alphanumerics + "_-.+/=~:")

// random reports whether a value looks generated, unlike a word, an
// identifier, a file's position or the name of a Kubernetes object.
func random(text string) bool {
	const minLength, longHex = 10, 16
	if len(text) < minLength || !generatedChars.spans(text) || strings.Contains(text, ".go:") {
		return false
	}
	if hexadecimal(text) {
		return len(text) >= longHex || shapeOf(text).changes >= 3
	}
	longest := ""
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '-' || r == '.' || r == ':' }) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	s := shapeOf(longest)
	if s.digits > 0 && s.changes >= 3 && len(longest) >= minLength-2 && !pronounceable(longest) {
		return true
	}
	return len(longest) >= longHex && s.changes > 0 && !pronounceable(longest)
}

// pronounceable reports whether most of a text is in runs of lower-case letters
// with a vowel in them, as the words of an identifier are.
func pronounceable(text string) bool {
	const minRun, maxConsonants = 3, 4
	inWords := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLower(r) }) {
		vowels := 0
		for _, r := range run {
			if strings.ContainsRune("aeiouy", r) {
				vowels++
			}
		}
		if len(run) >= minRun && vowels*(maxConsonants+1) >= len(run) {
			inWords += len(run) + 1 // with its capital
		}
	}
	return inWords*3 >= len(text)*2
}

var hexChars = newCharset("0123456789abcdefABCDEF-")

func hexadecimal(text string) bool { return hexChars.spans(text) && shapeOf(text).changes > 0 }

// expression recognises code such as cfg.Token, &token or newToken.
func expression(text string) bool {
	name := strings.TrimLeft(text, "&*")
	if random(name) {
		return false
	}
	s := shapeOf(name)
	if !dottedChars.spans(name) || strings.Contains(name, "-") {
		return false
	}
	return name != text || s.digits == 0 && strings.Contains(name, ".")
}
