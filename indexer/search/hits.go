package search

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"precedent/kb"
)

// verified is how many of the first hits have their phrases checked in the text.
const verified = 10 * PageSize

// verify drops the hits that only seemed to have a phrase: those that have its
// pairs in different places, or that a pairFilter was wrong about.
func (s *Searcher) verify(ctx context.Context, m *matches) error {
	for kept := 0; kept < min(verified, len(m.hits)); {
		next := m.hits[kept:min(verified, len(m.hits))]
		held, err := inParts(next, func(part []scored) (held []scored, err error) {
			err = s.eachThread(ctx, part, func(h scored, t *kb.Thread) error {
				if m.typed.heldBy(t) {
					held = append(held, h)
				}
				return nil
			})
			return held, err
		})
		if err != nil {
			return err
		}
		m.hits = slices.Replace(m.hits, kept, kept+len(next), held...)
		kept += len(held)
	}
	return nil
}

// present reads and marks the hits of a page.
func (s *Searcher) present(ctx context.Context, page []scored, marks *marker) ([]Hit, error) {
	return inParts(page, func(part []scored) (hits []Hit, err error) {
		m := marks.clone()
		err = s.eachThread(ctx, part, func(_ scored, t *kb.Thread) error {
			c, err := s.CaseOf(ctx, t)
			if err == nil {
				hits = append(hits, newHit(t, c, m))
			}
			return err
		})
		return hits, err
	})
}

func newHit(t *kb.Thread, c *kb.Case, m *marker) Hit {
	return Hit{
		Ref: t.Ref, Kind: t.Kind, URL: t.URL, Title: t.Title, State: stateOf(t), Labels: t.Labels,
		CreatedAt: t.CreatedAt, Comments: len(t.Comments), Hidden: t.Correction.Hidden,
		Resolution: c.Resolution, FixedIn: c.FixedIn,
		Heading: m.whole(t.Title),
		Excerpt: m.excerpt(slices.Collect(texts(t))[1:]...),
		Answer:  m.opening(c.Resolution.Text),
	}
}

// eachThread visits the hits' threads, but for those whose deletion the index has yet to hear of.
func (s *Searcher) eachThread(ctx context.Context, hits []scored, visit func(scored, *kb.Thread) error) error {
	for _, h := range hits {
		t, err := s.store.Thread(ctx, h.thread)
		if err == nil {
			err = visit(h, t)
		}
		if err != nil && !errors.Is(err, kb.ErrNotFound) {
			return err
		}
	}
	return nil
}

// inParts gives each processor a part of the hits, and joins their results in
// order. Reading threads is most of what a search with many hits costs.
func inParts[T any](hits []scored, do func(part []scored) ([]T, error)) ([]T, error) {
	const fewest = 4 // in a part
	parts := slices.Collect(slices.Chunk(hits, max(len(hits)/runtime.GOMAXPROCS(0)+1, fewest)))
	results := make([][]T, len(parts))
	var workers errgroup.Group
	for i, part := range parts {
		workers.Go(func() (err error) {
			results[i], err = do(part)
			return err
		})
	}
	err := workers.Wait()
	return slices.Concat(results...), err
}
