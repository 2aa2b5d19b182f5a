package search

import (
	"context"
	"fmt"
	"slices"
	"time"

	"precedent/indexer/cases"
	"precedent/indexer/report"
	"precedent/kb"
	"precedent/kb/redact"
)

// A Searcher searches the segments of one index. It is safe for concurrent use.
type Searcher struct {
	store  *kb.Store
	miner  *cases.Miner
	reader *report.Reader
	tables tableCache
}

// New returns a Searcher. It reads the hits of a page from the store, has the
// miner say what resolved them, and has the reader find the errors in a paste.
func New(store *kb.Store, miner *cases.Miner, reader *report.Reader) *Searcher {
	return &Searcher{store: store, miner: miner, reader: reader}
}

// CaseOf returns the case that search shows for a thread. A pull request is not
// mined: it is a fix itself, and most trackers have more of them than of issues.
func (s *Searcher) CaseOf(ctx context.Context, t *kb.Thread) (*kb.Case, error) {
	if t.Kind == kb.Pull {
		return &kb.Case{Thread: t, Resolution: kb.Resolution{Grade: kb.Unresolved}}, nil
	}
	return s.miner.Case(ctx, t, time.Time{})
}

// view returns what the scope may see of the segments.
func (s *Searcher) view(ctx context.Context, segments []Segment, scope kb.Scope) (*view, error) {
	// Asking the store hides a deleted repository before the index has caught up.
	repos, err := s.store.Repos(ctx)
	if err != nil {
		return nil, err
	}
	inScope := map[kb.RepoID]bool{}
	for _, repo := range repos {
		inScope[repo.ID] = scope.Contains(repo.ID)
	}
	parts, err := s.tables.parts(segments)
	if err != nil {
		return nil, err
	}
	return newView(parts, inScope), nil
}

// Search returns one page of the threads that match. A request that cannot be
// met is refused with a [QueryError].
func (s *Searcher) Search(ctx context.Context, segments []Segment, r Request) (*Results, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	r.Page = max(r.Page, 1)
	q, err := parse(r.Query)
	if err == nil && len(q.text) > maxPasted {
		q, err = parse(q.withText(s.condense(q.text)))
	}
	if err != nil {
		return nil, err
	}
	v, err := s.view(ctx, segments, r.Scope)
	if err != nil {
		return nil, err
	}
	threads := &loader{store: s.store}
	m, err := s.find(ctx, v, q, r, threads)
	if err != nil {
		return nil, err
	}
	results := &Results{
		Query: q.source, Total: len(m.hits), Page: r.Page, Pages: (len(m.hits) + PageSize - 1) / PageSize,
		Facets: v.facets(q, m.hits), Errors: m.errors,
	}
	first := min(results.Page-1, results.Pages) * PageSize
	if results.Hits, err = s.present(ctx, m.hits[min(first, len(m.hits)):min(first+PageSize, len(m.hits))], m.marker, threads); err != nil {
		return nil, err
	}
	return results, nil
}

func (r Request) check() error {
	if !slices.Contains([]Sort{"", Best, Newest, Oldest}, r.Sort) {
		return QueryError(fmt.Sprintf("hits are sorted by %s, %s or %s, not by %.40q", Best, Newest, Oldest, r.Sort))
	}
	if r.Page < 0 {
		return QueryError("pages are numbered from 1")
	}
	return nil
}

// matches are all the hits of a query.
type matches struct {
	hits   []scored
	marker *marker
	errors []string // those searched for, of a paste
	typed  *typed   // nil for a paste
}

// find returns the query's hits, in order as far as the requested page.
func (s *Searcher) find(ctx context.Context, v *view, q *query, r Request, threads *loader) (*matches, error) {
	// The repositories narrow the view itself: what is rare, and what is the best
	// match, is judged within them. The rest only picks among the matches, so that
	// choosing a facet's value gives as many hits as it promised.
	repos := slices.DeleteFunc(slices.Clone(q.qualifiers), func(q qualifier) bool { return q.name != byRepo })
	if err := v.restrict(repos); err != nil {
		return nil, err
	}
	m, err := s.match(v, q)
	if err != nil {
		return nil, err
	}
	if len(q.qualifiers) > len(repos) {
		allowed := slices.Clone(v.visible)
		if err := v.narrow(allowed, q.qualifiers); err != nil {
			return nil, err
		}
		m.hits = slices.DeleteFunc(m.hits, func(h scored) bool { return !allowed[h.doc] })
	}
	if m.typed == nil || len(m.typed.phrases) == 0 {
		r.Sort.first(min(r.Page, len(m.hits))*PageSize, m.hits)
		return m, nil
	}
	slices.SortFunc(m.hits, r.Sort.compare)
	return m, m.verify(ctx, threads)
}

// match takes a short query at its word. If that finds nothing and the query
// reads like an error, it may hold a name or an address that was the user's own.
func (s *Searcher) match(v *view, q *query) (_ *matches, err error) {
	if !q.pasted {
		m := &matches{typed: newTyped(q), marker: newMarker(true, lowerWords(q.text))}
		if q.text != "" && len(m.marker.terms) == 0 {
			return m, nil // only punctuation
		}
		if m.hits, err = m.typed.match(v); len(m.hits) > 0 || q.isDeliberate() || err != nil {
			return m, err
		}
	}
	text := redact.Text(q.text) // as the threads were
	p := newPasted(text, s.errorsOf(text))
	if !q.pasted && len(p.errors) == 0 && !p.hasVolatileDetail() {
		return &matches{}, nil
	}
	m, lines := &matches{}, make([][]string, len(p.lines))
	for i, l := range p.lines {
		lines[i] = l.words
	}
	for _, e := range p.errors {
		m.errors = append(m.errors, e.Text)
	}
	m.marker = newMarker(len(p.errors) == 0, lines...)
	m.hits, err = p.match(v)
	return m, err
}
