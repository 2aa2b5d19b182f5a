package auth

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"precedent/app/gh"
	"precedent/kb"
)

// ask finds which of the repositories a token can see. The store's own idea of
// what is public is never enough, since it lags when a webhook is lost.
func (r *Rights) ask(ctx context.Context, token string, repos []kb.Repo) (grant, error) {
	granted := grant{roles: map[int64]gh.Role{}, repos: repos, at: time.Now()}
	client := r.host.Client(token)
	user, err := client.User(ctx)
	if gh.Permanent(err) { // an installation's token, say, which stands for no user
		err = gh.ErrUnauthorized
	}
	if err != nil {
		return grant{}, err
	}
	granted.login = user.Login
	if isPersonal(token) {
		return granted, addVisible(ctx, client, repos, granted.roles)
	}
	joined, err := client.UserRepos(ctx)
	if err != nil {
		return grant{}, err
	}
	// Another App's token lists that App's installations, which may not read issues.
	ours := map[int64]bool{}
	for _, repo := range repos {
		ours[repo.Installation] = true
	}
	for _, repo := range joined {
		if ours[repo.Installation] {
			granted.roles[repo.ID] = repo.Role
		}
	}
	nearby, err := r.nearby(ctx, repos, granted.roles)
	if err != nil {
		return grant{}, err
	}
	return granted, addVisible(ctx, client, nearby, granted.roles)
}

// nearby returns the public repositories that someone has no role in but may
// come across: those that their own can cite, and those that were only synced.
// Asking about every other tenant's would use up their rate limit.
func (r *Rights) nearby(ctx context.Context, repos []kb.Repo, roles map[int64]gh.Role) ([]kb.Repo, error) {
	installations, sources := map[int64]bool{0: true}, map[string]bool{}
	for _, repo := range repos {
		if roles[repo.GitHubID] == gh.RoleNone {
			continue
		}
		settings, err := r.store.Settings(ctx, repo.ID)
		if err != nil && !errors.Is(err, kb.ErrNotFound) {
			return nil, err
		}
		installations[repo.Installation] = true
		for _, name := range settings.Sources {
			sources[name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(repos), func(repo kb.Repo) bool {
		return !repo.Public || roles[repo.GitHubID] != gh.RoleNone || !installations[repo.Installation] && !sources[repo.Name]
	}), nil
}

// isPersonal recognises the tokens that GitHub will not list installations for.
func isPersonal(token string) bool {
	return strings.HasPrefix(token, "ghp_") || strings.HasPrefix(token, "gho_") || strings.HasPrefix(token, "github_pat_")
}

// addVisible adds those of the repositories whose issues the client can read.
func addVisible(ctx context.Context, client *gh.Client, repos []kb.Repo, roles map[int64]gh.Role) error {
	// One with no id was imported, and so is private until GitHub says otherwise.
	repos = slices.DeleteFunc(slices.Clone(repos), func(repo kb.Repo) bool { return repo.GitHubID == 0 })
	readable, err := client.Readable(ctx, repos)
	for _, id := range readable {
		roles[id] = max(roles[id], gh.RoleNone) // a name may have passed to one in which they have a role
	}
	return err
}
