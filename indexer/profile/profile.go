// Package profile reduces a thread to the compact form in which threads are
// compared: sparse vectors of hashed terms, error signatures, and a few dated facts.
package profile

import (
	"slices"
	"time"

	"precedent/indexer/report"
	"precedent/kb"
)

// A View is one way of looking at a report's text.
type View int

// The views. Words, Title, Prose and Code draw on one vocabulary.
const (
	Words    View = iota // everything, with the title counted several times
	Title                // the title alone
	Prose                // the reporter's sentences
	Code                 // logs, code and configuration
	Pairs                // adjacent words of the title and the prose
	Grams                // the title's character n-grams, which forgive spelling
	Errors               // adjacent words of the error lines
	Frames               // stack frames
	Tests                // failing tests
	NumViews             // how many there are
)

// A Profile is a thread as the matcher sees it.
type Profile struct {
	Thread  kb.ThreadID
	Repo    kb.RepoID
	Ref     kb.Ref
	Title   string
	Kind    report.Kind
	Author  Term
	Subject Term // what the title is filed under, as in "net/http: …" or "[etcd] …"; or zero
	OS      string
	Created time.Time
	Closed  time.Time // zero while open

	// Hidden is set when a maintainer has hidden the thread, as of Corrected.
	Hidden    bool
	Corrected time.Time

	// Parent is the number of the thread that this one duplicates or backports,
	// or zero, and Folded is when that became known.
	Parent int
	Folded time.Time

	Views   [NumViews]Vector
	Errors  []Error // of the opening post, the most telling first
	Replies []Reply // people's comments, oldest first
	Later   Vector  // the words that only the replies use, reply by reply
}

// An Error is an error line's signature and how much it can tell.
type Error struct {
	Signature string
	Class     report.Class
	Vague     bool // as in report.Error
	// Aside marks an error that someone other than the reporter posted. Those
	// who say "same here" often have another problem.
	Aside bool
}

// A Reply is what one comment added to a thread.
type Reply struct {
	At     time.Time
	Words  int // how many it adds to Later
	Errors []Error
}

// Rewind removes all that happened from the horizon on. A zero horizon removes nothing.
func (p *Profile) Rewind(horizon time.Time) {
	if horizon.IsZero() {
		return
	}
	if !p.Closed.Before(horizon) {
		p.Closed = time.Time{}
	}
	if !p.Corrected.Before(horizon) {
		p.Hidden, p.Corrected = false, time.Time{}
	}
	if !p.Folded.Before(horizon) {
		p.Parent, p.Folded = 0, time.Time{}
	}
	for n := len(p.Replies); n > 0 && !p.Replies[n-1].At.Before(horizon); n-- {
		p.Replies, p.Later = p.Replies[:n-1], p.Later[:len(p.Later)-p.Replies[n-1].Words]
	}
}

// Active returns when someone last wrote in the thread.
func (p *Profile) Active() time.Time {
	if n := len(p.Replies); n > 0 {
		return p.Replies[n-1].At
	}
	return p.Created
}

// Uses reports whether anyone in the thread used the term.
func (p *Profile) Uses(t Term) bool {
	return p.Views[Words].Has(t) || p.Views[Pairs].Has(t) || slices.Contains(p.Later, t.entry())
}

// AllErrors returns the errors of the opening post and then those of the replies.
func (p *Profile) AllErrors() []Error {
	all := slices.Clip(p.Errors)
	for _, r := range p.Replies {
		all = append(all, r.Errors...)
	}
	return all
}
