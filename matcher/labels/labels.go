// Package labels chooses labels for an issue.
//
// For each repository it learns a linear classifier for every label that people
// use, and checks each against periods of history that it had not seen. That
// check turns scores into probabilities and decides which labels can be trusted.
// A matched case, the playbook and the environment name further labels, which
// count for as much as history has nothing to say. A [Policy] has the last word.
package labels

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"

	"precedent/indexer/report"
	"precedent/kb"
)

// learnedName is the name under which the store keeps a repository's model.
const learnedName = "labels"

// recheckAfter is how long a cached model is used before the store is asked
// whether another process has replaced it.
const recheckAfter = time.Minute

// A Labeler learns and suggests labels. It is safe for concurrent use.
type Labeler struct {
	store    *kb.Store
	reader   *report.Reader
	cache    cache
	training *semaphore.Weighted // one repository at a time, to bound memory
}

// New returns a Labeler that finds history and keeps its models in the store,
// and reads that history's issues with the reader.
func New(store *kb.Store, reader *report.Reader) *Labeler {
	return &Labeler{store: store, reader: reader, cache: cache{limit: cacheBytes}, training: semaphore.NewWeighted(1)}
}

// A snapshot is a repository's model as the store had it at some time.
type snapshot struct {
	model  *model
	seq    kb.Seq // the last change that the model knows of
	bytes  int
	loaded time.Time
}

// current returns the repository's model, which is empty if it has none yet.
func (l *Labeler) current(ctx context.Context, repo kb.RepoID) (snapshot, error) {
	if s, ok := l.cache.get(repo); ok && time.Since(s.loaded) < recheckAfter {
		return s, nil
	}
	return l.load(ctx, repo)
}

// load is current without the cache. An outdated or damaged model counts as
// none, so that it is learned again.
func (l *Labeler) load(ctx context.Context, repo kb.RepoID) (snapshot, error) {
	stored, err := l.store.Learned(ctx, repo, learnedName)
	if err != nil && !errors.Is(err, kb.ErrNotFound) {
		return snapshot{}, fmt.Errorf("loading the label model: %w", err)
	}
	s := snapshot{model: new(model), loaded: time.Now()}
	if stored.Version == modelVersion {
		if m, err := decodeModel(stored.Data); err == nil {
			s.model, s.seq, s.bytes = m, stored.Seq, len(stored.Data)
		}
	}
	l.cache.put(repo, s)
	return s, nil
}
