package redact

import (
	"slices"
	"strings"
	"unicode"
)

const (
	maxValue  = 8192 // the longest value that is read after a key
	maxSample = 128  // how much of a value is enough to judge it
)

// A value is what follows a key, without its quotes.
type value struct {
	text       string
	start, end int
	quoted     bool
	call       bool // code calls or indexes it
}

// value reads the value at i, which may be in quotes that are themselves escaped.
func (s *scanner) value(i int) value {
	open := i
	for s.at(open) == '\\' {
		open++
	}
	if strings.IndexByte("\"'`", s.at(open)) < 0 {
		return s.bareValue(i)
	}
	quote, start := s.text[i:open+1], open+1
	for end := start; end < min(len(s.text), start+maxValue) && s.text[end] != '\n'; end++ {
		if s.has(end, quote) && s.text[end-1] != '\\' {
			return value{text: s.text[start:end], start: start, end: end, quoted: true}
		}
	}
	return s.bareValue(start)
}

var valueEnds = newCharset(" \t\r\n\"'`\\,;<>\x00\x1b")

// bareValue reads an unquoted value, leaving out the punctuation around it.
func (s *scanner) bareValue(start int) value {
	end := start
	for end < len(s.text) && !valueEnds[s.text[end]] && !s.startsParameter(end) {
		if end++; end-start == maxValue {
			break
		}
	}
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
	return value{text: text, start: start, end: start + len(text), call: call}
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

// passwordLike recognises what people choose: letters with digits, in one word.
func passwordLike(text string) bool {
	const minLength = 7
	s := shapeOf(text)
	return len(text) >= minLength && s.digits > 0 && s.lower > 1 && !strings.ContainsAny(text, " /:(") && !expression(text)
}

// expression recognises code such as cfg.Token, &token or newToken.
func expression(text string) bool {
	if random(text) {
		return false
	}
	name := strings.TrimLeft(text, "&*")
	s := shapeOf(name)
	if !dottedChars.spans(name) || strings.Contains(name, "-") {
		return false
	}
	return name != text || s.digits == 0 && strings.Contains(name, ".")
}

// placeholder reports whether a value stands in for a secret, or says
// something about one, and so is none.
func placeholder(text string) bool {
	const minLength = 4
	if len(text) < minLength || strings.Contains(text, markerEnd) || strings.Contains(text, "://") {
		return true
	}
	if strings.IndexByte("<[({%", text[0]) >= 0 || strings.HasPrefix(text, "--") || reference(text) {
		return true
	}
	if strings.HasPrefix(text, "K10") && strings.Contains(text, "::") {
		return placeholder(text[strings.LastIndexByte(text, ':')+1:])
	}
	lower := strings.ToLower(text[:min(len(text), maxSample)])
	if strings.Count(lower, lower[:1]) == len(lower) || slices.ContainsFunc(blots, func(b string) bool { return strings.Contains(lower, b) }) {
		return true
	}
	for word := range strings.FieldsFuncSeq(lower, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if !stockWords(word) {
			return false
		}
	}
	return true
}

// reference recognises $VARIABLE, VARIABLE and the path of a file.
func reference(text string) bool {
	switch text[0] {
	case '$':
		name := text[1:]
		return name[0] == '{' || name[0] == '(' || variableChars.spans(name) || !shapeOf(name).mixed() || pronounceable(name)
	case '/', '~', '.':
		return pathChars.spans(text[1:]) && (pronounceable(text) || shapeOf(text).upper == 0)
	}
	return isVariable(text) && shapeOf(text).changes <= 2
}

// blots are what people write over a secret, or over most of one.
var blots = []string{"xxxxx", "***", "...", "…", "###", "•", "█", "redact", "example", "placeholder", "omitted", "censored", "changeme"}

// stockWords reports whether a word is made up of stock words alone, as
// "mysecrettoken" is.
func stockWords(word string) bool {
	reached := make([]bool, len(word)+1)
	reached[0] = true
	for i := range len(word) {
		for _, w := range stock {
			if reached[i] && strings.HasPrefix(word[i:], w) {
				reached[i+len(w)] = true
			}
		}
	}
	return reached[len(word)]
}

// stock is the words of placeholders, of types and of messages about secrets.
var stock = strings.Fields(`
	token tokens secret secrets password passwd pass pwd passphrase key keys credential credentials auth bearer
	my your our the some same other new old own here goes insert put replace with change me this a an of from for is
	very super long random generated shared strong secure real actual valid correct wrong
	cluster node server agent join api access user username admin root db id name value data file path
	k3s rke2 hetzner hcloud github aws s3 base64 encoded
	xx xxx yyy zzz abc def xyz foo bar baz blah test dummy fake sample todo 123 1234 12345 123456
	hidden masked removed deleted snip snipped scrubbed sanitized obfuscated sensitive private
	true false yes no none null nil empty undefined unset set not string str bytes int bool optional required
	invalid expired missing unauthorized forbidden denied failed error unknown found incorrect enabled disabled
	read write`)
