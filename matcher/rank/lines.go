package rank

import (
	"cmp"
	"slices"
	"strings"

	"precedent/indexer/profile"
)

// A line is an error, cut up for comparison.
type line struct {
	profile.Error
	words []string
	// Where in words the second link of the chain begins, and the last. Both are zero if it has one.
	second, cause int
}

// maxWords bounds the cost of comparing two lines. A chain ends with its cause, so the end is kept.
const maxWords = 64

func newLine(e profile.Error) line {
	l := line{Error: e}
	for link := range strings.SplitSeq(e.Signature, ": ") {
		start := len(l.words)
		if l.words = slices.AppendSeq(l.words, strings.FieldsSeq(link)); len(l.words) > start+1 {
			// A link of one word only qualifies the one before.
			l.second, l.cause = cmp.Or(l.second, start), start
		}
	}
	extra := max(len(l.words)-maxWords, 0)
	l.words, l.second, l.cause = l.words[extra:], max(l.second-extra, 0), max(l.cause-extra, 0)
	return l
}

// An alignment is what two lines have in common, and where they part. Words that
// one line merely adds are wrapping or detail. Words that stand in place of
// different ones are disagreement.
type alignment struct {
	shared  int    // words, in order
	run     int    // the most of them in a row
	ending  int    // how many of them come last, with no more than a name between any two
	ofCause [2]int // how many of them are in each line's last link

	head     bool // each begins in its own way
	tail     int  // words replaced after the last shared one
	replaced int  // words replaced between the first shared one and the last
	inCause  int  // those of them in the last link
	widest   int  // the most of them in a row
	broken   bool // more than a name has come between two shared words
	reworded bool // past the first link, one line has a phrase that the other lacks
}

// align finds the longest common subsequence of the lines' words.
func align(a, b line) alignment {
	var longest [maxWords + 1][maxWords + 1]uint8 // of a.words[:i] and b.words[:j]
	for i, x := range a.words {
		for j, y := range b.words {
			if x == y {
				longest[i+1][j+1] = longest[i][j] + 1
			} else {
				longest[i+1][j+1] = max(longest[i][j+1], longest[i+1][j])
			}
		}
	}
	// Walk back from the causes, which matter most.
	var al alignment
	lastA, lastB, run := len(a.words), len(b.words), 0 // where the last shared word was
	for i, j := lastA, lastB; longest[i][j] > 0; {
		switch {
		case a.words[i-1] == b.words[j-1]:
			if i != lastA || j != lastB {
				run = 0
			}
			al.gap(lastA-i, lastB-j, i > a.cause && j > b.cause, i < a.second && j < b.second)
			i, j, run = i-1, j-1, run+1
			al.shared, al.run = al.shared+1, max(al.run, run)
			if !al.broken {
				al.ending++
			}
			al.ofCause[0] += min(max(i+1-a.cause, 0), 1)
			al.ofCause[1] += min(max(j+1-b.cause, 0), 1)
			lastA, lastB = i, j
		case longest[i-1][j] >= longest[i][j-1]:
			i--
		default:
			j--
		}
	}
	al.head = lastA > 0 && lastB > 0
	return al
}

// gap records how many words of its own each line has after a shared one.
func (al *alignment) gap(a, b int, inCause, inFirst bool) {
	const clause = 6 // words that add more than a detail
	words, most := min(a, b), max(a, b)
	if al.shared == 0 {
		al.tail = words
		return
	}
	al.broken = al.broken || words > 1 || most > 3
	al.replaced, al.widest = al.replaced+words, max(al.widest, words)
	al.reworded = al.reworded || !inFirst && (words > 0 && most > 1 || inCause && most >= clause)
	if inCause {
		al.inCause += words
	}
}

// phrase is how many words in a row are more than chance.
const phrase = 3

// compareLines returns SameError, LikeError or Conflict.
func compareLines(a, b line) Level {
	const (
		slack    = 8  // one word in so many may differ: a name that escaped masking
		sentence = 8  // an ending so long is one cause, whatever leads up to it
		story    = 16 // and one so long is one error, as two programs pass it on
	)
	al := align(a, b)
	shorter, longer := min(len(a.words), len(b.words)), max(len(a.words), len(b.words))
	causeA, causeB := len(a.words)-a.cause, len(b.words)-b.cause
	switch {
	case al.run < min(phrase, longer), al.ofCause[0]*3 < causeA*2 && al.ofCause[1]*3 < causeB*2:
		return Conflict // they share too little
	case al.tail > 0, al.inCause*slack > min(causeA, causeB):
		return Conflict // the causes differ
	case al.widest > 1 && !al.head && al.ending < sentence:
		return Conflict // one message with other particulars
	case al.ending >= story && al.ending >= al.run:
		return SameError
	case al.reworded, al.replaced*slack > shorter, al.shared*5 < shorter*4, al.shared*2 < longer:
		return LikeError
	}
	return SameError
}

// diverge reports whether two lines begin alike and end in different phrases.
func diverge(a, b line) bool {
	al := align(a, b)
	return al.run >= phrase && !al.head && al.tail >= phrase
}

// Contains reports whether a signature holds, near enough, one link of another.
func Contains(signature, link string) bool {
	part := line{words: newLine(profile.Error{Signature: link}).words}
	return len(part.words) > 0 && align(part, newLine(profile.Error{Signature: signature})).shared*5 >= len(part.words)*4
}
