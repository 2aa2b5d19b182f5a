package cases

import (
	"context"
	"errors"
	"slices"
	"time"

	"precedent/indexer/cases/release"
	"precedent/kb"
)

// Limits on how far a case reaches, well above what trackers hold.
const (
	maxHops    = 8   // from a thread to its canonical case
	maxRelated = 200 // duplicates, backports and pull requests of one case
)

// A dossier is everything that bears on one case, as it stood at the horizon.
type dossier struct {
	main       *conversation
	duplicates []*kb.Thread
	backports  []*kb.Thread // issues that track the fix on a release branch
	pulls      []*kb.Thread // merged, and fixing the case
	picks      []*kb.Thread // merged, and carrying those to other branches
	steps      []*kb.Thread // merged, and part of the work; they may be quoted, but prove no fix
	reverts    []*kb.Thread // merged, and taking the fix back, from the trunk or from one line
	void       []kb.Ref     // said to fix the case, but not merged, or reverted
	releases   release.History
	staff      staff
}

// A gatherer loads a dossier from one repository.
type gatherer struct {
	store   *kb.Store
	repo    kb.RepoID
	horizon time.Time
	seen    map[int]bool // by number
	dossier
}

func (m *Miner) gather(ctx context.Context, t *kb.Thread, horizon time.Time) (*dossier, error) {
	roster, err := m.roster(ctx, t.RepoID)
	if err != nil {
		return nil, err
	}
	g := gatherer{store: m.store, repo: t.RepoID, horizon: horizon}
	g.staff = staff{roster, horizon}
	if t, err = g.canonical(ctx, t.Before(horizon)); err != nil {
		return nil, err
	}
	g.main, g.seen = converse(t, g.staff), map[int]bool{t.Ref.Number: true}
	if err := g.addNamed(ctx, g.main.claimedFixes(), func(*kb.Thread) bool { return true }); err != nil {
		return nil, err
	}
	if err := g.addMentioning(ctx, t); err != nil {
		return nil, err
	}
	if err := g.addDiscussed(ctx); err != nil {
		return nil, err
	}
	g.dropReverted()
	releases, err := m.releases(ctx, kb.Repo{ID: t.RepoID, Name: t.Ref.Repo})
	g.releases = releases.Before(horizon)
	return &g.dossier, err
}

// canonical follows duplicates, backports and fixes to the thread they are about.
func (g *gatherer) canonical(ctx context.Context, t *kb.Thread) (*kb.Thread, error) {
	path := []*kb.Thread{t}
	for range maxHops {
		next, err := g.parent(ctx, t)
		if next == nil {
			return t, err
		}
		if i := slices.IndexFunc(path, func(p *kb.Thread) bool { return p.Ref.Is(next.Ref) }); i >= 0 {
			// Each was closed in favour of the other. Wherever one starts, take the oldest.
			return slices.MinFunc(path[i:], byNumber), nil
		}
		t, path = next, append(path, next)
	}
	return t, nil
}

func byNumber(a, b *kb.Thread) int { return a.Ref.Number - b.Ref.Number }

// parent returns the thread that t should be folded into, if there is one.
func (g *gatherer) parent(ctx context.Context, t *kb.Thread) (*kb.Thread, error) {
	if ref, ok := BackportOf(t); ok {
		return g.load(ctx, ref)
	}
	ref, _, ok := DuplicateOf(t)
	if t.Kind == kb.Pull {
		closes, linked := addressed(t)
		if issues := slices.Concat(closes, linked); len(issues) > 0 && !isBackport(t) {
			ref, ok = issues[0], true
		}
	}
	if !ok {
		return nil, nil
	}
	next, err := g.load(ctx, ref)
	if next == nil || next.Kind == kb.Pull {
		return nil, err
	}
	return next, nil
}

// load returns a thread as it stood at the horizon, or nil if it is out of reach.
func (g *gatherer) load(ctx context.Context, ref kb.Ref) (*kb.Thread, error) {
	t, err := g.store.ThreadByRef(ctx, ref)
	if errors.Is(err, kb.ErrNotFound) {
		return nil, nil
	} else if err != nil || !g.reaches(t) {
		return nil, err
	}
	return t.Before(g.horizon), nil
}

func (g *gatherer) reaches(t *kb.Thread) bool {
	return t.RepoID == g.repo && (g.horizon.IsZero() || t.CreatedAt.Before(g.horizon))
}

// addDiscussed looks for a validated fix that nobody called one. A pull request
// that was merged before the report is its cause, and one on another topic an aside.
func (g *gatherer) addDiscussed(ctx context.Context) error {
	if len(g.pulls) > 0 {
		return nil
	}
	refs, topic := g.main.discussedFixes()
	return g.addNamed(ctx, refs, func(pull *kb.Thread) bool {
		return pull.MergedAt.After(g.main.thread.CreatedAt) && stemsIn(pull.Title).shared(topic) > 0
	})
}

// addNamed adds those of the pull requests that the thread names which fit as its fix.
func (g *gatherer) addNamed(ctx context.Context, refs []kb.Ref, fits func(*kb.Thread) bool) error {
	for _, ref := range refs {
		t, err := g.load(ctx, ref)
		switch {
		case err != nil:
			return err
		case t == nil || t.Kind != kb.Pull || g.seen[ref.Number]:
		case t.MergedAt.IsZero():
			g.void = append(g.void, ref)
		case fits(t):
			g.pulls = append(g.pulls, t)
			if err := g.follow(ctx, t); err != nil {
				return err
			}
		}
	}
	return nil
}

// addMentioning adds the threads that mention t and belong to its case.
func (g *gatherer) addMentioning(ctx context.Context, t *kb.Thread) error {
	others, err := g.store.Mentioning(ctx, t.Ref)
	if err != nil {
		return err
	}
	slices.SortFunc(others, byNumber)
	for _, other := range others {
		if !g.reaches(other) || g.seen[other.Ref.Number] || len(g.seen) > maxRelated {
			continue
		}
		other = other.Before(g.horizon)
		if list := g.place(other, t); list != nil {
			*list = append(*list, other)
			if err := g.follow(ctx, other); err != nil {
				return err
			}
		} else if t == g.main.thread && len(g.steps) < maxRelated && worksOn(other, t) {
			g.steps = append(g.steps, other)
		}
	}
	return nil
}

// follow adds what belongs to the case by way of t.
func (g *gatherer) follow(ctx context.Context, t *kb.Thread) error {
	g.seen[t.Ref.Number] = true
	return g.addMentioning(ctx, t)
}

// place returns the list where other belongs, given that it mentions t.
func (g *gatherer) place(other, t *kb.Thread) *[]*kb.Thread {
	switch {
	case other.Kind == kb.Pull && other.MergedAt.IsZero():
	case g.undoes(other):
		return &g.reverts
	case g.restores(other) && isBackport(other):
		return &g.picks
	case g.restores(other):
		return &g.pulls
	case slices.Contains(g.reverts, t):
	case slices.Contains(g.picks, t): // it may be a batch, and what mentions that can be about any change in it
	case other.Kind == kb.Pull && carries(other, t):
		return &g.picks
	case other.Kind == kb.Pull:
		if t.Kind != kb.Pull && fixes(other, t) {
			return &g.pulls
		}
	case carries(other, t):
		// Anyone can open an issue with such a title, and close it.
		if other.Milestone != "" || other.Author.Bot || isContributor(other.Author) || g.staff.includes(other.Author) {
			return &g.backports
		}
	case t.Kind != kb.Pull:
		if ref, _, ok := DuplicateOf(other); ok && ref.Is(t.Ref) {
			return &g.duplicates
		}
	}
	return nil
}
