package rank

import (
	"slices"
	"strings"

	"precedent/indexer/profile"
	"precedent/indexer/report"
)

// A Level says how the errors of a report and of an earlier thread stand to each other.
type Level int

// The levels, from the worst for a match to the best.
const (
	Conflict  Level = iota // each has a specific error, and they differ
	Unshared               // the report has a specific error, and the thread has none
	NoErrors               // the report has no specific error
	SameCause              // the chains end alike, but start from different operations
	SameError              // one error line is, near enough, the other
)

// An Agreement is the best that a report's errors agree with a thread's.
type Agreement struct {
	Level     Level
	Line      int     // which of the report's errors agrees
	Signature string  // the thread's error that it agrees with
	Rarity    float64 // of what the two lines share, from 0 to 1
	InReply   bool    // the thread's error is not in its opening post
	Aside     bool    // nor did the thread's reporter post it
}

// A line is an error, cut up for comparison.
type line struct {
	profile.Error
	all   []profile.Term
	cause []profile.Term // the end of the chain
}

func newLines(errors []profile.Error) []line {
	lines := make([]line, len(errors))
	for i, e := range errors {
		lines[i] = line{Error: e, all: e.Pairs(), cause: profile.Error{Signature: cause(e.Signature)}.Pairs()}
	}
	return lines
}

// cause returns the last link of an error chain, with the links before it if it is only a word.
func cause(signature string) string {
	for end := len(signature); ; {
		end = strings.LastIndex(signature[:end], ": ")
		if end < 0 {
			return signature
		}
		if tail := signature[end+2:]; strings.Contains(tail, " ") {
			return tail
		}
	}
}

// agree compares the report's errors with the candidate's. When their opening
// posts share no error wording, only the replies are left to look at.
func (r *ruler) agree(c *Candidate, openingOverlaps bool) Agreement {
	if !slices.ContainsFunc(r.Errors, specific) {
		return Agreement{Level: NoErrors}
	}
	best, theirs, first := Agreement{Level: Unshared}, c.AllErrors(), len(c.Errors)
	if slices.ContainsFunc(theirs, func(e profile.Error) bool { return specific(e) && !e.Aside }) {
		best.Level = Conflict
	}
	if openingOverlaps {
		first = 0
	}
	for j, earlier := range newLines(theirs[first:]) {
		for i, mine := range r.lines {
			level := compareLines(mine, earlier)
			if level < SameCause || level < best.Level || !specific(mine.Error) {
				continue
			}
			a := Agreement{
				Level: level, Line: i, Signature: earlier.Signature, Rarity: r.rarity(mine, earlier),
				InReply: first+j >= len(c.Errors), Aside: earlier.Aside,
			}
			if level > best.Level || i < best.Line {
				best = a
			}
		}
	}
	return best
}

func specific(e profile.Error) bool { return e.Class >= report.Specific }

// The shares of word pairs at which two texts count as one. A name that escaped
// masking spoils two pairs.
const (
	sameLineShare  = 0.7
	sameCauseShare = 0.6
)

func compareLines(a, b line) Level {
	switch {
	case max(within(a.cause, b.all), within(b.cause, a.all)) < sameCauseShare:
		return Conflict
	case max(within(a.all, b.all), within(b.all, a.all)) < sameLineShare:
		return SameCause
	}
	return SameError
}

// within returns the share of the terms that are among the others.
func within(terms, others []profile.Term) float64 {
	found := 0
	for _, t := range terms {
		if slices.Contains(others, t) {
			found++
		}
	}
	return float64(found) / float64(max(len(terms), 1))
}

// rarity returns that of the rarest pair of words in both lines.
func (r *ruler) rarity(a, b line) float64 {
	var rarest float32
	for _, t := range a.all {
		if slices.Contains(b.all, t) {
			rarest = max(rarest, r.stats.Rarity(t))
		}
	}
	return float64(rarest)
}

// Contains reports whether a signature holds, near enough, the part of another.
func Contains(signature, part string) bool {
	pairs := profile.Error{Signature: part}.Pairs()
	return part != "" && strings.Contains(signature, part) || within(pairs, profile.Error{Signature: signature}.Pairs()) >= sameLineShare
}
