// Package roster follows where the App is installed: its installations, their
// repositories, each one's settings, and whose cases each one may be told of.
package roster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/kb"
)

// A Roster keeps the store's list of repositories in step with GitHub.
type Roster struct {
	store  *kb.Store
	github *gh.App
	queue  *queue.Queue
	log    *slog.Logger

	mu       sync.Mutex
	compiled map[source]compiled
}

// New returns a roster that asks github, records in store, and leaves on q the
// [Refresh] and [Sync] jobs that follow from what it finds.
func New(store *kb.Store, github *gh.App, q *queue.Queue, log *slog.Logger) *Roster {
	return &Roster{store: store, github: github, queue: q, log: log, compiled: map[source]compiled{}}
}

// A Repo is an installed repository as it now is, with the client to act on it.
type Repo struct {
	kb.Watch
	Client    *gh.Client
	Archived  bool
	HasIssues bool
}

// ErrNotInstalled is returned for a repository that the installation does not cover.
var ErrNotInstalled = errors.New("the App is not installed on the repository")

// Open returns the repository that a job is about. It asks GitHub by id each
// time, because the news of a rename may be late, and the old name another's.
func (r *Roster) Open(ctx context.Context, origin queue.Origin) (*Repo, error) {
	client := r.github.Client(origin.Installation)
	now, err := client.RepoByID(ctx, origin.Repo)
	if err != nil && !errors.Is(err, gh.ErrNotFound) {
		return nil, err
	}
	watch, err := r.installed(ctx, origin)
	if errors.Is(err, ErrNotInstalled) || err == nil && !describes(watch.Repo, now) {
		if err := r.Reconcile(ctx, origin.Installation); err != nil {
			return nil, err
		}
		watch, err = r.installed(ctx, origin)
	}
	if err != nil {
		return nil, err
	}
	if !describes(watch.Repo, now) {
		return nil, fmt.Errorf("GitHub's accounts of %s disagree for now", watch.Name)
	}
	return &Repo{Watch: watch, Client: client, Archived: now.Archived, HasIssues: now.HasIssues}, nil
}

func (r *Roster) installed(ctx context.Context, origin queue.Origin) (kb.Watch, error) {
	watch, err := r.store.Watch(ctx, origin.Repo)
	if errors.Is(err, kb.ErrNotFound) || err == nil && watch.Installation != origin.Installation {
		err = ErrNotInstalled
	}
	return watch, err
}

func describes(stored kb.Repo, now gh.Repo) bool {
	return stored.GitHubID == now.ID && stored.Name == now.Name && stored.Public == now.Public
}

// put stores what GitHub says of a repository, and watches it.
func (r *Roster) put(ctx context.Context, w kb.Watch) (err error) {
	if !w.Public {
		if err := r.store.Seclude(ctx, w.GitHubID); err != nil {
			return err
		}
	}
	if w.Repo, err = r.store.PutRepo(ctx, w.Repo); err != nil {
		return err
	}
	return r.store.PutWatch(ctx, w)
}

// remove deletes a repository, and what other repositories' decisions quote of it.
func (r *Roster) remove(ctx context.Context, repo kb.Repo) error {
	if err := r.store.Seclude(ctx, repo.GitHubID); err != nil {
		return err
	}
	r.log.Info("removing a repository's data", "repo", repo.Name)
	return r.store.DeleteRepo(ctx, repo.ID)
}
