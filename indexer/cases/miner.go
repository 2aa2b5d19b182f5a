// Package cases works out what a thread came to: the passage that explains its
// cause or its fix, how sure that is, and which releases have the fix.
//
// A [Miner] gathers the threads that belong together into a dossier. All that
// follows is a pure function of that dossier. Rules decide the grade and what may
// be quoted, and the model in package pick chooses among those passages.
package cases

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"precedent/indexer/cases/pick"
	"precedent/indexer/cases/release"
	"precedent/indexer/cases/remark"
	"precedent/kb"
)

// A Miner makes cases of a store's threads. It is safe for concurrent use.
type Miner struct {
	store *kb.Store

	mu    sync.Mutex
	repos map[kb.RepoID]*repoMemory
}

// repoMemory is what a Miner keeps of a repository between calls.
type repoMemory struct {
	learning sync.Mutex // held while the roster is loaded or learned
	roster   atomic.Pointer[roster]

	mu       sync.Mutex
	releases release.History
	loadedAt time.Time // of releases
}

// NewMiner returns a Miner that reads threads and releases from the store, and
// keeps there what it learns about maintainers.
func NewMiner(store *kb.Store) *Miner {
	return &Miner{store: store, repos: map[kb.RepoID]*repoMemory{}}
}

func (m *Miner) memory(repo kb.RepoID) *repoMemory {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.repos[repo] == nil {
		m.repos[repo] = new(repoMemory)
	}
	return m.repos[repo]
}

// Case returns the case that a stored thread belongs to. That is the thread's
// own, unless it is a duplicate, a backport or the pull request that fixed an
// issue. Nothing from another repository is used, nor anything from the horizon
// on; the zero horizon is now.
func (m *Miner) Case(ctx context.Context, t *kb.Thread, horizon time.Time) (*kb.Case, error) {
	d, err := m.gather(ctx, t, horizon)
	if err != nil {
		return nil, fmt.Errorf("gathering the case of %s: %w", t.Ref, err)
	}
	return d.mine(), nil
}

// Options returns what the thread's case could quote, to train the model that picks one.
func (m *Miner) Options(ctx context.Context, t *kb.Thread) ([]pick.Option, error) {
	d, err := m.gather(ctx, t, time.Time{})
	if err != nil {
		return nil, fmt.Errorf("gathering the case of %s: %w", t.Ref, err)
	}
	var options []pick.Option
	for _, c := range d.setting().candidates() {
		options = append(options, c.Option)
	}
	return options, nil
}

// Automated reports whether a program wrote the comment, Precedent included.
func Automated(c kb.Comment) bool {
	return remark.Read(c.Body).Automated(c.Author)
}

// releasesKept is how long a repository's releases are reused when no call to
// Learn says that it has changed.
const releasesKept = time.Minute

func (m *Miner) releases(ctx context.Context, repo kb.Repo) (release.History, error) {
	memory := m.memory(repo.ID)
	memory.mu.Lock()
	defer memory.mu.Unlock()
	if time.Since(memory.loadedAt) > releasesKept {
		published, err := m.store.Releases(ctx, repo.ID)
		if err != nil {
			return nil, err
		}
		memory.releases, memory.loadedAt = release.NewHistory(repo.Name, published), time.Now()
	}
	return memory.releases, nil
}

func (r *repoMemory) forgetReleases() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.loadedAt = time.Time{}
}
