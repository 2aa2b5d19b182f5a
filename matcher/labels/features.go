package labels

import (
	"slices"
	"strings"
	"unicode/utf8"

	"precedent/indexer/report"
	"precedent/kb"
)

// A feature is the hash of something that a post has, with its field in the low bits.
type feature uint32

// A field is a kind of feature. Each is normalised alone, so that a long log
// cannot drown the title.
type field uint32

const (
	titleWords field = iota // words and pairs of words
	titleGrams              // runs of characters, which survive inflection and typing errors
	bodyWords               // words and pairs of words
	bodyLines               // whole short lines: a template's headings and answers, "/kind bug"
	traits                  // what was read from the post, and who wrote it
	fields

	fieldMask = 7
)

func (f feature) field() field { return field(f & fieldMask) }

const (
	// A post says what it is at the start, and gives slash commands at the end.
	headBytes, tailBytes = 3000, 1000
	titleBytes           = 256
	shortLine            = 80
	gramLength           = 4
)

// A post is an issue as the model sees it. It is taken from the raw text:
// the template and the small words that search discards tell a bug from a wish.
type post struct {
	features []feature // with repeats
	title    []feature // those of its title's words
	facts    []string
}

func newPost(t *kb.Thread, r *report.Report) post {
	title := strings.ToLower(t.Title[:min(len(t.Title), titleBytes)])
	body := clip(t.Body)
	p := post{features: make([]feature, 0, 2*len(title)+len(body)/3+16), facts: facts(r.Environment)}

	p.addWords(titleWords, title)
	p.title = slices.Clone(p.features)
	padded := " " + title + " "
	for i := gramLength; i <= len(padded); i++ {
		p.add(titleGrams, hash(padded[i-gramLength:i]))
	}
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		p.addWords(bodyWords, line)
		if line != "" && len(line) <= shortLine {
			p.add(bodyLines, hash(line))
		}
	}
	p.addTraits(t, r)
	return p
}

// nameFeatures returns the features of a title that has the words of a label's subject.
func nameFeatures(name string) []feature {
	_, subject := split(name)
	var features []feature
	for _, word := range words(subject) {
		features = append(features, newFeature(titleWords, hash(word)))
	}
	return features
}

func (p *post) titleHas(name []feature) bool {
	for _, f := range name {
		if !slices.Contains(p.title, f) {
			return false
		}
	}
	return len(name) > 0
}

// clip returns the start and the end of a long body, with Unix line ends.
func clip(body string) string {
	body = strings.ReplaceAll(body, "\r\n", "\n")
	if len(body) <= headBytes+tailBytes {
		return body
	}
	return body[:headBytes-1] + "\n" + body[len(body)-tailBytes:]
}

func (p *post) add(f field, h uint32) { p.features = append(p.features, newFeature(f, h)) }

// addWords adds each word, alone and paired with the one before. A question
// mark is a word, and the first word is paired with the start of the line.
func (p *post) addWords(f field, text string) {
	var previous uint32
	for i := 0; i < len(text); {
		start := i
		for i < len(text) && inWord(text[i]) {
			i++
		}
		if i == start {
			if i++; text[start] != '?' {
				continue
			}
		}
		word := hash(text[start:i])
		p.add(f, word)
		p.add(f, previous*fnvPrime+word+1)
		previous = word
	}
}

func inWord(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c >= utf8.RuneSelf
}

func (p *post) addTraits(t *kb.Thread, r *report.Report) {
	p.add(traits, hash("kind "+string(r.Kind)))
	p.add(traits, hash("author "+t.Author.Login))
	if r.Code != "" {
		p.add(traits, hash("has code"))
	}
	if len(r.Errors) > 0 {
		p.add(traits, hash("has errors"))
	}
	for _, fact := range p.facts {
		p.add(traits, hash(fact))
	}
}

const fnvOffset, fnvPrime = 2166136261, 16777619

// hash is FNV-1a without regard to ASCII case.
func hash(s string) uint32 {
	h := uint32(fnvOffset)
	for i := range len(s) {
		h = (h ^ uint32(s[i]|0x20)) * fnvPrime
	}
	return h
}

// newFeature spreads the hash over the high bits, by which a vocabulary finds it.
func newFeature(f field, h uint32) feature {
	const golden = 0x9e3779b1
	return feature((h^h>>15)*golden&^fieldMask | uint32(f))
}
