package roster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/kb"
)

// Reconcile makes the store agree with GitHub about an installation, whatever has
// become of it, and has each of its repositories refreshed and synced.
func (r *Roster) Reconcile(ctx context.Context, id int64) error {
	return r.queue.Exclusively(ctx, fmt.Sprint("installation/", id), func(ctx context.Context) error {
		now, err := r.github.Installation(ctx, id)
		if errors.Is(err, gh.ErrUninstalled) {
			return r.uninstall(ctx, id)
		}
		if err != nil {
			return err
		}
		missing := Missing(now.Permissions)
		if len(missing) > 0 {
			r.log.Warn("an installation has yet to accept permissions", "account", now.Account, "missing", missing, "at", now.URL)
		}
		err = r.store.PutInstallation(ctx, kb.Installation{ID: id, Account: now.Account, URL: now.URL, Suspended: now.Suspended, Missing: missing})
		if err != nil || now.Suspended {
			return err
		}
		repos, err := r.github.Client(id).InstalledRepos(ctx)
		if err != nil {
			return err
		}
		if err := r.removeAllBut(ctx, id, repos); err != nil {
			return err
		}
		return r.install(ctx, id, repos)
	})
}

func (r *Roster) install(ctx context.Context, id int64, repos []gh.Repo) error {
	var jobs []queue.Job
	for _, repo := range repos {
		origin := queue.Origin{Installation: id, Repo: repo.ID}
		if err := r.put(ctx, kb.Watch{Repo: repo.Stored(id), Since: time.Now()}); err != nil {
			return err
		}
		jobs = append(jobs, Refresh{origin}, Sync{origin})
	}
	return r.queue.Add(ctx, jobs...)
}

func (r *Roster) uninstall(ctx context.Context, id int64) error {
	r.github.Forget(id)
	if err := r.removeAllBut(ctx, id, nil); err != nil {
		return err
	}
	return r.store.DeleteInstallation(ctx, id)
}

// removeAllBut removes the installation's other repositories, and then the sources
// that only those had named.
func (r *Roster) removeAllBut(ctx context.Context, id int64, keep []gh.Repo) error {
	stored, err := r.store.Repos(ctx)
	if err != nil {
		return err
	}
	for _, repo := range stored {
		if repo.Installation == id && !slices.ContainsFunc(keep, func(k gh.Repo) bool { return k.ID == repo.GitHubID }) {
			if err := r.remove(ctx, repo); err != nil {
				return err
			}
		}
	}
	return r.removeUnnamedSources(ctx)
}

// Installations returns the ids that GitHub or the store knows of. One that only
// the store knows was removed while nobody was listening.
func (r *Roster) Installations(ctx context.Context) ([]int64, error) {
	listed, err := r.github.Installations(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := r.store.Installations(ctx)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, i := range listed {
		ids = append(ids, i.ID)
	}
	for _, i := range stored {
		ids = append(ids, i.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
