package release

import (
	"slices"
	"strings"
	"time"

	"precedent/kb"
)

// A History is a repository's final releases, in the order of publication.
type History []published

type published struct {
	Version
	at    time.Time
	notes []int // the threads that its notes name
}

// NewHistory keeps what matters of the named repository's releases.
func NewHistory(repo string, releases []kb.Release) History {
	var h History
	for _, r := range releases {
		v, ok := Parse(r.Tag)
		if !ok || r.Prerelease || v.Build || v.candidate {
			continue
		}
		v.Name = r.Tag
		p := published{Version: v, at: r.PublishedAt}
		for _, ref := range kb.Mentions(r.Body, repo) {
			if strings.EqualFold(ref.Repo, repo) {
				p.notes = append(p.notes, ref.Number)
			}
		}
		h = append(h, p)
	}
	slices.SortStableFunc(h, func(a, b published) int { return a.at.Compare(b.at) })
	return h
}

// Before returns the releases that were out before the horizon, or all of them
// when it is zero.
func (h History) Before(horizon time.Time) History {
	if horizon.IsZero() {
		return h
	}
	return h[:len(h)-len(h.from(horizon))]
}

func (h History) from(moment time.Time) History {
	i, _ := slices.BinarySearchFunc(h, moment, func(p published, t time.Time) int { return p.at.Compare(t) })
	return h[i:]
}

// Naming returns the releases whose notes name a pull request that had been
// merged by then.
func (h History) Naming(pull *kb.Thread) []Version {
	var naming []Version
	for _, p := range h.from(pull.MergedAt) {
		if slices.Contains(p.notes, pull.Ref.Number) {
			naming = append(naming, p.Version)
		}
	}
	return naming
}

// After returns the first release that is sure to carry a merged pull request.
func (h History) After(pull *kb.Thread) (Version, bool) {
	later := h.from(pull.MergedAt)
	earlier := h[:len(h)-len(later)]
	line, onBranch := BranchLine(pull.Base)
	if !onBranch && (!IsTrunk(pull.Base) || len(earlier) == 0) {
		return Version{}, false
	}
	for _, p := range later {
		// Any patch release may have been cut from a branch. Only a new line is
		// sure to come from the trunk.
		if onBranch && p.Line == line || !onBranch && earlier.precede(p.Line) {
			return p.Version, true
		}
	}
	return Version{}, false
}

func (h History) precede(line Line) bool {
	return !slices.ContainsFunc(h, func(p published) bool { return p.Line.Compare(line) >= 0 })
}

// Spell returns the version as its release's tag spells it. It reports false
// for a version so far from every release that it must be another product's.
func (h History) Spell(v Version) (Version, bool) {
	near := len(h) == 0
	for _, p := range h {
		if p.Compare(v) == 0 {
			return p.Version, true
		}
		near = near || p.Major == v.Major && (p.Minor == v.Minor || p.Minor+1 == v.Minor) || v.Line == Line{p.Major + 1, 0}
	}
	return v, near
}

// IsTrunk reports whether a branch is where development happens. Old archives
// do not name the branch.
func IsTrunk(branch string) bool {
	return slices.Contains([]string{"", "main", "master", "trunk", "develop"}, branch)
}
