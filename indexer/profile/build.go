package profile

import (
	"slices"
	"strings"
	"unicode"

	"precedent/indexer/report"
	"precedent/indexer/terms"
	"precedent/kb"
)

// How much of a thread a profile keeps. These bound the cost of a comparison.
const (
	maxProseBytes = 6 << 10
	maxCodeBytes  = 4 << 10
	maxErrors     = 6
	maxFrames     = 12

	maxReplyBytes  = 2 << 10
	maxReplyWords  = 300 // over all replies
	maxReplyErrors = 8   // over all replies
	maxReplies     = 200
)

const (
	titleRepeats = 4 // how many times a title's word counts in the Words view
	gramLen      = 4
)

// New returns the profile of a thread's opening post, given what was read from it.
func New(t *kb.Thread, r *report.Report) *Profile {
	p := &Profile{
		Thread: t.ID, Repo: t.RepoID, Ref: t.Ref, Title: t.Title, Kind: r.Kind,
		Author: author(t.Author), Subject: subject(t.Title), OS: r.Environment.OS,
		Created: t.CreatedAt, Closed: t.ClosedAt, Hidden: t.Correction.Hidden, Corrected: t.Correction.At,
		Errors: telling(r.Errors, maxErrors),
	}

	title, prose, code := scan(r.Title), scan(ends(r.Prose, maxProseBytes)), scan(ends(r.Code, maxCodeBytes))
	var errorPairs []Term
	for _, e := range p.Errors {
		errorPairs = append(errorPairs, e.Pairs()...)
		if len(r.Code) > maxCodeBytes { // the line may be in the part that was left out
			code.all = append(code.all, scan(e.Signature).all...)
		}
	}
	p.Views = [NumViews]Vector{
		Words:  vector(slices.Concat(slices.Repeat(title.all, titleRepeats), prose.all, once(code.all))),
		Title:  vector(title.all),
		Prose:  vector(prose.all),
		Code:   vector(code.all),
		Pairs:  vector(slices.Concat(title.pairs, title.pairs, prose.pairs)),
		Grams:  vector(grams(r.Title)),
		Errors: vector(errorPairs),
		Frames: vector(hashAll(r.Frames[:min(len(r.Frames), maxFrames)])),
		Tests:  vector(hashAll(r.Tests)),
	}
	return p
}

// AddReply adds a comment, with the errors that were read from it. Comments
// must be added oldest first.
func (p *Profile) AddReply(c kb.Comment, errors []report.Error) {
	if len(p.Replies) == maxReplies {
		return
	}
	reply := Reply{At: c.CreatedAt}
	if len(p.Later) < maxReplyWords {
		for _, t := range once(scan(ends(c.Body, maxReplyBytes)).all) {
			if !p.Uses(t) {
				p.Later = append(p.Later, t.entry())
				reply.Words++
			}
		}
	}
	for _, e := range telling(errors, maxErrors) {
		known := p.AllErrors()
		repeats := slices.ContainsFunc(known, func(k Error) bool { return k.Signature == e.Signature })
		if !repeats && len(known)-len(p.Errors)+len(reply.Errors) < maxReplyErrors {
			e.Aside = author(c.Author) != p.Author
			reply.Errors = append(reply.Errors, e)
		}
	}
	p.Replies = append(p.Replies, reply)
}

// Pairs returns the terms for the adjacent words of the signature, in order.
// A signature of one word gives one term.
func (e Error) Pairs() []Term {
	var pairs []Term
	var previous Term
	for word := range strings.FieldsFuncSeq(e.Signature, notWord) {
		next := hash(errorSpace, word)
		if previous != 0 {
			pairs = append(pairs, pair(previous, next))
		}
		previous = next
	}
	if pairs == nil && previous != 0 {
		return []Term{previous}
	}
	return pairs
}

// telling returns the first n errors that are not noise.
func telling(errors []report.Error, n int) []Error {
	var kept []Error
	for _, e := range errors {
		if e.Class != report.Noise && len(kept) < n {
			kept = append(kept, Error{Signature: e.Signature, Class: e.Class, Vague: e.Vague})
		}
	}
	return kept
}

// Text returns the words of any text.
func Text(text string) Vector { return vector(scan(ends(text, maxProseBytes)).all) }

// Phrase returns the term that stands for a word, an identifier or two words.
// It returns zero for any other text.
func Phrase(text string) Term {
	switch s := scan(text); {
	case len(s.names) == 1 && s.names[0] == s.all[len(s.all)-1] && !strings.Contains(text, " "):
		return s.names[0]
	case len(s.all) == 1 && !strings.Contains(text, " "):
		return s.all[0]
	case len(s.all) == 2 && len(s.pairs) == 1:
		return s.pairs[0]
	}
	return 0
}

// author returns the term for a person, or zero for a deleted account.
func author(p kb.Person) Term {
	if p.Login == "" {
		return 0
	}
	return hash(authorSpace, p.Login)
}

// subject returns the term for the tag that starts a title, or zero.
func subject(title string) Term {
	const longest = 40
	end := strings.IndexAny(title, ":]")
	if end <= 0 || end > longest || strings.Count(title[:end], " ") > 1 {
		return 0
	}
	return hash(subjectSpace, strings.ToLower(title[:end]))
}

// scanned is the terms of one text, in order.
type scanned struct{ all, names, pairs []Term }

func scan(text string) scanned {
	s := scanned{all: make([]Term, 0, len(text)/6)}
	var previous Term
	terms.Scan(text, func(word []byte, whole bool) {
		t := hash(wordSpace, word)
		s.all = append(s.all, t)
		if whole {
			s.names = append(s.names, t)
			return
		}
		if previous != 0 {
			s.pairs = append(s.pairs, pair(previous, t))
		}
		previous = t
	})
	return s
}

// once returns each term once. Logs repeat themselves without meaning more.
func once(terms []Term) []Term { return slices.Compact(slices.Sorted(slices.Values(terms))) }

func grams(title string) []Term {
	var out []Term
	for word := range strings.FieldsFuncSeq(strings.ToLower(title), notWord) {
		padded := " " + word + " "
		for i := 0; i+gramLen <= len(padded); i++ {
			out = append(out, hash(gramSpace, padded[i:i+gramLen]))
		}
	}
	return out
}

func hashAll(names []string) []Term {
	out := make([]Term, len(names))
	for i, name := range names {
		out[i] = hash(frameSpace, name)
	}
	return out
}

// ends returns the text, or about n bytes from its start and its end.
func ends(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return text[:n*3/4] + "\n" + text[len(text)-n/4:]
}

func notWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
