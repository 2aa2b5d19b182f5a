package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"
	"strconv"
	"time"

	"precedent/indexer/report"
	"precedent/kb"
)

const (
	problemsListed = 15
	monthsCharted  = 12
	// A problem is rising when, since the latest release, it is reported at
	// risingFactor times the rate of the baseline before it.
	risingFactor = 2
	baseline     = 180 * 24 * time.Hour
	// An unanswered problem keeps coming if it was last reported this recently.
	stillComing = 365 * 24 * time.Hour
)

// An errorReport is a document that reports an error.
type errorReport struct {
	key      string
	order    uint64 // the key as a number, which is quicker to compare
	doc      uint32
	resolved bool
	row      // a copy, since an error's reports are read together and are far apart in the table
}

// errorReports returns the part's reports in order of key.
func (p *part) errorReports() ([]errorReport, error) {
	if known := p.reports.Load(); known != nil {
		return *known, nil
	}
	keys, err := p.Terms(errorsField)
	if err != nil {
		return nil, err
	}
	resolved := make([]bool, len(p.rows))
	for _, t := range p.tags[byGrade] {
		for _, doc := range t.docs {
			resolved[doc] = t.value != string(kb.Unresolved)
		}
	}
	var list []errorReport
	for _, key := range keys {
		order, err := strconv.ParseUint(key, 16, 64)
		if err != nil {
			return nil, err
		}
		err = p.Postings(errorsField, key, func(doc, frequency uint64) {
			if frequency == reported {
				list = append(list, errorReport{key, order, uint32(doc), resolved[doc], p.rows[doc]})
			}
		})
		if err != nil {
			return nil, err
		}
	}
	p.reports.Store(&list)
	return list, nil
}

// A series is the reports of one error in one repository.
type series struct {
	key      string
	rows     []*row // newest first
	resolved int
	release  kb.Release // the repository's latest, if it has one
}

// eachError lends visit the visible reports of each error in turn.
func (v *view) eachError(visit func([]*errorReport)) (err error) {
	lists := make([][]errorReport, len(v.parts))
	for i := range v.parts {
		if lists[i], err = v.parts[i].errorReports(); err != nil {
			return err
		}
	}
	for reports := []*errorReport(nil); ; reports = reports[:0] {
		var next *errorReport
		for _, list := range lists {
			if len(list) > 0 && (next == nil || list[0].order < next.order) {
				next = &list[0]
			}
		}
		if next == nil {
			return nil
		}
		for i := range lists {
			for ; len(lists[i]) > 0 && lists[i][0].order == next.order; lists[i] = lists[i][1:] {
				if r := &lists[i][0]; v.visible[v.parts[i].base+docID(r.doc)] {
					reports = append(reports, r)
				}
			}
		}
		visit(reports)
	}
}

// allSeries returns the errors that were reported more than once by now.
func (v *view) allSeries(now time.Time) (all []*series, _ error) {
	err := v.eachError(func(reports []*errorReport) {
		reports = slices.DeleteFunc(reports, func(r *errorReport) bool { return r.created > now.Unix() })
		slices.SortFunc(reports, func(a, b *errorReport) int {
			if a.repo != b.repo {
				return cmp.Compare(a.repo, b.repo)
			}
			return newer(&a.row, &b.row)
		})
		for len(reports) >= 2 {
			n := 1
			for n < len(reports) && reports[n].repo == reports[0].repo {
				n++
			}
			if n >= 2 {
				all = append(all, newSeries(reports[:n]))
			}
			reports = reports[n:]
		}
	})
	return all, err
}

func newSeries(reports []*errorReport) *series {
	s := &series{key: reports[0].key, rows: make([]*row, len(reports))}
	for i, r := range reports {
		if s.rows[i] = &r.row; r.resolved {
			s.resolved++
		}
	}
	return s
}

func (s *series) hasRowsOf(other *series) bool {
	return slices.EqualFunc(s.rows, other.rows, func(a, b *row) bool { return a.thread == b.thread })
}

// since counts the reports from a moment on.
func (s *series) since(t time.Time) int {
	return sort.Search(len(s.rows), func(i int) bool { return s.rows[i].created < t.Unix() })
}

func (s *series) sinceRelease() int {
	if s.release.Tag == "" {
		return 0
	}
	return s.since(s.release.PublishedAt)
}

func (s *series) rising(now time.Time) bool {
	after, published := s.sinceRelease(), s.release.PublishedAt
	before := s.since(published.Add(-baseline)) - after
	return after >= 2 && float64(after)*baseline.Hours() >= risingFactor*float64(before)*now.Sub(published).Hours()
}

// Recurring returns the errors that keep being reported within the scope.
func (s *Searcher) Recurring(ctx context.Context, segments []Segment, scope kb.Scope, now time.Time) (*Recurring, error) {
	v, err := s.view(ctx, segments, scope)
	if err != nil {
		return nil, err
	}
	all, err := v.allSeries(now)
	if err != nil {
		return nil, err
	}
	if err := s.addReleases(ctx, all, now); err != nil {
		return nil, err
	}
	slices.SortFunc(all, func(a, b *series) int {
		if order := cmp.Or(cmp.Compare(len(b.rows), len(a.rows)), newer(a.rows[0], b.rows[0])); order != 0 {
			return order
		}
		return cmp.Compare(a.key, b.key)
	})
	rising := slices.DeleteFunc(slices.Clone(all), func(s *series) bool { return !s.rising(now) })
	slices.SortStableFunc(rising, func(a, b *series) int { return cmp.Compare(b.sinceRelease(), a.sinceRelease()) })
	unanswered := slices.DeleteFunc(slices.Clone(all), func(s *series) bool {
		return s.resolved > 0 || s.since(now.Add(-stillComing)) == 0
	})

	r := &Recurring{}
	if r.MostReported, err = s.problems(ctx, all, now); err != nil {
		return nil, err
	}
	if r.Rising, err = s.problems(ctx, rising, now); err != nil {
		return nil, err
	}
	r.Unanswered, err = s.problems(ctx, unanswered, now)
	return r, err
}

func (s *Searcher) addReleases(ctx context.Context, all []*series, now time.Time) error {
	latest := map[kb.RepoID]kb.Release{}
	for _, one := range all {
		repo := one.rows[0].repo
		if _, known := latest[repo]; !known {
			releases, err := s.store.Releases(ctx, repo)
			if err != nil {
				return err
			}
			latest[repo] = kb.Release{}
			for _, r := range releases {
				if !r.Prerelease && !r.PublishedAt.IsZero() && !r.PublishedAt.After(now) {
					latest[repo] = r
				}
			}
		}
		one.release = latest[repo]
	}
	return nil
}

// problems describes the first of the series. Errors that always come together
// are one problem.
func (s *Searcher) problems(ctx context.Context, all []*series, now time.Time) ([]Problem, error) {
	problems := []Problem{}
	var listed []*series
	for _, one := range all {
		if len(problems) == problemsListed {
			break
		}
		if slices.ContainsFunc(listed, func(other *series) bool { return one.hasRowsOf(other) }) {
			continue
		}
		t, err := s.store.Thread(ctx, one.rows[0].thread)
		if err != nil && !errors.Is(err, kb.ErrNotFound) {
			return nil, err
		}
		if text := s.wording(t, one.key); text != "" { // or else the index is behind
			problems, listed = append(problems, one.problem(t, text, now)), append(listed, one)
		}
	}
	return problems, nil
}

func (s *Searcher) complaints(t *kb.Thread) []complaint {
	return complaints(s.reader.Read(report.Post{Title: t.Title, Body: t.Body, Repo: t.Ref.Repo, Author: t.Author}, report.Template{}))
}

// wording returns the thread's words for the error with the key, if it has it.
func (s *Searcher) wording(t *kb.Thread, key string) string {
	if t != nil {
		for _, c := range s.complaints(t) {
			if c.key == key {
				return c.text
			}
		}
	}
	return ""
}

func (s *series) problem(latest *kb.Thread, text string, now time.Time) Problem {
	times := make([]time.Time, len(s.rows))
	for i, r := range s.rows {
		times[i] = r.createdAt()
	}
	return Problem{
		Error: text, Query: byRepo + ":" + latest.Ref.Repo + " " + byError + ":" + s.key,
		Reports: len(s.rows), Resolved: s.resolved, First: times[len(times)-1], Latest: sighting(latest),
		Months:  byMonth(times, monthOf(now).AddDate(0, 1-monthsCharted, 0), now),
		Release: s.release.Tag, SinceRelease: s.sinceRelease(),
	}
}
