// Package remark reads one comment: which words are its author's own, where
// its sentences and code blocks are, and what each sentence does, such as
// explain, advise, ask or confirm.
package remark

import (
	"strings"

	"precedent/kb"
)

// maxRead is how much of a comment is read. GitHub allows no more; an archive may.
const maxRead = 64 << 10

// A Remark is a comment without quoted replies, templates and e-mail tails.
type Remark struct {
	Parts []Part
	Cues  Cue // of all its parts
	// Speaker is whose words these are, when another account relayed them from
	// an older tracker. Anyone can write that heading, so it proves nothing.
	Speaker string
}

// Form says what kind of text a part is.
type Form uint8

// The forms of a part.
const (
	Sentence Form = iota
	Heading
	Block // code, configuration or a log
)

// A Part is a sentence, a heading or a block.
type Part struct {
	Form  Form
	Text  string // Markdown; a block has its fences
	Lead  string // the white space before it
	Cues  Cue
	Words int
	Depth int // of a heading: its number of #, or more for one that is only bold
}

// Read takes a comment's or a pull request's body apart.
func Read(body string) Remark {
	var r Remark
	if len(body) > maxRead {
		body = strings.ToValidUTF8(body[:maxRead], "")
	}
	body = strings.ReplaceAll(strings.TrimPrefix(body, "\ufeff"), "\r\n", "\n")
	relayed := readRelay(body)
	r.Speaker, r.Cues = relayed.speaker, relayed.status
	r.Parts = split(relayed.text)
	for i := range r.Parts {
		p := &r.Parts[i]
		if p.Form != Block && p.Cues == 0 {
			var buffer [64]token
			tokens := tokenize(buffer[:0], p.Text)
			p.Words = len(tokens)
			for m := range matches(tokens) {
				p.Cues |= m.cue
			}
			p.Cues |= openingVerb(tokens, p.Cues) | ownDeed(tokens)
		}
		r.Cues |= p.Cues
	}
	return r
}

// Speaker returns who wrote a post that was relayed from an older tracker, or
// nothing if it was not.
func Speaker(body string) string {
	speaker, _, _ := cutRelayHeading(body)
	return speaker
}

// Automated reports whether a program wrote the remark, which author posted.
func (r Remark) Automated(author kb.Person) bool {
	return r.Cues.Has(Robot) || r.Speaker == "" && author.Bot
}

// IsItem reports whether the part opens an item of a list.
func (p Part) IsItem() bool { return itemMarker(p.Text) > 0 }

// From returns the part's text from where it first gives the cue, or nothing.
func (p Part) From(cue Cue) string {
	if !p.Cues.Has(cue) {
		return ""
	}
	tokens := tokenize(nil, p.Text)
	for m := range matches(tokens) {
		if m.cue.Has(cue) {
			return p.Text[tokens[m.start].at:]
		}
	}
	return p.Text
}

// AppendWords appends the part's words, spelled as the phrase tables spell them,
// and its first word once more with a ^ before it.
func (p Part) AppendWords(words []string) []string {
	var buffer [64]token
	for i, t := range tokenize(buffer[:0], p.Text) {
		if words = append(words, t.word); i == 0 {
			words = append(words, clauseStart+t.word)
		}
	}
	return words
}

// Versions returns the versions of the product that the part names within a
// phrase that gives the cue, or lists straight after one. "Fixed in runc 1.2"
// names none unless the product's name holds "runc".
func (p Part) Versions(cue Cue, product string) []string {
	if !p.Cues.Has(cue) {
		return nil
	}
	var versions []string
	tokens := tokenize(nil, p.Text)
	for m := range matches(tokens) {
		for i := m.start; i < len(tokens) && m.cue.Has(cue); i++ {
			word := tokens[i].word
			if word != versionWord && i >= m.end && word != breakWord && word != "and" && word != "or" {
				break
			}
			if word != versionWord {
				continue
			}
			if i > 0 && !introducesVersion(tokens[i-1].word, product) {
				break
			}
			versions = append(versions, tokens[i].text)
		}
	}
	return versions
}

func introducesVersion(word, product string) bool {
	switch word {
	case breakWord, versionWord, "version", "release", "released", "published", "tagged", "cut", "upcoming":
		return true
	}
	return functionWords[word] || strings.Contains(strings.ToLower(product), word)
}
