package matcher

import (
	"context"
	"errors"
	"slices"
	"strings"

	"precedent/indexer"
	"precedent/indexer/profile"
	"precedent/kb"
	"precedent/matcher/rank"
)

const (
	maxCandidates = 100 // how many threads are ranked
	maxMatches    = 10  // how many cases are kept
	maxSameError  = 20  // how many more, if they are closed and have the same error
)

// A match is an earlier case, by way of its thread that is most like the report.
type match struct {
	*rank.Candidate
	head   *profile.Profile // the case's canonical thread
	rank   int              // its place, from 1
	sure   float64          // the confidence that it is the same problem
	mined  *kb.Case         // nil until it is needed
	answer profile.Vector   // the words of its resolution

	withdrawn bool // mining found it gone, hidden, muted or the report's own
}

// Candidates returns the earlier threads that would be ranked for a report,
// with their features. It is what a model is trained on.
func (m *Matcher) Candidates(ctx context.Context, q Query) ([]rank.Candidate, error) {
	r, err := m.read(ctx, q)
	if err != nil {
		return nil, err
	}
	return m.candidates(r)
}

func (m *Matcher) candidates(r *reading) ([]rank.Candidate, error) {
	earlier, err := m.index.Candidates(indexer.Lookup{
		Report: r.profile, Stats: r.tracker.Stats, Scope: r.Scope, Horizon: r.Horizon, Limit: maxCandidates,
	})
	if err != nil {
		return nil, err
	}
	earlier = slices.DeleteFunc(earlier, r.is)
	return rank.Measure(r.profile, r.tracker.Stats, earlier, r.hasCited), nil
}

// match returns the best earlier cases. Duplicates and backports count towards their original.
func (m *Matcher) match(r *reading) ([]*match, error) {
	candidates, err := m.candidates(r)
	if err != nil {
		return nil, err
	}
	var matches []*match
	for _, c := range m.model.Rank(candidates) {
		if n := len(matches); n >= maxMatches && (c.Agreement.Level != rank.SameError || c.Closed.IsZero() || n >= maxMatches+maxSameError) {
			continue
		}
		head, err := m.head(r, c.Profile)
		if err != nil {
			return nil, err
		}
		if r.is(head) || head.Hidden || c.Hidden || r.mutes(head.Ref.String()) {
			continue
		}
		if i := slices.IndexFunc(matches, func(other *match) bool { return other.head.Thread == head.Thread }); i >= 0 {
			matches[i].pool(c)
		} else {
			c.Cited = c.Cited || r.hasCited(head)
			matches = append(matches, &match{Candidate: c, head: head, rank: len(matches) + 1, sure: c.Linked})
		}
	}
	return matches, nil
}

// pool adds the evidence of another of the case's threads.
func (c *match) pool(other *rank.Candidate) {
	c.Cited = c.Cited || other.Cited
	c.Linked = max(c.Linked, other.Linked)
	c.sure = c.Linked
	if other.Agreement.Level > c.Agreement.Level {
		c.Agreement = other.Agreement
	}
}

// head follows duplicates and backports to their original.
func (m *Matcher) head(r *reading, p *profile.Profile) (*profile.Profile, error) {
	const longestChain = 5 // which also ends a cycle
	for range longestChain {
		if p.Parent == 0 {
			break
		}
		parent, err := m.index.Profile(p.Repo, p.Parent)
		if errors.Is(err, kb.ErrNotFound) || err == nil && !r.Horizon.IsZero() && !parent.Created.Before(r.Horizon) {
			break
		}
		if err != nil {
			return nil, err
		}
		p = parent
		p.Rewind(r.Horizon)
	}
	return p, nil
}

// mine sets the match's case, or else withdraws the match. The index may be
// behind the store, so the store has the last word on what may be suggested.
func (m *Matcher) mine(ctx context.Context, r *reading, c *match) error {
	if c.mined != nil || c.withdrawn {
		return nil
	}
	t, err := m.store.Thread(ctx, c.head.Thread)
	// A database restored from a backup gives its later IDs to other threads.
	if errors.Is(err, kb.ErrNotFound) || err == nil && (t.RepoID != c.head.Repo || t.Ref.Number != c.head.Ref.Number) {
		c.withdrawn = true
		return nil
	}
	if err != nil {
		return err
	}
	mined, err := m.index.Miner().Case(ctx, t, r.Horizon)
	if err != nil {
		return err
	}
	t = mined.Thread
	if c.withdrawn = t.Correction.Hidden || r.isAt(t.RepoID, t.Ref.Number) || r.mutes(t.Ref.String()); !c.withdrawn {
		c.mined, c.answer = mined, profile.Text(mined.Resolution.Text)
	}
	return nil
}

// is reports whether the thread is the report itself.
func (r *reading) is(p *profile.Profile) bool { return r.isAt(p.Repo, p.Ref.Number) }

func (r *reading) isAt(repo kb.RepoID, number int) bool {
	return repo == r.home && number == r.Thread.Ref.Number
}

func (r *reading) hasCited(p *profile.Profile) bool { return slices.ContainsFunc(r.cites, p.Ref.Is) }

func (r *reading) mutes(ref string) bool {
	return slices.ContainsFunc(r.Muted, func(muted string) bool { return strings.EqualFold(muted, ref) })
}
