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

// borrow has the sources synced with the repository's token, and returns the
// present names of those that are public.
func (r *Roster) borrow(ctx context.Context, repo *Repo, sources []string) ([]string, error) {
	var names []string
	for _, name := range sources {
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
		if err := r.watchSource(ctx, repo.Installation, source); err != nil {
			return nil, err
		}
		names = append(names, source.Name)
	}
	return names, nil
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

// removeUnnamedSources removes the borrowed repositories that no settings name.
func (r *Roster) removeUnnamedSources(ctx context.Context) error {
	watches, err := r.store.Watches(ctx)
	if err != nil {
		return err
	}
	unnamed := slices.DeleteFunc(slices.Clone(watches), func(w kb.Watch) bool { return !w.Borrowed || w.Installation != 0 })
	for i := 0; i < len(watches) && len(unnamed) > 0; i++ {
		settings, err := r.store.Settings(ctx, watches[i].ID)
		if err != nil && !errors.Is(err, kb.ErrNotFound) {
			return err
		}
		unnamed = slices.DeleteFunc(unnamed, func(w kb.Watch) bool { return slices.Contains(settings.Sources, w.Name) })
	}
	for _, w := range unnamed {
		if err := r.remove(ctx, w.Repo); err != nil {
			return err
		}
	}
	return nil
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
