package matcher

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"precedent/indexer"
	"precedent/indexer/parallel"
	"precedent/kb"
	"precedent/matcher/labels"
	"precedent/matcher/rank"
)

// A Matcher diagnoses reports. It calls no outside service, and is safe for concurrent use.
type Matcher struct {
	store      *kb.Store
	index      *indexer.Index
	labeler    *labels.Labeler
	model      *rank.Model
	builtin    *Rules
	thresholds sync.Map // from kb.RepoID to fitted
}

// New returns a Matcher that finds candidates in the index, and reads their
// cases and what was learned of each repository from the store.
func New(store *kb.Store, index *indexer.Index) *Matcher {
	return &Matcher{
		store: store, index: index, labeler: labels.New(store, index.Reader()),
		model: rank.Builtin(), builtin: builtinRules(index.Reader()),
	}
}

// Diagnose says what is known of the report's problem, and what to do about it.
func (m *Matcher) Diagnose(ctx context.Context, q Query) (*Diagnosis, error) {
	d, err := m.diagnose(ctx, q)
	if err != nil {
		return nil, fmt.Errorf("diagnosing a report: %w", err)
	}
	return d, nil
}

func (m *Matcher) diagnose(ctx context.Context, q Query) (*Diagnosis, error) {
	r, err := m.read(ctx, q)
	if err != nil {
		return nil, err
	}
	matches, err := m.match(r)
	if err != nil {
		return nil, err
	}
	v, err := m.decide(ctx, r, matches)
	if err != nil {
		return nil, err
	}
	d := r.describe()
	d.Action, d.Reason, d.Missing, d.Leads = v.action, v.reason, v.missing(), v.leads
	d.Comment = r.comment(v)
	if d.Matches, err = m.list(ctx, r, matches, v); err != nil {
		return nil, err
	}
	return d, m.label(ctx, r, matches, v, d)
}

// Learn brings a repository's label model and thresholds up to date. It returns
// at once unless the repository has changed enough; otherwise it may take
// seconds. The index must have caught up.
func (m *Matcher) Learn(ctx context.Context, repo kb.Repo) error {
	lessons := []func(context.Context, kb.Repo) error{m.labeler.Learn, m.learnThresholds}
	return parallel.Each(len(lessons), func(i int) error { return lessons[i](ctx, repo) })
}

// label adds the labels to a diagnosis.
func (m *Matcher) label(ctx context.Context, r *reading, matches []*match, v verdict, d *Diagnosis) error {
	if r.home == 0 || !r.Horizon.IsZero() {
		return nil
	}
	q := labels.Query{Repo: r.home, Thread: r.Thread, Report: r.report, Policy: r.Labels}
	for _, c := range matches {
		if c.mined != nil && c.head.Repo == r.home {
			t := c.mined.Thread
			theirs := slices.DeleteFunc(slices.Clone(t.Labels), func(name string) bool { return slices.Contains(t.OwnLabels, name) })
			q.Neighbours = append(q.Neighbours, labels.Neighbour{Labels: theirs, Confidence: c.sure, Shown: c == v.shown})
		}
	}
	if hit := v.certainHit(); hit != nil {
		q.Hints = hit.Entry.Labels
	}
	result, err := m.labeler.Suggest(ctx, q)
	d.Labels = append(d.Labels, result.Add...)
	for _, s := range result.Scores {
		d.LabelScores = append(d.LabelScores, LabelScore(s))
	}
	return err
}
