package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// placeholder reports whether a value stands in for a secret, or says
// something about one, and so is none.
func placeholder(text string) bool {
	const minLength = 4
	if utf8.RuneCountInString(text) < minLength || strings.Contains(text, markerEnd) || strings.Contains(text, "://") {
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
		if len(word) > maxPhrase || !stockWords(word) {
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

// maxPhrase is the longest run of letters that is tried as stock words.
const maxPhrase = 40

// stockWords reports whether a word is made up of stock words alone, as
// "mysecrettoken" is.
func stockWords(word string) bool {
	reached := make([]bool, len(word)+1)
	reached[0] = true
	for i := range len(word) {
		if !reached[i] {
			continue
		}
		for _, w := range stock {
			if w[0] == word[i] && strings.HasPrefix(word[i:], w) {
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
	as on first above
	very super long random generated shared strong secure real actual valid correct wrong
	cluster node server agent join api access user username admin root db id name value data file path
	k3s rke2 hetzner hcloud github aws s3 base64 encoded
	xx xxx yyy zzz abc def xyz foo bar baz blah test dummy fake sample todo 123 1234 12345 123456
	hidden masked removed deleted snip snipped scrubbed sanitized obfuscated sensitive private
	true false yes no none null nil empty undefined unset set not string str bytes int bool optional required
	invalid expired missing unauthorized forbidden denied failed error unknown found incorrect enabled disabled
	read write`)
