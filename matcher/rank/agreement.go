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
	Conflict  Level = iota // each has an error of its own, and they share none
	Unshared               // the report has a specific error, and the thread has none
	NoErrors               // the report has no specific error
	LikeError              // they share a cause but not what failed, or a line that says little
	SameError              // one of the report's errors is, near enough, the thread's
)

// An Agreement is the best that a report's errors agree with a thread's.
type Agreement struct {
	Level     Level
	Line      int     // which of the report's errors agrees
	Signature string  // the thread's error that it agrees with
	Rarity    float64 // of what the two lines share, from 0 to 1
	// Unmatched are the thread's other specific errors: those that come before
	// the shared one, or all if the report has others too. Either may be noise,
	// or the real cause beneath a shared wrapper.
	Unmatched []profile.Error
}

// An ownLine is one of the report's errors.
type ownLine struct {
	line
	pairs []profile.Term
}

func ownLines(errors []profile.Error) []ownLine {
	lines := make([]ownLine, len(errors))
	for i, e := range errors {
		lines[i] = ownLine{newLine(e), e.Pairs()}
	}
	return lines
}

func specific(e profile.Error) bool { return e.Class >= report.Specific }

// agree compares the report's errors with the candidate's. Its similarities must be set.
func (r *ruler) agree(c *Candidate) Agreement {
	if len(r.Errors) == 0 || !specific(r.Errors[0]) {
		return Agreement{Level: r.agreeOnSymptoms(c)}
	}
	best, theirs := Agreement{Level: Unshared}, c.AllErrors()
	hasOwn := slices.ContainsFunc(theirs, func(e profile.Error) bool { return specific(e) && !e.Aside })
	if hasOwn {
		best.Level = Conflict
	}
	if c.Features[errorWording] == 0 {
		theirs = theirs[len(c.Errors):] // only the replies are left to look at
	}
	for _, e := range theirs {
		if !specific(e) || e.Aside && hasOwn {
			continue
		}
		pairs := e.Pairs()
		for i, mine := range r.lines {
			rarity := r.rarestOf(mine.pairs, pairs)
			if rarity == 0 || !specific(mine.Error) {
				continue
			}
			level := min(compareLines(mine.line, newLine(e)), r.ceiling(c, mine.line, e))
			if level >= LikeError && (level > best.Level || level == best.Level && i < best.Line) {
				best = Agreement{Level: level, Line: i, Signature: e.Signature, Rarity: rarity}
			}
		}
	}
	return r.weighTheRest(c, best)
}

// weighTheRest lowers an agreement on a lesser line when each has a better one of its own.
func (r *ruler) weighTheRest(c *Candidate, a Agreement) Agreement {
	mine := r.Errors[a.Line]
	if a.Level < LikeError || mine.Class == report.Fatal && !mine.Vague {
		return a
	}
	theirs := c.AllErrors()
	if len(unmatched(r.Errors, theirs)) == 0 {
		better := theirs[:slices.IndexFunc(theirs, func(e profile.Error) bool { return e.Signature == a.Signature })]
		a.Unmatched = unmatched(better, r.Errors)
		return a
	}
	a.Unmatched = unmatched(theirs, r.Errors)
	secondInBoth := a.Line > 0 && slices.IndexFunc(c.Errors, func(e profile.Error) bool { return e.Signature == a.Signature }) > 0
	if secondInBoth || len(a.Unmatched) > 0 && (a.Line > 0 || mine.Vague) {
		a.Level = LikeError
	}
	return a
}

// agreeOnSymptoms finds a conflict where the two show one symptom with different reasons.
func (r *ruler) agreeOnSymptoms(c *Candidate) Level {
	if c.Features[errorWording] == 0 {
		return NoErrors
	}
	level := NoErrors
	for _, e := range c.Errors {
		switch theirs := newLine(e); {
		case compareLines(r.lines[0].line, theirs) >= LikeError:
			return NoErrors
		case diverge(r.lines[0].line, theirs):
			level = Conflict
		}
	}
	return level
}

// unmatched returns the reporter's errors that name a cause and are like none of the others.
func unmatched(errors, others []profile.Error) []profile.Error {
	return slices.DeleteFunc(slices.Clone(errors), func(e profile.Error) bool {
		return !specific(e) || e.Vague || e.Aside || slices.ContainsFunc(others, func(other profile.Error) bool {
			return compareLines(newLine(e), newLine(other)) >= LikeError
		})
	})
}

// ceiling returns the most that it can mean for the two lines to agree.
func (r *ruler) ceiling(c *Candidate, mine line, theirs profile.Error) Level {
	const fewestWords = 4 // "permission denied" is not one problem
	switch {
	case mine.Class < r.Errors[0].Class: // the report's program stopped on another error
	case theirs.Aside:
	case isStock(mine.Signature) && c.Features[frames] < sameStack:
	case mine.Class < report.Fatal && min(len(mine.words), strings.Count(theirs.Signature, " ")+1) < fewestWords:
	default:
		return SameError
	}
	return LikeError
}

// stock are the messages that runtimes and build tools have for any bug. Only the
// stack tells one from another.
var stock = []string{
	"runtime error: ", "nil pointer dereference", "nullpointerexception", "segmentation ", "bus error", "unexpected signal",
	"stack overflow", "out of memory", "data race", "test killed", "make: ",
}

func isStock(signature string) bool {
	return slices.ContainsFunc(stock, func(s string) bool { return strings.Contains(signature, s) })
}

// rarestOf returns the rarity of the rarest term in both lists, or zero.
func (r *ruler) rarestOf(a, b []profile.Term) float64 {
	var rarest float32
	for _, t := range a {
		if slices.Contains(b, t) {
			rarest = max(rarest, r.stats.Rarity(t))
		}
	}
	return float64(rarest)
}
