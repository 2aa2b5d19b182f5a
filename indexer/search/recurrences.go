package search

import (
	"context"
	"errors"
	"slices"
	"time"

	"precedent/kb"
)

const (
	sightingsListed = 10
	// maxMonths bounds the chart of a case whose reports have wrong dates.
	maxMonths = 30 * 12
)

// Recurrences returns when a case was reported within the scope.
func (s *Searcher) Recurrences(ctx context.Context, segments []Segment, scope kb.Scope, c *kb.Case) (*Recurrences, error) {
	v, err := s.view(ctx, segments, scope)
	if err != nil {
		return nil, err
	}
	rows, err := s.reportsOf(ctx, v, scope, c)
	if err != nil {
		return nil, err
	}
	r := &Recurrences{Total: len(rows), Months: []Month{}, Latest: []Sighting{}}
	var times []time.Time
	for _, row := range rows {
		if times = append(times, row.createdAt()); row.thread == c.Thread.ID || len(r.Latest) == sightingsListed {
			continue
		}
		switch t, err := s.store.Thread(ctx, row.thread); {
		case err == nil:
			r.Latest = append(r.Latest, sighting(t))
		case !errors.Is(err, kb.ErrNotFound):
			return nil, err
		}
	}
	if len(times) > 0 {
		r.Months = byMonth(times, times[len(times)-1], times[0])
	}
	return r, nil
}

// reportsOf returns the threads that report a case, newest first.
func (s *Searcher) reportsOf(ctx context.Context, v *view, scope kb.Scope, c *kb.Case) (rows []*row, _ error) {
	threads := []*kb.Thread{c.Thread}
	for _, ref := range c.Duplicates {
		switch t, err := s.store.ThreadByRef(ctx, ref); {
		case err == nil:
			threads = append(threads, t)
		case !errors.Is(err, kb.ErrNotFound):
			return nil, err
		}
	}
	for _, t := range threads {
		if scope.Contains(t.RepoID) {
			rows = append(rows, &row{thread: t.ID, created: max(t.CreatedAt.Unix(), 1)})
		}
	}
	if own := s.complaints(c.Thread); len(own) > 0 {
		docs, err := v.reports(own[0].key)
		if err != nil {
			return nil, err
		}
		for _, doc := range docs {
			rows = append(rows, v.row(doc))
		}
	}
	slices.SortFunc(rows, newer)
	return slices.CompactFunc(rows, func(a, b *row) bool { return a.thread == b.thread }), nil
}

func sighting(t *kb.Thread) Sighting {
	return Sighting{Ref: t.Ref, Title: t.Title, CreatedAt: t.CreatedAt}
}

func monthOf(t time.Time) time.Time {
	year, month, _ := t.UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}

// byMonth counts the times in each month from the first's to the last's.
func byMonth(times []time.Time, first, last time.Time) (months []Month) {
	counts := map[time.Time]int{}
	for _, t := range times {
		counts[monthOf(t)]++
	}
	for month := monthOf(last); !month.Before(monthOf(first)) && len(months) < maxMonths; month = month.AddDate(0, -1, 0) {
		months = append(months, Month{Start: month, Reports: counts[month]})
	}
	slices.Reverse(months)
	return months
}
