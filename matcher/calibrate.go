package matcher

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"precedent/kb"
	"precedent/matcher/links"
)

// fitted is what the store keeps of a repository's thresholds.
type fitted struct {
	Thresholds Thresholds `json:"thresholds"`
	Posts      int        `json:"posts"` // how many the repository had

	loaded time.Time
}

const (
	thresholdsName = "thresholds"
	// thresholdsVersion must rise with any change to the model or to footings.
	thresholdsVersion = 1
	// recheckAfter is how long thresholds are used before the store is asked
	// whether another process has replaced them.
	recheckAfter = time.Minute
)

func (m *Matcher) thresholdsFor(ctx context.Context, r *reading) (Thresholds, error) {
	if r.Thresholds != nil {
		return *r.Thresholds, nil
	}
	// Confidence depends on the size of the tracker that is searched.
	f, err := m.fitted(ctx, r.tracker.Repo)
	return f.Thresholds, err
}

func (m *Matcher) fitted(ctx context.Context, repo kb.RepoID) (fitted, error) {
	cached, _ := m.thresholds.Load(repo)
	if f, ok := cached.(fitted); ok && time.Since(f.loaded) < recheckAfter {
		return f, nil
	}
	f := fitted{Thresholds: FitThresholds(nil, nil, time.Time{}), loaded: time.Now()}
	stored, err := m.store.Learned(ctx, repo, thresholdsName)
	if err == nil && stored.Version == thresholdsVersion {
		err = json.Unmarshal(stored.Data, &f)
	}
	if err != nil && !errors.Is(err, kb.ErrNotFound) {
		return f, err
	}
	m.thresholds.Store(repo, f)
	return f, nil
}

// EnoughHistory reports whether a repository has enough posts to fit thresholds
// to, and enough more than when they were last fitted to be worth fitting again.
func EnoughHistory(posts, fittedAt int) bool {
	const fewest, most = 100, 500
	return posts >= fewest && posts-fittedAt >= min(fittedAt/10, most)
}

func (m *Matcher) learnThresholds(ctx context.Context, repo kb.Repo) error {
	if err := m.refit(ctx, repo.ID); err != nil {
		return fmt.Errorf("learning when to speak on %s: %w", repo.Name, err)
	}
	return nil
}

// refit tries the repository's latest reports against what was known
// when each was opened, and fits thresholds to what people then linked.
func (m *Matcher) refit(ctx context.Context, repo kb.RepoID) error {
	stats, err := m.store.RepoStats(ctx, repo)
	if err != nil {
		return err
	}
	if f, err := m.fitted(ctx, repo); err != nil || !EnoughHistory(stats.Posts, f.Posts) {
		return err
	}
	var leads [][]Lead
	skip, never := stats.Posts-historyLength, &Thresholds{onError: 1, onWording: 1, onRanking: 1}
	for t, err := range m.store.Posts(ctx, repo) {
		if err != nil {
			return err
		}
		if skip--; skip >= 0 {
			continue
		}
		d, err := m.diagnose(ctx, AsOpened(t, never))
		if err != nil {
			return err
		}
		leads = append(leads, d.Leads)
	}
	graph, err := links.Read(ctx, m.store, repo)
	if err != nil {
		return err
	}
	data, err := json.Marshal(fitted{Thresholds: FitThresholds(leads, graph, time.Time{}), Posts: stats.Posts})
	if err != nil {
		return err
	}
	defer m.thresholds.Delete(repo)
	return m.store.PutLearned(ctx, repo, thresholdsName, kb.Learned{Version: thresholdsVersion, Seq: stats.Seq, Data: data})
}

// AsOpened returns the query that a stored thread would have made of its own
// repository at the moment when it was opened. One without a date has no past.
func AsOpened(t *kb.Thread, thresholds *Thresholds) Query {
	opened := t.CreatedAt
	if opened.IsZero() { // which as a horizon would hide nothing
		opened = time.Unix(0, 0)
	}
	return Query{Thread: t.Before(opened), Scope: kb.Scope{Repos: []kb.RepoID{t.RepoID}}, Horizon: opened, Thresholds: thresholds}
}
