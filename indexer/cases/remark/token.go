package remark

import (
	"strings"
)

// A token is a word of a sentence, or something that stands in for one.
type token struct {
	word string // lower-cased, or one of the stand-ins
	text string // as written
	at   int    // its offset in the sentence
}

// The stand-ins, as the phrase tables spell them.
const (
	breakWord    = ","       // punctuation between clauses
	questionWord = "?"       // a question mark
	codeWord     = "CODE"    // inline code, a path or a flag
	linkWord     = "LINK"    // any other address
	refWord      = "REF"     // an issue or a pull request
	commitWord   = "COMMIT"  // a commit's hash
	versionWord  = "VERSION" // v1.30.4+k3s1
	personWord   = "PERSON"  // @someone
)

// contractions are spelled out, so that a phrase is listed once.
var contractions = map[string][2]string{
	"can't": {"can", "not"}, "cannot": {"can", "not"}, "cant": {"can", "not"}, "won't": {"will", "not"},
	"dont": {"do", "not"}, "doesnt": {"does", "not"}, "didnt": {"did", "not"}, "isnt": {"is", "not"},
	"let's": {"let", "us"}, "thats": {"that", "is"}, "im": {"i", "am"},
}

var contractedEndings = [...][2]string{{"n't", "not"}, {"'s", "is"}, {"'re", "are"}, {"'m", "am"}, {"'ve", "have"}, {"'ll", "will"}, {"'d", "would"}}

// tokenize appends the sentence's tokens to tokens.
func tokenize(tokens []token, sentence string) []token {
	for i := itemMarker(sentence); i < len(sentence); {
		end := i + 1
		switch c := sentence[i]; c {
		case ' ', '\n', '\t', '*', '_', '"', '[', ']', '.', '!', '\'', '<', '>':
		case ',', ';', ':', '(', ')':
			tokens = append(tokens, token{word: breakWord, at: i})
		case '?':
			tokens = append(tokens, token{word: questionWord, at: i})
		case '`':
			inside := strings.TrimLeft(sentence[i:], "`")
			code, rest, _ := strings.Cut(inside, "`")
			end = len(sentence) - len(strings.TrimLeft(rest, "`"))
			t := token{word: codeWord, text: code, at: i}
			if isVersion(code) {
				t.word = versionWord
			}
			tokens = append(tokens, t)
		default:
			end = wordEnd(sentence, i)
			tokens = appendWord(tokens, sentence[i:end], i)
		}
		i = end
	}
	return tokens
}

// wordEnd returns where the word that starts at i ends.
func wordEnd(s string, i int) int {
	end := i + 1
scan:
	for ; end < len(s); end++ {
		switch s[end] {
		case ' ', '\n', '\t', ',', ';', '(', ')', '[', ']', '`', '"', '<', '>':
			break scan
		}
	}
	for end > i+1 && strings.IndexByte(".:!?*_'", s[end-1]) >= 0 {
		end--
	}
	return end
}

func appendWord(tokens []token, text string, at int) []token {
	word := strings.ToLower(text)
	letters := 0
	for letters < len(word) && isLower(word[letters]) {
		letters++
	}
	if letters < len(word) {
		word = standIn(strings.ReplaceAll(word, "’", "'"))
	}
	if pair, ok := contractions[word]; ok {
		return append(tokens, token{pair[0], text, at}, token{pair[1], text, at})
	}
	if letters < len(word) {
		for _, ending := range contractedEndings {
			if stem, ok := strings.CutSuffix(word, ending[0]); ok {
				return append(tokens, token{stem, text, at}, token{ending[1], text, at})
			}
		}
	}
	return append(tokens, token{word, text, at})
}

// standIn returns what stands for a word that is not all letters.
func standIn(word string) string {
	_, number, numbered := strings.Cut(word, "#")
	link := strings.Contains(word, "://")
	switch {
	case word == "-" || word == "--" || word == "—" || word == "–":
		return breakWord
	case word[0] == '@':
		return personWord
	case link && (strings.Contains(word, "/issues/") || strings.Contains(word, "/pull/") || strings.Contains(word, "/discussions/")),
		!link && numbered && number != "" && isDigit(number[0]):
		return refWord
	case link && strings.Contains(word, "/commit/"), len(word) >= 7 && strings.Trim(word, "0123456789abcdef") == "":
		return commitWord
	case link:
		return linkWord
	case isVersion(word):
		return versionWord
	case word[0] == '/' || strings.HasPrefix(word, "--") || strings.Contains(word, "="):
		return codeWord
	}
	return word
}

// isVersion reports whether the word has the outline of a version.
func isVersion(word string) bool {
	number := strings.TrimLeft(word, "abcdefghijklmnopqrstuvwxyz")
	rest := strings.TrimLeft(number, "0123456789")
	return len(word)-len(number) <= 2 && len(rest) < len(number) && len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) && !strings.Contains(rest, " ")
}
