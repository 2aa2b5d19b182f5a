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
	shared int // words, in order
	run    int // the most of them in a row

	head     bool // each begins in its own way
	tail     bool // each ends in its own way
	replaced int  // words between the first shared one and the last
	inCause  int  // those of them in the last link
	reworded bool // past the first link, several words stand in place of others
	widest   int  // the most of them in a row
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
	words := min(a, b)
	al.reworded = al.reworded || words > 0 && max(a, b) > 1 && !inFirst
	if al.shared == 0 {
		al.tail = words > 0
		return
	}
	al.replaced, al.widest = al.replaced+words, max(al.widest, words)
	if inCause {
		al.inCause += words
	}
}

// compareLines returns SameError, LikeError or Conflict.
func compareLines(a, b line) Level {
	const (
		phrase = 3 // words in a row that are more than chance
		slack  = 8 // one word in so many may differ: a name that escaped masking
	)
	al := align(a, b)
	shorter, longer := min(len(a.words), len(b.words)), max(len(a.words), len(b.words))
	cause := min(len(a.words)-a.cause, len(b.words)-b.cause)
	switch {
	case al.run < min(phrase, longer), al.shared*3 < cause*2:
		return Conflict // they share too little
	case al.tail, al.inCause*slack > cause:
		return Conflict // the causes differ
	case al.widest > 1 && !al.head:
		return Conflict // one message with other particulars
	case al.reworded, al.replaced*slack > shorter, al.shared*5 < shorter*4, al.shared*2 < longer:
		return LikeError
	}
	return SameError
}

// Contains reports whether a signature holds, near enough, one link of another.
func Contains(signature, link string) bool {
	part := line{words: newLine(profile.Error{Signature: link}).words}
	return len(part.words) > 0 && align(part, newLine(profile.Error{Signature: signature})).shared*5 >= len(part.words)*4
}
