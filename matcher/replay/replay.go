// Package replay finds what would have been said of each issue of a history at
// the moment when it was opened. It is how to try Precedent before trusting it.
package replay

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"precedent/kb"
	"precedent/matcher"
	"precedent/matcher/links"
)

// A Prediction is what would have been said of one issue.
type Prediction struct {
	Repo   string         `json:"repo"`
	Number int            `json:"number"`
	Title  string         `json:"title"`
	Action matcher.Action `json:"action"`
	Reason string         `json:"reason"`

	Ranked     []int   `json:"ranked"`     // earlier issues, best first
	Confidence float64 `json:"confidence"` // in the first of them
	Shown      []int   `json:"shown"`      // those that the comment links
	Comment    string  `json:"comment,omitempty"`

	// Confirmed says that people, at any time, linked the issue with one that is shown.
	Confirmed  bool    `json:"confirmed"`
	shownTitle string  // of the first that is shown
	sure       float64 // the confidence in what is shown
}

// batchSize is the most issues that are diagnosed at once.
const batchSize = 200

// Run calls emit with a prediction for each of the repository's issues and
// discussions, oldest first. The matcher's index must have caught up.
//
// Each diagnosis sees of other threads only what existed then, and its
// thresholds are fitted only to links made by then. Term statistics and the
// template come from the whole history.
func Run(ctx context.Context, store *kb.Store, m *matcher.Matcher, repo kb.RepoID, emit func(Prediction) error) error {
	graph, err := links.Read(ctx, store, repo)
	if err != nil {
		return fmt.Errorf("replaying: %w", err)
	}
	r := &run{matcher: m, graph: graph, emit: emit}
	for t, err := range store.Posts(ctx, repo) {
		if err == nil {
			err = r.add(ctx, t)
		}
		if err != nil {
			return fmt.Errorf("replaying: %w", err)
		}
	}
	return r.flush(ctx)
}

// A run is a replay in progress.
type run struct {
	matcher *matcher.Matcher
	graph   *links.Graph
	emit    func(Prediction) error

	pending    []*kb.Thread
	leads      [][]matcher.Lead // of each issue so far
	thresholds *matcher.Thresholds
	fittedAt   int
}

// add queues an issue, first fitting the thresholds when an installation would have.
func (r *run) add(ctx context.Context, t *kb.Thread) error {
	if t.CreatedAt.IsZero() {
		return fmt.Errorf("%s has no created_at, so there is no telling what came before it", t.Ref)
	}
	posts := len(r.leads) + len(r.pending)
	due := r.thresholds == nil || matcher.EnoughHistory(posts, r.fittedAt)
	if due || len(r.pending) == batchSize {
		if err := r.flush(ctx); err != nil {
			return err
		}
	}
	if due {
		thresholds := matcher.FitThresholds(r.leads, r.graph, t.CreatedAt)
		r.thresholds, r.fittedAt = &thresholds, posts
	}
	r.pending = append(r.pending, t)
	return nil
}

// flush diagnoses the queued issues.
func (r *run) flush(ctx context.Context) error {
	diagnoses := make([]*matcher.Diagnosis, len(r.pending))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, t := range r.pending {
		workers.Go(func() (err error) {
			diagnoses[i], err = r.matcher.Diagnose(ctx, matcher.AsOpened(t, r.thresholds))
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	for i, d := range diagnoses {
		r.leads = append(r.leads, d.Leads)
		if err := r.emit(r.predict(r.pending[i], d)); err != nil {
			return err
		}
	}
	r.pending = r.pending[:0]
	return nil
}

func (r *run) predict(t *kb.Thread, d *matcher.Diagnosis) Prediction {
	p := Prediction{
		Repo: t.Ref.Repo, Number: t.Ref.Number, Title: t.Title, Action: d.Action, Reason: d.Reason,
		Ranked: []int{}, Shown: []int{}, Comment: d.Comment,
	}
	cases := slices.DeleteFunc(slices.Clone(d.Matches), func(m matcher.Match) bool { return m.Rank == 0 })
	for _, m := range cases {
		if m.Shown {
			p.Shown, p.shownTitle = append(p.Shown, number(m)), cmp.Or(p.shownTitle, m.Title)
			p.Confirmed = p.Confirmed || r.graph.Connected(p.Number, number(m), time.Time{})
			p.sure = max(p.sure, m.Confidence)
		}
	}
	slices.SortFunc(cases, func(a, b matcher.Match) int { return a.Rank - b.Rank })
	for _, m := range cases {
		p.Ranked = append(p.Ranked, number(m))
	}
	if len(cases) > 0 {
		p.Confidence = cases[0].Confidence
	}
	return p
}

// number returns that of a matched case.
func number(m matcher.Match) int {
	ref, _ := kb.ParseRef(m.Ref) // only a playbook entry has another form
	return ref.Number
}
