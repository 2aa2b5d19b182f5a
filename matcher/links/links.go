// Package links reads the links that people made between a tracker's issues.
// They are the only record of which reports were the same problem, and an
// incomplete one: most repeats are never marked.
package links

import (
	"context"
	"strings"
	"time"

	"precedent/indexer/cases"
	"precedent/kb"
)

// A Graph holds one repository's links, by thread number.
type Graph struct {
	linked map[pair]time.Time // when either first mentioned the other
	parent map[int]duplicate
}

type pair struct{ low, high int }

func newPair(a, b int) pair { return pair{min(a, b), max(a, b)} }

type duplicate struct {
	of    int
	since time.Time
}

// maxListed is how many threads a text may mention before it is a list, not a claim about any.
const maxListed = 5

// Read returns the links between the repository's issues and discussions.
func Read(ctx context.Context, store *kb.Store, repo kb.RepoID) (*Graph, error) {
	g := &Graph{linked: map[pair]time.Time{}, parent: map[int]duplicate{}}
	for t, err := range store.Threads(ctx, repo) {
		if err != nil {
			return nil, err
		}
		if t.Kind == kb.Pull {
			continue
		}
		g.add(t.Ref, kb.Mentions(t.Title+"\n"+t.Body, t.Ref.Repo), t.CreatedAt)
		for _, c := range t.Comments {
			// Precedent's own suggestions confirm nothing.
			if refs := kb.Mentions(c.Body, t.Ref.Repo); len(refs) > 0 && !cases.Automated(c) {
				g.add(t.Ref, refs, c.CreatedAt)
			}
		}
		if original, since, ok := cases.DuplicateOf(t); ok {
			g.parent[t.Ref.Number] = duplicate{original.Number, since}
		}
	}
	return g, nil
}

func (g *Graph) add(from kb.Ref, refs []kb.Ref, at time.Time) {
	if len(refs) > maxListed {
		return
	}
	for _, to := range refs {
		p := newPair(from.Number, to.Number)
		if first, known := g.linked[p]; strings.EqualFold(to.Repo, from.Repo) && (!known || at.Before(first)) {
			g.linked[p] = at
		}
	}
}

// Duplicates reports whether, before the horizon, the two had been marked as
// duplicates of each other or of a third. A zero horizon is now.
func (g *Graph) Duplicates(a, b int, horizon time.Time) bool {
	return g.original(a, horizon) == g.original(b, horizon)
}

// Connected reports whether, before the horizon, the two had been marked as
// duplicates, or either had mentioned the other.
func (g *Graph) Connected(a, b int, horizon time.Time) bool {
	at, linked := g.linked[newPair(a, b)]
	return linked && before(at, horizon) || g.Duplicates(a, b, horizon)
}

// original follows duplicates to their end. Of a cycle, it takes the lowest number.
func (g *Graph) original(number int, horizon time.Time) int {
	const longestChain = 16
	lowest := number
	for step := range 2 * longestChain {
		d, ok := g.parent[number]
		if !ok || !before(d.since, horizon) {
			return number
		}
		if number = d.of; step == longestChain {
			lowest = number
		}
		lowest = min(lowest, number)
	}
	return lowest
}

func before(t, horizon time.Time) bool { return horizon.IsZero() || t.Before(horizon) }
