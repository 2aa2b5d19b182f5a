package matcher

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"precedent/kb"
	"precedent/matcher/links"
)

// Thresholds are the confidences from which a case is shown, on each footing.
type Thresholds struct {
	Error float64 `json:"error"`
	Prose float64 `json:"prose"`
}

// defaultThresholds hold until a repository's history says that they are too low.
var defaultThresholds = Thresholds{Error: 0.02, Prose: 0.1}

func (t Thresholds) of(f Footing) float64 {
	if f == onError {
		return t.Error
	}
	return t.Prose
}

// A Lead is the case that came nearest to being shown for a report. Both are given by number.
type Lead struct {
	Report, Case int
	Footing      Footing
	Confidence   float64
}

// historyLength is how many of a repository's latest reports its thresholds are fitted to.
const historyLength = 2000

// FitThresholds returns the lowest thresholds at which enough of the leads were
// confirmed by a link that people made before the horizon. It takes a lead for
// each report, oldest first, and nil where there was none.
func FitThresholds(leads []*Lead, graph *links.Graph, horizon time.Time) Thresholds {
	leads = slices.Clone(leads[max(len(leads)-historyLength, 0):])
	leads = slices.DeleteFunc(leads, func(l *Lead) bool { return l == nil })
	slices.SortStableFunc(leads, func(a, b *Lead) int { return cmp.Compare(b.Confidence, a.Confidence) })
	fit := func(f Footing) float64 {
		const target, benefit = 0.4, 3
		floor := defaultThresholds.of(f)
		threshold, shown, confirmed := 1.0, 0.0, 0.0
		for _, lead := range leads {
			if lead.Footing != f || lead.Confidence < floor {
				continue
			}
			if (confirmed+benefit)/(shown+benefit) >= target {
				threshold = math.Nextafter(lead.Confidence, 1)
			}
			if shown++; graph.Connected(lead.Report, lead.Case, horizon) {
				confirmed++
			}
		}
		if (confirmed+benefit)/(shown+benefit) >= target {
			return floor
		}
		return threshold
	}
	return Thresholds{Error: fit(onError), Prose: fit(onProse)}
}

// fitted is what the store keeps of a repository's thresholds.
type fitted struct {
	Thresholds
	Posts int `json:"posts"` // how many the repository had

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

// A thresholdCache maps each kb.RepoID to its fitted.
type thresholdCache = sync.Map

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
	f := fitted{Thresholds: defaultThresholds, loaded: time.Now()}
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

// learnThresholds tries the repository's latest reports against what was known
// when each was opened, and fits thresholds to what people then linked.
func (m *Matcher) learnThresholds(ctx context.Context, repo kb.RepoID) error {
	stats, err := m.store.RepoStats(ctx, repo)
	if err != nil {
		return err
	}
	if f, err := m.fitted(ctx, repo); err != nil || !EnoughHistory(stats.Posts, f.Posts) {
		return err
	}
	var leads []*Lead
	skip, never := stats.Posts-historyLength, &Thresholds{Error: math.Inf(1), Prose: math.Inf(1)}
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
		leads = append(leads, d.Lead)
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
// repository at the moment when it was opened.
func AsOpened(t *kb.Thread, thresholds *Thresholds) Query {
	return Query{
		Thread: t.Before(t.CreatedAt), Scope: kb.Scope{Repos: []kb.RepoID{t.RepoID}},
		Horizon: t.CreatedAt, Thresholds: thresholds,
	}
}
