package app

import (
	"context"
	"path"
	"slices"

	"precedent/app/queue"
	"precedent/kb"
)

// A FailedJob is a job whose last attempt failed.
type FailedJob struct {
	queue.Failure
	subject
}

// A subject is what a job is about: a repository, or a whole installation.
type subject struct {
	Name  string // of the repository, or of the installation's account
	repos []kb.RepoID
}

// Within reports whether the scope has every repository that the job is about,
// since its error may name any of them.
func (s subject) Within(scope kb.Scope) bool {
	return scope.All || len(s.repos) > 0 && !slices.ContainsFunc(s.repos, func(id kb.RepoID) bool { return !scope.Contains(id) })
}

// FailedJobs returns the latest failed jobs within the scope, newest first.
func (a *App) FailedJobs(ctx context.Context, scope kb.Scope) ([]FailedJob, error) {
	all, err := a.subjects(ctx)
	if err != nil {
		return nil, err
	}
	failures, err := a.queue.Failures(ctx, all.within(scope))
	jobs := make([]FailedJob, len(failures))
	for i, f := range failures {
		jobs[i] = FailedJob{f, all.of(f.Origin)}
	}
	return jobs, err
}

// RetryJob runs a failed job again now, or fails with [kb.ErrNotFound].
func (a *App) RetryJob(ctx context.Context, scope kb.Scope, id int64) error {
	all, err := a.subjects(ctx)
	if err != nil {
		return err
	}
	return a.queue.Retry(ctx, all.within(scope), id)
}

// subjects are all that jobs can be about, by GitHub's ids.
type subjects struct{ repos, installations map[int64]subject }

func (a *App) subjects(ctx context.Context) (subjects, error) {
	watches, err := a.store.Watches(ctx)
	all := subjects{repos: map[int64]subject{}, installations: map[int64]subject{}}
	for _, w := range watches {
		all.repos[w.GitHubID] = subject{w.Name, []kb.RepoID{w.ID}}
		if w.Installation != 0 {
			all.installations[w.Installation] = subject{path.Dir(w.Name), append(all.installations[w.Installation].repos, w.ID)}
		}
	}
	return all, err
}

func (all subjects) of(origin queue.Origin) subject {
	if origin.Repo == 0 {
		return all.installations[origin.Installation]
	}
	return all.repos[origin.Repo]
}

func (all subjects) within(scope kb.Scope) queue.Selection {
	ids := func(among map[int64]subject) (ids []int64) {
		for id, s := range among {
			if s.Within(scope) {
				ids = append(ids, id)
			}
		}
		return ids
	}
	return queue.Selection{Repos: ids(all.repos), Installations: ids(all.installations)}
}
