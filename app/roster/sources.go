package roster

import (
	"context"
	"errors"
	"slices"
	"time"

	"precedent/app/gh"
	"precedent/app/queue"
	"precedent/kb"
)

// sourcesLock keeps a source from being removed as unnamed between its being
// watched and the storing of the settings that name it. Its holders only use the store.
const sourcesLock = "sources"

// putSettings stores a repository's settings, and has their sources synced with its token.
func (r *Roster) putSettings(ctx context.Context, repo *Repo, settings kb.Settings, sources []gh.Repo) error {
	settings.Sources = nil
	if len(sources) == 0 {
		return r.store.PutSettings(ctx, repo.ID, settings)
	}
	return r.queue.Exclusively(ctx, sourcesLock, func(ctx context.Context) error {
		for _, source := range sources {
			if err := r.watchSource(ctx, repo.Installation, source); err != nil {
				return err
			}
			settings.Sources = append(settings.Sources, source.Name)
		}
		return r.store.PutSettings(ctx, repo.ID, settings)
	})
}

// findSources returns those of the named repositories that are public.
func (r *Roster) findSources(ctx context.Context, repo *Repo, names []string) ([]gh.Repo, error) {
	var sources []gh.Repo
	for _, name := range names {
		source, err := repo.Client.Repo(ctx, name)
		if err != nil && !absent(err) {
			return nil, err
		}
		if !source.Public {
			r.log.Warn("a source is not a public repository", "repo", repo.Name, "source", name)
			if err := r.doubt(ctx, repo.Client, name); err != nil {
				return nil, err
			}
			continue
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// doubt secludes the stored repository of that name, unless it is still public.
func (r *Roster) doubt(ctx context.Context, client *gh.Client, name string) error {
	stored, err := r.store.RepoByName(ctx, name)
	if stored.Public {
		_, err = r.ConfirmPublic(ctx, client, stored.GitHubID)
	}
	if errors.Is(err, kb.ErrNotFound) {
		return nil
	}
	return err
}

// absent reports whether GitHub will not show a repository. Its owner's IP allow
// list keeps an installation even from a public one.
func absent(err error) bool {
	return errors.Is(err, gh.ErrNotFound) || errors.Is(err, gh.ErrGone) || errors.Is(err, gh.ErrForbidden)
}

func (r *Roster) watchSource(ctx context.Context, borrower int64, source gh.Repo) error {
	watch, err := r.store.Watch(ctx, source.ID)
	if err != nil && !errors.Is(err, kb.ErrNotFound) || watch.Installation != 0 {
		return err // or its own installation keeps it up to date
	}
	_, err = r.store.RepoByName(ctx, source.Name)
	if err != nil && !errors.Is(err, kb.ErrNotFound) {
		return err
	}
	// One that was imported is the operator's, and outlasts its use as a source.
	if err := r.put(ctx, kb.Watch{Repo: source.Stored(0), Since: time.Now(), Borrowed: err != nil}); err != nil {
		return err
	}
	return r.queue.Add(ctx, Sync{queue.Origin{Installation: borrower, Repo: source.ID}})
}

func (r *Roster) removeUnnamedSources(ctx context.Context) error {
	if unnamed, err := r.unnamedSources(ctx); err != nil || len(unnamed) == 0 {
		return err // as is usual, so installations need not wait for each other
	}
	return r.queue.Exclusively(ctx, sourcesLock, func(ctx context.Context) error {
		unnamed, err := r.unnamedSources(ctx)
		for _, w := range unnamed {
			err = errors.Join(err, r.remove(ctx, w.Repo))
		}
		return err
	})
}

// unnamedSources returns the borrowed repositories that no settings name.
func (r *Roster) unnamedSources(ctx context.Context) ([]kb.Watch, error) {
	watches, err := r.store.Watches(ctx)
	if err != nil {
		return nil, err
	}
	unnamed := slices.DeleteFunc(slices.Clone(watches), func(w kb.Watch) bool { return !w.Borrowed || w.Installation != 0 })
	for i := 0; i < len(watches) && len(unnamed) > 0; i++ {
		settings, err := r.store.Settings(ctx, watches[i].ID)
		if err != nil && !errors.Is(err, kb.ErrNotFound) {
			return nil, err
		}
		unnamed = slices.DeleteFunc(unnamed, func(w kb.Watch) bool { return slices.Contains(settings.Sources, w.Name) })
	}
	return unnamed, nil
}

// ConfirmPublic asks GitHub whether a repository may be quoted elsewhere, since
// the news that it went private may be late or never come. If not, it is secluded.
func (r *Roster) ConfirmPublic(ctx context.Context, client *gh.Client, gitHubID int64) (bool, error) {
	now, err := client.RepoByID(ctx, gitHubID)
	if err != nil && !absent(err) {
		return false, err
	}
	if now.Public {
		return true, nil
	}
	return false, r.store.Seclude(ctx, gitHubID)
}
