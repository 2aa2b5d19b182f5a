package labels

import (
	"iter"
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
	moods                   // the kind of post, and how much it asks, wishes or complains
	fields

	fieldMask = 7
)

func (f feature) field() field { return field(f & fieldMask) }

const (
	// A post says what it is at the start, and gives slash commands at the end.
	headBytes, tailBytes   = 3000, 1000
	titleBytes, proseBytes = 256, 1500
	shortLine              = 80
	gramLength             = 4
)

// A post is an issue as the model sees it. It is taken from the raw text:
// the template and the small words that search discards tell a bug from a wish.
type post struct {
	features []feature // with repeats
	title    []feature // those of its title's words
	commands []feature // those of its lines that are slash commands
	author   feature
	facts    []string
}

func newPost(t *kb.Thread, r *report.Report) post {
	title := strings.ToLower(t.Title[:min(len(t.Title), titleBytes)])
	body := clip(t.Body)
	p := post{features: make([]feature, 0, 2*len(title)+len(body)/2+32), facts: facts(r.Environment)}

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
		if strings.HasPrefix(line, "/") {
			p.commands = append(p.commands, newFeature(bodyLines, hash(line)))
		}
	}
	p.addTraits(t, r)
	p.add(moods, hash(string(r.Kind)))
	p.addMoods("title", title)
	p.addMoods("prose", r.Prose[:min(len(r.Prose), proseBytes)])
	return p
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

func (p *post) addWords(f field, text string) {
	for h := range hashedWords(text) {
		p.add(f, h)
	}
}

// hashedWords yields each word alone and then paired with the one before, or
// with the start of the text. A question mark is a word.
func hashedWords(text string) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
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
			if !yield(word) || !yield(pair(previous, word)) {
				return
			}
			previous = word
		}
	}
}

func inWord(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c >= utf8.RuneSelf
}

func (p *post) addTraits(t *kb.Thread, r *report.Report) {
	p.author = newFeature(traits, hash("author "+t.Author.Login))
	p.features = append(p.features, p.author)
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

func pair(first, second uint32) uint32 { return first*fnvPrime + second + 1 }

// newFeature spreads the hash over the high bits, by which a vocabulary finds it.
func newFeature(f field, h uint32) feature {
	const golden = 0x9e3779b1
	return feature((h^h>>15)*golden&^fieldMask | uint32(f))
}
