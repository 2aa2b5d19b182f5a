// Package kb is what Precedent knows: repositories, their threads, and what it
// has decided and done about them, kept in SQL.
package kb

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

type (
	// RepoID identifies a repository in one store.
	RepoID int64
	// ThreadID identifies a thread in one store.
	ThreadID int64
	// Seq is a value of the counter that numbers every change to a thread.
	Seq int64
)

// A Repo is a repository that was imported, synced or installed.
type Repo struct {
	ID           RepoID
	Name         string // owner/name
	GitHubID     int64  // zero until GitHub has been asked
	Installation int64  // zero unless the App is installed on it
	Public       bool   // false until GitHub says otherwise
}

// A Scope is the repositories that a reader may see. The zero Scope sees none.
type Scope struct {
	All   bool
	Repos []RepoID
}

// Contains reports whether the scope includes the repository.
func (s Scope) Contains(id RepoID) bool {
	return s.All || slices.Contains(s.Repos, id)
}

// A Ref names a thread as people do: owner/name#12.
type Ref struct {
	Repo   string
	Number int
}

// ParseRef reads owner/name#12.
func ParseRef(s string) (Ref, error) {
	repo, digits, _ := strings.Cut(s, "#")
	number, err := strconv.Atoi(digits)
	if err != nil || number <= 0 || strings.Count(repo, "/") != 1 {
		return Ref{}, fmt.Errorf("%q is not of the form owner/name#number", s)
	}
	return Ref{Repo: repo, Number: number}, nil
}

func (r Ref) String() string { return r.Repo + "#" + strconv.Itoa(r.Number) }

// Is reports whether both name one thread. GitHub ignores case in names.
func (r Ref) Is(other Ref) bool {
	return r.Number == other.Number && strings.EqualFold(r.Repo, other.Repo)
}

// MarshalText implements [encoding.TextMarshaler].
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Ref) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRef(string(text))
	return err
}

// Kind says which of GitHub's conversations a thread is.
type Kind string

// The kinds of thread. They share one series of numbers in a repository.
const (
	Issue      Kind = "issue"
	Pull       Kind = "pull"
	Discussion Kind = "discussion"
)

// A Person is the author of a thread or a comment.
type Person struct {
	Login       string // empty for a deleted account
	Bot         bool   // GitHub's word; much automation passes as a user
	Association string // GitHub's author_association, or empty when unknown
}

// A Thread is an issue, a pull request or a discussion, with its comments.
type Thread struct {
	ID     ThreadID // set by the store
	RepoID RepoID   // set by the store, if not by the caller
	Ref    Ref
	Kind   Kind

	GitHubID int64
	NodeID   string
	URL      string

	Title    string
	Body     string
	Author   Person
	Comments []Comment // oldest first

	Labels    []string
	OwnLabels []string // those that Precedent added, and so must not learn from
	Milestone string
	Category  string // of a discussion
	Base      string // the branch that a pull request targets
	Locked    bool

	CreatedAt   time.Time
	UpdatedAt   time.Time
	ClosedAt    time.Time // zero while open
	MergedAt    time.Time // zero unless a merged pull request
	StateReason string    // completed, not_planned, duplicate, reopened or empty

	Correction Correction
}

// Closed reports whether the thread is closed.
func (t *Thread) Closed() bool { return !t.ClosedAt.IsZero() }

// Before returns the thread as it stood just before the horizon, or t itself
// when the horizon is zero. Labels and milestones carry no dates, so a thread's
// past has none.
func (t *Thread) Before(horizon time.Time) *Thread {
	if horizon.IsZero() {
		return t
	}
	past := *t
	past.Labels, past.OwnLabels, past.Milestone, past.Locked = nil, nil, "", false
	past.Comments, past.UpdatedAt = nil, t.CreatedAt
	for _, c := range t.Comments {
		if c.CreatedAt.Before(horizon) {
			past.Comments, past.UpdatedAt = append(past.Comments, c), c.CreatedAt
		}
	}
	if !t.ClosedAt.Before(horizon) {
		past.ClosedAt, past.StateReason = time.Time{}, ""
	}
	if !t.MergedAt.Before(horizon) {
		past.MergedAt = time.Time{}
	}
	if !t.Correction.At.Before(horizon) {
		past.Correction = Correction{}
	}
	return &past
}

// A Comment is one reply in a thread.
type Comment struct {
	GitHubID  int64
	NodeID    string
	URL       string // may be empty in an archive
	Author    Person
	Body      string
	Answer    bool // the accepted answer of a discussion
	CreatedAt time.Time
	UpdatedAt time.Time // later than CreatedAt once edited; may be zero
}

// A Correction is a maintainer's word on a case. It outranks what is mined.
type Correction struct {
	Resolution string // replaces the mined passage unless empty
	URL        string // the comment that the resolution came from, if any
	Hidden     bool   // the case is never suggested
	By         string // login
	At         time.Time
}

// A Release is a published release of a repository.
type Release struct {
	Tag         string
	Name        string
	Body        string
	URL         string
	Prerelease  bool
	PublishedAt time.Time
}
