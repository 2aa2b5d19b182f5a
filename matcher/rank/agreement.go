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
	LikeError              // they share a cause but not what failed, or only a lesser error
	SameError              // the report's decisive error is, near enough, the thread's
)

// An Agreement is the best that a report's errors agree with a thread's.
type Agreement struct {
	Level     Level
	Line      int     // which of the report's errors agrees
	Signature string  // the thread's error that it agrees with
	Rarity    float64 // of what the two lines share, from 0 to 1
}

// An ownLine is one of the report's specific errors.
type ownLine struct {
	line
	index int
	pairs []profile.Term
}

func ownLines(errors []profile.Error) []ownLine {
	var lines []ownLine
	for i, e := range errors {
		if specific(e) {
			lines = append(lines, ownLine{newLine(e), i, e.Pairs()})
		}
	}
	return lines
}

func specific(e profile.Error) bool { return e.Class >= report.Specific }

// agree compares the report's errors with the candidate's. Its other features must be set.
func (r *ruler) agree(c *Candidate) Agreement {
	if len(r.lines) == 0 {
		return Agreement{Level: NoErrors}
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
		if e.Aside && hasOwn {
			continue
		}
		pairs := e.Pairs()
		for _, mine := range r.lines {
			rarity := r.rarestOf(mine.pairs, pairs)
			if rarity == 0 {
				continue
			}
			level := min(compareLines(mine.line, newLine(e)), r.ceiling(mine, e))
			if level >= LikeError && (level > best.Level || level == best.Level && mine.index < best.Line) {
				best = Agreement{Level: level, Line: mine.index, Signature: e.Signature, Rarity: rarity}
			}
		}
	}
	if best.Level == SameError && r.lines[0].Vague && r.causesDiffer(c) {
		best.Level = LikeError
	}
	return best
}

// causesDiffer reports whether the report and the thread each name a cause that the other lacks.
func (r *ruler) causesDiffer(c *Candidate) bool {
	lacks := func(these, others []profile.Error) bool {
		return slices.ContainsFunc(these, func(e profile.Error) bool {
			return specific(e) && !e.Vague && !e.Aside && !slices.ContainsFunc(others, func(other profile.Error) bool {
				return compareLines(newLine(e), newLine(other)) != Conflict
			})
		})
	}
	return lacks(r.Errors, c.AllErrors()) && lacks(c.AllErrors(), r.Errors)
}

// ceiling returns the most that it can mean for the two lines to agree.
func (r *ruler) ceiling(mine ownLine, theirs profile.Error) Level {
	const fewestWords = 4 // "permission denied" is not one problem
	switch {
	case !specific(theirs): // so it lacks whatever makes the report's line specific
		return Conflict
	case mine.index != r.lines[0].index, theirs.Aside:
		return LikeError
	case mine.Class < report.Fatal && min(len(mine.words), strings.Count(theirs.Signature, " ")+1) < fewestWords:
		return LikeError
	}
	return SameError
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
