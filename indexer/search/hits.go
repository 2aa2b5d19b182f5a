package search

import (
	"context"
	"errors"
	"slices"
	"sync"

	"precedent/indexer/parallel"
	"precedent/kb"
)

// verified is how many of the first hits have their phrases checked in the text.
const verified = 10 * PageSize

// verify drops the hits that only seemed to have a phrase: those that have its
// pairs in different places, or that a pairFilter was wrong about.
func (m *matches) verify(ctx context.Context, threads *loader) error {
	for kept := 0; kept < min(verified, len(m.hits)); {
		next := m.hits[kept:min(verified, len(m.hits))]
		held, err := fromThreads(ctx, threads, next, func(h scored, t *kb.Thread) (scored, bool, error) {
			return h, m.typed.heldBy(t), nil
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
func (s *Searcher) present(ctx context.Context, page []scored, m *marker, threads *loader) ([]Hit, error) {
	// A page may be all duplicates of one case, and to mine that reads every one of them.
	var mined sync.Map // from the kb.Ref of each of a case's threads to the *kb.Case
	caseOf := func(t *kb.Thread) (*kb.Case, error) {
		if c, ok := mined.Load(t.Ref); ok {
			return c.(*kb.Case), nil
		}
		c, err := s.CaseOf(ctx, t)
		if err == nil {
			for _, ref := range append([]kb.Ref{c.Thread.Ref}, c.Duplicates...) {
				mined.Store(ref, c)
			}
		}
		return c, err
	}
	return fromThreads(ctx, threads, page, func(_ scored, t *kb.Thread) (Hit, bool, error) {
		c, err := caseOf(t)
		if err != nil {
			return Hit{}, false, err
		}
		return Hit{
			Ref: t.Ref, Kind: t.Kind, URL: t.URL, Title: t.Title, State: stateOf(t), Labels: t.Labels,
			CreatedAt: t.CreatedAt, Comments: len(t.Comments), Hidden: t.Correction.Hidden,
			Resolution: c.Resolution, FixedIn: c.FixedIn,
			Heading: m.whole(t.Title),
			Excerpt: m.excerpt(slices.Collect(texts(t))[1:]...),
			Answer:  m.opening(c.Resolution.Text),
		}, true, nil
	})
}

// A loader loads the threads of one search. It keeps the first few, since those
// whose phrases were checked first are the ones that the first page shows.
type loader struct {
	store *kb.Store

	mu   sync.Mutex
	kept []*kb.Thread
}

func (l *loader) load(ctx context.Context, id kb.ThreadID) (*kb.Thread, error) {
	l.mu.Lock()
	kept := l.kept
	l.mu.Unlock()
	if i := slices.IndexFunc(kept, func(t *kb.Thread) bool { return t.ID == id }); i >= 0 {
		return kept[i], nil
	}
	t, err := l.store.Thread(ctx, id)
	l.mu.Lock()
	defer l.mu.Unlock()
	if err == nil && len(l.kept) < PageSize {
		l.kept = append(l.kept, t)
	}
	return t, err
}

// fromThreads returns, in order, what read keeps of each hit's thread.
func fromThreads[T any](ctx context.Context, threads *loader, hits []scored, read func(scored, *kb.Thread) (T, bool, error)) ([]T, error) {
	values, keep := make([]T, len(hits)), make([]bool, len(hits))
	err := parallel.Each(len(hits), func(i int) error {
		t, err := threads.load(ctx, hits[i].thread)
		if err == nil {
			values[i], keep[i], err = read(hits[i], t)
		}
		if errors.Is(err, kb.ErrNotFound) {
			return nil // deleted, and the index has yet to hear
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	kept := values[:0]
	for i, value := range values {
		if keep[i] {
			kept = append(kept, value)
		}
	}
	return kept, nil
}
